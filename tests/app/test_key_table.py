"""Every page reads the one table of keys."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from app.keymap import Keymap
from app.keys import ALL_GROUPS
from app.orders.catalog import KITS
from core.errors import Refusal
from core.model.games import RESOLUTIONS
from core.model.setup import OrderName
from tests.support.screen import playing
from tests.support.table import write


def assert_no_page_has_a_key_twice(keymap):
    held = [(page, keymap.key(job.id)) for job in keymap.jobs.values() for page in job.pages]
    held = [pair for pair in held if pair[1]]
    assert len(held) == len(set(held))


@pytest.mark.parametrize("seed", range(5))
def test_no_remapping_gives_a_page_two_jobs_on_one_key(seed):
    generator, keymap = random.Random(seed), Keymap(ALL_GROUPS, {})
    assert_no_page_has_a_key_twice(keymap)
    for _ in range(60):
        with suppress(Refusal):
            keymap.assign(generator.choice(list(keymap.jobs)), generator.choice("agintuvf-/jq"))
        assert_no_page_has_a_key_twice(keymap)
        again = Keymap(ALL_GROUPS, keymap.changes())
        assert (again.faults, again.changes()) == ([], keymap.changes())


def test_every_order_has_a_kit():
    assert set(KITS) == set(get_args(OrderName))


@pytest.fixture
def remapped(home):
    home.mkdir()
    (home / "config.yaml").write_text("keys: {undo: g, down: J, force: F, prep-intel: y}\n")


async def test_prep_follows_the_remapped_keys_in_its_footer_its_help_and_its_work(remapped):
    async with playing("glass-tyrant") as gm:
        await gm.type("p")
        assert all(hint in gm.text for hint in ("y gather Intel", "u prepare gear", "g undo"))
        await gm.type("Junet\r")
        assert gm.commands == ['gear "Sister Static" net']
        await gm.type("g?")
        assert not gm.commands and "g Undo" in gm.prose and "Attack" not in gm.text
        await gm.type("\x1b\r\rpurope\r")
        assert "F forces it" in gm.text
        await gm.type("F")
        assert gm.last_command.endswith("rope force")


async def test_the_start_screen_the_builder_and_the_history_follow_them_too(remapped):
    async with playing() as gm:
        await gm.type("JJJ\rd1\rd1\rHkJ")
        assert gm.table.fight.setup.name == "Bank Street" and "After step 2" in gm.text
        await gm.type("\x1bOne\rnAnn" + "\r" * 7 + "g")
        assert "Undone" in gm.text
        assert not gm.table.names


async def test_the_palette_says_why_a_job_cannot_be_done():
    async with playing("pier") as gm:
        await gm.type(".second wind")
        assert "Second Wind Kestrel is not Out" in gm.prose


@pytest.mark.parametrize("order", ["picks", "track"])
@pytest.mark.parametrize("resolve", RESOLUTIONS)
async def test_no_two_options_of_an_attack_share_a_key(order, resolve):
    """The two have all that brings an option on offer."""
    rules = RESOLUTIONS[resolve].game
    attack = "Axe 4k3 4" if resolve == "pool" else "Axe +4 4"
    sheet = {"stamina": 9, "attacks": attack, "drama": 1, "gear": "net", "vulnerability": "fire"}
    sheet |= {"abilities": "Dodging 2", "tier": 2, "intel": {"Ann": 1, "Bob": 1}}
    sheet |= {"nonmagical": "resist"} if resolve == "d20" else {}
    cast = {"name": "Ann", "side": "heroes", **sheet}, {"name": "Bob", **sheet}
    async with playing(write(*cast, rules=rules, order=order, resolve=resolve)) as gm:
        await gm.type("\x1ba")
        dialog = gm.app.screen.dialogs[-1]
        offered = (*dialog._draft.switches, *dialog._view.list_keys(dialog._draft))
        keys = [one.key for one in offered if one.key]
        assert len(keys) > 5 and sorted(keys) == sorted(set(keys))

"""A TV shows everyone, in the order in which they act, and each under a name of their own."""

import random
import re

import pytest

from core.files.disk import examples
from core.names import split_number
from core.players.projection import project
from tests.support.alike import ALIKE
from tests.support.browser import TV, faults_on
from tests.support.random_play import PAIRS
from tests.support.table import Table

FAMILY = "👨‍👩‍👧‍👦"
NAMES = [
    *("Goblin Archer", "Orc Archer", "Goblin Spearman", "Wren", "Shadow Wren", "Odo", "Ysolde"),
    *(f"Ancient Guardian of the {way} Gate of the Sunken City" for way in ("North", "South")),
    *(f"Ancient Guardian of the Forgotten {place}" for place in ("Temple", "Tomb")),
    *(f"黄泉の国から蘇りし古代の守護者{way}の門番" for way in "北南"),
    *(FAMILY * 9 + animal for animal in "🐺🐍"),
]
SCREENS = [TV, {"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
# From left to right, and down each column. A squad's members are on its card.
READ = """(selector) => [...document.querySelectorAll(selector)]
    .map((node) => [node.getBoundingClientRect(), node])
    .sort(([one], [other]) => Math.round(one.left - other.left) || one.top - other.top)
    .map(([, node]) => [node.dataset.whole ?? node.dataset.name, node.textContent])"""


def random_fight(dice, order, size):
    cast, left = [], size
    for name in dice.sample(NAMES, len(NAMES)):
        count = left if len(cast) == len(NAMES) - 1 else min(left, dice.choice([1, 1, 1, 2, 5]))
        if count:
            side = dice.choice(["heroes", "villains", "villains", "wild things"])
            is_squad = count > 1 and dice.random() < 0.3
            cast.append({"name": name, "count": count, "side": side, "stamina": 9})
            cast[-1] |= {"squad": True} if is_squad else {}
        left -= count
    table = Table.of(*cast, order=order, seed=dice.randrange(1000))
    for _ in range(dice.choice([0, size // 2, 2 * size])):
        name = dice.choice(table.names)
        turn = f"act {dice.randint(1, 5)}" if order == "track" else f'pick "{name}" force'
        mishap = dice.choice([f'damage "{name}" 5', f'condition "{name}" prone'])
        table.session.run(turn if dice.random() < 0.8 else mishap)
    return table


def is_cut_from(shown, name):
    stem, number = split_number(name)
    parts = re.split("[… ]", shown.removesuffix(f" {number}"))
    has_whole_emoji = "\u200d" not in shown.replace(FAMILY, "")
    return has_whole_emoji and re.search(".*".join(map(re.escape, parts)), stem)


@pytest.mark.parametrize("order", dict(PAIRS))
def test_up_to_24_are_all_shown_in_order_and_no_two_share_a_name(stage, order):
    for seed, size in enumerate([24, 24, 23, 17, 7]):
        table = random_fight(random.Random(seed), order, size)
        page = stage.open(table, SCREENS[seed % len(SCREENS)])
        assert faults_on(page) == [], seed

        on_cards = page.evaluate(READ, ".figure:not(.squad) .name")
        in_squads = page.evaluate(READ, ".member")
        assert sorted(name for name, _ in on_cards + in_squads) == sorted(table.names), seed
        on_track = page.evaluate(READ, ".token .label")
        coming = table.state.get("order") or []
        start = coming.index(table.state["active"]) if coming else 0
        assert [name for name, _ in on_track] == coming[start:] + coming[:start], seed

        for labels in (on_cards, on_track):
            assert len({shown for _, shown in labels}) == len(labels), seed
            for name, shown in labels:
                assert is_cut_from(shown, name), seed
        acting = [one.name for one in project(table.journal).figures if one.acting]
        marked = page.evaluate(READ, ".acting:not(.squad) .name, .member.up")
        assert [name for name, _ in marked] == acting, seed


def test_names_that_fit_are_whole(stage):
    table = Table.open(examples()["wolf-ford"])
    table.do("add raider count=4", 'add "Goblin Archer"', 'add "Orc Archer"', 'add "Shadow Wren"')
    page = stage.open(table, TV)
    assert [shown for _, shown in page.evaluate(READ, ".token .label")] == table.state["order"]
    assert sorted(page.locator(".name").all_text_contents()) == sorted(table.names)


def test_past_what_a_tv_holds_the_track_shows_the_first_and_counts_the_rest(stage):
    table = Table.of({"name": "Rat", "count": 50}, order="track")
    page = stage.open(table, TV)
    assert [name for name, _ in page.evaluate(READ, ".token .label")] == table.state["order"][:35]
    assert page.locator(".token.neutral").text_content() == "+15 more"


def test_names_that_are_very_alike_keep_the_words_that_tell_them_apart(stage):
    table = Table.of({"name": "Maya", "side": "heroes"}, *ALIKE, order="track")
    page = stage.open(table, SCREENS[1])
    assert faults_on(page) == []
    for selector in (".figure .name", ".token .label"):
        labels = page.evaluate(READ, selector)
        assert len({shown for _, shown in labels}) == len(table.names)
        assert all(is_cut_from(shown, name) for name, shown in labels)

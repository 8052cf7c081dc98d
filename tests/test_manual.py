"""The manual's examples, run."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from app.config import Settings
from app.keymap import Keymap
from app.keys import GROUPS
from core.commands.catalog import COMMANDS
from core.commands.words import as_word
from core.dice.distribution import explosion_depth
from core.files import disk
from core.model.effects import STOCK
from core.model.setup import HouseRules
from core.words.effects import effects_summary
from scripts import reference
from tests.support.program import ROOT, SCUFFLE, scuffle
from tests.support.table import Table

PAGES = {
    path: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
}


def blocks(language):
    found = [
        block
        for text in PAGES.values()
        for block in re.findall(f"```{language}\n(.*?)```", text, re.S)
    ]
    assert found
    return sorted(found)


@pytest.mark.parametrize("block", blocks("console"))
def test_console_examples_print_what_is_shown(block):
    command, _, shown = block.removeprefix("$ ").partition("\n")
    script = f'scuffle() {{ {shlex.join(SCUFFLE)} "$@"; }}; {command}'
    printed = subprocess.check_output(["sh", "-c", script], encoding="utf-8", env=os.environ)
    assert re.fullmatch(re.escape(shown).replace(re.escape("...\n"), ".*"), printed, re.S)


@pytest.mark.parametrize(
    "command", [c for c in COMMANDS.values() if c.example], ids=lambda c: c.name
)
def test_every_commands_example_works_in_the_manuals_encounter(command):
    (encounter,) = blocks("yaml")
    Path("manual.yaml").write_text(f"{encounter}order: {(*command.orders, 'picks')[0]}\n", "utf-8")
    table = Table.open("manual.yaml")
    table.session.run("pick maya")
    assert table.do(command.example)


def test_the_config_example_swaps_two_keys():
    disk.config_file().parent.mkdir()
    disk.config_file().write_text(blocks("yaml config")[0])
    config = Settings.load().config
    keymap = Keymap(GROUPS, config.keys)
    assert (config.totals, keymap.key("damage"), keymap.key("mark")) == (True, "x", "d")


def test_the_generated_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run python -m scripts.reference"


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_the_rules_page_names_every_house_rule_and_the_depth_of_explosions():
    page = " ".join((PAGES[ROOT / "docs/rules.md"] + PAGES[ROOT / "docs/hardships.md"]).split())
    assert all(f"`{rule}:" in page for rule in HouseRules.model_fields)
    assert f"{explosion_depth(6)} explosions for a d6 and {explosion_depth(10)} for a d10" in page


@pytest.mark.parametrize("block", blocks("yaml recipe"))
def test_each_recipe_opens_without_a_warning(block):
    Path("recipe.yaml").write_text(block, "utf-8")
    assert scuffle("check", "--strict", "recipe.yaml").returncode == 0


def test_the_recipes_for_powers_and_the_stock_conditions_are_true():
    page = PAGES[ROOT / "docs/powers.md"]
    recipes = re.findall(r"\| `(powers|attacks)` \| `(.*)` \|", page)
    assert len(recipes) > 10
    for field, typed in recipes:
        added = Table.of({"name": "Vex", "stamina": 9}).answer(f"set vex {field}={as_word(typed)}")
        assert added.warnings == ()
    assert all(f"| {name} | {effects_summary(does)} |" in page for name, does in STOCK.items())

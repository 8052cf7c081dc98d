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
from core.words.effects import effects_summary
from scripts import reference
from tests.support.program import ROOT, SCUFFLE, scuffle
from tests.support.screen import playing
from tests.support.table import Table

PAGES = {
    path: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))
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
    for path, text in {
        **PAGES,
        ROOT / "CHANGELOG.md": (ROOT / "CHANGELOG.md").read_text("utf-8"),
    }.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), f"{path.name}: {file}"
            headings = re.findall("^#+ (.*)", PAGES.get(target, ""), re.M)
            anchors = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
            assert anchor in ("", *anchors), f"{path.name}: {file}#{anchor}"


def test_the_rulings_give_the_depth_of_explosions():
    page = " ".join(PAGES[ROOT / "docs/reference/rulings.md"].split())
    assert f"{explosion_depth(6)} explosions for a d6 and {explosion_depth(10)} for a d10" in page


def test_every_example_is_listed():
    assert all(f"| `{name}` |" in PAGES[ROOT / "docs/encounters.md"] for name in disk.examples())


def typed(keys):
    return keys.translate(str.maketrans("⏎␣⎋", "\r \x1b"))


@pytest.mark.parametrize(
    ("keys", "shown"),
    re.findall(r"```screen (\S+)\n(.*?)```", PAGES[ROOT / "docs/first-fight.md"], re.S),
)
async def test_the_first_fights_screens_are_real(keys, shown):
    async with playing("first-fight") as gm:
        await gm.type(typed(keys))
        assert shown in "".join(f"{row.rstrip()}\n" for row in gm.rows)


def key_rows():
    """A comment above a table of keys names an example, and the keys that set the scene."""
    for text in PAGES.values():
        for example, before, table in re.findall(r"<!-- keys: (\S+) (.*) -->\n((?:\|.*\n)+)", text):
            for row in table.splitlines()[2:]:
                for keys in row.split("|")[1].split(", "):
                    yield pytest.param(example, before, keys.split(), id=f"{example}{keys}")


@pytest.mark.parametrize(("example", "before", "keys"), list(key_rows()))
async def test_each_row_of_keys_does_something_and_is_not_refused(example, before, keys):
    named = {"Enter": "\r", "Space": " ", "Tab": "\t"}
    async with playing(None if example == "-" else example) as gm:
        await gm.type(typed(before))
        was, steps = gm.text, gm.commands
        await gm.type("".join(named.get(key, key.strip("`")) for key in keys))
        notice, dialogs = gm.app.desk.notice, gm.app.screen.dialogs
        assert gm.text != was and not (notice and notice.tone == "bad")
        assert not any(dialog.refusal for dialog in dialogs)
        if keys[1:] and keys[-1] == "Enter":
            assert gm.commands != steps


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("*.md")), ids=lambda page: page.stem)
def test_commands_in_the_text_are_played_or_refused_as_it_says(page):
    (encounter, *_) = [*re.findall("```yaml recipe\n(.*?)```", PAGES[page], re.S), *blocks("yaml")]
    Path("page.yaml").write_text(encounter, "utf-8")
    for command, refused in re.findall(r"`([a-z-]+ [^`\n]*)`( is refused)?", PAGES[page]):
        if command.split()[0] in COMMANDS:
            assert Table.open("page.yaml").session.run(command).ok != bool(refused), command


def test_the_spreadsheet_is_read():
    (table,) = re.findall(r"\| Name \|.*?\n\n", PAGES[ROOT / "docs/encounters.md"], re.S)
    assert "count: 4" in scuffle("import", "-", stdin=table).stdout


def test_the_causes_of_triggers_are_read():
    rows = re.search(r"\| cause \|.*?\n\n", PAGES[ROOT / "docs/recipes.md"], re.S)[0]
    for cause in re.findall("`(.*?)`", rows):
        table = Table.of({"name": "Vex", "stamina": 40}, {"name": "Ninja", "stamina": 4})
        assert "Trigger set" in table.do(f"trigger {cause}: say Now")


@pytest.mark.parametrize("block", blocks("yaml recipe"))
def test_each_recipe_opens_without_a_warning(block):
    Path("recipe.yaml").write_text(block, "utf-8")
    assert scuffle("check", "--strict", "recipe.yaml").returncode == 0


@pytest.mark.parametrize(("page", "game"), [("recipes", "express"), ("d20", "d20")])
def test_the_recipes_for_attacks_and_powers_are_read(page, game):
    recipes = re.findall(r"\| `(powers|attacks)` \| `(.*)` \|", PAGES[ROOT / f"docs/{page}.md"])
    assert len(recipes) > 4
    for field, written in recipes:
        table = Table.of({"name": "Vex", "stamina": 9}, rules=game)
        assert table.answer(f"set vex {field}={as_word(written)}").warnings == ()


def test_the_stock_conditions_are_true():
    page = PAGES[ROOT / "docs/recipes.md"]
    assert all(f"| {name} | {effects_summary(does)} |" in page for name, does in STOCK.items())

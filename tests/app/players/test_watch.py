"""`scuffle watch` shows the same facts as the page, and fits its terminal."""

import re

import pytest

from app.drawing.layout import width_of
from app.players.watch import watch_lines
from core.files.disk import examples
from core.lines import plain
from core.players.projection import project
from tests.support.alike import ALIKE
from tests.support.table import MAYA, VEX, Table


def drawn(table, width=76, height=24, **options):
    lines = watch_lines(project(table.journal, **options), width, height)
    assert len(lines) <= height and max(map(width_of, lines)) <= width
    return "\n".join(map(plain, lines))


def test_it_shows_sides_who_is_next_and_a_squad_as_one():
    table = Table.open(examples()["lighthouse"])
    table.do("pick kestrel", "pick thug1", "attack anvil miss", "out thug6", "drama cinder -2")
    table.do("condition whisper dazed for=2")
    text = drawn(table)
    assert re.search(r"HEROES  next +VILLAINS", text) and "Next: Thug 3" in text
    for fact in ("✓ Kestrel", "○ Anvil", "▶ Thug ×6", "5 up", "✓1█", "▶2█", "○3█", "6·", "◆0"):
        assert fact in text
    assert "dazed (2 rounds)" in text


def test_a_large_terminal_has_room_for_gear_and_facts():
    table = Table.of({**MAYA, "gear": ["sonic trap"]}, VEX, rules="gods")
    table.do('gather maya vex total=30 fact="fears bells"')
    text = drawn(table, 120, 40, name_kit=True)
    assert "gear: sonic trap" in text and "On Warlord Vex: fears bells" in text


@pytest.mark.parametrize("rules", ["express", "hardships"])
@pytest.mark.parametrize("size", [(36, 14), (76, 24), (196, 50)], ids=str)
@pytest.mark.parametrize("count", [0, 1, 11, 39, 400])
def test_everyone_is_in_view_or_counted_and_the_actor_is_never_left_out(rules, size, count):
    foes = [{"name": "W" * 70, "count": count}] if count else []
    table = Table.of(*foes, {**MAYA, "initiative": 99}, rules=rules)
    if rules == "express":
        table.do("pick maya")
    text = drawn(table, *size)
    left_out = re.search(r"\+(\d+) more", text)
    assert text.count("unhurt") + int(left_out[1] if left_out else 0) == count
    assert "▶ Maya" in text


@pytest.mark.parametrize("rules", ["express", "hardships"])
def test_names_that_are_alike_are_told_apart(rules):
    table = Table.of(MAYA, *({"name": name, "stamina": 9} for name in ALIKE), rules=rules)
    shown = re.findall(r"([ACG][A-Za-z …]+?) +▆+ unhurt", drawn(table))
    assert len(set(shown)) == len(ALIKE) and not any("…" in name for name in shown)

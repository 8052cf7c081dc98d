"""What the players are told, and when, of squads, unseen blows, arrivals and wins."""

import pytest

from core.players.projection import project
from core.players.wording import plain_view
from tests.support.table import MAYA, ROOK, VEX, Table

SNIPER = {"name": "Sniper", "stamina": 4, "squad": "X", "hidden": True}
GUARDS = [{"name": f"Guard {number}", "stamina": 4, "squad": "X"} for number in (1, 2)]


def view(table):
    return project(table.journal, lines=None)


def told(table):
    return [line.text for line in view(table).log]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_hidden_squadmate_holds_back_nothing_that_the_others_do(place):
    plain = Table.of(MAYA, ROOK, *GUARDS)
    lurking = Table.of(MAYA, ROOK, *GUARDS[:place], SNIPER, *GUARDS[place:])
    for command in (
        "pick maya",
        "end",
        "pick guard1",
        "attack rook miss",
        "attack rook crit damage=2",
        "end",
    ):
        if (
            command.startswith("attack")
            and lurking.fight.clock.active == lurking.fight.by_name()["Sniper"].id
        ):
            lurking.do("attack maya miss")
            assert view(lurking) == view(plain)
        plain.do(command)
        lurking.do(command)
        assert view(lurking) == view(plain), command


def test_the_next_of_a_squad_is_named_before_the_next_side():
    table = Table.of(MAYA, ROOK, *GUARDS, SNIPER)
    table.do("pick maya", "pick guard1")
    assert view(table).up_next == "Next: Guard 2"
    table.do("attack rook miss")
    assert view(table).up_next == "Next: heroes"


@pytest.mark.parametrize("how", ["by=sniper", "by=vex secret"])
def test_an_unseen_blow_tells_only_of_the_harm_to_a_hero(how):
    table = Table.of(MAYA, ROOK, VEX, SNIPER)
    table.do(f"attack maya miss {how}", f"attack rook crit damage=0 {how}")
    assert told(table) == ["Round 1"]
    table.do(f"attack maya crit damage=3 {how}", f"attack maya crit damage=9 {how}")
    assert told(table)[1:] == ["Maya takes 3 Stress", "Maya takes 9 Stress", "Maya is Out"]


def test_those_who_arrive_together_share_a_line():
    table = Table.of(
        MAYA, VEX, {"name": "Ninja", "count": 3, "arrives": 2}, {"name": "Ogre", "arrives": 2}
    )
    table.do("add Skeleton count=120", "skip all")
    assert told(table)[1:] == ["Skeleton ×120 appear", "Round 2", "Ninja ×3 and Ogre appear"]


def test_a_win_is_the_headline_before_and_after_the_finish():
    table = Table.of(MAYA, VEX, "Thug", triggers=["vex out: win heroes"])
    for command in ("damage vex 99", "finish"):
        table.do(command)
        won = view(table)
        assert (won.headline, won.up_next, won.next_side) == ("Heroes win", "", None)
        assert plain_view(won).splitlines()[1:3] == ["Heroes win", ""]


def test_time_spent_on_the_track_reads_as_a_sentence():
    table = Table.of({**MAYA, "ap": 5}, VEX, order="track")
    table.do("act 1")
    assert "Warlord Vex acts for 1 AP" in told(table)

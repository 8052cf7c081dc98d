import pytest

from tests.support.table import MAYA, ROOK, VEX, Table


@pytest.fixture
def picks():
    return Table.of(MAYA, ROOK, VEX)


@pytest.fixture
def track():
    cast = ({**one, "initiative": 9 - place} for place, one in enumerate((MAYA, ROOK, VEX)))
    return Table.of(*cast, order="track")


def ends_on(table, *commands):
    """The command whose log announces the end."""
    for command in commands:
        assert table["Warlord Vex"]["conditions"] == ["dazed"]
        if "dazed ends" in table.do(command):
            assert table["Warlord Vex"]["conditions"] == []
            return command
    return None


def test_rounds_end_as_the_later_round_begins_and_show_time_left(picks):
    picks.do("condition vex dazed for=2", "skip maya", "skip vex", "skip rook")
    assert "dazed (1 round)" in picks.do("show")
    assert ends_on(picks, "pick maya", "pick vex", "pick rook", "end") == "end"


def test_until_start_waits_for_the_casters_turn_and_not_the_round(picks):
    picks.do("pick rook", "condition vex dazed until=start:rook")
    assert (
        ends_on(picks, "pick vex", "pick maya", "end", "skip maya", "skip vex", "pick rook")
        == "pick rook"
    )


def test_until_end_counts_the_running_turn(picks):
    picks.do("pick maya", "condition vex dazed until=end:maya")
    assert ends_on(picks, "act move", "end") == "end"


@pytest.mark.parametrize("order", ["picks", "track"])
def test_a_duration_ends_when_its_anchor_leaves(order, request):
    table = request.getfixturevalue(order)
    table.do("condition vex dazed until=end:rook")
    assert ends_on(table, "remove rook") == "remove rook"


def test_a_duration_on_someone_out_ends_when_their_turn_goes_by(picks, track):
    picks.do("condition vex dazed until=start:rook")
    assert ends_on(picks, "out rook", "pick maya", "pick vex", "end") == "end"
    track.do("condition vex dazed until=end:rook")
    assert ends_on(track, "out rook", "act 2", "act 1") == "act 1"


def test_on_the_track_lengths_are_in_ap(track):
    track.do("condition vex dazed for=3")
    assert ends_on(track, "act 5", "act 2", "act 3", "act 1") == "act 1"


def test_on_the_track_a_turn_starts_at_the_head_and_ends_with_the_action(track):
    track.do("condition vex dazed until=start:maya")
    assert ends_on(track, "act 1", "act 2", "act 3") == "act 3"
    track.do("condition vex dazed until=end:maya")
    assert ends_on(track, "react rook dodge", "act 4") == "act 4"


def test_edits_and_arrivals_fire_no_turn_events(track):
    track.do("condition vex dazed until=start:rook")
    edits = ["set rook initiative=99", "initiative rook=8", "add Wolf initiative=99", "remove wolf"]
    assert ends_on(track, *edits, "act 1") == "act 1"


def test_undo_restores_what_expired_and_leaves_the_rest(picks):
    picks.do("condition vex dazed until=start:maya", "condition vex marked", "pick maya", "undo")
    assert picks["Warlord Vex"]["conditions"] == ["dazed", "marked"]


def test_a_condition_is_held_once_and_cleared_by_part_of_its_name(picks):
    picks.do("condition vex on edge for=1", "condition vex ON-EDGE")
    assert "on edge" in picks.do("show") and "round)" not in picks.do("show")
    picks.do("clear all edge")
    assert picks["Warlord Vex"]["conditions"] == []


def test_reminders_fire_once_or_repeat():
    table = Table.of(MAYA, reminders=[{"text": "tide", "at": 3}])
    table.do("remind lair every=2", "remind breath when=end:maya every=1", "remind once")
    logs = [table.do("skip maya") for _ in range(4)]
    heard = [[word for word in ("tide", "lair", "breath", "once") if word in log] for log in logs]
    assert heard == [["breath", "once"], ["tide", "lair", "breath"], ["breath"], ["lair", "breath"]]
    table.do("forget breath")
    assert "breath" not in table.do("skip maya")


def test_a_reminder_on_the_track_fires_as_now_reaches_it(track):
    track.do("remind rockfall at=2")
    assert ["rockfall" in track.do("act 4") for _ in range(3)] == [False, False, True]
    assert "not in the future" in track.refusal("remind late at=3")


@pytest.mark.parametrize("edge", ["start", "end", "next"])
@pytest.mark.parametrize(
    ("order", "turns"),
    [
        ("picks", ["skip maya", "skip rook"]),
        ("track", ["act 4", "act 4"]),
        ("initiative", ["end", "end"]),
    ],
)
def test_a_reminder_is_not_lost_with_the_turn_of_someone_who_is_out(order, turns, edge):
    cast = ({**one, "initiative": 9 - place} for place, one in enumerate((MAYA, ROOK, VEX)))
    table = Table.of(*cast, order=order)
    table.do(f"remind the bomb goes off when={edge}:vex", "out vex")
    assert "".join(map(table.do, turns * 2)).count("the bomb goes off") == 1

"""Only changed lines are painted, so what a terminal ends up with is checked against a repaint."""

import pytest

from tests.support.terminal import Terminal


def cells(terminal):
    screen = terminal.screen
    return [[screen.buffer[y][x][:3] for x in range(screen.columns)] for y in range(screen.lines)]


def settle(terminal, text):
    terminal.wait_for(text)
    while data := terminal.read_bytes(0.3):
        terminal.show(data)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_painting_only_the_changes_leaves_what_a_whole_repaint_would(size):
    with Terminal("lighthouse", "--seed", 1, size=size) as terminal:
        terminal.wait_for("? help")
        terminal.send(".theme\rscuffle-light\r")
        settle(terminal, "The theme is now")
        terminal.send("\ra15\r jjd3\r?\x1b[27ue/hid\ryes\r+\ruNdone\r")
        settle(terminal, "Note: done")
        piecemeal = cells(terminal)
        terminal.send("H")
        settle(terminal, "After step")
        terminal.send("q")
        settle(terminal, "Note: done")
        assert cells(terminal) == piecemeal


def test_the_panes_come_back_from_under_a_dialog_that_took_the_whole_page():
    with Terminal("wolf-ford", "--seed", 3) as terminal:
        terminal.wait_for("rolled:")
        terminal.send("\x1b[27u:attack gorran turn=ysolde total=40 force\r<a")
        settle(terminal, "Amend step 1")
        before = cells(terminal)
        terminal.send("\r")
        settle(terminal, "what changes")
        assert "Combat Track" not in terminal.text
        terminal.send("\x1b[27u")
        settle(terminal, "enter previews")
        assert cells(terminal) == before

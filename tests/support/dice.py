"""Dice that fall as a test says."""

from unittest.mock import patch


def loaded(dice):
    """Within this, `dice(sides)` gives the face of every die that a command throws."""
    return patch("core.session.dice_from", lambda seed: dice)


def with_dice(table, command, faces):
    """The log of a command, which is then undone. It must throw exactly these faces."""
    left = iter(faces)
    with loaded(lambda sides: next(left)):
        log = table.do(command)
    assert list(left) == []
    table.do("undo")
    return log

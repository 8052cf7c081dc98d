from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dice.distribution import distribution, explosion_depth
from core.dice.notation import parse_dice
from core.dice.rolling import dice_from, roll
from core.errors import Refusal


def rolled(text, *faces):
    left = list(faces)
    result = roll(parse_dice(text), lambda sides: left.pop(0))
    assert not left
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", [], 7),
        ("d20", [13], 13),
        ("2D6 + 3", [4, 5], 12),
        ("1d6 + 2 * 3", [1], 7),
        ("(1d6 + 2) * 3", [1], 9),
        ("10 - 1d4 - 1", [3], 6),
        ("-d4 + -2", [3], -5),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("4d6KL1", [2, 6, 3, 4], 2),
        ("4d6dh1", [1, 6, 3, 4], 8),
        ("4d6 dl1", [1, 6, 3, 4], 13),
        ("2d20kh", [3, 17], 17),
        ("1d6!", [6, 6, 2], 14),
        ("5d10!kh3", [10, 4, 9, 2, 8, 1], 31),
        ("d%", [100], 100),
    ],
)
def test_notation(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize("label", ["fire", "Dexterity save", "dhalia's luck", "khan"])
def test_words_after_the_dice_are_a_label(label):
    assert rolled(f"1d6+1 {label}", 3)[1::2] == (4, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write something like"),
        ("2d6 +", "write something like"),
        ("2d6 3", "not understood"),
        ("2d6 1d4", "not understood"),
        ("2d6/0", "divide by a number above 0"),
        ("9/(d6-1)", "divide by a number above 0"),
        ("3dF", "NdM or NkM"),
        ("3k4", "must keep from 1 to 3"),
        ("4d6k2d2", "must leave from 1 to 2"),
        ("d20 stealth 1d4", "'1d4' would not be counted"),
        ("2d6 fire x2", "'x2' would not be counted"),
        ("2d6 fire / 2", "'/ 2' would not be counted"),
        ("d20 plus 3", "'plus 3' would not be counted"),
        ("9" + "/1" * 30, "20 deep"),
        ("1.5", "not understood"),
        ("(1d6", r"'\)' is missing"),
        ("0d6", "at least one"),
        ("d1!", "for ever"),
        ("2d6kh3", "must leave"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("9*" * 4000 + "9", "limit for a number"),
    ],
)
def test_what_is_not_dice_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(text)


def chances(weights):
    return {value: Fraction(ways, sum(weights.values())) for value, ways in weights.items() if ways}


@given(st.integers(1, 5), st.integers(2, 8), st.booleans(), st.booleans(), st.data())
def test_distributions_equal_icepools(count, sides, explodes, highest, data):
    keep = data.draw(st.integers(1, count))
    die = icepool.d(sides).explode(depth=explosion_depth(sides)) if explodes else icepool.d(sides)
    pool = die.pool(count)
    expected = (pool.highest(keep) if highest else pool.lowest(keep)).sum() * 2 - icepool.d4
    text = f"{count}d{sides}{'!' * explodes}k{'h' if highest else 'l'}{keep} * 2 - d4"
    assert chances(distribution(parse_dice(text).root)) == chances(dict(expected.items()))


@pytest.mark.parametrize("text", ["1000d6", "d1000000", "500d20kh250", "d1000*d1000", "150d6"])
def test_dice_too_large_to_weigh_are_refused(text):
    with pytest.raises(Refusal, match="odds are unavailable"):
        distribution(parse_dice(text).root)


def test_the_stated_size_can_be_weighed():
    assert max(distribution(parse_dice("140d6").root)) == 840


@given(st.text("0123456789dDkhl!+-*() %x", max_size=14) | st.text(max_size=20))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        formula = parse_dice(text)
    except Refusal as refusal:
        assert "cannot read" in str(refusal)
    else:
        assert parse_dice(formula.text).root == formula.root
        assert isinstance(roll(formula, dice_from("1")).total, int)


@pytest.mark.parametrize(
    ("text", "faces", "total", "label"),
    [
        ("9/2", [], 4, ""),
        ("2d6 / 2 * 3", [3, 4], 9, ""),
        ("4d6d1", [1, 2, 3, 4], 9, ""),
        ("5d10k3", [1, 9, 3, 4, 10], 23, ""),
        ("5d10 k3 morale", [1, 9, 3, 4, 10], 23, "morale"),
        ("5d6kh4dh1", [1, 2, 3, 4, 6], 9, ""),
        ("5d6d1k2", [1, 2, 3, 4, 6], 10, ""),
        ("5k3", [10, 6, 8, 7, 4, 3], 31, ""),
        ("3k3", [10, 6, 2], 18, ""),
        ("2d6 fire + 1d4 cold", [1, 2, 3], 6, "fire, cold"),
        ("2d6[fire]+1d4[cold]", [1, 2, 3], 6, "fire, cold"),
        ("d20 stealth - 2", [10], 8, "stealth"),
        ("d20 R2-D2 hacks door 3", [10], 10, "R2-D2 hacks door 3"),
        ("d20 keep going", [10], 10, "keep going"),
        ("d20 [50/50]", [10], 10, "50/50"),
    ],
)
def test_halving_keeping_dropping_and_labelled_terms(text, faces, total, label):
    left = iter(faces)
    rolled = roll(parse_dice(text), lambda sides: next(left))
    assert (rolled.total, rolled.label, list(left)) == (total, label, [])


@pytest.mark.parametrize("text", ["5d4kh4dh1", "4d4dl1dh1", "5d3kl4dl2", "3d4/2", "d6*3/d4"])
def test_new_notation_has_the_distribution_that_its_rolls_have(text):
    formula, sizes = parse_dice(text), []
    roll(formula, lambda sides: sizes.append(sides) or 1)
    totals = Counter()
    for faces in product(*(range(1, sides + 1) for sides in sizes)):
        totals[roll(formula, lambda sides, left=iter(faces): next(left)).total] += 1  # noqa: B008
    assert {total: ways for total, ways in distribution(formula.root).items() if ways} == totals

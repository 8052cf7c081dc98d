"""Dice that are too large for odds are refused before the slow arithmetic, not after it."""

import pytest

from core.dice import distribution as module
from core.dice.distribution import distribution
from core.dice.notation import parse_dice
from core.errors import Refusal


@pytest.mark.parametrize(
    "dice", ["1000d2!dl1", "1000d2!dh1", "500d2!dl1", "1000d6!dl1", "1000d2dl1", "1000d1000dl1"]
)
def test_a_huge_pool_is_refused_before_any_die_is_dealt(dice, monkeypatch):
    monkeypatch.setattr(module, "comb", lambda *_: pytest.fail("it began to deal"))
    module._weigh.cache_clear()
    with pytest.raises(Refusal, match="odds are unavailable"):
        distribution(parse_dice(dice).root)


def test_long_weights_count_for_more_when_they_are_combined():
    assert len(distribution(parse_dice("500d2!kh2").root)) < 100
    with pytest.raises(Refusal, match="odds are unavailable"):
        distribution(parse_dice("500d2!kh2 + 500d2!kh2").root)


@pytest.mark.parametrize(("dice", "most"), [("40d6dl1", 234), ("1000d20kh3", 60), ("500d2", 1000)])
def test_large_pools_with_little_to_work_out_keep_their_odds(dice, most):
    assert max(distribution(parse_dice(dice).root)) == most

import pytest

from core.dice.rolling import dice_from
from core.play import Play
from tests.support.table import MAYA, Table


def test_a_misspelt_field_is_not_silently_dropped():
    play = Play(Table.of(MAYA).fight, dice_from(""))
    with pytest.raises(TypeError, match="Combatant has no field stres"):
        play.update(1, stres=3)
    with pytest.raises(TypeError, match="Clock has no field rounds"):
        play.set_clock(rounds=2)
    assert play.update(1, stress=3).stamina == 9

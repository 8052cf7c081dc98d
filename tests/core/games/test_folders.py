"""A game is one folder, and nothing else asks for it by name."""

import ast

import pytest

from core.commands.attack_options import OF_AN_ATTACK
from core.model.actions import ActionRule
from core.model.effects import Effects
from core.model.games import GAMES
from core.model.setup import HouseRules, Setup
from core.model.sheet import Entry
from tests.support.program import ROOT


def test_no_shared_code_compares_with_the_name_of_a_game_or_a_resolution():
    names = {*GAMES, *(name for game in GAMES.values() for name in game.resolutions)}
    asking = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py"))
        if ROOT / "core" / "games" not in path.parents
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Compare)
        for side in node.comparators
        for part in ast.walk(side)
        if isinstance(part, ast.Constant) and part.value in names
    ]
    assert asking == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_its_yaml_holds_only_what_an_encounter_could_say(game):
    """It is read unchecked at launch, for speed."""
    for does in (*game.conditions.values(), *game.stock.values(), *game.stances.values()):
        Effects.model_validate(does)
    for action in game.actions.values():
        of_the_table = ("usual_range", "reaction", "published", "also_called", "clears", "attacks")
        ActionRule.model_validate({key: action[key] for key in action if key not in of_the_table})
    assert set(game.fields) <= set(Entry.model_fields)
    for traits in game.resolutions.values():
        assert set(traits.get("fields", ())) <= set(Entry.model_fields)
        assert set(traits.get("settings", ())) <= {*Setup.model_fields, *HouseRules.model_fields}


def test_no_two_options_share_a_word():
    words = [(option.arg.name, option.arg.role) for option in OF_AN_ATTACK]
    assert len(words) == len(set(words))

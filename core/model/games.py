"""The games, as each one's `game.yaml` describes it. This is the only way in to their folders."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import yaml

_NAMES = ("express", "hardships", "gods")
_FOLDER = Path(__file__).parent.parent / "games"
_Table = Mapping[str, Mapping[str, Any]]
_NONE: Mapping[str, Any] = {}


class ResolutionTraits(NamedTuple):
    """What the rest of a fight needs to know about a way of resolving attacks."""

    name: str
    game: str  # whose folder holds it
    summary: str = ""
    fields: Sequence[str] = ()  # of a sheet, that it reads
    settings: Sequence[str] = ()  # of the encounter and its house rules, that it reads
    harm: str = ""  # a model of harm that counts before Stamina, for those who have both
    initiative: str = ""  # its own dice for Initiative, which copies roll once for all
    actions_have_effects: bool = False  # the track's actions do more than cost AP
    words: Mapping[str, str] = _NONE  # its own, for what a condition does


class Game(NamedTuple):
    name: str
    title: str
    summary: str
    order: str
    resolve: str
    fields: Sequence[str]
    also_called: Sequence[str] = ()
    resolve_with_pools: str = ""  # in place of `resolve`, once any attack has a pool
    harm: str = ""  # its model of harm for those who have no Stamina
    resolutions: _Table = _NONE
    conditions: _Table = _NONE
    stock: _Table = _NONE  # what it adds to Scuffle's stock conditions
    stances: _Table = _NONE
    actions: _Table = _NONE

    @property
    def folder(self) -> Path:
        return _FOLDER / self.name

    def code(self, module: str) -> Any:
        """What that module of the game offers: `OPTIONS` in options.py, and so on.

        It is imported only now, which keeps the launch quick.
        """
        return getattr(import_module(f"core.games.{self.name}.{module}"), module.upper())


def _read(name: str) -> Game:
    text = (_FOLDER / name / "game.yaml").read_text(encoding="utf-8")
    return Game(name, **yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


GAMES = {name: _read(name) for name in _NAMES}
DEFAULT_GAME = _NAMES[0]
HARM_MODELS = {game.harm: game for game in GAMES.values() if game.harm}
RESOLUTIONS = {
    name: ResolutionTraits(name, game.name, **traits)
    for game in GAMES.values()
    for name, traits in game.resolutions.items()
}


@cache
def from_every_game(module: str) -> tuple[Any, ...]:
    """The games mix, so a fight has the options, commands and attack rules of them all."""
    having = (game for game in GAMES.values() if (game.folder / f"{module}.py").exists())
    return tuple(game.code(module) for game in having)

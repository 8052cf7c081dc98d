"""The games, as each one's `game.yaml` describes it. This is the only way in to their folders."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import yaml

from core.lines import Line

_NAMES = ("express", "hardships", "gods", "d20")
_FOLDER = Path(__file__).parent.parent / "games"
_Table = Mapping[str, Mapping[str, Any]]
_NONE: Mapping[str, Any] = {}


class ResolutionTraits(NamedTuple):
    """What the rest of a fight needs to know about a way of resolving attacks."""

    name: str
    game: str  # whose folder holds it
    summary: str = ""
    fields: Sequence[str] = ()  # of a sheet, that it reads
    asks: Sequence[str] = ()  # those without which a new combatant cannot fight
    settings: Sequence[str] = ()  # of the encounter and its house rules, that it reads
    harm: str = ""  # a model of harm that counts before Stamina, for those who have both
    health: str = ""  # the module of its own rules for Stamina, and for having none left
    initiative: str = ""  # its own dice for Initiative, which copies roll once for all
    actions_have_effects: bool = False  # the track's actions do more than cost AP
    words: Mapping[str, str] = _NONE  # its own, for what a condition does
    tactics: Sequence[str] = ()  # of a forecast, in its own words. The last is what nobody does.
    terms: Mapping[str, str] = _NONE  # its own, in place of Stamina and the like


class Help(NamedTuple):
    """What a game's `help.yaml` says to a newcomer."""

    attack: Mapping[str, str]  # how one goes, by resolution
    symbols: Mapping[str, str]
    terms: Mapping[str, str]
    hints: Mapping[str, str]  # for its forms, by field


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
    lends_its_roster: bool = True  # to the other games
    keys: Sequence[str] = ()  # the jobs on screen that come from it
    resolutions: _Table = _NONE
    conditions: _Table = _NONE
    stock: _Table = _NONE  # what it changes in Scuffle's stock conditions, and adds to them
    ranged: Sequence[str] = ()  # words that make an attack of that name ranged
    types_in_names: Mapping[str, str] = _NONE  # an attack with such a word must give its type
    other_names: Mapping[str, str] = _NONE  # of its conditions
    mistaken: Mapping[str, str] = _NONE  # a pattern for a word, and what to write instead
    stances: _Table = _NONE
    actions: _Table = _NONE

    @property
    def folder(self) -> Path:
        return _FOLDER / self.name

    @property
    def help(self) -> Help:
        return Help(**_read(self.folder / "help.yaml"))

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").exists()

    def load(self, module: str) -> ModuleType:
        """It is imported only now, which keeps the launch quick."""
        return import_module(f"core.games.{self.name}.{module}")

    def code(self, module: str) -> Any:
        """What that module of the game offers: `OPTIONS` in options.py, and so on."""
        return getattr(self.load(module), module.upper())


@cache
def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


GAMES = {name: Game(name, **_read(_FOLDER / name / "game.yaml")) for name in _NAMES}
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
    return tuple(game.code(module) for game in GAMES.values() if game.has(module))


class Terms:
    """Puts Scuffle's own text, and never a user's, into a game's words."""

    def __init__(self, others: Mapping[str, str]) -> None:
        self._others = others
        self._pattern = rf"\b(?:{'|'.join(sorted(others, key=len, reverse=True))})\b"

    def __call__(self, text: str) -> str:
        def other(found: re.Match[str]) -> str:
            word, before = self._others[found[0]], text[: found.start()]
            return word[0].upper() + word[1:] if not before or before.endswith(". ") else word

        return re.sub(self._pattern, other, text) if self._others else text

    def in_line(self, spans: Line) -> Line:
        """Names and conditions have tones of their own, and stay as they are."""
        if not self._others:
            return spans
        return tuple(
            one if one.tone in ("hero", "foe", "warn") else one._replace(text=self(one.text))
            for one in spans
        )


@cache
def terms_of(resolution: str) -> Terms:
    return Terms(RESOLUTIONS[resolution].terms)

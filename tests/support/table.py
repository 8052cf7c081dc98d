"""A fight driven by commands, as a script drives it."""

from pathlib import Path

import yaml

from core.files.encounters.reader import read_encounter
from core.lines import plain
from core.session import Session
from core.words.contract import state_json

MAYA = {"name": "Maya", "side": "heroes", "stamina": 12, "might": 2, "agility": 3, "will": 3}
ROOK = {"name": "Rook", "side": "heroes", "stamina": 16, "might": 5}
VEX = {"name": "Warlord Vex", "stamina": 30, "might": 8, "agility": 4, "will": 1}
THUGS = {"name": "Thug", "count": 3, "stamina": 4, "attacks": ["knife"]}
TRACK_EXAMPLE = [
    {"name": "Tithon", "side": "heroes", "shield": True},
    {"name": "Goonther", "side": "heroes"},
    {"name": "Orc", "attacks": [{"name": "Javelin", "ranged": True}]},
]


def write(*combatants, path="fight.yaml", **setup):
    document = {**setup, "combatants": list(combatants)}
    text = yaml.dump(document, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False)
    Path(path).write_text(text, encoding="utf-8")
    return Path(path)


class Table:
    def __init__(self, session):
        self.session = session

    @classmethod
    def of(cls, *combatants, store=None, seed=1, **setup):
        return cls.open(write(*combatants, **setup), store, seed)

    @classmethod
    def open(cls, path, store=None, seed=1):
        return cls(Session.begin(read_encounter(Path(path)), store and Path(store), seed))

    @property
    def fight(self):
        return self.session.fight

    @property
    def journal(self):
        return self.session.journal

    @property
    def state(self):
        return state_json(self.fight)

    @property
    def names(self):
        return list(self.fight.by_name())

    def __getitem__(self, name):
        return next(one for one in self.state["combatants"] if one["name"] == name)

    def answer(self, *commands):
        for command in commands:
            answer = self.session.run(command)
            assert answer.ok, f"{command}: {answer.error}"
        return answer

    def do(self, *commands):
        """The last one's log."""
        return "\n".join(map(plain, self.answer(*commands).lines))

    def attack(self, words):
        return self.answer(f"attack {words}").data["attack"]

    def odds(self, words):
        return self.answer(f"odds {words}").data["odds"]

    def refusal(self, command, forceable=None):
        before = self.fight, self.journal.place
        answer = self.session.run(command)
        assert not answer.ok, f"{command} was accepted"
        assert "fault of its own" not in answer.error
        assert (self.fight, self.journal.place) == before
        assert forceable in (None, answer.forceable)
        return answer.error

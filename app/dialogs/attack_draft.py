"""An attack that is being put together: its options, and what is typed in its boxes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from core.attack.declaration import Declaration
from core.attack.plan import Plan
from core.commands.attack_commands import declare, idle_options
from core.commands.attack_options import OF_A_CONTEST, OF_AN_ATTACK
from core.commands.catalog import find_command
from core.commands.kinds import known_actions
from core.commands.options import Box, Menu, Option, Situation, Switch, Values
from core.commands.parser import Call, parse
from core.commands.printer import SCUFFLES_DIE, line_for
from core.commands.who import naming
from core.commands.words import as_word
from core.errors import Refusal
from core.journal.store.history import History
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.sheet import bonus_of, find_attack
from core.model.usable import Attack
from core.model.vocabulary import WEAPON_CHART
from core.powers.using import look_ahead
from core.rules.targeting import likely_targets

_FOR_EACH_TARGET = ("vs", "vs-total")
_BOX_WORD_ORDER = ("d4", "d6", "total", "damage", "vs-damage", "roll")  # then any others
Entries = dict[str, dict[str, str]]
"""What the boxes give: by the option's name, and then by the box's id."""


@dataclass(frozen=True)
class Draft:
    """A change makes a new draft, so one that the rules refuse is simply not kept."""

    history: History
    verb: str
    attacker: Combatant
    values: Values  # with the `targets`
    typed: Mapping[str, str] = field(default_factory=dict)  # by the box's id
    totals: bool = False  # heroes call their totals, rather than the faces of their d20s
    follows_weapon: bool = False  # the targets are as many as the weapon's area reaches
    area_is_suggested: bool = False  # Scuffle has added targets, and the GM has not seen to them
    # The fight stands still while a draft is open, so all its versions share this work.
    _readings: dict[str, dict[str, Any]] = field(default_factory=dict)
    _plans: dict[object, tuple[Declaration, Plan[Any]]] = field(default_factory=dict)

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @property
    def targets(self) -> list[Combatant]:
        return [self.fight.combatants[one] for one in self.values["targets"]]

    @property
    def weapon(self) -> Attack:
        return find_attack(self.attacker.sheet_now, self.values.get("weapon"))

    @property
    def is_contest(self) -> bool:
        return self.verb == "contest"

    @cached_property
    def options(self) -> list[Option]:
        options = OF_A_CONTEST if self.is_contest else OF_AN_ATTACK
        return [one for one in options if one.is_offered(self.bare)]

    @cached_property
    def choices_by_name(self) -> dict[str, str]:
        """Each weapon, and each action on the track, with the option that chooses it."""
        weapons = (*(one.name for one in self.attacker.sheet_now.attacks), *WEAPON_CHART)
        actions = known_actions(self.fight) if self.bare.plan.action else ()
        return {
            name.lower(): f"{option}={as_word(name)}"
            for option, names in (("action", actions), ("with", weapons))
            for name in names
        }

    def but(self, changes: Values) -> Self:
        draft = replace(self, values={**self.values, **changes})
        if "targets" in changes:
            return replace(draft, area_is_suggested=False)
        if not (self.follows_weapon and "weapon" in changes):
            return draft
        targets = self.targets[:1]
        if draft.weapon.area:
            targets = likely_targets(self.fight, self.attacker, draft.weapon, targets[0])
        values = {**draft.values, "targets": tuple(one.id for one in targets)}
        return replace(draft, values=values, area_is_suggested=len(targets) > 1)

    def with_text(self, box_id: str, text: str) -> Self:
        return replace(self, typed={**self.typed, box_id: text})

    def read(self, words: str) -> Values:
        """The values of options that are given as text."""
        if words not in self._readings:
            line = f"{self.verb} {naming(self.targets[:1], self.fight)} {words}"
            self._readings[words] = parse(line, self.history).arguments
            del self._readings[words]["targets"]
        return self._readings[words]

    def _situation(self, values: Values) -> Situation:
        key = frozenset(_given(values).items())
        if key not in self._plans:
            declared = declare(dict(key), contest=self.is_contest)
            self._plans[key] = declared, look_ahead(self.fight, declared)
        return Situation(self.fight, self.attacker, values, *self._plans[key], self.totals)

    @cached_property
    def bare(self) -> Situation:
        """With nothing from the boxes. It says which dice there are."""
        return self._situation(self.values)

    @cached_property
    def filled(self) -> Situation:
        """With all that is in the boxes. It is a Refusal if they hold what cannot be."""
        return self._situation(self._values_with(self._entries()))

    @cached_property
    def best(self) -> Situation:
        try:
            return self.filled
        except Refusal:
            return self.bare

    @cached_property
    def boxes(self) -> list[Box]:
        boxes = (box for one in self.options for box in one.boxes(self.bare))
        return sorted(boxes, key=lambda box: box.rank)

    @cached_property
    def switches(self) -> list[Switch]:
        now = replace(self.best, values=self.values)
        return [switch for one in self.options for switch in one.all_switches(now)]

    @cached_property
    def menus(self) -> list[Menu]:
        return [menu for one in self.options for menu in one.all_menus(self.bare)]

    def text_in(self, box: Box) -> str:
        return self.typed.get(box.id, "")

    def text_to_edit(self, box: Box) -> str:
        """What the next digit is added to."""
        return self.text_in(box)

    def _entries(self) -> Entries:
        entries: Entries = {}
        for box in self.boxes if self.typed else ():
            if text := self.text_in(box).strip(","):
                entries.setdefault(box.option, {})[box.id] = box.option_text(text)
        return entries

    def _words_for(self, entries: Entries) -> Iterator[str]:
        for name in sorted(entries, key=lambda name: (*_BOX_WORD_ORDER, name).index(name)):
            items = list(entries[name].values())
            if name in _FOR_EACH_TARGET:
                items = [
                    entries[name].get(f"vs{one.id}", SCUFFLES_DIE) for one in self.bare.targets
                ]
            value = as_word(" + ".join(items)) if name == "damage" else ",".join(items)
            yield f"{name}={value}"

    def _values_with(self, entries: Entries) -> Values:
        """A box adds to a list, and replaces any other value."""
        if not entries:
            return self.values
        values = dict(self.values)
        lists = {box.option for box in self.boxes if box.prefix}
        for key, value in self.read(" ".join(self._words_for(entries))).items():
            old = values.pop(key, None) or ()
            values[key] = old + value if key in lists else value
        if "total" in entries or "vs-total" in entries:
            # A called total must already include these options, so the command goes without them.
            values |= dict.fromkeys(_idle(self._situation(values)) - _idle(self.bare))
        return values

    def call(self, values: Values) -> Call:
        return Call(find_command(self.verb), _given(values), force=False)

    def line(self) -> str:
        automatic = {one.arg.key: True for one in self.options if one.automatic(self.bare)}
        return line_for(self.call({**self._values_with(self._entries()), **automatic}), self.fight)

    def with_added(self, by: int, box: Box) -> Self | None:
        """Adds to the amount or the die in that box, or else to the attacker's roll.

        None where the GM may well mean something else: the weapon's own damage, or another die.
        """
        text = self.text_in(box)
        if not box.sides and (box.prefix or text.removeprefix("-").isdecimal()):
            return self.with_text(box.id, str(int(text or 0) + by))
        # With a save after the hit, the box is the save's, but the modifier would be the AC's.
        if box.option == "vs" and text and not (self.targets[1:] or self.bare.plan.strikes[0].then):
            return self.but({"vs_mod": (self.values.get("vs_mod") or 0) + by or None})
        is_empty_damage = not (box.sides or box.roller)
        is_another_die = box.id != "roll" and text
        if is_empty_damage or is_another_die:
            return None
        # Nothing is added to a called total, so there the total itself changes.
        mod = (self.values.get("mod") or 0) + by
        return self.with_total_raised(by) or self.but({"mod": mod or None})

    def repeats_their_bonus(self, by: int, box: Box) -> bool:
        """A player who says "twelve plus five" is reading out the bonus that is on their sheet."""
        if not (box.roller and box.sides and self.typed.get(box.id)) or self.is_contest:
            return False
        return by == self.bonus_in(box)

    def bonus_in(self, box: Box) -> int:
        """What the one who rolls for that box adds to a d20."""
        if not box.roller or self.is_contest:
            return 0
        if box.id == "roll":
            return bonus_of(self.attacker.sheet_now, self.weapon)
        strike = next(one for one in self.bare.plan.strikes if one.target == box.roller.id)
        return sum(term.value or 0 for term in (strike.then or strike).check.defense.terms)

    def with_total_raised(self, by: int) -> Self | None:
        """None unless the attacker's total has been called."""
        if self.best.declared.total is None:
            return None
        return self.with_text("roll", str(self.best.declared.total + by))


def _given(values: Values) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _idle(now: Situation) -> set[str]:
    return set(idle_options(now.fight, now.values, now.declared, now.plan))

"""An attack that is being put together, which is only ever a command line in pieces."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.attacks import advice
from core.attacks.declaration import Declaration
from core.attacks.plan import Plan
from core.attacks.resolutions import resolution_of
from core.attacks.table_dice import extra_dice
from core.commands.attack_commands import SCUFFLES_DIE, declare, declare_contest
from core.commands.parser import parse
from core.commands.who import naming
from core.commands.words import as_word
from core.model.combatant import Combatant
from core.model.sheet import INJURY_COUNTERS
from core.storage.history import History

Options = dict[str, str | tuple[str, ...] | bool]
"""By name: True for a flag, text for a value, several for a list. A false value is off."""
_MOST_DEFENDERS = 8


class Box(NamedTuple):
    """A place to type a number from the table."""

    id: str
    label: str
    hero: bool = False
    faces: int = 1


@dataclass
class Draft:
    history: History
    attacker: Combatant
    targets: list[Combatant]
    verb: str = "attack"
    totals: bool = False
    options: Options = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)

    @property
    def is_contest(self) -> bool:
        return self.verb == "contest"

    def listed(self, option: str) -> tuple[str, ...]:
        held = self.options.get(option)
        return held if isinstance(held, tuple) else ()

    def _bare_line(self, options: Options) -> str:
        words = [self.verb, naming(self.targets)]
        for name, value in options.items():
            if value is True:
                words.append(name)
            elif value:
                items = value if isinstance(value, tuple) else (value,)
                words.append(f"{name}={','.join(map(as_word, items))}")
        return " ".join(words)

    def _planned(self, line: str) -> tuple[Declaration, Plan]:
        arguments = parse(line, self.history).arguments
        declared = (declare_contest if self.is_contest else declare)(**arguments)
        return declared, advice.look_ahead(self.history.fight, declared)

    def bare_plan(self) -> Plan:
        """With none of the table's dice in it: it says which dice there are."""
        return self._planned(self._bare_line(self.options))[1]

    def plan(self, changes: Options | None = None) -> tuple[Declaration, Plan]:
        return self._planned(self.line(changes))

    def boxes(self, plan: Plan) -> list[Box]:
        first, called = plan.strikes[0], self.totals and self.attacker.is_hero
        boxes = []
        if roll := first.check.attack:
            boxes.append(self._roll_box("roll", self.attacker, len(roll.d20s)))
        defenders = [
            self._roll_box(
                f"vs{strike.target}",
                target,
                len(strike.check.defense.d20s) if len(self.targets) == 1 else 1,
            )
            for strike, target in zip(plan.strikes, self.targets, strict=True)
            if strike.check.defense and strike.check.defense.d20s
        ]
        boxes += sorted(defenders, key=lambda box: not box.hero)[:_MOST_DEFENDERS]
        for sides in (4, 6):
            on_damage = sides == 6 and first.damage is not None and bool(first.damage.extra)
            if (count := len(extra_dice(plan.strikes, sides))) and (on_damage or not called):
                boxes.append(Box(f"d{sides}", f"{count}d{sides}", faces=count))
        manual = not resolution_of(self.history.fight).rolls
        counters = [Box(name, f"{name} +") for name in INJURY_COUNTERS] * (
            manual and not self.is_contest
        )
        damage = [Box("damage", "damage")] * (first.damage is not None)
        return boxes + (damage + counters if self.targets[0].sheet.stamina else counters + damage)

    def _roll_box(self, id: str, roller: Combatant, faces: int) -> Box:
        if self.totals and roller.is_hero:
            return Box(id, f"{roller.name[:16]}'s total", hero=True)
        return Box(id, f"{roller.name[:16]}'s d20", roller.is_hero, faces)

    def line(self, changes: Options | None = None) -> str:
        options = {**self.options, **(changes or {})}
        bare = self._bare_line(options)
        if not any(self.typed.values()):
            return bare
        typed = {
            box.id: self.typed.get(box.id, "").strip(",")
            for box in self.boxes(self._planned(bare)[1])
        }
        values = {name: typed.get(name, "") for name in ("d4", "d6", "damage")}
        values["total" if self.totals and self.attacker.is_hero else "roll"] = typed.get("roll", "")
        for option, called in (("vs", False), ("vs-total", True)):
            given = [
                typed.get(f"vs{one.id}", "") if called == (self.totals and one.is_hero) else ""
                for one in self.targets
            ]
            values[option] = ",".join(face or SCUFFLES_DIE for face in given) * any(given)
        values["counters"] = ",".join(
            f"{name}:{typed[name]}" for name in INJURY_COUNTERS if typed.get(name)
        )
        return " ".join([bare, *(f"{name}={value}" for name, value in values.items() if value)])

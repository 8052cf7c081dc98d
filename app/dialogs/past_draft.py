"""A past attack as a draft, with its dice in the boxes as they were typed and rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from app.dialogs.attack_draft import Draft, Entries
from core.attack.d20.table_dice import extra_dice
from core.commands.options import Box, Values
from core.commands.parser import Call, parse
from core.commands.printer import SCUFFLES_DIE, flags_last, line_for, value_text
from core.dice.rolling import Throw
from core.errors import Refusal
from core.journal.store.history import History
from core.rules.acting import actor_of

_FACES = ("roll", "vs", "d4", "d6")
"""These are among the step's dice, which an amendment keeps by itself."""


@dataclass(frozen=True, kw_only=True)
class PastDraft(Draft):
    """Until something is typed in a roll's box, the step's own roll stands."""

    step: Call
    dice: Sequence[Throw]
    defenders: Sequence[int] = ()  # as they were
    called: Mapping[str, int | None] = field(default_factory=dict)  # totals, by the box's id
    kept_of_two: frozenset[str] = frozenset()  # the options whose one face stood for two d20s
    as_typed: Mapping[str, str] = field(default_factory=dict)  # the step's line, by its printing

    @cached_property
    def _roll_of(self) -> dict[int, int]:
        """Whose roll each target takes: their own, or that of someone who is no longer attacked."""
        now = [strike.target for strike in self.bare.plan.strikes]
        spared = [one for one in self.defenders if one not in now]
        added = [one for one in now if one not in self.defenders]
        return {one: one for one in now} | dict(zip(added, spared, strict=False))

    def _thrown(self, purpose: str, roller: int, sides: int) -> list[str]:
        return [str(throw.face) for throw in self.dice if throw[:3] == (purpose, roller, sides)]

    def d20s_of(self, box: Box) -> list[str]:
        assert box.roller
        if box.id == "roll":
            return self._thrown("attack", box.roller.id, 20)[: box.faces]
        return self._thrown("defense", self._roll_of[box.roller.id], 20)[: box.faces]

    def _small_dice(self, sides: int) -> list[str]:
        faces = []
        for source, _, _, which in extra_dice(self.bare.plan.strikes, sides):
            thrown = self._thrown(f"attack: {source}", self.attacker.id, sides)
            faces.append(thrown[which - 1] if which <= len(thrown) else SCUFFLES_DIE)
        return [] if set(faces) == {SCUFFLES_DIE} else faces

    def _standing_totals(self) -> Entries:
        """Those that nothing has been typed over, whether or not a box shows them."""
        rolls = [("total", "roll", "roll")]
        # A total that was called for a reaction ends with that reaction.
        if self.values.get("reaction") or not self.step.arguments.get("reaction"):
            rolls += [("vs-total", f"vs{one}", f"vs{old}") for one, old in self._roll_of.items()]
        entries: Entries = {}
        for name, box_id, old_id in rolls:
            if box_id not in self.typed and self.called.get(old_id) is not None:
                entries.setdefault(name, {})[box_id] = str(self.called[old_id])
        return entries

    def text_in(self, box: Box) -> str:
        if box.id in self.typed:
            return self.typed[box.id]
        if not box.sides:
            return self._standing_totals().get(box.option, {}).get(box.id, "")
        if not box.roller:
            return ",".join(self._small_dice(box.sides))
        faces = self.d20s_of(box)
        if 0 < len(faces) < box.faces and box.option not in self.kept_of_two:
            return f"{faces[0]},"  # the second is rolled, unless the GM types it
        return ",".join(faces)

    def text_to_edit(self, box: Box) -> str:
        """The first digit replaces a d20 or its total, unless a second d20 is awaited."""
        text = self.text_in(box)
        is_edited = box.id in self.typed or text.endswith(",")
        return text if is_edited else ""

    def _entries(self, *, with_kept_faces: bool = True) -> Entries:
        entries = self._standing_totals()
        for box in self.boxes:
            text = self.text_in(box)
            if box.id not in self.typed and box.sides:
                awaited = SCUFFLES_DIE if text.endswith(",") else ""
                text = text + awaited if with_kept_faces else ""
            if text := text.strip(","):
                entries.setdefault(box.option, {})[box.id] = box.option_text(text)
        return entries

    def line(self) -> str:
        """With only the faces that the GM has typed anew."""
        call = self.call(self._values_with(self._entries(with_kept_faces=False)))
        line = line_for(call._replace(force=self.step.force, turn=self.step.turn), self.fight)
        return self.as_typed.get(line, line)

    def with_total_raised(self, by: int) -> Self | None:
        if "roll" in self.typed or (total := self.called.get("roll")) is None:
            return super().with_total_raised(by)
        return replace(self, called={**self.called, "roll": total + by})


def reopened(history: History, command: str, call: Call, dice: Sequence[Throw]) -> PastDraft:
    """Refuses a step that the dialog could not give back as it is."""
    fight, values = history.fight, flags_last(call.arguments)
    attacker, targets = actor_of(fight, values.get("by")), values.pop("targets")
    read_back = parse(line_for(call, fight), history).arguments
    if any(read_back.get(key) != value for key, value in values.items()):
        raise Refusal("the attack dialog cannot hold all of this command")
    if targets[1:]:  # an area attack spares the one who makes it
        targets = tuple(one for one in targets if one != attacker.id)
    total, vs_totals = values.pop("total", None), values.pop("vs_total", ())
    values = {"targets": targets, **values, **dict.fromkeys(_FACES)}
    draft = PastDraft(history, call.command.name, attacker, values, step=call, dice=dice)

    defenders = [one.id for one in draft.bare.targets]
    if len(vs_totals) == 1:
        vs_totals *= len(defenders)
    called = {f"vs{one}": total for one, total in zip(defenders, vs_totals, strict=False)}
    draft = replace(
        draft,
        defenders=defenders,
        called={"roll": total, **called},
        totals=total is not None or bool(vs_totals),
    )
    d20_boxes = (box for box in draft.boxes if box.sides and box.roller)
    short = frozenset(box.option for box in d20_boxes if 0 < len(draft.d20s_of(box)) < box.faces)
    draft = _with_mixed_damage_in_its_boxes(draft)
    for box in draft.boxes:
        draft = _with_amount_in(box, draft)
    return replace(draft, kept_of_two=short, as_typed={draft.line(): command})


def _with_mixed_damage_in_its_boxes(draft: PastDraft) -> PastDraft:
    damage = draft.values.get("damage")
    parts = {part.label: part.text for part in damage.parts} if damage else {}
    boxes = {box.damage_type for box in draft.boxes if box.damage_type}
    if not parts or parts.keys() != boxes or not all(map(str.isdecimal, parts.values())):
        return draft
    return replace(draft.but({"damage": None}), typed={**draft.typed, **parts})


def _with_amount_in(box: Box, draft: PastDraft) -> PastDraft:
    """Moves a plain number, such as damage or Wounds, from its option into its box."""
    key = box.option.replace("-", "_")
    if (value := draft.values.get(key)) is None:
        return draft
    items = value if box.prefix else (value,)
    for place, item in enumerate(items):
        number = value_text(item).lower().removeprefix(box.prefix.lower())
        if number.isdecimal():
            rest: Values = {key: (*items[:place], *items[place + 1 :]) or None}
            return draft.but(rest).with_text(box.id, number)
    return draft

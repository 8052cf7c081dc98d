"""What the attack dialog shows of a draft: its boxes, formula, odds and switches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from app.desk import Desk, Ghost
from app.dialogs import attack_lists
from app.dialogs.attack_draft import Draft
from app.dialogs.attack_lists import ListKey
from app.dialogs.track_actions import ghost_line
from app.drawing.chart import CHART_HEIGHT, stress_chart
from app.drawing.layout import (
    cut_short,
    fit,
    fit_name,
    flow,
    key_hint,
    name_cells,
    short_name,
    width_of,
    wrap_all,
)
from app.drawing.pane import Row, Rows
from core.attack.plan import Odds, Plan
from core.attack.whole_action import whole_action
from core.commands.options import Box, Menu, Option, Place, Switch
from core.commands.printer import line_for
from core.errors import Refusal
from core.lines import DOT, Line, Span, dim, joined, line, percent, strong
from core.powers.answers import after_the_roll
from core.powers.using import is_melee
from core.rules.places import way_to
from core.text import listed, signed
from core.words.glossary import term_lines

Press = Callable[[str], object]
_MOST_TARGETS = 4
_LEAST_TOLD = 2  # lines: the formula and the odds


def label_of(box: Box) -> str:
    return f"{short_name(box.roller.name)}'s {box.label}" if box.roller else box.label


class AttackView:
    def __init__(self, desk: Desk, was: Sequence[Line] | None = None) -> None:
        """`was` is how a past step came out. It keeps its dice, so odds of harm would mislead."""
        self.desk, self.was, self.is_past = desk, was or (), was is not None
        self._obstacles: dict[str, str | None] = {}

    def ghost(self, draft: Draft) -> Ghost | None:
        """Where the attack would put them on the track."""
        action = draft.bare.plan.action
        return Ghost(action.name, action.ap) if action and draft.bare.declared.by is None else None

    def list_keys(self, draft: Draft) -> list[ListKey]:
        return attack_lists.list_keys(self.desk, draft, is_past=self.is_past)

    def _keys(self, draft: Draft, place: Place) -> list[Line]:
        switches = _switches(draft, place)
        lists = (one for one in self.list_keys(draft) if one.place == place)
        return [
            *(_switch_line(one) for one in switches if not one.unavailable),
            *(key_hint(one.key, one.label) for one in lists),
            *(_switch_line(one) for one in switches if one.unavailable),
        ]

    def _shows_odds(self, draft: Draft) -> bool:
        """A past step keeps its dice, and only d20s stand in the boxes for the odds to count."""
        return not self.is_past or draft.bare.resolution.uses_d20

    def notes(self, draft: Draft, width: int) -> list[Line]:
        keys = self._keys(draft, "rulings")
        if draft.bare.resolution.rolls:
            mod = draft.values.get("mod")
            keys.append(key_hint("+ -", f"modifier {signed(mod)}" if mod else "modifier"))
        return flow(keys, width)

    def help_lines(self, draft: Draft) -> list[Line]:
        """What each key means, with those of other games last."""
        own = [
            _help_line("0-9", "A real roll. Scuffle rolls for any box that is left empty."),
            _help_line("+ -", "A modifier: 17+2 is a roll of 17, with 2 added."),
        ]
        if draft.bare.rolls_d20s:
            own.append(_help_line("t", "Heroes call out their totals, or else their bare dice."))
        others: list[Line] = []
        for option in draft.options:
            keys: list[Switch | Menu] = [*option.all_switches(draft.bare)]
            for one in [*keys, *option.all_menus(draft.bare)]:
                meaning = f": {option.arg.help}" if _explains(option, one.key) else ""
                if one.key:
                    lines = others if one.place == "help" else own
                    lines.append(_help_line(one.key, one.label + meaning))
        if others:
            own += [line(strong("From the other games")), *others]
        return [*own, *term_lines(draft.fight.setup.games)]

    def lay_out(self, draft: Draft, focus: str, width: int, height: int, press: Press) -> Rows:
        boxes = [_box_line(draft, box, box.id == focus) for box in draft.boxes]
        if draft.bare.rolls_d20s:
            boxes.append(key_hint("t", "type dice" if draft.totals else "type totals"))
        head = [*flow(self._keys(draft, "top"), width), *flow(boxes, width)]
        told, odds = self._told(draft)
        told = wrap_all(told, width)
        spends, last = self._spend_rows(draft, width, press), wrap_all(self._last(draft), width)
        if len(head) + len(told) + len(spends) + len(last) > height:
            # Every key that can be used stays in view. The Turn pane shows where an action lands.
            spends, last = self._packed_spends(draft, width), []
            told = cut_short(told, max(_LEAST_TOLD, height - len(head) - len(spends)), width)
            refused = flow(map(_switch_line, _priced_switches(draft)[1]), width)
            spends = [*spends, *refused[: max(0, height - len(head) - len(told) - len(spends))]]
        blocks: list[Rows] = [head, told, spends, last]
        if odds and height - sum(map(len, blocks)) >= CHART_HEIGHT + 2:
            chart = stress_chart(odds, draft.targets[0].stamina, width)
            blocks.insert(2, [draft.fight.setup.terms.in_line(row) for row in chart])
        # Blank lines go between the blocks for as long as there is room.
        rows: list[Line | Row] = []
        spare = height - sum(map(len, blocks))
        for block in filter(None, blocks):
            if rows and spare > 0:
                rows.append(())
                spare -= 1
            rows += block
        return rows

    def _last(self, draft: Draft) -> list[Line]:
        ghost = self.ghost(draft)
        return [ghost_line(draft.fight, draft.attacker, ghost)] if ghost else []

    def _hints(self, draft: Draft) -> list[Line]:
        now = draft.best
        hints = () if self.is_past else now.resolution.hints(now.fight, now.declared, now.plan)
        return [line(dim(hint)) for hint in hints]

    def _obstacle(self, draft: Draft) -> str | None:
        """Why the attack would be refused, such as that the Action is spent."""
        if self.is_past:
            values = draft.best.values
        else:  # one trial then serves every switch
            kept = {key: draft.values.get(key) for key in ("targets", "weapon", "by", "ranged")}
            values = {**kept, "miss": True}
        command = line_for(draft.call(values), draft.fight)
        if command not in self._obstacles:
            self._obstacles[command] = self.desk.session.preview(command).error
        return self._obstacles[command]

    def _told(self, draft: Draft) -> tuple[list[Line], Odds | None]:
        """With the odds for a chart, if there is a single target."""
        bare = draft.bare.plan
        try:
            told, odds = self._outlook(draft, draft.filled.plan)
            called = draft.bare.resolution.called_rolls(draft.filled.plan, bare)
            told[1:1] = [_total_line(total, roll) for total, roll in called]
        except Refusal as refusal:
            problem = refusal.reason
            if refusal.code == "no-such-face":
                is_a_heros = any(
                    box.hero and box.sides and draft.typed.get(box.id) for box in draft.boxes
                )
                problem += (
                    "; press t if that is a total" if is_a_heros else "; damage has its own box"
                )
            elif refusal.field in ("d4", "d6"):
                problem += "; type each die's face, and not their sum"
            told, odds = [*self._outlook(draft, bare)[0][:1], line(Span(problem, "bad"))], None
        obstacle = None if draft.best.plan.missing else self._obstacle(draft)
        if obstacle and not any(rule in obstacle for rule in bare.lacking):
            told.insert(0, line(Span(f"Will need forcing: {obstacle}", "bad")))
        return [*told, *self.was], None if self.is_past else odds

    def _outlook(self, draft: Draft, plan: Plan[Any]) -> tuple[list[Line], Odds | None]:
        resolution, first, odds = draft.bare.resolution, plan.strikes[0], None
        is_rolled = resolution.is_rolled(first)
        harm = resolution.damage_line(first) if is_rolled or draft.targets[0].sheet.stamina else ()
        lines = [joined(DOT, (resolution.formula_line(plan, first), harm))]
        try:
            if plan.missing:
                lines.append(
                    line(dim("With no pool on the sheet, type the total that was rolled."))
                )
            elif not is_rolled:
                lines.append(line(strong(f"Enter records {_verdict(draft)}")))
            elif self._shows_odds(draft):
                odds = resolution.odds(draft.fight, first)
                lines += [*resolution.detail_lines(first), *self._odds_lines(draft, plan)]
                if not self.is_past and (
                    whole := whole_action(draft.fight, draft.bare.declared, plan)
                ):
                    lines.append(whole.as_line(draft.fight))
            warnings = [resolution.obstacle(draft.fight, plan, first)]
        except Refusal as too_large:
            warnings = [str(too_large)]
        warnings += _warnings(draft, plan)
        struck = [] if draft.is_contest else [one.target for one in plan.strikes]
        answered = draft.values.get("answer", ())
        if left_out := after_the_roll(draft.fight, plan.attacker, struck, answered):
            lines.append(line(dim(f"Not counted: {listed(left_out, most=3)}")))
        lines += [line(Span(warning, "warn")) for warning in warnings if warning]
        lines += [line(Span(f"Will need forcing: {rule}", "bad")) for rule in plan.lacking]
        return [spans for spans in lines if spans], None if plan.strikes[1:] else odds

    def _odds_lines(self, draft: Draft, plan: Plan[Any]) -> list[Line]:
        fight, resolution, lines = draft.fight, draft.bare.resolution, []
        targets = draft.bare.targets[:_MOST_TARGETS]
        cells = name_cells(one.name for one in targets)
        for strike, target in zip(plan.strikes, targets, strict=False):
            odds = resolution.odds(fight, strike)
            name = line(fit_name(target.name, cells), "  ") if plan.strikes[1:] else ()
            if self.is_past:
                lines.append(line(name, _chance_to_hit(draft, odds)))
            else:
                lines.append(line(name, resolution.odds_line(fight, strike, odds)))
        if len(plan.strikes) > _MOST_TARGETS:
            lines.append(line(dim(f"and {len(plan.strikes) - _MOST_TARGETS} more")))
        return lines

    def _price(self, draft: Draft, switch: Switch, *, short: bool = False) -> Line:
        """What pressing its key would buy."""
        resolution = draft.bare.resolution
        if switch.on or not self._shows_odds(draft):
            return ()
        try:
            plan = draft.but(switch.changes).filled.plan
            if plan.missing or not resolution.is_rolled(plan.strikes[0]):
                return ()
            odds = resolution.odds(draft.fight, plan.strikes[0])
        except Refusal:
            return ()
        if set(plan.lacking) - set(draft.best.plan.lacking) or plan.unspent:
            return line(dim("no gain" if short else next(iter(plan.lacking), "adds nothing")))
        gain = percent(odds.hit) if short else _chance_to_hit(draft, odds)
        if not (draft.is_contest or self.is_past or (odds.inflict and not odds.stress)):
            gain = resolution.gain_text(odds, short=short)
        return line(dim("→ "), Span(gain, "good"))

    def _spend_rows(self, draft: Draft, width: int, press: Press) -> Rows:
        """A row for each that can be used, with what it buys; the rest share a line or two."""
        usable, refused = _priced_switches(draft)
        widest = max((width_of(_switch_line(one)) for one in usable), default=0)
        labels = min(widest + 2, width // 2)
        rows = [
            Row(
                line(fit(_switch_line(one), labels), self._price(draft, one)),
                click=partial(lambda key, _: press(key), one.key),
            )
            for one in usable
        ]
        return [*rows, *flow([*self._hints(draft), *map(_switch_line, refused)], width)]

    def _packed_spends(self, draft: Draft, width: int) -> list[Line]:
        """For a small window: only the usable ones, each with a figure or two."""
        usable, _ = _priced_switches(draft)
        priced = (
            joined(" ", (_switch_line(one), self._price(draft, one, short=True))) for one in usable
        )
        return flow([*priced, *self._hints(draft)], width)


def _explains(option: Option, key: str) -> bool:
    """One with no rule and no key of its own may only host the keys of others."""
    return bool(option.rule) or key in (option.key, "w")


def _help_line(key: str, meaning: str) -> Line:
    return line(fit(Span(key, "key"), 5), meaning)


def _switches(draft: Draft, place: Place) -> list[Switch]:
    return [one for one in draft.switches if one.place == place]


def _priced_switches(draft: Draft) -> tuple[list[Switch], list[Switch]]:
    """Those that can be used, and those that cannot."""
    switches = [*_switches(draft, "reactions"), *_switches(draft, "spends")]
    usable = [one for one in switches if one.on or not one.unavailable]
    return usable, [one for one in switches if one not in usable]


def _box_line(draft: Draft, box: Box, has_cursor: bool) -> Line:
    label, text = label_of(box), draft.text_in(box)
    if has_cursor:
        return line(Span(label, "key"), " ", Span(f"[{(text + '_').ljust(3)}]", "banner"))
    return line(dim(f"{label} ["), text.ljust(3), dim("]"))


def _total_line(called: int, roll: str) -> Line:
    return line(Span(f"Nothing is added to {called}. It must be all of: ", "warn"), roll)


def _verdict(draft: Draft) -> str:
    if draft.values.get("miss"):
        return "a MISS"
    return "a CRIT" if draft.values.get("crit") else "a HIT; m makes it a miss"


def _warnings(draft: Draft, plan: Plan[Any]) -> list[str]:
    warnings, targets = [], draft.bare.targets
    if is_melee(draft.attacker, draft.bare.declared) and (
        place := way_to(draft.attacker, draft.targets)
    ):
        warnings.append(f"This takes {draft.attacker.name} to {place}")
    if bystanders := [one.name for one in targets if one.sheet.bystander]:
        warnings.append(f"A bystander: {listed(bystanders)}")
    for strike, target in zip(plan.strikes, targets, strict=True):
        if strike.inflicts and not strike.inflicts.lands:
            warnings.append(f"{target.name} cannot be left {strike.inflicts.name} by it")
    if allies := [one.name for one in targets if one.side == draft.attacker.picking_side]:
        warnings.append(f"On {draft.attacker.name}'s own side: {listed(allies)}")
    return warnings


def _chance_to_hit(draft: Draft, odds: Odds) -> str:
    if draft.is_contest:
        return f"Wins {percent(odds.hit)}"
    weapon = draft.best.plan.weapon
    return f"{'Fails' if weapon and weapon.is_a_save else 'Hit'} {percent(odds.hit)}"


def _switch_line(switch: Switch) -> Line:
    key = f"{switch.key} " if switch.key else ""
    if switch.unavailable and not switch.on:
        return line(dim(f"{key}✕ {switch.label} ({switch.unavailable})"))
    mark = Span("● ", "good") if switch.on else dim("○ ")
    label = Span(switch.label, "strong" if switch.on else "plain")
    return line(Span(key, "key"), "" if switch.on is None else mark, label)

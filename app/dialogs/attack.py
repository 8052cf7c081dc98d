"""The attack dialog. Under manual resolution it holds the whole exchange."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from app.desk import Desk, Ghost
from app.dialogs import attack_switches as switches
from app.dialogs import attack_view as view
from app.dialogs.attack_draft import Draft, Options
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.dialog import Dialog
from app.dialogs.track_actions import action_chooser
from app.drawing.chart import CHART_HEIGHT, stress_chart
from app.drawing.layout import flow, key_hint, wrap_all
from app.drawing.pane import Pane, Row, Rows
from app.panes.timeline import ghost_line
from core.attacks import stack
from core.attacks.resolutions import resolution_of
from core.commands.kinds import known_conditions
from core.commands.who import naming
from core.errors import Refusal
from core.model.actions import STANDARD_ATTACK, TrackAction, find_action
from core.model.sheet import WEAPON_CHART
from core.model.weapons import find_attack, own_attacks
from core.text import listed, signed
from core.words.lines import Line, Span, line
from core.words.sheets import attack_summary


class AttackDialog(Dialog):
    def __init__(self, desk: Desk, draft: Draft, digits: str = "") -> None:
        self._rolls = resolution_of(desk.fight).rolls
        title = f"{draft.attacker.name} → {listed((one.name for one in draft.targets), most=3)}"
        super().__init__(
            title, f"enter {'rolls' if self._rolls else 'applies'} · tab next box · esc"
        )
        self._desk, self._draft = desk, draft
        self._plan = draft.bare_plan()
        boxes = draft.boxes(self._plan)
        # Players roll their own dice, so digits go to a hero's box first.
        self._box = next((box.id for box in boxes if box.hero), boxes[0].id if boxes else "")
        draft.typed[self._box] = digits
        self._drawn: tuple[object, Rows] = (None, [])
        self._refused = ""
        self._obstacle = desk.session.preview(f"{draft.verb} {naming(draft.targets)} miss").error
        self.on_cancel = partial(desk.show_ghost, None)
        self.at_right = desk.on_track  # clear of the ghost, where there is room

    def compose(self) -> ComposeResult:
        yield Pane(self._draw)

    def on_mount(self) -> None:
        self._desk.show_ghost(self._ghost())

    def _ghost(self) -> Ghost | None:
        if not self._desk.on_track:
            return None
        name, ap = (
            self._draft.options.get("action") or STANDARD_ATTACK,
            self._draft.options.get("ap"),
        )
        return Ghost(
            *find_action(self._desk.fight.setup.actions, str(name), int(str(ap)) if ap else None)[
                :2
            ]
        )

    def _choosers(self) -> dict[str, tuple[str, Callable[[], Dialog]]]:
        """The keys that open a list, with their labels."""
        draft, keys = self._draft, dict[str, tuple[str, Callable[[], Dialog]]]()
        if draft.is_contest:
            keys["f"] = f"inflict: {draft.options.get('inflict') or 'nothing'}", self._conditions
        if ghost := self._ghost():
            keys["k"] = f"{ghost.action}, {ghost.ap} AP", partial(self._actions, "action", "ap")
            keys["R"] = "other reaction", partial(self._actions, "react", "react-ap")
        if not draft.is_contest:
            keys["W"] = "other weapon", self._weapons
        if self._rolls:
            keys["b"] = "Boosts", partial(self._sources, "boost", stack.BOOST_SOURCES)
            keys["x"] = "Decreases", partial(self._sources, "decrease", stack.DECREASE_SOURCES)
        return keys

    def _draw(self, width: int, height: int) -> Rows:
        draft = self._draft
        key = (
            repr((draft.options, draft.typed)),
            draft.totals,
            self._box,
            self._refused,
            width,
            height,
        )
        if self._drawn[0] != key:
            self._drawn = key, self._lay_out(width, height - 2)
        return self._drawn[1]

    def _lay_out(self, width: int, height: int) -> Rows:
        draft, odds = self._draft, None
        try:
            told, odds = view.outlook(draft, draft.plan()[1])
        except Refusal as refusal:
            totals = "press t if that is a total" if "called total" in str(refusal) else ""
            problem = f"{str(refusal).partition(';')[0]}; {totals}" if totals else str(refusal)
            told = [*view.outlook(draft, self._plan).lines[:1], line(Span(problem, "bad"))]
        if self._obstacle:
            told.insert(0, line(Span(f"Will need forcing: {self._obstacle}", "bad")))
        told += [line(Span(self._refused, "bad"))] * bool(self._refused)
        ghost = self._ghost()
        landing = [ghost_line(self._desk.fight, draft.attacker, ghost)] if ghost else []

        main, *others = switches.main_switches(draft, self._plan)
        top = [view.switch_line(main, boxed=False), *map(view.switch_line, others)]
        top += [key_hint(key, label) for key, (label, _) in self._choosers().items()]
        boxes = [
            view.box_line(box, draft.typed.get(box.id, ""), focused=box.id == self._box)
            for box in draft.boxes(self._plan)
        ]
        rulings = [view.switch_line(switch) for switch in switches.ruling_switches(draft)]
        if self._rolls:
            boxes.append(key_hint("t", "totals: on" if draft.totals else "totals: off"))
            mod = int(str(draft.options.get("mod") or 0))
            rulings.append(key_hint("+ -", f"modifier {signed(mod)}" if mod else "modifier"))
        spends = view.spend_rows(draft, switches.spend_switches(draft), width, self._clicked)
        blocks: list[Rows] = [
            [*flow(top, width), *flow(boxes, width)],
            wrap_all(told, width),
            spends,
            [*flow(rulings, width), *wrap_all(landing, width)],
        ]
        if odds and height - sum(map(len, blocks)) >= CHART_HEIGHT + 2:
            blocks[1] = [*blocks[1], *stress_chart(odds, draft.targets[0].stamina, width)]
        rows: list[Line | Row] = []
        gaps = height - sum(map(len, blocks))
        for block in filter(None, blocks):
            rows += [*[()] * (bool(rows) and gaps > 0), *block]
            gaps -= len(rows) > len(block)
        return rows[:height]

    def _clicked(self, key: str) -> None:
        self.press(key)
        self.redraw()

    def _change(self, changes: Options) -> None:
        before = dict(self._draft.options)
        self._draft.options.update(changes)
        try:
            self._plan = self._draft.bare_plan()
            self._desk.show_ghost(self._ghost())
        except Refusal as refusal:
            self._draft.options, self._refused = before, str(refusal)
        boxes = [box.id for box in self._draft.boxes(self._plan)]
        self._box = self._box if self._box in boxes or not boxes else boxes[0]
        self.redraw()

    def press(self, key: str) -> bool:
        draft, self._refused = self._draft, ""
        offered = (
            *switches.main_switches(draft, self._plan),
            *switches.spend_switches(draft),
            *switches.ruling_switches(draft),
        )
        if key == "enter":
            self._roll()
        elif switch := next((one for one in offered if one.key == key), None):
            self._change({} if switch.unavailable and not switch.on else switch.changes)
        elif key in self._choosers():
            self.scuffle.open(self._choosers()[key][1]())
        elif key in ("+", "=", "-") and self._rolls:
            mod = int(str(draft.options.get("mod") or 0)) + (-1 if key == "-" else 1)
            self._change({"mod": str(mod) if mod else ""})
        elif key == "t" and self._rolls:
            draft.totals = not draft.totals
            self._refused = self.scuffle.settings.change(totals=draft.totals) or ""
            self._change({})
        else:
            self._type(key)
        return True

    def _type(self, key: str) -> None:
        boxes = self._draft.boxes(self._plan)
        if not boxes:
            return
        place = [box.id for box in boxes].index(self._box)
        box, text = boxes[place], self._draft.typed.get(self._box, "")
        moves = {"tab": 1, "right": 1, "down": 1, "shift+tab": -1, "left": -1, "up": -1}
        has_room = text.count(",") + 1 < box.faces
        if key in moves or (key in (",", "space") and not has_room):
            self._box = boxes[(place + moves.get(key, 1)) % len(boxes)].id
        elif key in (",", "space") and text and not text.endswith(","):
            text += ","
        elif key == "backspace":
            text = text[:-1]
        elif key in "0123456789" and len(text.rpartition(",")[2]) < 4:
            # The faces of small dice are one digit each, so they need no commas typed.
            text += "," * (box.id in ("d4", "d6") and text[-1:].isdigit() and has_room) + key
        self._draft.typed[box.id] = text

    def _roll(self) -> None:
        try:
            self._draft.plan()
        except Refusal:
            return  # already on show, and what was typed can be mended
        self.close(partial(self._desk.issue_for_targets, self._draft.line()))

    def _weapons(self) -> Dialog:
        sheet = self._draft.attacker.sheet
        names = dict.fromkeys([*(attack.name for attack in own_attacks(sheet)), *WEAPON_CHART])
        labels = {
            name: attack_summary(self._desk.fight, sheet, find_attack(sheet, name))
            for name in names
        }
        return Chooser(
            "Weapon",
            [Choice(labels[name], partial(self._change, {"with": name})) for name in names],
        )

    def _sources(self, option: str, usual: tuple[str, ...]) -> Dialog:
        taken = self._draft.listed(option)

        def choice(name: str) -> Choice:
            detail = (
                "on; enter takes it off"
                if name in taken
                else "2"
                if name.endswith(":flat")
                else "1d4"
            )
            return Choice(
                name, partial(self._change, switches.toggled(self._draft, option, name)), detail
            )

        names = dict.fromkeys([*usual, *taken, *(f"{name}:flat" for name in usual)])
        return Chooser(
            f"{option.title()}s", [*map(choice, names)], choice, "any source; add :flat for 2"
        )

    def _conditions(self) -> Dialog:
        def choice(name: str) -> Choice:
            return Choice(name or "nothing", partial(self._change, {"inflict": name}))

        return Chooser(
            "On a win", [*map(choice, ["", *known_conditions(self._desk.fight)])], choice
        )

    def _actions(self, option: str, cost: str) -> Dialog:
        def chosen(action: TrackAction) -> None:
            self._change({option: action.name, cost: str(action.ap)})

        chooser = action_chooser(
            self._desk,
            chosen,
            reactor=self._draft.targets[0] if option == "react" else None,
            attacking=True,
        )
        chooser.on_cancel = partial(self._change, {})
        return chooser

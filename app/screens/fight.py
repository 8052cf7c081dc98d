"""The fight screen: the Turn pane and the combatants, over the log and the work area."""

from collections.abc import Iterable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from app.desk import Desk
from app.drawing.layout import cut_short, fit, flow, padded, rule, wrap_all
from app.drawing.pane import Pane, Row, Rows, cut_columns, cut_rows
from app.flows import attacks
from app.flows.guide import of_other_games
from app.flows.powers import offer_line
from app.keymap import FIGHT, KeyAction
from app.opening import first_fight_path
from app.orders.catalog import kit_of
from app.panes.bars import keys_line, notice_lines
from app.panes.combatants import CombatantsPane
from app.panes.keeping import ForLastFight
from app.panes.log import Log, LogPane
from app.panes.sheet import sheet_rows, sheet_title
from app.panes.turn import TurnPane
from app.screens.desk_page import DeskPage
from app.screens.next_steps import next_steps
from app.screens.page import Actions
from app.screens.work_area import WorkView
from core.lines import DOT, Line, Part, Span, dim, joined, line, plain, strong
from core.model.fight import Fight
from core.powers.answers import open_offers
from core.words.log import standing_text
from core.words.sheets import clock_text

_WIDE = 104  # cells, from which the log stands beside the work area
_LEAST_UPPER, _LEAST_WORK, _AMPLE_WORK, _LEAST_LOG = 10, 11, 18, 6  # rows, with their frames
_SHEET_ROWS = 3  # where it shares the work area with the log
_COMMON_JOBS = ("damage", "heal", "condition", "stance", "mark", "edit", "add", "command")
_CONSTANT_KEYS = [("undo", "undo"), ("palette", "all"), ("terms", "words"), ("help", "help")]


class FightScreen(DeskPage):
    page_name = FIGHT

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._fight_log = Log(desk)
        self._turn = TurnPane(desk, lambda fight: kit_of(fight).board)
        self._combatants = CombatantsPane(desk, self._dialog_subjects)
        self._log_pane = LogPane(self._fight_log)
        self._coach = Pane(self._draw_coach, id="coach", margin=1)
        self._log_has_a_pane = False
        self._upper_rows: tuple[object, int] = (None, 0)
        desk.on_opened = self.greet
        desk.watchers.append(lambda: self.soon(self._publish))
        desk.watchers.append(self._tend_the_coach)
        self._published = -1
        self._clock_text = ForLastFight(clock_text)
        self._is_decided = ForLastFight(Fight.is_decided)

    def greet(self) -> None:
        """Asks whatever the turn order wants to know as an encounter opens."""
        kit_of(self.desk.fight).on_opening(self.desk)

    def _publish(self) -> None:
        """Sends the fight to the players' page, if it is shared and has changed."""
        journal = self.desk.session.journal
        # Closing a fight clears its watchers, and a closed fight must not be published.
        is_shared = self.scuffle.sharing.address and self.desk.watchers
        if is_shared and journal.place.revision != self._published:
            self._published = journal.place.revision
            self.safely(partial(self.scuffle.sharing.publish, journal))

    def on_mount(self) -> None:
        self._publish()

    def _dialog_subjects(self) -> tuple[int, ...]:
        return self.dialogs[-1].about if self.dialogs else ()

    def draw_panes(self) -> None:
        # While a past step is amended, the panes show that moment, even under a further dialog.
        pasts = (dialog.past for dialog in self.dialogs if dialog.past)
        self._turn.desk = self._combatants.desk = next(pasts, self.desk)
        super().draw_panes()

    def panes(self) -> Iterable[Pane]:
        return self._turn, self._combatants, self._coach, self._log_pane

    def _rows_wanted(self) -> int:
        """Measured only as people come and go, so that the panes stay put in play."""
        fight = self.desk.fight
        cast = (len(fight.combatants), fight.source)
        if self._upper_rows[0] != cast:
            self._upper_rows = cast, max(len(fight.combatants), self._turn.rows_wanted()) + 2
        return self._upper_rows[1]

    def places(self, body: Region) -> dict[Widget, Region]:
        wide, board = body.width >= _WIDE, kit_of(self.desk.fight).board
        # Spare rows are shared evenly between the list and what is under it.
        spare = max(0, body.height - _LEAST_UPPER - _LEAST_WORK)
        most = body.height - _LEAST_WORK - min((spare + 1) // 2, _AMPLE_WORK - _LEAST_WORK)
        rows = max(min(_LEAST_UPPER, body.height // 2), min(self._rows_wanted(), most))
        upper, lower = cut_rows(body, rows)
        places: dict[Widget, Region] = {}
        if self._is_coached:
            upper, places[self._coach] = cut_rows(upper, rows - 1)
        turn, combatants = cut_columns(upper, board.wide if wide else board.narrow)
        self._turn.margin = 1 if wide else 0
        places |= {self._turn: turn, self._combatants: combatants}
        self._log_has_a_pane = wide or lower.height >= _LEAST_WORK + _LEAST_LOG + 2
        self.work.shared_log = None if self._log_has_a_pane else self._fight_log
        if wide:
            log, lower = cut_columns(lower, max(body.width - 80, min(body.width - 68, 52)))
            places[self._log_pane] = log
        elif self._log_has_a_pane:
            log, lower = cut_rows(lower, max(_LEAST_LOG, lower.height - _AMPLE_WORK))
            places[self._log_pane] = log
        return {**places, self.work: lower}

    @property
    def _is_coached(self) -> bool:
        return self.desk.fight.source.path == first_fight_path()

    def _draw_coach(self, width: int, height: int) -> Rows:
        from app.screens import coach

        advice = coach.advice(self.desk, self.dialogs[-1] if self.dialogs else None)
        return [fit(Span(f" {plain(self.scuffle.keymap.filled(advice))}", "banner"), width)]

    def _tend_the_coach(self) -> None:
        if self._is_coached:
            from app.screens import coach

            coach.note_if_played(self.desk)

    def heading(self) -> tuple[Part, str]:
        return strong(self.desk.fight.setup.name), self.desk.fight.setup.title

    def status(self, width: int) -> Line:
        return joined(DOT, (strong(self._clock_text(self.desk.fight)), super().status(width)))

    def _banner_view(self, width: int, height: int) -> WorkView:
        """What triggers have done, newest first, above as much of the usual view as fits."""
        *older, newest = self.desk.banners
        earlier = (spans for banner in reversed(older) for spans in banner.lines)
        lines = [*newest.lines, *(line(dim(plain(spans).strip())) for spans in earlier)]
        rows: list[Line | Row] = [*cut_short(wrap_all(lines, width), max(1, height - 3), width)]
        if (room := height - len(rows) - 1) > 0:
            under = self._usual_view(width, room)
            if not self._log_has_a_pane and room <= _SHEET_ROWS + 2:
                log = WorkView(strong("Log"), self._fight_log.draw(width, room))
                under = self.warning_view(width, room) or log
            rows += [rule(under.title, width), *under.rows]
        return WorkView(Span("⚑ Triggered", "accent"), rows, "esc dismisses")

    def draw_at_rest(self, width: int, height: int) -> WorkView:
        """An offer stands above all else, since the next step takes it away."""
        offers = self._offer_rows(width)[: max(1, height // 3)]
        view_below = self._banner_view if self.desk.banners else self._usual_view
        if not offers:
            return view_below(width, height)
        below = view_below(width, height - len(offers) - 1)
        rows = [*offers, rule(below.title, width), *below.rows]
        return WorkView(Span("On offer", "accent"), rows, below.footer)

    def _offer_rows(self, width: int) -> list[Line]:
        fight, key = self.desk.fight, Span(f"{self.scuffle.keymap.cap('due-roll')} ", "key")
        return wrap_all([line(key, offer_line(fight, *pair)) for pair in open_offers(fight)], width)

    def _usual_view(self, width: int, height: int) -> WorkView:
        if self._log_has_a_pane:
            return super().draw_at_rest(width, height)
        # Warnings may take all but the log's last line.
        view = self.warning_view(width, max(1, height - 2))
        rows = len(view.rows) if view else 0
        rows = min(max(rows, _SHEET_ROWS, height // 3), max(0, height - 2))
        view = view or self.draw_work(width, rows)
        log = self._fight_log.draw(width, max(1, height - rows - 1))
        divider = rule(strong("Log"), width, view.footer)
        return WorkView(
            view.title, [*padded(view.rows, rows), divider, *log], self._fight_log.footer
        )

    def draw_work(self, width: int, height: int) -> WorkView:
        """The selected one's sheet, and under it that of whoever is acting, if there is room."""
        fight, one = self.desk.fight, self.desk.selected
        if not one:
            return WorkView("", [])
        rows = sheet_rows(fight, one, width)
        more = f"{self.scuffle.keymap.cap('sheet')} whole sheet" if len(rows) > height else ""
        if len(rows) + 4 <= height and (actor := self.desk.active) and actor.id != one.id:
            heading = rule(line(Span("▶ ", "key"), sheet_title(actor)), width)
            rows += [(), heading, *sheet_rows(fight, actor, width)]
        return WorkView(sheet_title(one), rows[:height], more)

    def draw_keys(self, width: int) -> Rows:
        """The likely next keys, with either the latest notice or the keys that always work."""
        desk, fight = self.desk, self.desk.fight
        decided = self._is_decided(fight)
        steps = self.hints(next_steps(desk, decided=decided))
        if desk.notice:
            keys = keys_line(steps, self.hints(_CONSTANT_KEYS[-1:]), width)
            return notice_lines(desk.notice, self.scuffle.keymap.cap("force"), keys, width)
        if decided and not fight.clock.finished:
            standing = standing_text(fight.winner(), by_trigger=bool(fight.clock.winner))
            steps.insert(0, line(Span(f" {standing} ", "banner")))
        first = flow(steps, width)[:1] or [()]
        others = of_other_games(fight.setup)
        common = [(job, job) for job in _COMMON_JOBS if job not in others]
        return [*first, keys_line(self.hints(common), self.hints(_CONSTANT_KEYS), width)]

    def wheel_at_rest(self, lines: int) -> None:
        if not self._log_has_a_pane:
            self._fight_log.wheel(lines)

    def _back(self) -> None:
        if self.desk.banners:
            self.desk.banners.clear()
        else:
            self.desk.marked.clear()

    def actions(self) -> Actions:
        return {"back": self._back}

    def spare_keys(self) -> Actions:
        return {
            "pageup": partial(self._fight_log.page, -1),
            "pagedown": partial(self._fight_log.page, 1),
            **{key: partial(attacks.attack, self.desk, key) for key in "123456789"},
        }

    def run_job(self, job: KeyAction) -> None:
        kit_of(self.desk.fight).instead.get(job.id, job.run)(self.desk)

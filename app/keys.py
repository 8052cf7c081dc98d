"""Every key of the fight screen. Help, the palette and the manual are drawn from this table."""

from collections.abc import Callable
from functools import partial

from app.desk import Desk
from app.dialogs.command_line import CommandLine
from app.flows import cast, guide, health, table, turns
from app.keymap import Job
from app.screens.history import HistoryScreen
from app.screens.prep import PrepScreen
from core.attacks.resolutions import no_dice
from core.commands.words import as_word
from core.errors import Refusal


def _issue(command: str) -> Callable[[Desk], object]:
    return lambda desk: desk.issue(command)


def _for_selected(verb: str) -> Callable[[Desk], object]:
    return lambda desk: desk.issue(f"{verb} {as_word(desk.chosen.name)}")


def _forecast(desk: Desk) -> None:
    from app.dialogs.forecast import ForecastDialog  # multiprocessing is slow to import

    if no_dice(desk.fight):
        key = desk.app.keymap.key("encounter")
        raise Refusal(f"under manual there are no dice to play out: press {key}, and set Resolve")
    desk.open(ForecastDialog(desk.fight, desk.session.seed))


def _share(desk: Desk) -> None:
    from app.dialogs.share import share  # and the web server slower still

    share(desk)


def _shown_only(job_id: str, key: str, label: str, order: str | None = None) -> Job:
    """A key that the screen handles itself."""
    return Job(job_id, key, label, lambda desk: None, order, in_palette=False, remappable=False)


GROUPS = {
    "The turn": (
        Job("enter", "enter", "Pick the selected one; on the track, act", turns.enter),
        Job("attack", "a", "Attack", turns.attack),
        _shown_only("digits", "0-9", "Attack with a player's roll: 1 7 enter", "picks"),
        _shown_only("1-5", "1-5", "Spend that many AP", "track"),
        Job("end", "space", "End the turn", turns.end, "picks"),
        Job("react", "r", "The last target, or the marked one, reacts", turns.react, "track"),
        Job("move", "m", "Move", _issue("act move")),
        Job("interact", "i", "Interact", _issue("act interact")),
        Job("aim", "z", "Aim", _issue("act aim")),
        Job("action", "A", "Another Action", turns.other_action, "picks"),
        Job("contest", "g", "Grapple, stun or other contest", turns.contest),
        Job("tag", "t", "Tag an Environmental Asset", turns.tag),
        Job("stance", "s", "Stance", health.stance),
        Job("skip", "K", "Skip the selected one's turn", _for_selected("skip"), "picks"),
        Job("initiative", "I", "Type Initiatives", turns.initiatives, "track"),
        Job("force", "!", "Force what was just refused", table.force, in_palette=False),
    ),
    "Harm and conditions": (
        Job("damage", "d", "Damage: take Stamina (hit points)", health.damage),
        Job("heal", "h", "Heal", health.heal),
        Job("condition", "c", "Condition: put on or clear", health.condition),
        Job("counters", "#", "Counters, such as Wounds", health.counters),
        Job("out", "o", "Out, or back up", health.out_or_back),
        Job("dead", "", "Mark as dead (kill)", _for_selected("dead")),
        Job("second-wind", "w", "Second Wind", _for_selected("second-wind")),
        Job("drama", "D", "Drama Points", health.drama),
        Job("control", "M", "Mind control", health.control),
    ),
    "Selecting": (
        Job("down", "j", "Select the next (or ↓)", lambda desk: desk.move(1), in_palette=False),
        Job(
            "up", "k", "Select the one before (or ↑)", lambda desk: desk.move(-1), in_palette=False
        ),
        Job("jump", "/", "Jump to a name", table.jump),
        Job("mark", "x", "Mark, for one command on several", table.mark),
        Job("mark-copies", "X", "Mark all the copies", table.mark_copies),
        _shown_only("back", "escape", "Back out of anything; clear the marks"),
        Job("sheet", "tab", "Show the whole sheet", cast.show_sheet),
    ),
    "Combatants": (
        Job("add", "n", "Add someone, new or from a roster", cast.add),
        Job("copy", "+", "Add more of the selected one", cast.copy),
        Job("edit", "e", "Edit: rename, change sides, any field", cast.edit),
        Job("hide", "v", "Hide from the players, or reveal", cast.hide_or_reveal),
        Job("squad", "G", "Group the copies as a squad, or part them", turns.squad, "picks"),
        Job("remove", "-", "Remove", cast.remove),
        Job("roster", "", "Keep the selected one in my roster", _for_selected("roster")),
    ),
    "The fight": (
        Job("undo", "u", "Undo", _issue("undo")),
        Job("redo", "U", "Redo", _issue("redo")),
        Job(
            "history",
            "H",
            "History: go back to any step",
            lambda desk: desk.open(HistoryScreen(desk)),
        ),
        Job(
            "search",
            "L",
            "Search the log",
            lambda desk: desk.open(HistoryScreen(desk, searching=True)),
        ),
        _shown_only("scroll", "pgup pgdn", "Scroll the log"),
        Job("note", "N", "Note in the log", table.note),
        Job("roll", "R", "Roll dice", table.roll),
        Job("secret-roll", "*", "Roll in secret", partial(table.roll, secret=True)),
        Job("reminders", "T", "Reminders and timed events", table.reminders),
        Job("prep", "p", "Prep: Intel and gear", lambda desk: desk.open(PrepScreen(desk))),
        Job("forecast", "f", "Forecast the fight from here", _forecast),
        Job("share", "P", "Players' page, for a TV or phones", _share),
        Job("summary", "S", "Summary; finish the fight", table.summary),
        Job("next-encounter", ">", "Carry the heroes to the next encounter", table.next_encounter),
        Job("encounter", "E", "Edit the encounter and its house rules", cast.edit_encounter),
        Job("save", "W", "Write the fight as an encounter file", table.save),
        Job("export", "", "Export the log as Markdown", table.export),
        Job("export-players", "", "Export the players' log", partial(table.export, players=True)),
    ),
    "Scuffle": (
        Job("command", ":", "Type a command", lambda desk: desk.open(CommandLine(desk))),
        Job("palette", ".", "Search every key and command", guide.palette, in_palette=False),
        Job("help", "?", "Help", guide.show_help),
        Job("theme", "", "Theme", guide.theme),
        Job("remap", "", "Remap a key", guide.remap),
        Job(
            "start",
            "O",
            "Start screen: open another fight",
            lambda desk: desk.app.leave_fight(desk.app.show_start),
        ),
        Job("quit", "q", "Quit", lambda desk: desk.app.leave_fight(desk.app.exit)),
    ),
}

"""Every key of every page. The footers, help, the palette and the manual are drawn from this."""

from functools import partial

from app.desk import Desk
from app.flows import (
    arrivals,
    asking,
    attacks,
    cast,
    conditions,
    ending,
    files,
    guide,
    health,
    importing,
    party,
    powers,
    scene,
    selecting,
    share,
    sheet_forms,
    triggers,
)
from app.flows.asking import for_selected, issuing
from app.flows.selecting import or_for_an_ally, or_for_the_victim
from app.keymap import FIGHT, KeyAction, page_job, shown_only
from app.orders.catalog import KITS, kit_of
from core.commands.amend_commands import why_no_past
from core.powers.answers import open_offers
from core.rules.availability import must_roll, why_no_prep, why_no_second_wind

START, BUILDER, PREP, HISTORY = "start", "builder", "prep", "history"
DOWNTIME = "downtime"
_EVERY_PAGE = (FIGHT, START, BUILDER, PREP, HISTORY, DOWNTIME)
_WITH_A_FIGHT = (FIGHT, BUILDER, PREP, HISTORY, DOWNTIME)
_WITH_STEPS = (FIGHT, BUILDER, PREP, DOWNTIME)
_WITH_FOES = (FIGHT, BUILDER, PREP)
_WITH_A_CAST = (FIGHT, BUILDER)
_WITH_SHEETS = (FIGHT, BUILDER, DOWNTIME)
_WITH_HEROES = (FIGHT, DOWNTIME)


def _enter(desk: Desk) -> None:
    kit_of(desk.fight).enter(desk)


def _end(desk: Desk) -> None:
    kit_of(desk.fight).end(desk)


def _help(desk: Desk) -> None:
    guide.show_help(desk, kit_of(desk.fight).how_to_play if desk.app.page_name == FIGHT else ())


def _amend(desk: Desk) -> None:
    from app.flows.amending import pick_step  # most evenings never need it

    pick_step(desk)


def _due_roll(desk: Desk) -> None:
    from app.flows.rolls import due_roll

    is_due = any(must_roll(desk.fight, one) for one in desk.fight.combatants.values())
    if open_offers(desk.fight) and not is_due:
        powers.take_an_offer(desk)
    else:
        due_roll(desk)


def _skill(desk: Desk) -> None:
    from app.flows.rolls import skill

    skill(desk)


def _why_no_second_wind(desk: Desk) -> str | None:
    return why_no_second_wind(desk.selected) if desk.selected else None


def _moving(job_id: str, key: str, label: str, rows: int) -> KeyAction:
    return KeyAction(
        job_id, key, label, lambda d: d.move(rows), in_palette=False, pages=_EVERY_PAGE
    )


GROUPS = {
    "The turn": (
        KeyAction("enter", "enter", "Have the selected one act; or choose an action", _enter),
        KeyAction("attack", "a", "Attack", attacks.attack),
        shown_only("digits", "0-9", "Attack with a player's real roll, as in 17 enter"),
        KeyAction("end", "space", "End the turn", _end),
        KeyAction(
            "powers",
            "b",
            "Use a power or a special attack",
            powers.powers,
            why_not=powers.why_no_powers,
        ),
        *(job for kit in KITS.values() for job in kit.jobs),
        KeyAction("move", "m", "Move; where there are places, to one of them", scene.move),
        KeyAction("interact", "i", "Interact", issuing("act interact")),
        KeyAction("aim", "z", "Aim", issuing("act aim")),
        KeyAction("contest", "g", "Grapple, stun or other contest", attacks.contest),
        KeyAction("tag", "t", "Tag an Environmental Asset", attacks.tag),
        KeyAction("stance", "s", "Stance", conditions.stance),
        KeyAction(
            "force",
            "!",
            "Force what was just refused",
            asking.force,
            in_palette=False,
            pages=_WITH_STEPS,
        ),
    ),
    "Harm and conditions": (
        KeyAction("damage", "d", "Damage", or_for_the_victim(health.damage)),
        KeyAction("heal", "h", "Heal, or give temporary health", or_for_an_ally(health.heal)),
        KeyAction("recover", "V", "Give back Armor", health.recover),
        KeyAction(
            "condition", "c", "Condition: put on or clear", or_for_the_victim(conditions.condition)
        ),
        KeyAction(
            "define",
            "C",
            "Define what a condition does",
            conditions.definitions,
            pages=_WITH_A_CAST,
        ),
        KeyAction(
            "counters",
            "#",
            "Counters: keep a tally of anything",
            or_for_the_victim(health.counters),
            pages=_WITH_HEROES,
        ),
        KeyAction("due-roll", "y", "Take a power's offer, or make the roll that is due", _due_roll),
        KeyAction("skill", "Y", "Roll one of the selected one's pools", _skill),
        KeyAction("out", "o", "Out, or back up", health.out_or_back, pages=_WITH_HEROES),
        KeyAction("dead", "", "Mark as dead (kill)", for_selected("dead")),
        KeyAction(
            "second-wind",
            "w",
            "Second Wind",
            for_selected("second-wind"),
            why_not=_why_no_second_wind,
        ),
        KeyAction("drama", "D", "Drama Points", health.drama, pages=_WITH_HEROES),
        KeyAction("control", "M", "Mind control", conditions.control),
    ),
    "Selecting": (
        _moving("down", "j", "Select the next (or ↓)", 1),
        _moving("up", "k", "Select the one before (or ↑)", -1),
        KeyAction(
            "next-group", "]", "Select past these copies", partial(selecting.pass_group, by=1)
        ),
        KeyAction(
            "last-group", "[", "Select before these copies", partial(selecting.pass_group, by=-1)
        ),
        KeyAction("jump", "/", "Jump to a name", selecting.jump),
        KeyAction("unfold", "right", "Open a folded group", partial(selecting.fold, folded=False)),
        KeyAction("fold", "left", "Fold a squad or copies", partial(selecting.fold, folded=True)),
        KeyAction(
            "mark", "x", "Mark, for one command on several", selecting.mark, pages=_WITH_A_CAST
        ),
        KeyAction(
            "mark-copies", "X", "Mark all the copies", selecting.mark_copies, pages=_WITH_A_CAST
        ),
        shown_only("back", "escape", "Back out of anything; clear the marks")._replace(
            pages=_WITH_A_FIGHT
        ),
        KeyAction("sheet", "tab", "Show the whole sheet", cast.show_sheet, pages=_WITH_SHEETS),
    ),
    "Combatants": (
        KeyAction("add", "n", "Add someone, new or ready-made", cast.add),
        KeyAction("copy", "+", "Add more of the selected one", cast.copy, pages=_WITH_A_CAST),
        KeyAction(
            "edit",
            "e",
            "Edit: rename, change sides, any field",
            sheet_forms.edit,
            pages=_WITH_SHEETS,
        ),
        KeyAction(
            "arrivals",
            "B",
            "Bring in those who are waiting",
            arrivals.arrivals,
            why_not=arrivals.why_no_arrivals,
        ),
        KeyAction("leave", "l", "Out of the scene, or back", scene.leave_or_return),
        KeyAction("flee", "", "Flee: they leave the scene", partial(scene.leave, how="fled")),
        KeyAction(
            "rescue", "", "Rescue: they leave the scene", partial(scene.leave, how="rescued")
        ),
        KeyAction("return", "", "Return to the scene", scene.bring_back),
        KeyAction(
            "places", "@", "Make a place, or change one", scene.edit_places, pages=_WITH_SHEETS
        ),
        KeyAction("by-place", "J", "Group the list by place, or not", scene.group_by_place),
        KeyAction("import", "", "Import a table of combatants", importing.choose_table),
        KeyAction("hide", "v", "Hide from the players, or reveal", cast.hide_or_reveal),
        KeyAction("remove", "-", "Remove", cast.remove, pages=_WITH_SHEETS),
        KeyAction("roster", "", "Keep the selected one in my roster", for_selected("roster")),
    ),
    "The fight": (
        KeyAction("undo", "u", "Undo", issuing("undo"), pages=_WITH_STEPS),
        KeyAction("redo", "U", "Redo", issuing("redo"), pages=_WITH_STEPS),
        KeyAction(
            "history", "H", "History: go back to any step", lambda d: d.app.show_page(HISTORY)
        ),
        KeyAction(
            "amend",
            "<",
            "Amend, erase or insert a past step",
            _amend,
            why_not=lambda desk: why_no_past(desk.session.journal),
        ),
        KeyAction("search", "L", "Search the log", lambda desk: desk.app.show_page("search")),
        shown_only("scroll", "pgup pgdn", "Scroll the log"),
        KeyAction("note", "N", "Note in the log", asking.note),
        KeyAction("roll", "R", "Roll dice", asking.roll),
        KeyAction("secret-roll", "*", "Roll in secret", partial(asking.roll, secret=True)),
        KeyAction("reminders", "T", "Reminders and timed events", triggers.reminders),
        KeyAction(
            "triggers",
            "F",
            "Triggers: phases, countdowns, objectives",
            triggers.triggers,
            pages=_WITH_A_CAST,
        ),
        KeyAction("wait", "Z", "Let time pass, to the next arrival or for a round", arrivals.wait),
        KeyAction(
            "prep",
            "p",
            "Prep: Intel and gear",
            lambda desk: desk.app.show_page(PREP),
            why_not=lambda desk: why_no_prep(desk.fight),
        ),
        KeyAction(
            "forecast",
            "f",
            "Forecast the fight from here",
            ending.forecast,
            pages=_WITH_FOES,
            why_not=ending.why_no_forecast,
        ),
        KeyAction(
            "balance",
            "%",
            "Balance: find the number that gives the fight you want",
            ending.balance,
            pages=_WITH_FOES,
            why_not=ending.why_no_forecast,
        ),
        KeyAction("share", "P", "Players' page, for a TV or phones", share.share),
        KeyAction(
            "unshare",
            "ctrl+x",
            "Stop sharing the players' page",
            share.stop,
            pages=(START, *_WITH_A_FIGHT),
            why_not=share.why_not_stop,
        ),
        KeyAction("summary", "S", "Summary; finish the fight", ending.summary),
        KeyAction(
            "party", "&", "Write the heroes back to their party file", party.offer_write_back
        ),
        KeyAction(
            "next-encounter", ">", "Carry the heroes to the next encounter", ending.next_encounter
        ),
        KeyAction(
            "encounter",
            "E",
            "Edit the encounter and its house rules",
            sheet_forms.edit_encounter,
            pages=_WITH_A_CAST,
        ),
        KeyAction("save", "W", "Write the fight as an encounter file", files.save),
        KeyAction("export", "", "Export the log as Markdown", files.export),
        KeyAction("export-players", "", "Export the players' log", files.export_for_players),
    ),
    "Scuffle": (
        KeyAction("command", ":", "Type a command", guide.command_line, pages=_WITH_HEROES),
        KeyAction("palette", ".", "Search every key and command", guide.palette, in_palette=False),
        KeyAction("help", "?", "Help", _help, pages=_EVERY_PAGE),
        KeyAction("terms", "=", "What the words mean", guide.show_terms, pages=_WITH_A_FIGHT),
        KeyAction(
            "warnings",
            ";",
            "Read all the warnings",
            asking.read_warnings,
            pages=_WITH_A_FIGHT,
            why_not=asking.why_no_warnings,
        ),
        KeyAction("theme", "", "Theme", guide.theme),
        KeyAction("remap", "", "Remap a key", guide.remap),
        KeyAction(
            "start",
            "O",
            "Start screen: open another fight",
            lambda desk: desk.app.leave_fight(desk.app.show_start),
        ),
        KeyAction(
            "quit",
            "q",
            "Quit; on a page over the fight, go back",
            lambda desk: desk.app.leave_fight(desk.app.exit),
            pages=_EVERY_PAGE,
        ),
    ),
}
"""The fight screen's keys, some of which other pages share."""

PAGE_GROUPS = {
    "The start screen": (
        page_job(START, "open", "enter", "Open the selected one; 1 to 9 open a fight in progress"),
        page_job(START, "afresh", "a", "Start its encounter afresh"),
        page_job(START, "finish", "-", "Mark the fight as finished; dismiss the first fight"),
        page_job(START, "new", "n", "New encounter"),
        page_job(START, "party", "p", "The party: its downtime, another party, or a new one"),
    ),
    "The builder": (
        page_job(BUILDER, "new", "n", "New combatant"),
        page_job(BUILDER, "roster", "r", "Add someone ready-made, from a roster"),
        page_job(BUILDER, "import", "i", "Import a table; or just paste its rows"),
        page_job(BUILDER, "party", "P", "Bring in the current party"),
        page_job(BUILDER, "reminders", "T", "Reminders of the encounter"),
        page_job(BUILDER, "play", "p", "Save as a file, and play"),
    ),
    "Prep": (
        page_job(PREP, "intel", "i", "Gather Intel"),
        page_job(PREP, "gear", "g", "Prepare gear"),
        page_job(PREP, "give", "v", "Give gear to another hero"),
        page_job(PREP, "target", "t", "Study someone else (or ← →)"),
        page_job(PREP, "done", "enter", "On to the fight"),
    ),
    "Downtime": (
        page_job(DOWNTIME, "rest", "r", "Everyone rests"),
        page_job(DOWNTIME, "rest-one", "R", "The selected one rests"),
        page_job(DOWNTIME, "drama", "d", "Drama Points for everyone"),
        page_job(DOWNTIME, "intel", "i", "Gather Intel on anyone in the campaign"),
        page_job(DOWNTIME, "gear", "g", "Prepare gear"),
        page_job(DOWNTIME, "give", "v", "Give gear to another hero"),
        page_job(DOWNTIME, "drop", "x", "Drop gear"),
        page_job(DOWNTIME, "new", "n", "New hero"),
        page_job(DOWNTIME, "write", "w", "Write the changes to the party file"),
        page_job(DOWNTIME, "previous", "b", "Bring back the file's previous version"),
    ),
    "History": (
        page_job(HISTORY, "go", "enter", "Go to the selected step"),
        page_job(HISTORY, "amend", "a", "Amend the step, in its own dialog"),
        page_job(HISTORY, "edit", "e", "Amend it as a typed command"),
        page_job(HISTORY, "erase", "-", "Erase it"),
        page_job(HISTORY, "insert", "i", "Insert a forgotten step before it"),
        page_job(HISTORY, "branches", "b", "Return to a line of play that was left"),
        page_job(HISTORY, "search", "/", "Search the steps"),
        page_job(HISTORY, "older", "n", "Find an older match"),
    ),
}
"""The keys that only one other page has."""

ALL_GROUPS = {**GROUPS, **PAGE_GROUPS}

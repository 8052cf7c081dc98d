"""Keys for how a fight will end, how it did, and what comes after."""

from functools import partial

from app.desk import Desk
from app.dialogs.chooser import Choice, Chooser
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.drawing.layout import columns
from app.flows import files, party
from core.attack.resolution import no_dice
from core.commands.words import as_word
from core.errors import Refusal
from core.files.disk import examples
from core.files.party.saving import party_path
from core.forecast.assumptions import SHARP
from core.lines import line
from core.rules.availability import armor_is_worn


def why_no_forecast(desk: Desk) -> str | None:
    if not no_dice(desk.fight):
        return None
    key = desk.app.keymap.key("encounter")
    return f"under manual there are no dice to play out: press {key}, and set Resolve"


def forecast(desk: Desk) -> None:
    party.ask_for_heroes(desk, _forecast, otherwise=partial(_forecast, desk))


def _forecast(desk: Desk) -> None:
    from app.dialogs.forecast import ForecastDialog  # multiprocessing is slow to import

    if reason := why_no_forecast(desk):
        raise Refusal(reason)
    desk.open(ForecastDialog(desk.fight, desk.session.seed, partial(balance, desk)))


def balance(desk: Desk, tactics: str = SHARP) -> None:
    from app.flows.balancing import choose_number  # as above

    if reason := why_no_forecast(desk):
        raise Refusal(reason)
    choose = partial(choose_number, tactics=tactics)
    party.ask_for_heroes(desk, choose, otherwise=partial(choose, desk))


def _carry_on(desk: Desk, file: str) -> None:
    command = f"next-encounter {as_word(file)}"
    if not armor_is_worn(desk.fight):
        desk.issue(command)
        return
    items = [
        Item("r", "Armor returns", partial(desk.issue, command), "as it usually does"),
        Item("k", "Keep it as worn as it is", partial(desk.issue, f"{command} keep-armor")),
    ]
    desk.open(Menu(f"On to {file}", items))


def _retreat(desk: Desk) -> None:
    """The same encounter opens afresh, with time for prep."""
    carry_on = partial(_carry_on, desk, desk.fight.source.path)
    detail = "the encounter starts again, with the heroes as they are"
    desk.open(Menu("Retreat?", [Item("r", "Retreat", carry_on, detail)]))


def next_encounter(desk: Desk) -> None:
    from core.commands.fight_commands import encounter_names

    bundled = examples()

    def choice(file: str) -> Choice:
        detail = "bundled example" if file in bundled else ""
        return Choice(file, partial(_carry_on, desk, file), detail)

    try:
        names = encounter_names(desk.fight)
    except OSError:  # the working folder has gone, but a whole path can still be typed
        names = list(bundled)
    if party_file := party_path(desk.session.journal):
        names = [name for name in names if name not in (party_file.name, party_file.stem)]
    desk.open(Chooser("Carry the heroes on to", [*map(choice, names)], choice, "an encounter file"))


def summary(desk: Desk) -> None:
    from core.words.summary import COLUMNS, summary_notes, summary_rows

    events = desk.session.journal.this_encounter()
    rows = summary_rows(events)
    lines = columns([COLUMNS, *rows]) if rows else [line("Nobody has attacked or been harmed yet.")]
    lines += map(line, summary_notes(events))
    offers: Offers = {
        "n": ("next encounter", partial(next_encounter, desk)),
        "e": ("export", partial(files.export, desk)),
        "p": ("export for the players", partial(files.export_for_players, desk)),
    }
    if desk.fight.source.path and not desk.fight.clock.finished:
        offers["r"] = ("retreat", partial(_retreat, desk))
    if party_path(desk.session.journal):
        offers["w"] = ("write the heroes back", partial(party.offer_write_back, desk))
    elif any(one.is_hero for one in desk.fight.combatants.values()):
        offers["w"] = ("save as a party", partial(party.offer_write_back, desk))
    if not desk.fight.clock.finished:
        offers["f"] = ("finish the fight", partial(party.finish, desk))
    desk.open(Pager(f"{desk.fight.setup.name}: summary", lines, offers))

"""The current party: offering it to an encounter, and writing the heroes back."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from app.desk import Desk
from app.dialogs.mending import MendingDialog
from app.dialogs.menu import Item, Menu
from app.dialogs.pager import Offers, Pager
from app.flows.files import ask_for_new_file
from core.commands.who import naming
from core.commands.words import as_word, in_quotes
from core.errors import Refusal, UnusableFile
from core.files.disk import real_path
from core.files.encounters.reader import read_party
from core.files.party import saving, unwritten, wording
from core.files.party.merging import Conflict
from core.files.party.rewriting import check_none_is_included
from core.files.party.saving import SaveOptions, WriteBack
from core.journal.store.journal import Journal
from core.lines import Line, Span, dim, line, lines_of, plain
from core.rules.seating import members_present
from core.session import Session
from core.text import listed, one_line

Then = Callable[[], object]


def _nothing() -> None:
    pass


def offer_party(desk: Desk, otherwise: Then) -> None:
    """As an encounter opens: its party is brought up to date, or else it may be given one."""
    go_on = partial(ask_for_heroes, desk, lambda desk: None, otherwise)
    ask_about_unwritten(desk, lambda path: desk.app.bring_party(read_party(path)), go_on)


def ask_about_unwritten(desk: Desk, reopen: Callable[[Path], object], otherwise: Then) -> None:
    """Asks if the last fight or downtime was never written back. `reopen` gets the party file."""
    link = desk.fight.source.party
    if not (link and (waiting := next(unwritten.elsewhere(desk.session.journal), None))):
        otherwise()
        return

    def write_them() -> None:
        with closing(Session(Journal.resume(waiting.path))) as session:
            answer = session.run(waiting.command)
        if answer.refusal:
            desk.app.leave_fight(desk.app.show_start)
            told = (
                f"{answer.refusal.reason}. Open {waiting.title}, and write the heroes back there."
            )
            desk.app.show_lines("Nothing is written", [*map(line, told.splitlines())])
        else:
            reopen(Path(link.path))

    items = [
        Item("w", "Write it first", write_them, "and take the heroes as it left them"),
        Item("n", "Go on without it", otherwise, "with the heroes as the file has them"),
    ]
    text = f"What happened in {waiting.title} is not in {Path(link.path).name}."
    menu = Menu("The party's file is behind", items, text)
    menu.on_cancel = partial(desk.app.leave_fight, desk.app.show_start)
    desk.open(menu)


def ask_for_heroes(desk: Desk, then: Callable[[Desk], object], otherwise: Then) -> None:
    """Asks only where there are no heroes, and there is a party. `then` gets the new desk."""
    everyone = desk.fight.with_waiting().combatants.values()
    lacks_heroes = not (desk.fight.clock.begun or any(one.is_hero for one in everyone))
    party = desk.app.settings.current_party() if lacks_heroes else None
    if not (party and party.heroes):
        otherwise()
        return

    def bring() -> None:
        new_desk = desk.app.bring_party(party)
        assert isinstance(new_desk, Desk)
        then(new_desk)

    who = listed((hero.name for hero in party.heroes), most=6)
    items = [
        Item("y", f"Bring in {party.setup.name}", bring, who),
        Item("n", "Go on without them", otherwise),
    ]
    desk.open(Menu("This encounter has no heroes", items))


def bring_current(desk: Desk) -> None:
    if desk.fight.source.party:
        raise Refusal("the party is in it already; undo brings back a hero who was removed")
    if not (party := desk.app.settings.current_party()):
        raise Refusal("there is no current party; make or choose one on the start screen")
    desk.app.bring_party(party)


def _command(desk: Desk, path: Path, wishes: SaveOptions, *, force: bool) -> str:
    everyone = desk.fight.with_waiting().combatants
    words = ["party save", as_word(str(path))]
    for option, labels in (("keep", wishes.keep), ("both", wishes.both)):
        if labels:
            words.append(f"{option}={','.join(map(in_quotes, labels))}")
    for option, ids in (("with", wishes.joining), ("without", wishes.left_out)):
        if ids:
            words.append(f"{option}={naming(everyone[one] for one in ids)}")
    if wishes.drop_absent:
        words.append("drop-absent")
    return " ".join([*words, "force"] if force else words)


def _make_current(desk: Desk, path: Path) -> None:
    if fault := desk.app.settings.change(party=real_path(path)):
        desk.warn([fault])


def _write(desk: Desk, path: Path, wishes: SaveOptions, then: Then, *, force: bool = False) -> None:
    answer = desk.session.run(_command(desk, path, wishes, force=force))
    if answer.error:
        desk.refuse(answer.error)
        return
    desk.warn(answer.warnings)
    if not desk.app.settings.config.party:
        _make_current(desk, path)
    desk.say(plain(answer.lines[0]).replace(str(path), path.name), "good")
    then()


def _settle(
    desk: Desk, path: Path, wishes: SaveOptions, then: Then, agreed: tuple[Conflict, ...] = ()
) -> None:
    """Asks about each conflict in turn. The file is read anew, as it may be open in an editor."""
    conflicts = saving.plan(desk.session.journal, path, wishes).conflicts
    if not (conflict := next((one for one in conflicts if one not in agreed), None)):
        _write(desk, path, wishes, then, force=bool(conflicts))
        return
    here, there = "they go back into the file", "they stay out of it"
    if conflict.field:
        here = wording.value_text(conflict.field, conflict.in_fight)
        there = wording.value_text(conflict.field, conflict.in_file)
    keeping = wishes._replace(keep=(*wishes.keep, conflict.label))
    items = [
        Item("h", "As here", partial(_settle, desk, path, wishes, then, (*agreed, conflict)), here),
        Item("f", "As in the file", partial(_settle, desk, path, keeping, then, agreed), there),
    ]
    if conflict.with_both is not None:
        adding = wishes._replace(both=(*wishes.both, conflict.label))
        add_up = partial(_settle, desk, path, adding, then, agreed)
        items.append(Item("b", "Both changes", add_up, wording.both_text(conflict)))
    desk.open(Menu("Changed in both places", items, f"{wording.conflict_text(conflict)}."))


def _preview(planned: WriteBack) -> list[Line]:
    conflicts = [
        line(Span(f"⚠ {wording.conflict_text(one)}. You will be asked.", "warn"))
        for one in planned.conflicts
    ]
    lines = [*conflicts, *wording.change_lines(planned, planned.certain)]
    if real_path(planned.path.parent) != real_path(Path()):
        lines.append(line(dim(f"The file is {planned.path}")))
    if planned.data:
        kept = saving.previous_version(planned.path).name
        lines.append(line(dim(f"Its comments stay, and the present version is kept as {kept}.")))
    return lines


def _offer_party_file(
    desk: Desk, table: Path, wishes: SaveOptions, then: Then, others: Offers
) -> None:
    lines = [
        line(f"The heroes came from {one_line(table.name)}, and a table is never written to."),
        line("A party file would keep them as they are now, and becomes the current party."),
        line(dim("Encounters then name it with 'party:', in place of the table's heroes.")),
    ]
    offers: Offers = {"w": ("write a party file", partial(ask_for_party_file, desk, wishes, then))}
    desk.open(Pager("Keep the heroes in a party file?", lines, offers | others, hang=0))


def offer_write_back(
    desk: Desk,
    wishes: SaveOptions | None = None,
    then: Then = _nothing,
    others: Offers | None = None,
) -> None:
    """Shows what would change. With nothing to write, it goes straight on to `then`."""
    wishes = wishes or SaveOptions()
    others = others or {"n": ("not now", _nothing)}
    if not (path := saving.party_path(desk.session.journal)):
        if table := saving.source_table(desk.session.journal):
            _offer_party_file(desk, table, wishes, then, others)
        else:
            ask_for_party_file(desk, wishes, then)
        return
    try:
        planned = saving.plan(desk.session.journal, path, wishes)
        if planned.party:
            check_none_is_included(planned.party, planned.changes)
    except Refusal as refusal:
        again: Offers = {
            "r": ("try again", partial(offer_write_back, desk, wishes, then, others)),
            "s": ("write another file", partial(ask_for_party_file, desk, wishes, then)),
        }
        if isinstance(refusal, UnusableFile) and (faults := refusal.faults):
            again["m"] = ("mend it", lambda: desk.open(MendingDialog(faults, again["r"][1])))
        lines = lines_of(refusal.reason, "bad")
        desk.open(Pager("The heroes cannot be written back", lines, again | others))
        return
    if not planned.changes_anything:
        if then is _nothing:
            desk.say(f"{path.name} is up to date")
        then()
        return
    offers: Offers = {"w": ("write them back", partial(_settle, desk, path, wishes, then))}
    new = [one.after.name for one in planned.changes if one.after and not one.before]
    if new and len(new) < len(planned.heroes):
        ids = [desk.fight.with_waiting().by_name()[name].id for name in new]
        fewer = wishes._replace(left_out=(*wishes.left_out, *ids))
        leave_out = partial(offer_write_back, desk, fewer, then, others)
        offers["o"] = (f"leave out {listed(new, most=2)}", leave_out)
    title = f"Write the heroes back to {path.name}?"
    pager = Pager(title, _preview(planned), offers | others, hang=2)
    pager.on_cancel = partial(desk.say, f"Nothing is written to {path.name}")
    desk.open(pager)


def before_saving_a_draft(desk: Desk, then: Then) -> None:
    """An encounter holds no copy of the party, so changes to its heroes belong in their file."""
    members = {one.id for one in members_present(desk.fight).values()}
    if not members:
        then()
        return
    others = [one for one in desk.cast.combatants if one not in members]
    guests = [one for one in others if desk.cast.combatants[one].is_hero]
    offer_write_back(desk, SaveOptions(left_out=guests), then, {"n": ("drop these changes", then)})


def finish(desk: Desk) -> None:
    """Changes to the party are written, or given up, first."""
    end = partial(desk.issue, "finish")
    if unwritten.objection_to_finishing(desk.session.journal):
        give_up = partial(desk.issue, "finish force")
        offer_write_back(desk, then=end, others={"g": ("give the changes up", give_up)})
    else:
        end()


def on_finishing(desk: Desk) -> None:
    """`finish` has not asked if a trigger ended the fight, or if the heroes came from a table."""
    journal = desk.session.journal
    is_party = saving.party_path(journal) or saving.source_table(journal)
    if is_party and not unwritten.are_given_up(journal):
        offer_write_back(desk)


def ask_for_party_file(desk: Desk, wishes: SaveOptions, then: Then = _nothing) -> None:
    """Writes the heroes to a new file, which becomes the current party."""

    def written(path: Path) -> None:
        _make_current(desk, path)
        then()

    def save(path: Path) -> None:
        _write(desk, path, wishes, partial(written, path))

    name = desk.fight.setup.name if desk.fight.is_draft else "party"
    hint = "The heroes' own file, from which every encounter can take them"
    ask_for_new_file(desk, "Save the party as", name, hint, save)


def offer_previous_version(desk: Desk, then: Then) -> None:
    path = saving.party_path(desk.session.journal)
    if not path:
        raise Refusal("a table is never written to, so it has no previous version")
    previous = saving.previous_version(path)
    if not previous.is_file():
        raise Refusal(f"there is no previous version of {path.name}; each writing keeps one")
    changes = wording.version_lines(read_party(path), read_party(path, previous.read_bytes()))

    def restore() -> None:
        if desk.issue(f"party restore {as_word(str(path))}").ok:
            then()

    note = line(dim("The two versions change places, so doing this again takes it back."))
    offers: Offers = {"b": ("bring it back", restore)}
    desk.open(Pager(f"The previous version of {path.name}", [*changes, note], offers, hang=2))

"""Commands for the party between fights, and for bringing in a table."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from core.commands import kinds
from core.commands.registry import Command, Kind, Reply, flag, option, positional
from core.commands.who import WHO
from core.commands.words import Word, as_word
from core.errors import Refusal, UnusableFile
from core.files import disk
from core.files.encounters.reader import read_party, read_table_for
from core.files.importing import file_and_table
from core.files.party import saving, wording
from core.files.party.saving import SaveOptions, WriteBack
from core.files.yaml_reader import file_bytes
from core.journal.store.files_read import encounter_named
from core.journal.store.journal import Journal
from core.lines import Span, dim, line
from core.model.encounter import Encounter
from core.model.fight import Fight
from core.play import Play
from core.rules import cast, health, opening
from core.rules.seating import newcomers
from core.turns.orders import order_of


def _check_is_settled(planned: WriteBack) -> None:
    if planned.is_foreign:
        raise Refusal(
            f"{planned.path} already exists, and these heroes did not come from it; "
            "forcing replaces those of the same names, and keeps the rest",
            forceable=True,
            code="exists",
        )
    if conflicts := planned.conflicts:
        hint = f"; keep={as_word(conflicts[0].label)} or keep=all lets the file win"
        if tally := next((one for one in conflicts if one.with_both is not None), None):
            hint += f", and both={as_word(tally.label)} counts both changes"
        told = "; ".join(map(wording.conflict_text, conflicts[:20]))
        raise Refusal(told, forceable=True, hint=hint)


def _restore(journal: Journal, path: Path) -> Reply:
    """It lists what it reverts, since that includes any edit made by hand since the writing."""
    saving.restore(journal, path)
    lines = [line(f"{path} is as it was before; party restore again takes that back")]
    with suppress(UnusableFile):  # a file that was missing or spoilt has no heroes to compare
        replaced = read_party(path, file_bytes(saving.previous_version(path)))
        lines += wording.version_lines(replaced, read_party(path))
    return Reply(lines)


def _party(
    journal: Journal, action: str, force: bool, path: Path | None = None, **options: Any
) -> Reply:
    if not (path := path or saving.party_path(journal)):
        why = "this fight has no party file"
        if table := saving.source_table(journal):
            why += f", as {table.name} is a table and is never written to"
        raise Refusal(f"{why}; name one, as in: party {action} party.yaml")
    if action == "restore":
        return _restore(journal, path)
    planned = saving.plan(journal, path, SaveOptions(**options))
    if action == "changes":
        heading, changes = f"party save would change {path}:", planned.certain
        conflicts = [line(Span(wording.conflict_text(one), "warn")) for one in planned.conflicts]
    else:
        if not force:
            _check_is_settled(planned)
        saving.write(journal, planned)
        heading, changes, conflicts = f"Wrote the party to {path}", planned.changes, []
    lines = [line(heading if planned.changes_anything else f"{path} is up to date")]
    lines += [*wording.change_lines(planned, changes), *conflicts]
    if action == "save" and planned.data and planned.changes_anything:
        lines.append(line(dim("party restore brings back the previous version")))
    return Reply(lines, wording.as_json(planned, changes))


def _table(word: Word, fight: Fight) -> Encounter:
    def read() -> Encounter:
        beside = Path(fight.source.path) if fight.source.path else None
        name, wanted = file_and_table(word.text)
        path = disk.locate(name, beside)
        return read_table_for(Path(f"{path}#{wanted}") if wanted else path, fight.setup)

    return encounter_named(f"table {word.text}", read)


def _import(play: Play, file: Encounter) -> None:
    new, here = newcomers(play.fight, file.listed())
    play.warnings += [*file.warnings, *here]
    file = file.listing(new)
    if not file.entries:
        raise Refusal("everyone in that table is here already")
    setup = play.fight.setup.with_places(one.place for one in file.entries)
    play.fight = play.fight.but(setup=setup)
    arrivals = cast.enter(play, list(file.entries), order_of(play.fight).entry_ap(play.fight))
    cast.settle_the_resolution(play)
    opening.recall_pasts(play, file, arrivals)
    for one in arrivals:
        cast.announce_joining(play, one)


_CONFLICTS = Kind(
    "CONFLICTS", lambda word, fight: tuple(part.text for part in word.split()), takes_list=True
)

COMMANDS = (
    Command(
        "party",
        "Write the heroes back to their file, see what that would change, or take it back.",
        _party,
        (
            positional(
                "action", kinds.choice("save|changes|restore", ("save", "changes", "restore"))
            ),
            positional("path", kinds.PATH, optional=True, greedy=True),
            option(
                "keep",
                _CONFLICTS,
                "Those that the file wins, or all. force gives the rest to the fight.",
            ),
            option("both", _CONFLICTS, "Numbers in which both changes count, or all."),
            option("with", WHO, "Guests who join the party.", "joining"),
            option("without", WHO, "Heroes who are not written.", "left_out"),
            flag("drop-absent", "Whoever was removed from this fight leaves the file too."),
        ),
        "party save party.yaml",
        is_step=False,
        takes_force=True,
        sees_waiting=True,
    ),
    Command(
        "rest",
        "Give back that much Stamina or all, and all Armor and uses; end conditions and Injuries.",
        health.rest,
        (positional("who", WHO), positional("amount", kinds.AMOUNT, optional=True, greedy=True)),
        "rest heroes 2d6",
        sees_waiting=True,
    ),
    Command(
        "import",
        "Add everyone in a table: CSV, TSV, xlsx or Markdown. FILE#NAME is one sheet or heading.",
        _import,
        (positional("file", Kind("FILE", _table), greedy=True),),
        not_in_triggers="it reads a file",
    ),
)

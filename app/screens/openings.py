"""What the start screen offers, in its groups."""

import re
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

from app.config import Config
from app.opening import first_fight_path
from core.errors import UnusableFile
from core.files import disk
from core.files.disk import real_path
from core.files.encounters.reader import read_encounter, read_party
from core.files.yaml_reader import read_yaml
from core.journal.store.fight_file import FightFile
from core.journal.store.fight_list import ListedFight, list_fights
from core.lines import DOT, Line, Span, dim, joined, line, lines_of
from core.model.combatant import Combatant
from core.model.fight import Fight
from core.model.setup import Setup
from core.model.sides import PLAYERS_SIDES
from core.model.wounds import hurt_of
from core.text import counted, one_line
from core.turns.orders import order_of
from core.words.effects import injuries_text
from core.words.sheets import name_span, turn_text

IN_PROGRESS = "Fights in progress"
_LOOKS_LIKE_AN_ENCOUNTER = re.compile(
    rb"combatants|^(include|party|heroes|players|enemies|villains|monsters)",
    re.IGNORECASE | re.MULTILINE,
)
_MOST_FINISHED = 5
_MOST_DESCRIBED = 40  # combatants
_FIRST_EXAMPLE = "pier"


class StartEntry(NamedTuple):
    """A row of the start screen: a fight, an encounter file or a party."""

    section: str
    label: str
    details: tuple[str, ...] = ()  # each has a column
    fight: Path | None = None
    encounter: Path | None = None  # from which a fight can be started afresh
    unfinished: bool = False
    party: Path | None = None

    @property
    def path(self) -> Path | None:
        return self.fight or self.encounter


NEW_ENCOUNTER = StartEntry("Your own", "New encounter", ("choose a game, add combatants, play",))
FIRST_FIGHT = StartEntry(
    "New to Scuffle?",
    "A first fight",
    ("five minutes, with a line of coaching",),
    encounter=Path(first_fight_path()),
)


def _is_encounter(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            # Without its zero bytes, UTF-16 looks like any other text.
            return bool(_LOOKS_LIKE_AN_ENCOUNTER.search(file.read(65536).replace(b"\0", b"")))
    except OSError:
        return False


def _when(saved_at: float) -> str:
    days = (date.today() - date.fromtimestamp(saved_at)).days
    if days in (0, 1):
        day = "yesterday" if days else "today"
        return f"{day} {time.strftime('%H:%M', time.localtime(saved_at))}"
    if 1 < days < 30:
        return f"{days} days ago"
    return time.strftime("%d %b %Y", time.localtime(saved_at))


def _fight(section: str, card: ListedFight) -> StartEntry:
    fight, order = card.fight, order_of(card.fight)
    source = Path(fight.source.path) if fight.source.path else None
    progress = f"{order.unit} {order.time(fight)}" if source else "draft"
    details = (progress, _when(card.place.saved_at), one_line(source.name) if source else "")
    return StartEntry(
        section, fight.setup.name, details, card.path, source, not fight.clock.finished
    )


def _files_here(in_play: set[str]) -> list[StartEntry]:
    try:
        paths = disk.yaml_files(Path.cwd())
    except OSError:
        return [StartEntry("Encounter files here", "None: the working folder has gone")]
    return [
        StartEntry("Encounter files here", one_line(path.name), encounter=path)
        for path in paths
        if real_path(path) not in in_play and _is_encounter(path)
    ]


def _party(file: str) -> StartEntry:
    path = Path(file)
    try:
        party = read_party(path)
        name, size = party.setup.name, f"{len(party.heroes)} in the party"
    except UnusableFile:
        name, size = one_line(path.stem), "cannot be read"
    return StartEntry("The party", name, (size, one_line(path.name)), party=path)


def is_party(path: Path) -> bool:
    """Whether the file lists heroes of its own, and nobody else."""
    try:
        encounter = read_encounter(path)
    except UnusableFile:
        return False
    link = encounter.source.party
    return link is not None and link.path == encounter.source.path


def parties_here() -> list[Path]:
    return [
        one.encounter for one in _files_here(set()) if one.encounter and is_party(one.encounter)
    ]


def _example_setup(path: Path) -> Setup:
    """Reads only the name and game, as checking every example's cast would slow the launch."""
    written = read_yaml(path.read_bytes()).value
    fields = ("name", "rules", "order", "resolve")
    return Setup.model_validate({field: written[field] for field in fields if field in written})


def find_openings(config: Config) -> list[StartEntry]:
    """A file with a fight in progress is listed as that fight. Its older fights come last."""
    stored, party = list_fights(), config.party
    latest: list[StartEntry] = []
    earlier: list[StartEntry] = []
    in_play: set[str] = set()
    for card in stored.cards:
        if card.place.head and not card.fight.clock.finished:
            source = card.fight.source.path
            if source and source in in_play:
                earlier.append(_fight("Left for a fresh start", card))
            else:
                latest.append(_fight(IN_PROGRESS, card))
            in_play.add(source)
    examples = []
    for name, path in sorted(disk.examples().items(), key=lambda pair: pair[0] != _FIRST_EXAMPLE):
        setup = _example_setup(path)
        examples.append(StartEntry("Bundled examples", setup.name, (name, setup.title), None, path))
    finished = [card for card in stored.cards if card.fight.clock.finished][:_MOST_FINISHED]
    return [
        *latest,
        *_files_here({*in_play, party}),
        *([_party(party)] if party else []),
        *([FIRST_FIGHT] if config.first_fight and first_fight_path() not in in_play else []),
        NEW_ENCOUNTER,
        *examples,
        *(_fight("Finished", card) for card in finished),
        *earlier,
        *(
            StartEntry("Cannot be opened", one_line(path.name), fight=path)
            for path in stored.unusable
        ),
    ]


def _health(fight: Fight, one: Combatant) -> str:
    if one.out:
        return "Out"
    hurt, parts = hurt_of(one), []
    if one.stamina is not None:
        parts.append(f"{one.stamina}/{one.sheet.stamina}")
    if hurt.wounds:
        parts.append(counted(hurt.wounds, "Wound"))
    if hurt.injuries:
        parts.append(injuries_text(hurt.injuries))
    if fight.setup.counts_wounds and not (parts or one.sheet.object):
        return "unhurt"
    return ", ".join(parts)


def _fight_lines(path: Path) -> list[Line]:
    with closing(FightFile(path)) as file:
        fight = file.fight()
    everyone = list(fight.combatants.values())[:_MOST_DESCRIBED]
    cast = [joined(" ", (name_span(one), dim(_health(fight, one)))) for one in everyone]
    return [joined(DOT, (fight.setup.title, turn_text(fight))), joined(DOT, cast)]


def _encounter_lines(path: Path) -> list[Line]:
    encounter = read_encounter(path)
    cast = (
        Span(
            entry.name if entry.count == 1 else f"{entry.name} ×{entry.count}",
            "hero" if entry.side in PLAYERS_SIDES else "foe",
        )
        for entry in encounter.entries[:_MOST_DESCRIBED]
    )
    notes = one_line(encounter.setup.notes) or encounter.setup.title
    return [line(notes), joined(DOT, cast)]


def _party_lines(path: Path) -> list[Line]:
    cast = []
    for hero in read_party(path).heroes[:_MOST_DESCRIBED]:
        state = f" {max(0, hero.stamina - hero.stress)}/{hero.stamina}" if hero.stamina else ""
        if hero.out or hero.dead:
            state = " dead" if hero.dead else " Out"
        cast.append(line(Span(hero.name, "hero"), dim(state)))
    return [joined(DOT, cast), line(dim("Any encounter without heroes offers to bring them in."))]


def describe(opening: StartEntry) -> list[Line]:
    """Who is in it and how they stand, or why it cannot be opened."""
    try:
        if opening.party:
            return _party_lines(opening.party)
        if opening.fight:
            return _fight_lines(opening.fight)
        return _encounter_lines(opening.encounter) if opening.encounter else []
    except UnusableFile as fault:
        return lines_of(str(fault), "bad")

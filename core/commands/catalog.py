"""Every command, in the groups that help and the manual show."""

from core.commands import (
    attack_commands,
    cast_commands,
    condition_commands,
    fight_commands,
    health_commands,
    kinds,
    log_commands,
    party_commands,
    power_commands,
    scene_commands,
    script_commands,
    turn_commands,
)
from core.commands.parser import SHORT_FOR, keywords_of
from core.commands.registry import Command, Outlook, Reply, positional
from core.errors import misspelt
from core.journal.store.history import History
from core.lines import Line, dim, line, strong
from core.model.fight import Fight
from core.model.games import GAMES
from core.names import exactly
from core.text import fold, nearest, quoted

# What other trackers call them. Each could mean something else, and so is only suggested.
_ALSO_CALLED = {
    "damage": "hurt",
    "dead": "kill",
    "death-roll": "deathsave",
    "end": "next n pass done",
    "leave": "flee",
    "out": "ko",
    "pick": "go",
    "reveal": "unhide",
    "roll": "r",
    "roll secret": "gmroll gr",
    "use": "cast",
}


def _our_name_for(word: str) -> str | None:
    return next((one for one, others in _ALSO_CALLED.items() if word in others.split()), None)


def is_a_command(word: str) -> bool:
    """One of Scuffle's, or what another tracker calls it."""
    return word in COMMANDS or word in SHORT_FOR or _our_name_for(word) is not None


def find_command(name: str) -> Command:
    if found := name if name in COMMANDS else SHORT_FOR.get(fold(name)) or exactly(name, COMMANDS):
        return COMMANDS[found]
    started = [one for one in COMMANDS if one.startswith(fold(name))]
    # A slip of the fingers seldom falls on the first letter.
    near = nearest(name, (one for one in COMMANDS if one[0] == fold(name)[:1]))
    meant = _our_name_for(fold(name)) or (started[0] if len(started) == 1 else near)
    advice = "; the command comes first, and help lists them all"
    raise misspelt(f"unknown command {quoted(name)}", name, meant, advice)


def outlook(name: str, fight: Fight, *subjects: object) -> Outlook:
    foresee = COMMANDS[name].outlook
    assert foresee
    return foresee(fight, *subjects)


def command_help(command: Command) -> list[Line]:
    lines = [line(strong(command.usage)), line(command.summary)]
    args = dict.fromkeys((*command.args, *keywords_of(command)))
    lines += [line(f"  {arg.spelling:22} ", dim(arg.help)) for arg in args if arg.help]
    return lines + [line(dim("For example: "), command.example)] * bool(command.example)


def overview(order: str) -> list[Line]:
    lines = []
    for title, commands in GROUPS.items():
        lines.append(line(strong(title)))
        offered = (command for command in commands if command.is_for(order))
        lines += [line(f"  {command.usage}", dim(f"  {command.summary}")) for command in offered]
    return [*lines, line("End a command with force to overrule a refusal. help COMMAND says more.")]


def _help(history: History, command: str | None = None) -> Reply:
    order = history.fight.setup.order_name
    return Reply(command_help(find_command(command)) if command else overview(order))


_HELP = Command(
    "help",
    "List the commands, or explain one.",
    _help,
    (positional("command", kinds.name("COMMAND", lambda fight: COMMANDS), optional=True),),
    "help attack",
    is_step=False,
)

GROUPS: dict[str, tuple[Command, ...]] = {
    "Turns": turn_commands.COMMANDS,
    "Attacks": attack_commands.COMMANDS,
    "Powers": power_commands.COMMANDS,
    **{game.title: game.code("commands") for game in GAMES.values() if game.has("commands")},
    "Harm and recovery": health_commands.COMMANDS,
    "Conditions and reminders": condition_commands.COMMANDS,
    "Places, and leaving": scene_commands.COMMANDS,
    "The script": script_commands.COMMANDS,
    "Combatants": cast_commands.COMMANDS,
    "The log": (*log_commands.COMMANDS, _HELP),
    "Carrying on": fight_commands.COMMANDS,
    "The party, and tables": party_commands.COMMANDS,
}
COMMANDS: dict[str, Command] = {
    command.name: command for commands in GROUPS.values() for command in commands
}

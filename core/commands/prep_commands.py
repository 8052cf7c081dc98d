"""Commands for the equalizers that come before an attack."""

from core.commands import kinds
from core.commands.registry import Command, option, positional
from core.commands.turn_commands import nobody_acts
from core.commands.who import NAME, one
from core.moves import prep

COMMANDS = (
    Command(
        "tag",
        "Tag an Environmental Asset: their next attack ignores one Tier.",
        prep.tag,
        (positional("asset", kinds.name("ASSET", lambda fight: fight.setup.assets), greedy=True),),
        "tag cargo crane",
        blocked=nobody_acts,
    ),
    Command(
        "gather",
        "Spend a scene of prep on Gather Intel.",
        prep.gather,
        (
            positional("name", NAME),
            positional("target", one("TARGET"), greedy=True),
            option("roll", kinds.N, "The real d20."),
            option("total", kinds.N, "The called total."),
            option("fact", kinds.text(), "What they learn if it succeeds."),
        ),
        'gather maya vex roll=15 fact="flinches at sirens" force',
    ),
    Command(
        "gear",
        "Spend a scene of prep on an item of gear.",
        prep.prepare_gear,
        (positional("name", NAME), positional("item", kinds.name("ITEM"), greedy=True)),
        "gear maya flash bomb force",
    ),
    Command(
        "give",
        "Hand gear to someone else.",
        prep.give,
        (
            positional("name", NAME),
            positional("item", kinds.ITEM, greedy=True),
            positional("other", one("OTHER")),
        ),
        "give maya sonic trap rook",
    ),
)

"""What the words on screen mean. Each game's own are in its help.yaml."""

from collections.abc import Iterable, Mapping

from core.lines import Line, Span, line, strong
from core.model.games import Game

SHARED_TERMS = {
    "Out": "Down, and taking no turns. Healing brings them back.",
    "Power": "What someone can do with no roll for success, such as healing or a force field.",
    "Condition": "A state such as poisoned or stunned. Scuffle applies it, and ends it on time.",
    "Trigger": "What you have set to happen by itself, such as a boss's second phase.",
    "Sheet": "All that Scuffle knows of one combatant. Tab shows the whole of it.",
    "Side": "A team, such as the heroes or the villains.",
    "Copy": "One of several who are alike, such as Thug 2.",
    "Mark": "To choose someone as one of several targets for your next key.",
    "Counter": "A named number that you keep on a sheet.",
    "Contest": "A roll by both sides that does no damage, such as a grapple.",
    "Squad": "Copies who take their turns together.",
    "Bystander": "Someone who takes no turns, and can be hurt.",
    "Roster": "Ready-made combatants, for any fight. You can keep your own there.",
    "Step": "One entry of the log, and what one undo takes back.",
    "Amend": "To change a past step. Every later roll is kept.",
    "Force": "To overrule a rule that stands in your way.",
}


def _section(title: str, terms: Mapping[str, str]) -> list[Line]:
    entries = (line(Span(term, "accent"), f": {meaning}") for term, meaning in terms.items())
    return [line(strong(title)), *entries]


def term_lines(games: Iterable[Game]) -> list[Line]:
    sections = {game.title: game.help.terms for game in games} | {"In every game": SHARED_TERMS}
    return [one for title, terms in sections.items() for one in _section(title, terms)]

"""The sides, and the other words that people have for them."""

from collections.abc import Collection, Container

from core.text import fold

HEROES = "heroes"
VILLAINS = "villains"
PLAYERS_SIDES = (HEROES, "players", "party", "pcs", "player", "pc")
"""The first of these that a fight has is the players' side."""


def players_side(sides: Container[str]) -> str:
    return next((side for side in PLAYERS_SIDES if side in sides), HEROES)


BYSTANDERS = "bystanders"
_SYNONYMS = {
    HEROES: "hero players player party pcs pc ally allies friend friends friendly good goodguy "
    "goodguys adventurer adventurers characters",
    VILLAINS: "villain enemy enemies foe foes monster monsters hostile hostiles bad badguy "
    "badguys baddie baddies evil boss bosses minion minions mook mooks henchman henchmen "
    "opponent opponents",
    BYSTANDERS: "bystander civilian civilians hostage hostages innocent innocents onlooker "
    "onlookers victim victims captive captives citizens prisoners townsfolk villagers crowd "
    "noncombatant noncombatants",
}
SIDE_WORDS = {word: side for side, words in _SYNONYMS.items() for word in (side, *words.split())}


def usual_side(word: str) -> str | None:
    """Heroes, villains or bystanders, if the word is one of the names for them."""
    return SIDE_WORDS.get(fold(word))


def whole_side(word: str) -> str | None:
    """The side that a word such as `enemies` names all of. `enemy` and `minions` name none."""
    key = fold(word)
    is_several = key.endswith("s") or key in ("party", "crowd", "townsfolk")
    is_a_rank = key.startswith(("boss", "minion", "mook"))
    return usual_side(word) if is_several and not is_a_rank else None


def side_among(sides: Collection[str], word: str) -> str:
    """The side that the word means in this fight: `enemies` is its villains, and the reverse."""
    if word in sides or not (usual := usual_side(word)):
        return word
    if usual == HEROES and (own := players_side(sides)) in sides:
        return own
    return next((side for side in sides if usual_side(side) == usual), word)

"""What an encounter adds to the words that Scuffle knows."""

import re
from typing import Any, NamedTuple

from pydantic import ValidationInfo

from core.errors import Refusal
from core.model.games import GAMES
from core.text import quoted, words_of

WEAPON_CHART: dict[str, dict[str, Any]] = {
    "knife": {"damage": "2"},
    "improvised sharp": {"damage": "2"},
    "club": {"damage": "2"},
    "bat": {"damage": "2"},
    "arrow": {"damage": "3", "ranged": True},
    "pistol": {"damage": "3", "ranged": True},
    "rifle": {"damage": "4", "ranged": True},
    "shotgun": {"damage": "4", "ranged": True},
    "machine gun": {"damage": "5", "ranged": True},
}
_SHOOTS = (
    "xbow",
    "bow",
    "longbow",
    "shortbow",
    "crossbow",
    "sling",
    "pistol",
    "revolver",
    "musket",
    "rifle",
    "shotgun",
    "gun",
)
_MISTAKEN = {
    "offensive|defensive": "the command for that is stance",
    "hiding|unseen|lurking": "hide, or 'hidden: true', keeps someone from the players",
    "revealed|unhidden": "the command for that is reveal",
    "fled|rescued": "the command for that is leave",
    "standing|stands?( up)?|up|awake": "the command that takes a condition off is clear",
    "ally|enemy|friendly|hostile": "the field for that is side",
    "reinforcements?": "the field for that is arrives",
}


class Vocabulary(NamedTuple):
    """Typed text is read with one of these, which pydantic passes on as its context."""

    types: frozenset[str] = frozenset()  # of damage, beyond the usual ones
    conditions: frozenset[str] = frozenset()  # beyond the stock ones
    order: str = ""  # the turn order; empty for a party or a roster that is for any
    ap_per_round: int = 5
    games: tuple[str, ...] = ()  # whose rules are played
    # The GM has forced it, or Scuffle saved it, so a value that looks like a slip is meant.
    as_written: bool = False

    @property
    def has_rounds(self) -> bool:
        return self.order not in ("", "track")

    @property
    def rolls_pools(self) -> bool:
        return any(GAMES[game].resolve_with_pools for game in self.games)

    @property
    def knows_magic_weapons(self) -> bool:
        return any("nonmagical" in GAMES[game].fields for game in self.games)

    def takes_for_ranged(self, attack: str) -> bool:
        """`Sniper Rifle` and `Ray of Frost` are, and `Rifle Butt` is not."""
        words = words_of(attack.partition(" of ")[0])
        known = (*_SHOOTS, *(word for game in self.games for word in GAMES[game].ranged))
        last = words[-1] if words and not self.as_written else ""
        return last in known or last.removesuffix("s") in known

    def type_in_the_name(self, attack: str) -> str | None:
        """Where every attack has a type, `Fire Bolt` was not meant to have none."""
        tables = () if self.as_written else (GAMES[game].types_in_names for game in self.games)
        return next((one[word] for one in tables for word in words_of(attack) if word in one), None)

    def advice_on(self, word: str) -> str | None:
        """For a word that means something of its own in this fight, as `wound` may."""
        for mistaken in (_MISTAKEN, *(GAMES[game].mistaken for game in self.games)):
            for pattern, advice in mistaken.items():
                if re.fullmatch(pattern, " ".join(words_of(word))):
                    return advice
        return None

    def check_is_no_other_thing(self, word: str, what: str) -> None:
        if not self.as_written and (advice := self.advice_on(word)):
            raise Refusal(f"{quoted(word)} is no {what}; {advice}", word=word)


USUAL_WORDS = Vocabulary()
AS_WRITTEN = Vocabulary(as_written=True)


def vocabulary_in(info: ValidationInfo) -> Vocabulary:
    return info.context if isinstance(info.context, Vocabulary) else USUAL_WORDS

"""What an encounter adds to the words that Scuffle knows."""

from typing import NamedTuple

from pydantic import ValidationInfo


class Vocabulary(NamedTuple):
    """Typed text is read with one of these, which pydantic passes on as its context."""

    types: frozenset[str] = frozenset()  # of damage, beyond the usual ones
    conditions: frozenset[str] = frozenset()  # beyond the stock ones
    order: str = ""  # the turn order; empty for a party or a roster that is for any
    ap_per_round: int = 5
    # The GM has forced it, or Scuffle saved it, so a value that looks like a slip is meant.
    as_written: bool = False

    @property
    def has_rounds(self) -> bool:
        return self.order not in ("", "track")


USUAL_WORDS = Vocabulary()
AS_WRITTEN = Vocabulary(as_written=True)


def vocabulary_in(info: ValidationInfo) -> Vocabulary:
    return info.context if isinstance(info.context, Vocabulary) else USUAL_WORDS

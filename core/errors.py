"""The two ways in which Scuffle says no."""

from pathlib import Path
from typing import Literal, NamedTuple

from core.text import printable

Code = Literal[
    "",
    "usage",  # the words do not fit the command, and the hint says which would
    "bad-field",  # `field` names the one whose value cannot be used
    "no-such-face",  # a die cannot show that number, which may be a called total
    "exists",  # a file is in the way
]
"""What kind of refusal it is, for a screen that does more than show the message."""

_SUGGESTION = "; did you mean "


class Refusal(ValueError):
    """A command or a value that is not accepted. The message is written for the GM.

    It is a ValueError so that pydantic reports one raised by a validator against its field.
    """

    def __init__(
        self,
        reason: str,
        *,
        forceable: bool = False,
        code: Code = "",
        field: str = "",
        hint: str = "",
        word: str = "",
        instead: str | None = None,
    ) -> None:
        """`hint` follows the reason, and is advice that makes sense only for a typed command.

        `word` is the part of the typed text that is at fault. Typing `instead` in its place works.
        """
        super().__init__(reason + hint)
        self.reason = reason
        self.hint = hint
        self.forceable = forceable
        self.code = code
        self.field = field
        self.word = word
        self.instead = instead

    def reworded(self, reason: str, *, field: str = "") -> "Refusal":
        """The same refusal in other words. With a field, it is laid at that field's door."""
        return Refusal(
            reason,
            forceable=self.forceable,
            code="bad-field" if field else self.code,
            field=field or self.field,
            word=self.word,
            instead=self.instead,
        )

    def suggesting(self, word: str, instead: str | None, *others: str) -> "Refusal":
        """The same refusal with another suggestion, or with none. `others` are only named."""
        reason = self.reason.partition(_SUGGESTION)[0].removesuffix(".")
        if instead:
            reason += _SUGGESTION + " or ".join(f"'{one}'" for one in (instead, *others)) + "?"
        elif self.hint:
            reason += "."
        return Refusal(
            reason,
            forceable=self.forceable,
            code=self.code,
            field=self.field,
            hint=self.hint,
            word=word,
            instead=instead,
        )


class FileFault(NamedTuple):
    """One thing that is wrong with a text file, for a screen that offers to mend it."""

    path: Path
    line: int  # counted from 1
    problem: str
    word: str = ""  # as in a Refusal
    instead: str | None = None

    @property
    def message(self) -> str:
        return printable(f"{self.path}: line {self.line}: {self.problem}")


class UnusableFile(Refusal):
    """A file that cannot be opened. The message holds one fault a line."""

    def __init__(self, message: str, faults: tuple[FileFault, ...] = ()) -> None:
        super().__init__(message)
        self.faults = faults  # those of them that are on a line of a YAML file


def os_reason(error: Exception) -> str:
    """Why a read or a write failed, without the errno and path that str() adds."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def misspelt(problem: str, word: str, meant: str | None, otherwise: str = "") -> Refusal:
    """`otherwise` ends the message if there is nothing to suggest."""
    ending = f"{_SUGGESTION}'{meant}'?" if meant else otherwise
    return Refusal(problem + ending, word=word, instead=meant)

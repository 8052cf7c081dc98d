"""The two ways in which Scuffle says no."""


class Refusal(ValueError):
    """A command or a value that is not accepted. The message is written for the GM.

    It is a ValueError so that pydantic reports one raised by a validator against its field.
    """

    def __init__(self, reason: str, *, forceable: bool = False) -> None:
        super().__init__(reason)
        self.forceable = forceable


class UnusableFile(Refusal):
    """A file that cannot be opened. The message holds one fault a line."""


def os_reason(error: Exception) -> str:
    """Why a read or a write failed, without the errno and path that str() adds."""
    return (getattr(error, "strerror", None) or str(error)).lower()

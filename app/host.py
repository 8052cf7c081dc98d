"""What the lower layers may ask of the running app, which they must not import."""

from collections.abc import Callable
from typing import Protocol

from app.config import Settings
from app.keymap import Keymap
from app.players.sharing import Sharing
from core.errors import Refusal
from core.lines import Line
from core.model.encounter import Party


class DialogLike(Protocol):
    """The little of a dialog that the layers under `app.dialogs` need to know."""

    title: str
    on_cancel: Callable[[], object]


class AppHost(Protocol):
    keymap: Keymap
    settings: Settings
    sharing: Sharing

    @property
    def columns(self) -> int: ...

    @property
    def page_name(self) -> str:
        """The page that is on show, as the key table calls it."""

    def open(self, dialog: DialogLike) -> None: ...

    def refuse(self, refusal: Refusal, force: Callable[[], object] | None = None) -> None:
        """Shows it in the dialog that led to it if text was typed there, or else on the page."""

    def show_lines(self, title: str, lines: list[Line]) -> None:
        """Opens a dialog that shows those lines."""

    def show_page(self, name: str) -> None:
        """Opens another page of the same fight, such as its history."""

    def show_start(self) -> None: ...

    def bring_party(self, party: Party) -> object:
        """Begins the open fight again with those heroes in it, and gives its desk."""

    def leave_fight(self, then: Callable[[], object]) -> None: ...

    def exit(self) -> None: ...

    def open_url(self, url: str) -> None: ...

    def theme_names(self) -> list[str]:
        """The present theme comes first."""

    def try_theme(self, name: str) -> None: ...

"""A file that cannot be opened, with the line that is at fault ready to be changed."""

from collections.abc import Callable, Sequence

from app.desk import as_sentence
from app.dialogs.dialog import Dialog
from app.drawing.layout import wrap_all
from app.drawing.pane import Rows
from app.drawing.text_field import TextField, legible
from core.errors import FileFault, Refusal
from core.files.disk import TextFile
from core.lines import Line, Span, dim, line
from core.text import one_line

_LEAST_ROWS = 9


class MendingDialog(Dialog):
    field: TextField

    def __init__(self, faults: Sequence[FileFault], then: Callable[[], object]) -> None:
        """It shows the first fault. `then` opens the file again, and so comes to the next."""
        self._fault, self._then = faults[0], then
        title = f"Mend {one_line(self._fault.path.name)}, line {self._fault.line}"
        if faults[1:]:
            title += f" (the first of {len(faults)} faults)"
        super().__init__(title, "↑↓ other lines · enter writes the file and opens it · esc")
        self._file = TextFile(self._fault.path)
        self.field = TextField()
        self._go_to(self._fault.line - 1)
        self.refuse(
            Refusal(self._fault.problem, word=self._fault.word, instead=self._fault.instead)
        )

    def _go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self._file.lines) - 1))
        self.field.replace_all(self._file.lines[self._index])

    def least_rows(self, width: int) -> int:
        return _LEAST_ROWS

    def draw(self, width: int, height: int) -> Rows:
        lines = self._file.lines
        first, digits = max(0, self._index - height // 2), len(str(len(lines)))
        rows = []
        for index, text in enumerate(lines[first : first + height], first):
            number = f"{index + 1:>{digits}} "
            if index == self._index:
                rows.append(line(Span(f"› {number}", "key"), self.field.draw(width - digits - 3)))
            else:
                rows.append(line(dim(f"  {number}{legible(text[:width])}")))
        return rows

    def notes(self, width: int) -> list[Line]:
        return wrap_all([line(Span(as_sentence(self._fault.problem), "warn"))], width, 0)

    def edited(self) -> None:
        self._file.lines[self._index] = self.field.value

    def press(self, key: str) -> bool:
        if key == "enter":
            self._file.write()
            self.close(self._then)
        elif key in ("up", "down"):
            self._go_to(self._index + (1 if key == "down" else -1))
        return key in ("enter", "up", "down")

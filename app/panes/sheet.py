"""The selected combatant's sheet."""

from app.desk import Desk
from app.drawing.layout import wrap_all
from app.drawing.pane import Pane, Rows
from core.words.sheets import sheet_lines


class SheetPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="sheet")
        self.desk = desk

    def draw(self, width: int, height: int) -> Rows:
        if not (one := self.desk.selected):
            self.caption("")
            return []
        lines = wrap_all(sheet_lines(self.desk.fight, one), width)
        more = f"{self.desk.app.keymap.key('sheet')} more" * (len(lines) > height)
        self.caption(f"{one.name} · {one.side}", more)
        return lines[:height]

"""The selected combatant's sheet."""

from itertools import groupby

from app.desk import Desk
from app.drawing.layout import flow, wrap_all
from app.drawing.pane import Pane, Rows
from core.words.sheets import DOT, sheet_lines


class SheetPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="sheet")
        self.desk = desk

    def draw(self, width: int, height: int) -> Rows:
        if not (one := self.desk.selected):
            self.caption("")
            return []
        lines = []
        for spans in sheet_lines(self.desk.fight, one):
            phrases = (tuple(run) for is_dot, run in groupby(spans, DOT.__eq__) if not is_dot)
            lines += wrap_all(flow(phrases, width, gap=DOT.text), width)
        more = f"{self.desk.app.keymap.key('sheet')} more" * (len(lines) > height)
        self.caption(f"{one.name} · {one.side}", more)
        return lines[:height]

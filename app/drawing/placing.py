"""Divides the screen between its panes."""

from textual.geometry import Region


def cut_rows(area: Region, rows: int) -> tuple[Region, Region]:
    """The first so many rows, and the rest."""
    return area.split_horizontal(max(0, min(rows, area.height)))


def cut_columns(area: Region, columns: int) -> tuple[Region, Region]:
    return area.split_vertical(max(0, min(columns, area.width)))

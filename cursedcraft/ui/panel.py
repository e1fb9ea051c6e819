"""A framed box of text in the middle of the screen."""

from cursedcraft.render.cells import Cells, to_cells
from cursedcraft.ui import theme


class Panel:
    """Drawn as it is made. Places in it are counted from inside its frame."""

    def __init__(self, cells: Cells, title: str, width: int, height: int, top: int | None = None) -> None:
        self._cells, self.width = cells, inner_width(cells, width)
        self.left = (cells.columns - self.width) // 2
        self.top = 1 + (max(cells.rows - height - 3, 0) // 2 if top is None else top)
        edges = {-1: "┌─┐", height: "└─┘"}
        for row in range(-1, height + 1):
            left, middle, right = tuple(edges.get(row, "│ │"))
            cells.write(self.left - 1, self.top + row, left + middle * self.width + right, theme.FRAME, theme.PANEL)
        if title:
            self.centre(-1, f" {title} ", theme.ACCENT)

    def write(self, column: int, row: int, text: str, fg: int = theme.TEXT, bg: int = theme.PANEL) -> None:
        self._cells.write(self.left + column, self.top + row, text, fg, bg, room=self.width - column)

    def centre(self, row: int, text: str, fg: int = theme.TEXT, bg: int = theme.PANEL) -> None:
        self.write(max(self.width - width_of(text), 0) // 2, row, text, fg, bg)


def inner_width(cells: Cells, wanted: int) -> int:
    return max(min(wanted, cells.columns - 2), 0)


def width_of(text: str) -> int:
    return len(to_cells(text))


def shorten(text: str, room: int, keep_end: bool = False) -> str:
    """`text` in at most `room` cells, with dots where it was cut."""
    if width_of(text) <= room:
        return text
    while text and width_of(text) > room - 2:
        text = text[1:] if keep_end else text[:-1]
    return ("" if room < 2 else f"..{text}") if keep_end else f"{text}.."[: max(room, 0)]

"""A grid of coloured characters: the one surface that menus and the HUD are painted on."""

import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import printable

CLEAR = 1 << 24
"""A background that lets the picture show."""
WIDE_TAIL = 1
"""The character in the second cell of a double-width one."""


def inked(colour: int, ink: int) -> int:
    """A colour that names the ANSI colour to stand for it on 16-colour terminals; 0 takes the nearest."""
    return colour | (0xF0 | ink) << 24 if ink else colour


def to_cells(text: str) -> str:
    """`text` with one character for each cell that it takes up, and nothing that a terminal could obey."""
    if text.isascii() and text.isprintable():
        return text
    visible = (c for c in printable(unicodedata.normalize("NFC", text)) if unicodedata.category(c) not in ("Mn", "Me"))
    return "".join(c + chr(WIDE_TAIL) * (unicodedata.east_asian_width(c) in "WF") for c in visible)


@lru_cache(maxsize=256)  # Most of one frame's text is the last one's.
def _run(text: str, fg: int, bg: int, start: int, end: int) -> NDArray[np.uint32]:
    """Some of a text's cells, as three planes. Half of a wide character becomes a space."""
    shown = to_cells(text)
    cut = shown[end : end + 1] == chr(WIDE_TAIL)
    shown = shown[start : end - cut] + " " * cut if start < end else ""
    shown = " " + shown[1:] if shown.startswith(chr(WIDE_TAIL)) else shown
    run = np.empty((3, len(shown)), np.uint32)
    run[0], run[1], run[2] = np.frombuffer(shown.encode("utf-32-le"), np.uint32), fg, bg
    return run


class Cells:
    """`chars`, `fg` and `bg` are uint32 [rows, columns]. A character of 0 leaves the cell to the picture."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.planes = np.zeros((3, rows, columns), np.uint32)
        self.chars, self.fg, self.bg = self.planes

    def write(self, column: int, row: int, text: str, fg: int, bg: int = 0, room: int = 1 << 16) -> None:
        """Write at most `room` cells of text. Whatever falls outside the grid is left out."""
        run = _run(text, fg, bg, max(-column, 0), min(room, self.columns - column))
        if 0 <= row < self.rows and run.size:
            start = max(column, 0)
            self.planes[:, row, start : start + run.shape[1]] = run

    def centre(self, row: int, text: str, fg: int, bg: int = 0) -> None:
        self.write(max((self.columns - len(to_cells(text))) // 2, 0), row, text, fg, bg)

    def lay(self, other: "Cells", column: int, row: int) -> None:
        """Copy the cells that `other` has written to this place, if they all fit."""
        if 0 <= column <= self.columns - other.columns and 0 <= row <= self.rows - other.rows:
            place = self.planes[:, row : row + other.rows, column : column + other.columns]
            np.copyto(place, other.planes, where=other.chars != 0)

    def lines(self) -> list[str]:
        """The text alone."""
        return ["".join(chr(code or 32) for code in row if code != WIDE_TAIL) for row in self.chars.tolist()]

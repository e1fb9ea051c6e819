"""Finished pictures for pixel renderers: the scene scaled up and centred, with the text stamped on it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render import font
from cursedcraft.render.cells import CLEAR, Cells

Pixels = NDArray[np.uint32]
Area = tuple[slice, slice]


class TextGrid(NamedTuple):
    """Where the cells lie on a screen of pixels."""

    columns: int
    rows: int
    zoom: int
    left: int
    top: int

    @classmethod
    def of(cls, width: int, height: int) -> "TextGrid":
        """The largest letters that leave 80x24 cells. Odd counts put one cell in the very middle."""
        zoom = max(1, min(width // (80 * font.WIDTH), height // (24 * font.HEIGHT)))
        wide, tall = font.WIDTH * zoom, font.HEIGHT * zoom
        columns, rows = (max(count - 1 | 1, 0) for count in (width // wide, height // tall))
        # The crosshair lies half a dot up and left of its cell's middle.
        left, top = (min((spare + zoom) // 2, spare) for spare in (width - columns * wide, height - rows * tall))
        return cls(columns, rows, zoom, left, top)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return int(x - self.left) // (font.WIDTH * self.zoom), int(y - self.top) // (font.HEIGHT * self.zoom)

    def area(self, row: int, start: int, end: int) -> Area:
        """The pixels of some cells in a row."""
        wide, tall = font.WIDTH * self.zoom, font.HEIGHT * self.zoom
        return np.s_[
            self.top + row * tall : self.top + (row + 1) * tall, self.left + start * wide : self.left + end * wide
        ]


class Strip(NamedTuple):
    """Neighbouring cells as pixels, and which of those cover the picture."""

    pixels: Pixels
    covering: NDArray[np.bool_] | bool

    @classmethod
    def of(cls, cells: NDArray[np.uint32], zoom: int) -> "Strip":
        """`cells` is [3, count]: characters, foregrounds and backgrounds."""
        shades = np.concatenate([font.glyph(code) for code in cells[0].tolist()], axis=1)
        fg, bg = cells[1:].repeat(font.WIDTH, 1)
        pixels, covering = np.where(shades == font.INK, fg, bg) & 0xFFFFFF, (shades != font.PAPER) | (bg != CLEAR)
        return cls(
            pixels.repeat(zoom, 1).repeat(zoom, 0), bool(covering.all()) or covering.repeat(zoom, 1).repeat(zoom, 0)
        )


class Screen:
    def __init__(self, width: int, height: int) -> None:
        self.size, self.grid = (width, height), TextGrid.of(width, height)
        self._pixels = np.zeros((height, width), np.uint32)
        self._covered = (0, 0)  # The size of the picture that those pixels hold,
        self._stamped: list[Area] = []  # and where they hold text.
        self._strips: dict[bytes, Strip] = {}  # The last frame's, most of which the next one needs again.

    def compose(self, picture: Pixels | None, scale: int, cells: Cells) -> Pixels:
        """The whole screen. A picture that already fills it is stamped in place."""
        if picture is not None and picture.shape == self._pixels.shape and scale == 1:
            self._stamp(picture, cells)
            return picture
        covered = (0, 0) if picture is None else (picture.shape[1] * scale, picture.shape[0] * scale)
        for area in self._stamped if covered == self._covered else [np.s_[:, :]]:
            self._pixels[area] = 0
        if picture is not None:
            from cursedcraft.render.kernels.zoom import enlarge  # Menus must not wait for numba.

            left, top = (max(room - side, 0) // 2 for room, side in zip(self.size, covered, strict=True))
            enlarge(picture, scale, self._pixels, left, top)
        self._covered, self._stamped = covered, self._stamp(self._pixels, cells)
        return self._pixels

    def _stamp(self, screen: Pixels, cells: Cells) -> list[Area]:
        known, self._strips, areas = self._strips, {}, []
        for row, start, end in _runs(cells):
            run = cells.planes[:, row, start:end]
            key = run.tobytes()
            strip = self._strips[key] = known.get(key) or Strip.of(run, self.grid.zoom)
            areas.append(self.grid.area(row, start, end))
            np.copyto(screen[areas[-1]], strip.pixels, where=strip.covering)
        return areas


def _runs(cells: Cells) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each stretch of written cells."""
    written = np.zeros((cells.rows, cells.columns + 2), bool)
    written[:, 1:-1] = cells.chars != 0
    for start, end in np.flatnonzero(written[:, 1:] != written[:, :-1]).reshape(-1, 2).tolist():
        row, column = divmod(start, cells.columns + 1)
        yield row, column, column + end - start

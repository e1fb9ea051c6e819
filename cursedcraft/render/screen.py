"""Finished pictures for pixel renderers: the scene scaled up and centred, with the text stamped on it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render import font
from cursedcraft.render.cells import CLEAR, Cells

Pixels = NDArray[np.uint32]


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
        return cls(columns, rows, zoom, (width - columns * wide) // 2, (height - rows * tall) // 2)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return int(x - self.left) // (font.WIDTH * self.zoom), int(y - self.top) // (font.HEIGHT * self.zoom)


class Screen:
    def __init__(self, width: int, height: int) -> None:
        self.grid = TextGrid.of(width, height)
        self._pixels = np.zeros((height, width), np.uint32)

    def compose(self, picture: Pixels | None, scale: int, cells: Cells) -> Pixels:
        """The whole screen. A picture that already fills it is stamped in place."""
        screen = self._pixels
        if picture is None:
            screen.fill(0)
        elif picture.shape == screen.shape and scale == 1:
            screen = picture
        else:
            from cursedcraft.render.kernels.zoom import enlarge  # Menus must not wait for numba.

            top, left = (
                max(room - side * scale, 0) // 2 for room, side in zip(screen.shape, picture.shape, strict=True)
            )
            bottom, right = top + picture.shape[0] * scale, left + picture.shape[1] * scale
            screen[:top] = screen[bottom:] = screen[:, :left] = screen[:, right:] = 0
            enlarge(picture, scale, screen, left, top)
        self._stamp(screen, cells)
        return screen

    def _stamp(self, screen: Pixels, cells: Cells) -> None:
        _, _, zoom, left, top = self.grid
        wide, tall = font.WIDTH * zoom, font.HEIGHT * zoom
        rows, columns = np.nonzero(cells.chars)
        places = zip((top + rows * tall).tolist(), (left + columns * wide).tolist(), strict=True)
        for (y, x), (code, fg, bg) in zip(places, cells.planes[:, rows, columns].T.tolist(), strict=True):
            if bg == CLEAR:
                np.copyto(
                    screen[y : y + tall, x : x + wide], _tile(code, fg, 0, zoom), where=font.glyph(code, zoom) > 0
                )
            else:
                screen[y : y + tall, x : x + wide] = _tile(code, fg, bg, zoom)


@lru_cache(maxsize=2048)
def _tile(code: int, fg: int, bg: int, zoom: int) -> Pixels:
    return np.array([colour & 0xFFFFFF for colour in (bg, bg, fg)], np.uint32)[font.glyph(code, zoom)]

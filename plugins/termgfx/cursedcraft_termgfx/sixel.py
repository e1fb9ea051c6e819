"""Sixel graphics. Every image has a palette of its own, so a tile looks better than the whole picture can."""

import re

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Unavailable
from cursedcraft.terminal import Terminal
from cursedcraft.world import unpack
from cursedcraft_termgfx.palette import FINE, quantise
from cursedcraft_termgfx.tiles import Layout, Pixels

MOST_COLOURS = 256
TILE_COLOURS = 64  # Enough for smooth sky, and more would only be spent on the noise of textures.
_COLOURS, _GEOMETRY = 1, 2  # What XTSMGRAPHICS can tell.


def encode(indices: NDArray[np.uint8], palette: Pixels) -> bytes:
    """One image, under 10000 pixels wide, that leaves whatever is below its last row alone."""
    from cursedcraft_termgfx.kernels import bands  # Opening a renderer must not wait for numba.

    height, width = indices.shape
    percents = (unpack(palette).astype(np.int64, order="C") * 100 + 127) // 255
    pens, holders = np.empty((bands.PENS, bands.PEN), np.int64), np.zeros(MOST_COLOURS, np.uint8)
    passes = np.empty(bands.PENS * (width + 2) * bands.LONGEST_STROKE, np.uint8)
    out = np.empty((indices.size + height * bands.PENS + 2 * len(palette)) * bands.LONGEST_STROKE, np.uint8)
    size = bands.write(np.ascontiguousarray(indices), percents, pens, holders, passes, out)
    return b'\x1bP0;1;0q"1;1;%d;%d%s\x1b\\' % (width, height, out[:size].data)


class Sixel:
    instant = False
    forgetful = True  # xterm keeps only its last sixteen images.

    def __init__(self, terminal: Terminal) -> None:
        can = terminal.capabilities
        terminal.ask(b"")
        if not can.sixel:
            fix = "use foot, WezTerm, Konsole, mlterm or `xterm -ti vt340`, or try --renderer kitty"
            if can.multiplexed:
                fix = "run it outside tmux or screen, or use tmux 3.4 or later built with sixel"
            raise Unavailable("this terminal does not show sixel graphics", fix)
        self._undo = b""
        colours = _ask(terminal, _COLOURS) or [MOST_COLOURS]
        if colours[0] < MOST_COLOURS:  # xterm starts with the VT340's sixteen, but gives more when asked.
            self._undo = b"\x1b[?1;3;%dS" % colours[0]
            terminal.write(b"\x1b[?1;3;%dS" % MOST_COLOURS)
            colours = _ask(terminal, _COLOURS) or colours
        self._colours = min(max(colours[0], 2), MOST_COLOURS)
        self._largest = _ask(terminal, _GEOMETRY)

    def layout(self, columns: int, rows: int, cell: tuple[int, int]) -> Layout:
        """An image that touches the last row scrolls the screen."""
        return Layout(columns * cell[0], max((rows - 1) * cell[1] // 6 * 6, 1), cell)

    def prepare(self) -> None:
        encode(*quantise(np.zeros((1, 1), np.uint32), 1, FINE))

    def whole(self, layout: Layout, pixels: Pixels, tolerance: int) -> bytes:
        """In pieces, if it is larger than the terminal's largest image. They share a palette, which hides the seams."""
        (rows, columns), (wide, tall) = layout.shape, layout.tile
        across, down = columns, rows
        if len(self._largest) == 2:
            across = columns if layout.width <= self._largest[0] else max(self._largest[0] // wide, 1)
            down = rows if layout.height <= self._largest[1] else max(self._largest[1] // tall, 1)
        areas = [layout.area(y, x, down, across) for y in range(0, rows, down) for x in range(0, columns, across)]
        indices, palette = quantise(pixels, self._colours, tolerance)
        return b"".join(layout.cursor_to(area) + encode(indices[area.slices], palette) for area in areas)

    def tile(self, layout: Layout, pixels: Pixels, row: int, column: int) -> bytes:
        area = layout.area(row, column)
        return layout.cursor_to(area) + encode(*quantise(pixels[area.slices], min(self._colours, TILE_COLOURS), FINE))

    def forget(self) -> bytes:
        return b""  # Clearing the screen is enough.

    def farewell(self) -> bytes:
        return self._undo

    def close(self) -> None:
        pass


def _ask(terminal: Terminal, item: int) -> list[int]:
    """The terminal's latest figures for this item, or none."""
    answers = " ".join(terminal.ask(b"\x1b[?%d;1;0S" % item))
    found = re.findall(rf"\[\?{item};0((?:;[1-9]\d{{0,8}})+)S", answers)
    return [int(number) for number in found[-1].split(";")[1:]] if found else []

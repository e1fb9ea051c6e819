"""A picture cut into tiles of whole cells, so that only what changed is sent."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]
Mask = NDArray[np.bool_]

TILE = (128, 64)  # About this many pixels.


class Area(NamedTuple):
    """A rectangle of pixels whose top left corner is that of a cell."""

    left: int
    top: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return np.s_[self.top : self.top + self.height, self.left : self.left + self.width]


class Layout(NamedTuple):
    width: int
    height: int
    cell: tuple[int, int]

    @property
    def tile(self) -> tuple[int, int]:
        """Its height is whole cells, and also whole sixel bands."""
        wide, step = self.cell[0], math.lcm(self.cell[1], 6)
        return max(TILE[0] // wide, 1) * wide, max(round(TILE[1] / step), 1) * step

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of tiles."""
        wide, tall = self.tile
        return -(-self.height // tall), -(-self.width // wide)

    def area(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Area:
        wide, tall = self.tile
        left, top = column * wide, row * tall
        return Area(left, top, min(columns * wide, self.width - left), min(rows * tall, self.height - top))

    def cursor_to(self, area: Area) -> bytes:
        return b"\x1b[%d;%dH" % (area.top // self.cell[1] + 1, area.left // self.cell[0] + 1)

    def differences(self, old: Pixels, new: Pixels) -> Mask:
        """For each tile, whether any of its pixels differ."""
        wide, tall = self.tile
        columns = [(old[top : top + tall] != new[top : top + tall]).any(0) for top in range(0, self.height, tall)]
        return np.logical_or.reduceat(columns, np.arange(0, self.width, wide), axis=1)


def from_the_middle(tiles: Mask) -> list[tuple[int, int]]:
    """The row and column of each marked tile, starting where the player is looking."""
    places = np.argwhere(tiles)
    distances = ((places / tiles.shape - 0.5 + 0.5 / np.array(tiles.shape)) ** 2).sum(1)
    return [(row, column) for row, column in places[distances.argsort(kind="stable")].tolist()]

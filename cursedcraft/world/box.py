"""A box of whole cells."""

from __future__ import annotations

import math
from typing import NamedTuple

from cursedcraft.api import Cell


class Box(NamedTuple):
    """The cells from `low` up to, but not including, `high`."""

    low: Cell
    high: Cell

    @classmethod
    def between(cls, a: Cell, b: Cell) -> Box:
        """The least box that holds both cells."""
        (x0, x1), (y0, y1), (z0, z1) = (sorted(pair) for pair in zip(a, b, strict=True))
        return cls((x0, y0, z0), (x1 + 1, y1 + 1, z1 + 1))

    @classmethod
    def at(cls, low: Cell, size: Cell = (1, 1, 1)) -> Box:
        return cls(low, (low[0] + size[0], low[1] + size[1], low[2] + size[2]))

    @property
    def size(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self
        return x1 - x0, y1 - y0, z1 - z0

    @property
    def volume(self) -> int:
        return math.prod(self.size)

    @property
    def slices(self) -> tuple[slice, slice, slice]:
        """An index into `blocks[z, y, x]`, for a box inside the world."""
        (x0, y0, z0), (x1, y1, z1) = self
        return slice(z0, z1), slice(y0, y1), slice(x0, x1)

    def grown(self, by: int) -> Box:
        (x0, y0, z0), (x1, y1, z1) = self
        return Box((x0 - by, y0 - by, z0 - by), (x1 + by, y1 + by, z1 + by))

    def within(self, other: Box) -> Box:
        """The part that lies in `other`; its volume is 0 if there is none."""
        x0, y0, z0 = map(max, self.low, other.low)
        x1, y1, z1 = map(min, self.high, other.high)
        return Box((x0, y0, z0), (max(x0, x1), max(y0, y1), max(z0, z1)))

    def relative_to(self, origin: Cell) -> Box:
        return Box.at((self.low[0] - origin[0], self.low[1] - origin[1], self.low[2] - origin[2]), self.size)

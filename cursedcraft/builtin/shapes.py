"""Shapes as masks over a box, indexed [z, y, x]."""

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Cell
from cursedcraft.world import Box

Mask = NDArray[np.bool_]


def shell(box: Box) -> Mask:
    mask = np.ones(box.size[::-1], bool)
    mask[1:-1, 1:-1, 1:-1] = False
    return mask


def ball(box: Box) -> Mask:
    """The ellipsoid that touches the box's sides."""
    z, y, x = (((np.arange(side, dtype=np.float32) * 2 + 1) / side - 1) ** 2 for side in box.size[::-1])
    mask: Mask = (z[:, None] + y)[:, :, None] <= 1 - x
    return mask


def line(start: Cell, end: Cell) -> Mask:
    box = Box.between(start, end)
    points = np.rint(np.linspace(start, end, max(box.size))).astype(int) - box.low
    mask = np.zeros(box.size[::-1], bool)
    mask[tuple(points.T[::-1])] = True
    return mask

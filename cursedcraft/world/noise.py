"""Perlin noise from an integer hash and plain arithmetic, so that a seed means the same on every machine."""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray


def scramble(seed: int, *coordinates: ArrayLike) -> NDArray[np.uint32]:
    """32 well-mixed bits for each point of an integer lattice."""
    value = np.array([seed % 2**32], np.uint32)
    for coordinate in (seed >> 32 & 0xFFFFFFFF, *coordinates):
        value = (value ^ np.asarray(coordinate).astype(np.uint32)) * np.uint32(0x9E3779B1)
        value = (value ^ value >> 15) * np.uint32(0x85EBCA77)
        value ^= value >> 13
    return value


def chance(seed: int, *coordinates: ArrayLike) -> NDArray[np.float64]:
    """An even draw from [0, 1) for each point."""
    return scramble(seed, *coordinates) / 2**32


def perlin(seed: int, *axes: NDArray[np.float64], period: int = 0) -> NDArray[np.float32]:
    """Gradient noise, about -1 to 1, on the grid that the `axes` span. It repeats after `period` cells."""
    cells = [np.floor(axis).astype(int) for axis in axes]
    parts = np.ix_(*((axis - cell).astype(np.float32) for axis, cell in zip(axes, cells, strict=True)))
    lattice = [np.arange(cell.min(), cell.max() + 2) for cell in cells]
    bits = scramble(seed, *np.ix_(*(points % period if period else points for points in lattice)))
    gradients = [(bits >> 8 * n & 255).astype(np.float32) / 127.5 - 1 for n in range(len(axes))]
    eased = [part * part * part * (part * (part * 6 - 15) + 10) for part in parts]
    total = np.zeros([len(axis) for axis in axes], np.float32)
    for corner in itertools.product((0, 1), repeat=len(axes)):
        at = np.ix_(*(cell - cell.min() + side for cell, side in zip(cells, corner, strict=True)))
        slope = sum(g[at] * (part - side) for g, part, side in zip(gradients, parts, corner, strict=True))
        for ease, side in zip(eased, corner, strict=True):
            slope = slope * (ease if side else 1 - ease)
        total += slope
    return total * np.float32(1.8)

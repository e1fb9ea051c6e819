"""What every pass over the picture shares: rays and colours, 16 pixels at a time."""

import numpy as np

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import Lanes, numbers, peek, whole
from cursedcraft.render.kernels.layout import Array, Record, Triple


@inline
def ray_part(view: Record, axis: int, column: Lanes, row: int) -> Lanes:
    """One component of a pixel's ray. Rays have length 1 along the view axis, so lengths are depths."""
    return column * peek(view.across, axis) + (peek(view.corner, axis) + np.float32(row) * peek(view.down, axis))


@inline
def aim(view: Record, left: int, row: int) -> Triple:
    """The rays of 16 pixels in a row."""
    columns = (numbers() + left) * 1.0
    return ray_part(view, 0, columns, row), ray_part(view, 1, columns, row), ray_part(view, 2, columns, row)


@inline
def dot(a: Triple, b: Triple) -> Lanes:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline
def triple(values: Array) -> Triple:
    return values[0], values[1], values[2]


@inline
def mix(a: Triple, b: Triple, part: Lanes) -> Triple:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part, a[2] + (b[2] - a[2]) * part


@inline
def scale(colour: Triple, factor: Lanes) -> Triple:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


@inline
def clamp(value: Lanes) -> Lanes:
    return min(max(value, 0.0), 1.0)


@inline
def channels(colour: Lanes) -> Triple:
    return (colour >> 16 & 255) * 1.0, (colour >> 8 & 255) * 1.0, (colour & 255) * 1.0


@inline
def packed(colour: Triple) -> Lanes:
    return whole(min(colour[0], 255.0)) << 16 | whole(min(colour[1], 255.0)) << 8 | whole(min(colour[2], 255.0))

"""Far off, a beam is many bricks wide. Each brick then gets only the few rays that may meet it."""

from typing import Any

import numpy as np

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import SCRATCH, highest, lowest, to_bits
from cursedcraft.render.kernels.faces import Beam, Tile, middle
from cursedcraft.render.kernels.layout import Record, Triple
from cursedcraft.render.kernels.pixels import dot, triple

FAR = 0.4  # A pixel this many blocks wide is far.
HALF_SIDE, RADIUS = 2.01, 3.47  # A brick's, with a little to spare.


@inline
def pixels_over(lens: Triple, ahead: Triple, centre: Triple, nearness: Any, start: int) -> tuple[int, int]:
    """The first and the end of the columns, or the rows, that a brick may cover, counted from `start`."""
    at = dot(lens, centre) / dot(ahead, centre)
    reach = abs(lens[0] - at * ahead[0]) + abs(lens[1] - at * ahead[1]) + abs(lens[2] - at * ahead[2])
    reach, at = reach * np.float32(HALF_SIDE) * nearness, at - np.float32(start - 1)
    least, most = np.float32(0), np.float32(SCRATCH)
    return int(min(max(at - reach, least), most)), int(min(max(at + reach, least), most))


@inline
def onto_brick(view: Record, tile: Tile, beam: Beam, corner: int) -> Beam:
    """The part of a beam that may meet this brick, and has met nothing nearer."""
    rest, ahead = np.float32(1.5), triple(view.ahead)
    centre = middle(view, corner, 0) + rest, middle(view, corner, 1) + rest, middle(view, corner, 2) + rest
    if dot(ahead, centre) < 2 * RADIUS:
        return beam
    nearness = np.float32(1) / (dot(ahead, centre) - np.float32(RADIUS))
    left, right = pixels_over(triple(view.to_column), ahead, centre, nearness, tile.left)
    top, bottom = pixels_over(triple(view.to_row), ahead, centre, nearness, tile.top)
    within, columns, rows = beam.columns & (1 << right) - (1 << left), 0, 0
    for row in range(max(top, beam.first), min(bottom, beam.end)):
        flying = to_bits(tile.nearness[row] < nearness) & within
        columns, rows = columns | flying, rows | int(flying != 0) << row
    return Beam(columns, lowest(rows | 1 << 32), highest(rows | 1) + 1)

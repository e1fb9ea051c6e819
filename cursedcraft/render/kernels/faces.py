"""One exposed face against a beam's rays: what it looks like, and which pixels it wins."""

from typing import Any, NamedTuple

import numpy as np

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import Lanes, peek, to_mask, where
from cursedcraft.render.kernels.layout import AMBIENT_SHIFT, AXIS_SHIFT, LIT, ODD_SHIFT, ONE, Record, Scene

SPREAD = 1.9992  # Under 2, so that faces overlap by a hair: rounding would let rays slip between them.
DARKEST = 0.5  # The share of sky light that reaches the deepest cave.


class Tile(NamedTuple):
    """Sixteen columns of pixels. The last three are on the stack."""

    left: int
    top: int
    rays: Any  # The top row's, by axis.
    nearness: Any  # For each row, one over the depth of the nearest face so far,
    surfaces: Any  # and that face's surface.


class Beam(NamedTuple):
    """The part of a tile whose rays are still flying."""

    columns: int  # A bit for each.
    first: int
    end: int


@inline
def face_axes(axis: int) -> tuple[int, int]:
    """The axes of u and v on a face; on walls, v is up."""
    return 2 >> 2 * axis, 1 + (axis & 1)


@inline
def crowding(scene: Scene, air: int, left: int, right: int, down: int, up: int) -> int:
    """How many blocks touch each corner of a face. The last four arguments step from the air before it."""
    blocks, drawn = scene.blocks, scene.drawn
    sides = peek(drawn, peek(blocks, air + left)) * 0x11 + peek(drawn, peek(blocks, air + right)) * 0x44
    sides += peek(drawn, peek(blocks, air + down)) * 0x05 + peek(drawn, peek(blocks, air + up)) * 0x50
    lower = peek(drawn, peek(blocks, air + down + left)) + peek(drawn, peek(blocks, air + down + right)) * 4
    upper = peek(drawn, peek(blocks, air + up + left)) + peek(drawn, peek(blocks, air + up + right)) * 4
    return int(sides + lower + upper * 16)


@inline
def surface_of(scene: Scene, block: int, face: int, daylight: float) -> int:
    ambient = int(scene.light.ambient[face & 7] * daylight * 63)
    return int(peek(scene.surfaces, block * 6 + face) | ambient << AMBIENT_SHIFT | face >> 1 << AXIS_SHIFT)


@inline
def describe(scene: Scene, cell: int, axis: int, toward: int) -> int:
    """The surface of one face of a cell, whose x, y and z take ten bits each. `toward` is 1 or -1."""
    size, stride, (u, v) = scene.grid.size, scene.grid.stride, face_axes(axis)
    at = (cell & 1023) + (cell >> 10 & 1023) * stride[1] + (cell >> 20) * stride[2]
    cell_a, cell_u, cell_v = cell >> 10 * axis & 1023, cell >> 10 * u & 1023, cell >> 10 * v & 1023
    corners, daylight = 0, 1.0
    if 0 <= cell_a + toward < peek(size, axis):
        step_u, step_v = peek(stride, u), peek(stride, v)
        left, right = -step_u * (cell_u > 0), step_u * (cell_u < peek(size, u) - 1)
        down, up = -step_v * (cell_v > 0), step_v * (cell_v < peek(size, v) - 1)
        corners = crowding(scene, at + toward * peek(stride, axis), left, right, down, up)
        if scene.light.look == LIT:
            air = cell + (toward << 10 * axis)
            buried = peek(scene.skyline, (air & 1023) + (air >> 20) * size[0]) - (air >> 10 & 1023)
            daylight = min(max(1.0 - buried * 0.085, DARKEST), 1.0)
    surface = surface_of(scene, peek(scene.blocks, at), 2 * axis + (toward > 0), daylight)
    return surface | corners | (cell_u & 1 | (cell_v & 1) << 1) << ODD_SHIFT


@inline
def middle(view: Record, cell: int, axis: int) -> Any:
    """A cell's middle along one axis, from the eye."""
    return np.float32(((cell >> 10 * axis & 1023) << 16) + ONE // 2 - peek(view.eye, axis)) * np.float32(1 / ONE)


@inline
def draw_face(view: Record, scene: Scene, tile: Tile, beam: Beam, cell: int, axis: int) -> None:
    """Let a face take the beam's pixels where it is the nearest so far.

    Where a ray meets the face's plane, its nearness and its offsets from the face's middle, times that
    nearness, all change evenly from row to row. So a row costs three additions and no division.
    """
    (u, v), away = face_axes(axis), middle(view, cell, axis)
    toward = -1 if away > 0 else 1
    surface = describe(scene, cell, axis, toward)
    per_depth = np.float32(1) / (away + np.float32(0.5 * toward))
    spread, middle_u, middle_v = np.float32(SPREAD), middle(view, cell, u), middle(view, cell, v)
    near, near_step = tile.rays[axis] * per_depth, peek(view.down, axis) * per_depth
    off_u: Lanes = (tile.rays[u] - near * middle_u) * spread
    off_v: Lanes = (tile.rays[v] - near * middle_v) * spread
    u_step = (peek(view.down, u) - near_step * middle_u) * spread
    v_step = (peek(view.down, v) - near_step * middle_v) * spread
    skipped = np.float32(beam.first)
    near, off_u, off_v = near + near_step * skipped, off_u + u_step * skipped, off_v + v_step * skipped
    near = where(to_mask(beam.columns), near, -1e30)
    for row in range(beam.first, beam.end):
        # Strictly less, since all three are infinite for an eye in the face's own plane.
        wins = (max(abs(off_u), abs(off_v)) < near) & (near > tile.nearness[row])
        tile.nearness[row] = where(wins, near, tile.nearness[row])
        tile.surfaces[row] = where(wins, surface, tile.surfaces[row])
        near, off_u, off_v = near + near_step, off_u + u_step, off_v + v_step

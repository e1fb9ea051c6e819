"""The tile DDA: one walk through the bricks, in 16.16, serves a whole beam of rays.

It goes along the beam's main axis, `a`, one slab of bricks at a time; `u` and `v` are the other two. A face
in one slab hides everything in the next, so a ray is done once it has a surface, and the beam narrows.
"""

import math
from typing import NamedTuple

import numpy as np

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import COUNT, highest, load, lowest, peek, to_bits
from cursedcraft.render.kernels.bricks import cells_below
from cursedcraft.render.kernels.faces import Beam, Tile, draw_face
from cursedcraft.render.kernels.far import FAR, onto_brick
from cursedcraft.render.kernels.layout import BRICK, ONE, Record, Scene, Triple
from cursedcraft.render.kernels.pixels import ray_part

SLAB = BRICK * ONE


class Fan(NamedTuple):
    """How far a beam's rays drift along one axis for each block along the main one."""

    axis: int
    eye: int
    low: int
    high: int


@inline
def main_axis(view: Record, tile: Tile, beam: Beam) -> tuple[int, int]:
    """The axis that the beam follows most, and 1 or -1 for the way."""
    column, row = (np.float32(tile.left + (lowest(beam.columns) + highest(beam.columns)) / 2), tile.top + beam.end // 2)
    x, y, z = ray_part(view, 0, column, row), ray_part(view, 1, column, row), ray_part(view, 2, column, row)
    axis, most = (0, x) if abs(x) > abs(z) else (2, z)
    axis, most = (1, y) if abs(y) > abs(most) else (axis, most)
    return axis, 1 if most > 0 else -1


@inline
def fan_of(view: Record, tile: Tile, beam: Beam, a: int, axis: int) -> Fan:
    """The extremes are at the beam's corners."""
    low, high = np.float32(np.inf), np.float32(-np.inf)
    for corner in range(4):
        column = np.float32(tile.left + (highest(beam.columns) if corner & 1 else lowest(beam.columns)))
        row = tile.top + (beam.end - 1 if corner & 2 else beam.first)
        slope = ray_part(view, axis, column, row) / abs(ray_part(view, a, column, row))
        low, high = (slope if slope < low else low), (slope if slope > high else high)
    return Fan(axis, peek(view.eye, axis), int(low * ONE) - 2, int(high * ONE) + 2)


@inline
def footprint(fan: Fan, near: int, count: int) -> tuple[int, int, bool]:
    """The first and last brick that the beam covers in a slab, and whether it has left the world for good."""
    start, end = max(near, 0), near + SLAB
    first = fan.eye + (min(start * fan.low, end * fan.low) >> 16) >> 18
    last = fan.eye + (max(start * fan.high, end * fan.high) >> 16) >> 18
    return (max(first, 0), min(last, count - 1), (first >= count) & (fan.low >= 0) | (last < 0) & (fan.high <= 0))


@inline
def cells_in(scene: Scene, fan: Fan, a: int, step: int, ahead: int, brick: int) -> int:
    """The cells of a brick that lie within a fan; `ahead` is the distance to the brick's first cell."""
    aside = brick * SLAB - fan.eye
    low = np.float32((ahead * fan.low >> 16) + min(fan.low, 0) - ONE - aside - 64) * np.float32(1 / ONE)
    high = np.float32((ahead * fan.high >> 16) + max(fan.high, 0) - aside + 64) * np.float32(1 / ONE)
    low_slope, high_slope = np.float32(fan.low * step / ONE), np.float32(fan.high * step / ONE)
    cells = 0
    for start in range(0, 64, COUNT):
        along = load(scene.grid.offsets, a * 64 + start, COUNT)
        across = load(scene.grid.offsets, fan.axis * 64 + start, COUNT)
        cells |= to_bits((across >= along * low_slope + low) & (across <= along * high_slope + high)) << start
    return cells


@inline
def draw_brick(view: Record, scene: Scene, tile: Tile, beam: Beam, brick: int, corner: int, cells: int) -> bool:
    """Draw the faces that these cells turn toward the eye. Return whether there were any."""
    drew = 0
    for axis in range(3):
        level = (peek(view.eye, axis) >> 16) - (corner >> 10 * axis & 1023)
        behind, beyond = (cells_below(axis, min(max(level, 0), 4)), ~cells_below(axis, min(max(level + 1, 0), 4)))
        lower, upper = peek(scene.faces, brick * 6 + 2 * axis), peek(scene.faces, brick * 6 + 2 * axis + 1)
        facing = cells & (lower & beyond | upper & behind)
        drew |= facing
        while facing:
            bit = lowest(facing)
            draw_face(view, scene, tile, beam, corner + (bit & 3 | (bit & 12) << 8 | (bit & 48) << 16), axis)
            facing &= facing - 1
    return drew != 0


@inline
def narrowed(tile: Tile, beam: Beam) -> Beam:
    """The least beam that holds every ray with no surface yet."""
    columns = rows = 0
    for row in range(beam.first, beam.end):
        flying = to_bits(tile.surfaces[row] == 0) & beam.columns
        columns, rows = columns | flying, rows | int(flying != 0) << row
    return Beam(columns, lowest(rows | 1 << 32), highest(rows | 1) + 1)


@inline
def cross_slab(
    view: Record, scene: Scene, tile: Tile, beam: Beam, way: Triple, near: int, fan_u: Fan, fan_v: Fan
) -> tuple[int, bool]:
    """Draw one slab. Return how many to move on by, or 0 to stop, and whether anything was drawn."""
    (a, step, slab), counts, strides = way, scene.grid.bricks, scene.grid.brick_stride
    u0, u1, gone_u = footprint(fan_u, near, peek(counts, fan_u.axis))
    v0, v1, gone_v = footprint(fan_v, near, peek(counts, fan_v.axis))
    if u0 > u1 or v0 > v1:
        return int(not (gone_u or gone_v)), False
    first, stride_u, stride_v = slab * peek(strides, a), peek(strides, fan_u.axis), peek(strides, fan_v.axis)
    mid_u, mid_v = u0 + u1 >> 1, v0 + v1 >> 1
    free = peek(scene.gaps, first + mid_u * stride_u + mid_v * stride_v) - 1 - max(u1 - mid_u, v1 - mid_v)
    if free >= 0:
        steepest = max(fan_u.high, -fan_u.low, fan_v.high, -fan_v.low)
        return 1 + (free if steepest <= ONE else free >> highest(steepest) - 15), False
    ahead, drew = near if step > 0 else near + SLAB - ONE, False
    far = near * view.pixel > FAR * ONE
    for brick_v in range(v0, v1 + 1):
        for brick_u in range(u0, u1 + 1):
            brick = first + brick_u * stride_u + brick_v * stride_v
            if peek(scene.gaps, brick) == 0:
                corner = (slab << 10 * a | brick_u << 10 * fan_u.axis | brick_v << 10 * fan_v.axis) * BRICK
                part, part_u, part_v = beam, fan_u, fan_v
                if far:
                    part = onto_brick(view, tile, beam, corner)
                    if not part.columns:
                        continue
                    part_u, part_v = fan_of(view, tile, part, a, fan_u.axis), fan_of(view, tile, part, a, fan_v.axis)
                cells = cells_in(scene, part_u, a, step, ahead, brick_u)
                cells &= cells_in(scene, part_v, a, step, ahead, brick_v)
                drew |= draw_brick(view, scene, tile, part, brick, corner, cells)
    return 1, drew


@inline
def walk(view: Record, scene: Scene, tile: Tile, beam: Beam) -> None:
    """Find the nearest face for each of a beam's rays, out to the view distance."""
    a, step = main_axis(view, tile, beam)
    eye, count = peek(view.eye, a), peek(scene.grid.bricks, a)
    slab = max(eye >> 18, 0) if step > 0 else min(eye >> 18, count - 1)
    while beam.columns:
        fan_u, fan_v = fan_of(view, tile, beam, a, (a + 1) % 3), fan_of(view, tile, beam, a, (a + 2) % 3)
        drift_u, drift_v = max(fan_u.low, -fan_u.high, 0) / ONE, max(fan_v.low, -fan_v.high, 0) / ONE
        far = view.distance * ONE / math.sqrt(1 + drift_u * drift_u + drift_v * drift_v)
        flying = beam
        while flying == beam:
            near = slab * SLAB - eye if step > 0 else eye - (slab + 1) * SLAB
            if near > far or not 0 <= slab < count:
                return
            skip, drew = cross_slab(view, scene, tile, beam, (a, step, slab), near, fan_u, fan_v)
            if skip == 0:
                return
            slab += step * skip
            if drew:
                flying = narrowed(tile, beam)
        beam = flying

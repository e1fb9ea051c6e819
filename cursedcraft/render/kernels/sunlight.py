"""Fill in the sun map: for each ray from the sun, the height at which a block stops it."""

import math

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import COUNT, load, lowest, numbers, store, where, whole
from cursedcraft.render.kernels.layout import BRICK, SUN_HEIGHTS, SUN_SIDE, SUN_TEXELS, TOP, Array, Triple

CHUNK = 128  # The side of the squares in which the map is made, in texels.


@inline
def shadow_span(start: int, bottom: int, side: int, shear: float, origin: int) -> tuple[int, int]:
    """The texels of a chunk, along one axis, that a cube may shade."""
    low = start - max(bottom * shear, (bottom + side) * shear)
    high = start + side - min(bottom * shear, (bottom + side) * shear)
    return max(math.floor(low * SUN_TEXELS) - origin, 0), min(math.ceil(high * SUN_TEXELS) - origin, CHUNK)


@inline
def shade_under(sun_map: Array, x: int, y: int, z: int, shear: tuple[float, float], left: int, top: int) -> None:
    """Raise the chunk's texels to where the sun's rays enter this cell."""
    first_x, end_x = shadow_span(x, y, 1, shear[0], left)
    first_z, end_z = shadow_span(z, y, 1, shear[1], top)
    per_x, per_z = 1 / shear[0], 1 / shear[1]
    for start in range(first_x, end_x, COUNT):
        column = left + min(start, CHUNK - COUNT)
        west = (numbers() * (-1 / SUN_TEXELS) + (x - (column + 0.5) / SUN_TEXELS)) * per_x
        enter, leave = min(west + max(per_x, 0), y + 1.0), max(west + min(per_x, 0), float(y))
        for row in range(top + first_z, top + end_z):
            north = (z - (row + 0.5) / SUN_TEXELS) * per_z
            height = min(enter, north + max(per_z, 0))
            height = where(height > max(leave, north + min(per_z, 0)), height, 0.0)
            at = (row & SUN_SIDE - 1) * sun_map.shape[1] + (column & SUN_SIDE - 1)
            store(sun_map, at, COUNT, max(load(sun_map, at, COUNT), whole(height * SUN_HEIGHTS)))


@inline
def bricks_over(origin: int, bottom: int, shear: float, count: int) -> range:
    """The bricks of a layer, along one axis, whose shadows may fall on a chunk."""
    low = origin / SUN_TEXELS + min(bottom * shear, (bottom + BRICK) * shear)
    high = (origin + CHUNK) / SUN_TEXELS + max(bottom * shear, (bottom + BRICK) * shear)
    return range(max(math.floor(low / BRICK), 0), min(math.floor(high / BRICK) + 1, count))


@kernel
def shade_chunk(faces: Array, gaps: Array, sun_map: Array, shear: tuple[float, float], left: int, top: int) -> None:
    """Fill the cleared chunk that starts at this texel."""
    depth, height, width = gaps.shape
    for y in range(height):
        for z in bricks_over(top, y * BRICK, shear[1], depth):
            for x in bricks_over(left, y * BRICK, shear[0], width):
                if gaps[z, y, x] == 0:
                    sunny = faces[z, y, x, TOP] | faces[z, y, x, int(shear[0] > 0)]
                    sunny |= faces[z, y, x, 4 + int(shear[1] > 0)]
                    while sunny:
                        bit = lowest(sunny)
                        cell_x, cell_y = x * BRICK + (bit & 3), y * BRICK + (bit >> 2 & 3)
                        shade_under(sun_map, cell_x, cell_y, z * BRICK + (bit >> 4), shear, left, top)
                        sunny &= sunny - 1


@kernel
def find_tops(blocks: Array, tops: Array, ceiling: int, low: Triple, high: Triple) -> None:
    """Set `tops[z, x]` to the height of each column of a box."""
    for z in range(low[2], high[2]):
        for x in range(low[0], high[0]):
            y = ceiling
            while y > 0 and blocks[z, y - 1, x] == 0:
                y -= 1
            tops[z, x] = y

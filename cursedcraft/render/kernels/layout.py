"""The records and constants that Python and the kernels share."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

Record: TypeAlias = Any
Array: TypeAlias = Any
Triple: TypeAlias = tuple[Any, Any, Any]

ONE = 1 << 16
BRICK = 4  # A brick is 4x4x4 cells, so that one 64-bit word has a bit for each.
TOP = 3
FLAT, TEXTURED, LIT = range(3)

# A surface is all that shading needs to know of a face, in one integer; 0 is no face. From the lowest bit:
# how crowded each of four corners is (8 bits), the texture slot (11), the light from the sky (6), the
# face's axis (2), whether its cell is odd along u and along v (2), and two flags.
SLOT_SHIFT, AMBIENT_SHIFT, AXIS_SHIFT, ODD_SHIFT = 8, 19, 25, 27
LIQUID, PLAIN = 1 << 29, 1 << 30

SUN_TEXELS = 4  # The sun map has this many texels to a block's side,
SUN_SIDE = 2048  # wraps round after this many,
SUN_HEIGHTS = 128  # and tells heights apart to this fraction of a block.
CLOUD_SIDE = 256

VIEW = np.dtype(
    [
        ("eye", "i8", 3),  # 16.16
        ("origin", "f4", 3),  # The same in blocks, and modulo 2, which keeps it precise.
        ("phase", "f4", 3),
        ("corner", "f4", 3),  # The top left pixel's ray, and its change for each column and row.
        ("across", "f4", 3),
        ("down", "f4", 3),
        ("ahead", "f4", 3),  # A point's products with these are its depth, and that times its column and its row.
        ("to_column", "f4", 3),
        ("to_row", "f4", 3),
        ("pixel", "f4"),  # A pixel's size at depth 1.
        ("distance", "f4"),
        ("tile_rows", "i8"),  # A tile is 16 pixels wide and this high,
        ("beam_columns", "i8"),  # and is walked in beams this wide.
        ("inks", "?"),
        ("sunlit", "f4", 4),  # The valid part of the sun map: left, top, right, bottom.
    ],
    align=True,
)

LIGHT = np.dtype(
    [
        ("look", "i8"),
        ("indoors", "?"),
        ("texture_side", "f4"),
        ("slot_bits", "i4"),
        ("ambient", "f4", 6),  # The strength of sky light and of sunlight, for each face.
        ("direct", "f4", 6),
        ("ambient_colour", "f4", 3),  # Factors, about 1.
        ("direct_colour", "f4", 3),
        ("zenith", "f4", 3),  # Colours, 0 to 255. Indoors, zenith is the ceiling and ground the floor.
        ("haze", "f4", 3),
        ("ground", "f4", 3),
        ("glow", "f4", 3),
        ("cloud", "f4", 3),
        ("disc", "f4", 3),
        ("sun", "f4", 3),  # Toward the sun, or at night the moon.
        ("disc_size", "f4"),  # 0 hides it.
        ("shear", "f4", 2),  # How far a ray toward the light moves in x and z as it rises by 1.
        ("stars", "f4"),
        ("cloud_height", "f4"),
        ("cloud_drift", "f4"),
        ("plain_height", "f4"),  # The endless plain or sea round the world, and its material.
        ("plain", "i8"),
    ],
    align=True,
)

GRID = np.dtype(
    [
        ("size", "i8", 3),  # Cells along each axis, and the step between them in `blocks`.
        ("stride", "i8", 3),
        ("bricks", "i8", 3),  # The same for bricks, up to the highest that holds a block.
        ("brick_stride", "i8", 3),
        ("offsets", "f4", (3, 64)),  # Each cell's place in its brick.
    ],
    align=True,
)


class Scene(NamedTuple):
    """Everything that the kernels read, apart from the camera."""

    grid: Record
    light: Record
    blocks: Array
    drawn: Array  # 1 for each material that is drawn.
    surfaces: Array  # The slot and flags of each material's six faces.
    faces: Array
    gaps: Array
    skyline: Array
    atlas: Array
    sun_map: Array
    clouds: Array

"""Find the faces that touch air, 64 cells at a time. Bit `x + 4 * y + 16 * z` is a brick's cell."""

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import peek
from cursedcraft.render.kernels.layout import BRICK, Array, Triple


@inline
def cells_below(axis: int, count: int) -> int:
    """The cells of a brick whose coordinate along `axis` is under `count`, from 0 to 4."""
    starts = 0x1111111111111111 if axis == 0 else 0x0001000100010001 if axis == 1 else 1
    shift = count << 2 * axis
    return (starts << (shift >> 1) << (shift - (shift >> 1))) - starts  # In halves: 64 at once is undefined.


@inline
def filled_cells(blocks: Array, drawn: Array, left: int, bottom: int, front: int) -> int:
    depth, height, width = blocks.shape
    word = 0
    for z in range(min(BRICK, depth - front)):
        for y in range(min(BRICK, height - bottom)):
            row = ((front + z) * height + bottom + y) * width + left
            for x in range(min(BRICK, width - left)):
                word |= peek(drawn, peek(blocks, row + x)) << x + 4 * y + 16 * z
    return word


@kernel
def find_filled(blocks: Array, drawn: Array, filled: Array, low: Triple, high: Triple) -> None:
    """Update these bricks of `filled`, which has a margin of one empty brick all round."""
    for z in range(low[2], high[2]):
        for y in range(low[1], high[1]):
            for x in range(low[0], high[0]):
                filled[z + 1, y + 1, x + 1] = filled_cells(blocks, drawn, x * BRICK, y * BRICK, z * BRICK)


@kernel
def find_faces(filled: Array, faces: Array, gaps: Array, low: Triple, high: Triple) -> bool:
    """Update these bricks of `faces`, and mark in `gaps` those with any. Return whether a mark changed."""
    changed = False
    for z in range(low[2], high[2]):
        for y in range(low[1], high[1]):
            for x in range(low[0], high[0]):
                own, exposed = filled[z + 1, y + 1, x + 1], 0
                for axis in range(3):
                    dx, dy, dz, step = int(axis == 0), int(axis == 1), int(axis == 2), 1 << 2 * axis
                    before = filled[z + 1 - dz, y + 1 - dy, x + 1 - dx]
                    after = filled[z + 1 + dz, y + 1 + dy, x + 1 + dx]
                    first, last = cells_below(axis, 1), ~cells_below(axis, 3)
                    lower = own & ~(own << step & ~first | before >> 3 * step & first)
                    upper = own & ~(own >> step & ~last | after << 3 * step & last)
                    # Writing only changes leaves the pages for open sky and solid rock untouched.
                    if faces[z, y, x, 2 * axis] != lower or faces[z, y, x, 2 * axis + 1] != upper:
                        faces[z, y, x, 2 * axis], faces[z, y, x, 2 * axis + 1] = lower, upper
                    exposed |= lower | upper
                if (exposed == 0) == (gaps[z, y, x] == 0):
                    gaps[z, y, x], changed = exposed == 0, True
    return changed

"""Which cells are too far from what they should show, sixteen at a time."""

from typing import Any

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import COUNT, Lanes, load, lowest, to_bits, where
from cursedcraft.terminal.kernels import TEXT, UNKNOWN
from cursedcraft.terminal.kernels.encode import distance

Array = Any


@inline
def ones(mosaic: Lanes) -> Lanes:
    return (0x32212110 >> (mosaic & 7) * 4 & 3) + (0x32212110 >> (mosaic >> 3 & 7) * 4 & 3)


@inline
def cells_at(screen: Array, start: int, count: int) -> tuple[Lanes, Lanes, Lanes]:
    plane = screen.shape[1]
    return load(screen, start, count), load(screen, plane + start, count), load(screen, 2 * plane + start, count)


@kernel
def find_stale(wanted: Array, shown: Array, pixels: int, tolerance: int, cells: Array) -> int:
    """List in `cells` those whose mean squared error over their `pixels` is past the tolerance. Return how many."""
    found = 0
    for start in range(0, wanted.shape[1], COUNT):
        count = min(COUNT, wanted.shape[1] - start)
        (glyph, fg, bg), (old, old_fg, old_bg) = cells_at(wanted, start, count), cells_at(shown, start, count)
        behind = distance(bg, old_bg)
        error = ones(glyph & old) * distance(fg, old_fg) + ones(glyph & (old ^ -1)) * distance(fg, old_bg)
        error = error + ones(old & (glyph ^ -1)) * distance(bg, old_fg) + (pixels - ones(glyph | old)) * behind
        text_error = where((glyph == old) & (fg == old_fg), behind * pixels, 1 << 30)
        stale = to_bits(where((max(glyph, old) >= TEXT) | (old == UNKNOWN), text_error, error) > tolerance * pixels)
        while stale:
            cells[found] = start + lowest(stale)
            found, stale = found + 1, stale & stale - 1
    return found

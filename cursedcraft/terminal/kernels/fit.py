"""Pixels to cells. Both text renderers draw what this makes."""

from typing import Any

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import peek

Array = Any


@inline
def dither(x: int, y: int) -> int:
    """An ordered threshold, 0 to 3."""
    return (x ^ y) << 1 & 2 | y & 1


@inline
def coarse(colour: int) -> int:
    """Five bits of each channel: an index into a table of nearest colours."""
    return colour >> 9 & 0x7C00 | colour >> 6 & 0x3E0 | colour >> 3 & 0x1F


@inline
def ink_of(pixel: int, nearest: Array) -> int:
    """The ink and brightness that the ray caster gave a pixel, or else what the table has for its colour."""
    return pixel >> 24 & 255 or int(peek(nearest, coarse(pixel)))


@kernel
def fit_letters(pixels: Array, nearest: Array, letters: Array, screen: Array) -> None:
    """One pixel a cell. `letters` has the glyph and both colours for each ink and brightness."""
    for cell in range(screen.shape[1]):
        tag = ink_of(peek(pixels, cell), nearest)
        screen[0, cell], screen[1, cell], screen[2, cell] = letters[tag, 0], letters[tag, 1], letters[tag, 2]


@inline
def reduced(colour: int, x: int, y: int, nearest: Array, palette: Array) -> int:
    """The colour itself if there is no palette; else the entry for it, or for its ink, at this place."""
    if len(palette) == 0:
        return colour & 0xFFFFFF
    return int(peek(palette, ink_of(colour, nearest) * 4 + dither(x, y)))


@inline
def brightness(colour: int) -> int:
    return (colour >> 16 & 255) * 3 + (colour >> 8 & 255) * 5 + (colour & 255)


@inline
def mean(total: int, count: int) -> int:
    """The mean colour from a sum whose channels are 16 bits apart."""
    share = (65536 + count - 1) // count
    return (
        (total >> 32) * share >> 16 << 16 | (total >> 16 & 0xFFFF) * share >> 16 << 8 | (total & 0xFFFF) * share >> 16
    )


@inline
def split(pixels: Array, corner: int, tall: int) -> tuple[int, int, int]:
    """A cell two pixels wide, as its brighter pixels and the mean colours of those and of the others."""
    width, low, high = pixels.shape[1], 1 << 20, 0
    for n in range(2 * tall):
        level = brightness(peek(pixels, corner + (n >> 1) * width + (n & 1)))
        low, high = min(low, level), max(high, level)
    mosaic = count = bright = total = 0
    for n in range(2 * tall):
        pixel = peek(pixels, corner + (n >> 1) * width + (n & 1))
        above, spaced = (
            int(2 * brightness(pixel) > low + high),
            (pixel & 0xFF0000) << 16 | (pixel & 0xFF00) << 8 | pixel & 255,
        )
        mosaic, count, bright, total = (mosaic | above << n, count + above, bright + spaced * above, total + spaced)
    return mosaic, mean(bright, max(count, 1)), mean(total - bright, 2 * tall - count)


@kernel
def fit_mosaics(pixels: Array, wide: int, tall: int, nearest: Array, palette: Array, screen: Array) -> None:
    """Cells of `wide` by `tall` pixels, in two colours each."""
    width = pixels.shape[1]
    columns = width // wide
    for row in range(pixels.shape[0] // tall):
        for column in range(columns):
            corner, cell = row * tall * width + column * wide, row * columns + column
            if wide == 1:
                mosaic, fg, bg = 1, peek(pixels, corner), peek(pixels, corner + width)
            else:
                mosaic, fg, bg = split(pixels, corner, tall)
            screen[0, cell] = mosaic
            screen[1, cell], screen[2, cell] = (
                reduced(fg, column, 0, nearest, palette),
                reduced(bg, column, 1, nearest, palette),
            )

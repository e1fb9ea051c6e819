"""From 0xRRGGBB to a framebuffer's own bits."""

from typing import Any

import numpy as np

from cursedcraft_fbdev.mode import Mode

Recipe = tuple[np.uint32, ...]


def recipe_for(mode: Mode) -> Recipe:
    """For each channel a left shift, a right shift and a mask, and then the bits of an opaque alpha."""
    steps: list[int] = []
    for end, (offset, length) in zip((24, 16, 8), mode.colours, strict=True):
        shift, kept = offset + length - end, min(length, 8)
        steps += max(shift, 0), max(-shift, 0), (1 << kept) - 1 << offset + length - kept
    return tuple(map(np.uint32, (*steps, (1 << mode.alpha.length) - 1 << mode.alpha.offset)))


def is_plain(mode: Mode) -> bool:
    """Whether the channels lie as they do in a frame."""
    return mode.colours == ((16, 8), (8, 8), (0, 8)) and not mode.alpha.length


def pack(pixels: Any, recipe: Recipe) -> Any:
    """It takes an array, or one pixel in a kernel, where the casts and `& 31` keep the SIMD lanes narrow."""
    red = np.uint32(pixels << (recipe[0] & 31)) >> (recipe[1] & 31) & recipe[2]
    green = np.uint32(pixels << (recipe[3] & 31)) >> (recipe[4] & 31) & recipe[5]
    blue = np.uint32(pixels << (recipe[6] & 31)) >> (recipe[7] & 31) & recipe[8]
    return np.uint32(red | green | blue | recipe[9])

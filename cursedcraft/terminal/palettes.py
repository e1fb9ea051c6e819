"""The tables that fit a picture to a terminal with few colours. Entries are `index << 24 | colour`."""

import itertools
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from cursedcraft.terminal.kernels import TEXT
from cursedcraft.world.colours import ANSI, nearest, pack

SKY = (0, 0, 0, 0, 12, 12, 12, 14, 14, 14, 14, 14, 14, 14, 14, 15)  # By brightness, for pixels with no ink.
RAMP = " ..,:-=~*xo#%&@@"  # By brightness. The crosshair alone is a plus.
# With no colour, each ink has letters of its own, from dark to bright.
FAMILIES = ("", "!|I", '`,"', ":;%", "_-~", "^vV", "cCG", "hH#", "'xX", "r=E", "s$&", ".oO", "tTZ", "e6@", "i/A", "wWM")
_SHADOWS = (0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 2, 3, 4, 5, 6, 7)  # What each ink is dithered with as it darkens.


@cache
def colours_of(count: int) -> tuple[int, ...]:
    cube = [r << 16 | g << 8 | b for r, g, b in itertools.product((0, 95, 135, 175, 215, 255), repeat=3)]
    return (*ANSI, *cube, *(grey * 0x010101 for grey in range(8, 239, 10)))[:count]


def entry(index: int) -> int:
    return ((index << 24 | colours_of(256)[index]) + 2**31) % 2**32 - 2**31


@lru_cache(maxsize=4096)
def entry_for(colour: int, count: int) -> int:
    """One colour of a menu or the HUD, which may name its ink."""
    if count == 16:
        return entry(colour >> 24 & 15 if colour >> 28 else int(nearest(colour, ANSI)))
    return entry(16 + int(nearest(colour, colours_of(256)[16:])))  # Themes change the first sixteen.


def _coarse_colours() -> NDArray[np.int64]:
    return np.stack(np.unravel_index(np.arange(1 << 15), (32, 32, 32)), -1) * 255 // 31


@cache
def nearest_inks() -> NDArray[np.uint8]:
    """An ink and a brightness for each 15-bit colour, for pixels that the ray caster did not tag."""
    rgb = _coarse_colours()
    peak = rgb.max(-1)
    inks = nearest(pack(rgb * (np.maximum(peak, 150) / np.maximum(peak, 1))[:, None]), ANSI[1:]) + 1
    tags: NDArray[np.uint8] = (inks | np.clip(peak // 14, 1, 15) << 4).astype(np.uint8)
    return tags


@cache
def mosaic_tables(count: int) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """The index of each 15-bit colour; and for each index, its entry at each dither threshold."""
    if count == 16:
        return nearest_inks(), np.array([_dithered_ink(tag, t) for tag in range(256) for t in range(4)], np.int32)
    if count == 256:  # Its steps are so far apart that dithering would only add noise.
        # It has a grey for every dark shade but hardly a colour, so dark colours are lifted and made vivid first.
        rgb = 255 * (_coarse_colours() / 255) ** 0.88
        peak = rgb.max(-1, keepdims=True)
        vivid = np.clip(np.ptp(rgb, -1, keepdims=True) / (peak + 1) * 7 - 1.6, 0, 1)  # Near-greys stay grey.
        rgb += (rgb - rgb.mean(-1, keepdims=True)) * np.maximum((2 - peak / 95) * vivid, 0.25)
        indices = nearest(pack(rgb), colours_of(256)[16:]) + np.uint8(16)
        return indices, np.array([entry(index) for index in range(256)], np.int32).repeat(4)
    return np.zeros(0, np.uint8), np.zeros(0, np.int32)


def _dithered_ink(tag: int, threshold: int) -> int:
    ink, level = tag & 15, tag >> 4
    if not ink:
        return entry(SKY[level])
    if (ink, threshold) == (14, 3):  # A glint tells ice from the sky.
        return entry(15)
    return entry(ink if level > (0, 3, 7, 9)[threshold] else _SHADOWS[ink])


@cache
def letters(coloured: bool) -> NDArray[np.int32]:
    """The cell for each ink and brightness."""
    table = np.zeros((256, 3), np.int32)
    for tag in (tag for tag in range(256) if tag & 15):
        ink, level = tag & 15, tag >> 4
        letter = RAMP[level] if coloured else FAMILIES[ink][(level > 7) + (level > 10)]
        table[tag] = TEXT + ord(letter), entry(ink) * coloured, 0
    return table

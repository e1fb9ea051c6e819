"""Colours as 0xRRGGBB, and the terminal's sixteen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

ANSI = (
    0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA,
    0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF,
)  # fmt: skip


def unpack(colours: ArrayLike) -> NDArray[np.uint8]:
    """0xRRGGBB values as [..., 3] bytes: red, green, blue."""
    return np.asarray(colours, "<u4")[..., None].view(np.uint8)[..., 2::-1]


def pack(rgb: ArrayLike) -> NDArray[np.uint32]:
    """The reverse of `unpack`, rounding and clipping on the way."""
    channels = np.clip(np.rint(rgb), 0, 255).astype(np.uint32)
    return np.asarray(channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2], np.uint32)


def nearest(colours: ArrayLike, palette: Sequence[int]) -> NDArray[np.uint8]:
    """For each colour, the index of the closest in `palette`."""
    # Brightness, then two differences of hue. Hue weighs more, or small palettes turn everything grey.
    axes = np.array([[0.30, 0.59, 0.11], [0.75, -0.75, 0], [0.30, 0.30, -0.60]], np.float32).T
    wanted, offered = unpack(colours) @ axes, unpack(palette) @ axes
    found: NDArray[np.uint8] = ((offered**2).sum(1) - 2 * wanted @ offered.T).argmin(-1).astype(np.uint8)
    return found

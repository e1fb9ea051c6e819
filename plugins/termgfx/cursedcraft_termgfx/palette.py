"""A picture as a palette of its own and an index for each pixel."""

import numpy as np
from numpy.typing import NDArray

from cursedcraft_termgfx.tiles import Pixels

# A tolerance is the mean squared RGB distance at which a palette has colours enough.
FINE, FAIR = 2, 40
SAMPLES = 12_000


def quantise(pixels: Pixels, most: int, tolerance: int) -> tuple[NDArray[np.uint8], Pixels]:
    """The indices, and up to `most` colours with the commonest first."""
    from cursedcraft_termgfx.kernels import colours  # Opening a renderer must not wait for numba.

    pixels = np.ascontiguousarray(pixels)
    step = pixels.size // SAMPLES + 1
    while step > 1 and np.gcd(step, pixels.shape[1]) > 1:  # Or only some columns would be looked at.
        step += 1
    samples, palette = pixels.reshape(-1)[::step].copy(), np.empty(most, np.uint32)
    boxes = np.empty((most, colours.BOX), np.int64)
    count = colours.choose(samples, tolerance, boxes, palette)
    palette = palette[np.argsort(boxes[:count, colours.START] - boxes[:count, colours.END], kind="stable")]
    channels = np.array([palette >> 16, palette >> 8 & 255, palette & 255], np.int32)
    indices = np.empty(pixels.shape, np.uint8)
    colours.match(pixels, channels, np.full(colours.KEYS, -1, np.int16), indices)
    return indices, palette

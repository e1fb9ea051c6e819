"""Pack a frame straight into a framebuffer's memory, a kernel for each depth."""

from typing import Any

import numpy as np

from cursedcraft.jit import inline, kernel
from cursedcraft_fbdev import packing
from cursedcraft_fbdev.packing import Recipe

pack = inline(packing.pack)


def _write_words(pixels: Any, memory: Any, stride: int, recipe: Recipe) -> None:
    for y in range(pixels.shape[0]):
        source, row = pixels[y], memory[y * stride :]
        for x in range(len(source)):
            row[x] = pack(source[x], recipe)


def _write_triples(pixels: Any, memory: Any, stride: int, recipe: Recipe) -> None:
    for y in range(pixels.shape[0]):
        source, row = pixels[y], memory[y * stride :]
        for x in range(len(source)):
            value = pack(source[x], recipe)
            for byte in range(3):
                row[np.uint64(3 * x + byte)] = value >> 8 * byte


WRITERS = {2: kernel(_write_words), 3: kernel(_write_triples), 4: kernel(_write_words)}
"""By bytes a pixel. `memory` is flat, of whole pixels or else of bytes, and `stride` counts its items."""

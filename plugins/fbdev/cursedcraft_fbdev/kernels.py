"""Pack a frame straight into a framebuffer's memory.

`memory` is flat, of whole pixels or at 24 bits of bytes, and `stride` counts its items. Unsigned indices spare
numba's check for negative ones, which would keep LLVM from using SIMD.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cursedcraft.jit import inline, kernel
from cursedcraft_fbdev import packing
from cursedcraft_fbdev.mode import Mode
from cursedcraft_fbdev.packing import Recipe

Writer = Callable[[Any, Any, int, Recipe], None]
pack = inline(packing.pack)


def writer_for(mode: Mode) -> Writer:
    if mode.depth != 3:
        return kernel(_write_words)
    return kernel(_drop_fourth_bytes if packing.is_plain(mode) else _write_triples)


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


def _drop_fourth_bytes(pixels: Any, memory: Any, stride: int, recipe: Recipe) -> None:
    for y in range(pixels.shape[0]):
        source, row = pixels[y].view(np.uint8), memory[y * stride :]
        for x in range(pixels.shape[1]):
            for byte in range(3):
                row[np.uint64(3 * x + byte)] = source[np.uint64(4 * x + byte)]

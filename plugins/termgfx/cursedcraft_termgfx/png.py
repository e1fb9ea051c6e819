"""A moving picture for a slow link: a byte a pixel, and repeated rows for next to nothing."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world import unpack
from cursedcraft_termgfx.tiles import Pixels

_UP = 2  # The filter that subtracts the row above.


def paletted_png(indices: NDArray[np.uint8], palette: Pixels) -> bytes:
    height, width = indices.shape
    fresh = np.append(True, (indices[1:] != indices[:-1]).any(1))
    rows = np.zeros((height, width + 1), np.uint8)
    rows[fresh, 1:], rows[~fresh, 0] = indices[fresh], _UP
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, height, 8, 3, 0, 0, 0),
        b"PLTE": unpack(palette).tobytes(),
        b"IDAT": zlib.compress(rows.data, 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )

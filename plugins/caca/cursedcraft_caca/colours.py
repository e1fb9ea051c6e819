"""Getting good colour out of libcaca's sixteen."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cursedcraft.world import ANSI

# What stands for each ANSI colour among the 256, which no theme changes. The bright ones are softened,
# which undoes `adjust`.
_SOFT = {
    16: 0x000000, 88: 0x870000, 28: 0x008700, 100: 0x878700, 18: 0x000087, 90: 0x870087, 31: 0x0087AF,
    248: 0xA8A8A8, 240: 0x585858, 167: 0xD75F5F, 76: 0x5FD700, 221: 0xFFD75F, 26: 0x005FD7, 170: 0xD75FD7,
    75: 0x5FAFFF, 231: 0xFFFFFF,
}  # fmt: skip
_TWICE_AS_VIVID = tuple(2 * (row == column) - (column < 3) / 3 for row in range(3) for column in range(4))
_GREY = (0.26, 0.5, 0.09, 0) * 3  # Short of white, which libcaca would draw as question marks.


def adjust(pixels: NDArray[np.uint32], coloured: bool) -> NDArray[np.uint32]:
    """libcaca's colours are pure ones, so as they are, it would take grass and sky for shades of grey."""
    image = Image.frombytes("RGB", pixels.shape[::-1], np.ascontiguousarray(pixels).data, "raw", "BGRX")
    image = image.convert("RGB", _TWICE_AS_VIVID if coloured else _GREY)
    return np.frombuffer(image.tobytes("raw", "BGRX"), np.uint32).reshape(pixels.shape)


def entries(colours: int) -> NDArray[np.int32]:
    """Each ANSI colour as a Painter takes it, on a terminal of 0, 16 or 256 colours."""
    palette = _SOFT.items() if colours == 256 else enumerate(ANSI)
    return np.array([(index << 24 | colour) * bool(colours) for index, colour in palette], np.uint32).view(np.int32)

"""Where a framebuffer keeps its pixels, from the two records of linux/fb.h."""

import mmap
import struct
from typing import NamedTuple

from cursedcraft.api import Unavailable

VARIABLE, FIXED = struct.Struct("40I"), struct.Struct("16sLIIIIHHHILIIH2H0L")
_PACKED_PIXELS, _TRUECOLOR = 0, 2


class Field(NamedTuple):
    """The bits of a pixel that hold one channel."""

    offset: int
    length: int


class Mode(NamedTuple):
    width: int
    height: int
    depth: int
    """Bytes a pixel."""
    stride: int
    """Bytes a row, with its padding."""
    start: int
    """Where the top left pixel is in the mapping."""
    size: int
    """Bytes to map."""
    colours: tuple[Field, ...]
    """Red, green and blue."""
    alpha: Field = Field(0, 0)


def read_mode(path: str, variable: bytes, fixed: bytes) -> Mode:
    """Raises Unavailable for a mode that cannot be drawn in."""
    width, height, _, _, left, top, bits, grey, *fields = VARIABLE.unpack(variable)
    _, address, size, kind, _, visual, _, _, _, stride, *_ = FIXED.unpack(fixed)
    red, green, blue, alpha = (Field(*fields[at : at + 2]) for at in range(0, 12, 3))
    depth, slack = (bits + 7) // 8, address % mmap.PAGESIZE  # The mapping begins at the start of a page.
    start = top * stride + left * depth
    troubles = {
        "keeps its pixels in planes or as text": kind != _PACKED_PIXELS,
        "is in a grey or video mode": grey,
        f"is in a palette mode of {bits} bits a pixel": visual != _TRUECOLOR or depth not in (2, 3, 4),
        "reports a picture that does not fit its memory": not (
            0 < width * depth <= stride and height and start + (height - 1) * stride + width * depth <= size
        ),
    }
    for trouble, present in troubles.items():
        if present:
            raise Unavailable(f"{path} {trouble}", "choose a true colour mode, as with `fbset -depth 32`")
    return Mode(width, height, depth, stride, slack + start, slack + size, (red, green, blue), alpha)

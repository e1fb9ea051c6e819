"""XPM pictures, read as the X libraries read them. Pillow lacks X11's colour names, and trips over comments."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import BadFile

Texture = NDArray[np.uint32]
LONGEST_SIDE = 4096
MOST_COLOURS = 1 << 20
LONGEST_KEY = 8
OPAQUE = 0xFF000000

# An unclosed comment runs to the end, or each later `/*` would search the rest of the file again.
_TOKEN = re.compile(rb'"([^"\r\n]*)"|/\*.*?(?:\*/|\Z)|//[^\r\n]*', re.DOTALL)
_SIZES = re.compile(rb"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})(?:\s.*)?")
_HEX = re.compile(rb"#(?:[0-9a-f]{3}){1,4}")
_VISUALS = (b"c", b"g", b"g4", b"m")  # Colour, greys, four greys and mono: the first that is there is used.


def check_sides(path: Path, width: int, height: int) -> None:
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise BadFile(path, f"it is {width}x{height}; a texture is 1 to {LONGEST_SIDE} pixels a side")


def read_xpm(path: Path, data: bytes) -> Texture:
    """[height, width] of 0xAARRGGBB, with 0 for a transparent pixel. `path` is only for messages."""
    strings = _Strings(path, data)
    sizes = _SIZES.fullmatch(strings.take("its size"))
    if not sizes:
        raise strings.fault('an XPM starts with "width height colours characters-per-pixel"')
    width, height, count, length = map(int, sizes.groups())
    check_sides(path, width, height)
    if not (0 < count <= MOST_COLOURS and 0 < length <= LONGEST_KEY):
        raise strings.fault(f"an XPM has 1 to {MOST_COLOURS} colours, and 1 to {LONGEST_KEY} characters a pixel")
    palette = dict(_entry(strings, length) for _ in range(count))
    rows, starts = [], []
    for number in range(1, height + 1):
        rows.append(strings.take(f"row {number} of {height}")[: width * length])
        starts.append(strings.start)
        if len(rows[-1]) < width * length:
            raise strings.fault(f"row {number} has {len(rows[-1]) // length} pixels, not {width}")
    names = sorted(palette)  # In the order of their numbers, which searching needs.
    keys, pixels = _numbers(b"".join(names), length), _numbers(b"".join(rows), length)
    found = np.searchsorted(keys[:-1], pixels)
    if (unknown := keys[found] != pixels).any():
        row, column = divmod(int(unknown.argmax()), width)
        strings.start = starts[row] + column * length
        raise strings.fault("this pixel is not among the colours")
    return np.array([palette[name] for name in names], np.uint32)[found].reshape(height, width)


class _Strings:
    """The quoted strings, which are all that counts in an XPM."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._data = path, data
        self._found: Iterator[re.Match[bytes]] = (token for token in _TOKEN.finditer(data) if token[1] is not None)
        self.start = 0

    def take(self, what: str) -> bytes:
        token = next(self._found, None)
        if token is None:
            raise BadFile(self._path, f"the XPM ends before {what}")
        self.start = token.start(1)
        return token[1]

    def fault(self, cause: str) -> BadFile:
        line, column = self._data.count(b"\n", 0, self.start) + 1, self.start - self._data.rfind(b"\n", 0, self.start)
        return BadFile(self._path, cause, line, column)


def _entry(strings: _Strings, length: int) -> tuple[bytes, int]:
    """A key and its colour. The key is cut out by position, since it may hold spaces."""
    text = strings.take("its last colour")
    values: dict[bytes, bytes] = {}
    visual = b""
    for word in text[length : length + 200].lower().split():
        if word in (*_VISUALS, b"s") and values.get(visual) != b"":
            visual, values[word] = word, b""
        elif visual:
            values[visual] += word  # `light gray` is `lightgray`.
    name = next((values[visual] for visual in _VISUALS if values.get(visual)), None)
    if name is None:
        raise strings.fault('a colour is written "KEY c COLOUR"')
    if _HEX.fullmatch(name):
        digits = len(name) // 3
        red, green, blue = (int((name[at : at + digits] * 2)[:2], 16) for at in range(1, len(name), digits))
        return text[:length], OPAQUE | red << 16 | green << 8 | blue
    if name not in _named_colours():
        raise strings.fault(f"{name[:30].decode('latin-1')} is not a colour")
    return text[:length], _named_colours()[name]


@cache
def _named_colours() -> dict[bytes, int]:
    lines = Path(__file__).with_name("x11_colours.txt").read_bytes().splitlines()
    words = [word for line in lines if not line.startswith(b"#") for word in line.split()]
    table = {name: int(colour, 16) for name, colour in zip(words[::2], words[1::2], strict=True)}
    table |= {b"gray%d" % level: int(level * 2.55 + 0.5) * 0x010101 for level in range(101)}
    table |= {name.replace(b"gray", b"grey"): colour for name, colour in table.items()}
    # ImageMagick writes the last two.
    return {name: OPAQUE | colour for name, colour in table.items()} | {
        b"none": 0,
        b"transparent": 0,
        b"opaque": OPAQUE,
    }


def _numbers(keys: bytes, length: int) -> NDArray[np.unsignedinteger]:
    """Each run of `length` bytes as one number."""
    columns = np.frombuffer(keys, np.uint8).reshape(-1, length).T
    numbers: NDArray[np.unsignedinteger] = columns[0].astype(np.uint32 if length <= 4 else np.uint64)
    for column in columns[1:]:
        numbers <<= 8
        numbers |= column
    return numbers

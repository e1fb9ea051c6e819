"""Modes and packing, on plain memory. The real drivers are in tests/lab."""

import mmap

import numpy as np
import pytest

from cursedcraft.api import Unavailable
from cursedcraft.testing import assert_conforms

pytest.importorskip("cursedcraft_fbdev")
from cursedcraft_fbdev.mode import FIXED, VARIABLE, read_mode
from cursedcraft_fbdev.surface import Surface

RGB565 = (11, 5), (5, 6), (0, 5), (0, 0)
LAYOUTS = [
    (32, ((16, 8), (8, 8), (0, 8), (0, 0))),
    (32, ((16, 8), (8, 8), (0, 8), (24, 8))),
    (32, ((8, 8), (16, 8), (24, 8), (0, 8))),
    (32, ((20, 10), (10, 10), (0, 10), (30, 2))),
    (24, ((16, 8), (8, 8), (0, 8), (0, 0))),
    (24, ((0, 8), (8, 8), (16, 8), (0, 0))),
    (16, RGB565),
    (15, ((10, 5), (5, 5), (0, 5), (15, 1))),
]
WIDTH, HEIGHT, LEFT, TOP, STRIDE, SIZE = 83, 5, 3, 7, 400, 4800


def mode_of(bits=16, fields=RGB565, address=0, size=SIZE, kind=0, visual=2, grey=0, stride=STRIDE):
    numbers = [number for field in fields for number in (*field, 0)]
    variable = VARIABLE.pack(WIDTH, HEIGHT, 0, 0, LEFT, TOP, bits, grey, *numbers, *[0] * 20)
    return read_mode(
        "/dev/fb9", variable, FIXED.pack(b"", address, size, kind, 0, visual, 0, 0, 0, stride, 0, 0, 0, 0, 0, 0)
    )


def packed(colour, fields):
    *channels, (offset, length) = fields
    value = (1 << length) - 1 << offset
    for level, (offset, length) in zip(colour.to_bytes(3, "big"), channels, strict=True):
        value |= level * 2**length // 256 << offset
    return value


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("bits", "fields"), LAYOUTS)
def test_each_pixel_lands_in_its_place_and_nothing_else_is_touched(bits, fields, compiled, monkeypatch):
    mode, depth = mode_of(bits, fields, address=0xE0000020), (bits + 7) // 8
    memory, wanted = mmap.mmap(-1, mode.size), bytearray(b"\x5a" * (SIZE + 0x20))
    memory[:] = wanted
    pixels = np.random.default_rng(1).integers(0, 1 << 24, (HEIGHT, WIDTH), np.uint32)
    for (y, x), colour in np.ndenumerate(pixels):
        at = 0x20 + (TOP + y) * STRIDE + (LEFT + x) * depth
        wanted[at : at + depth] = packed(int(colour), fields).to_bytes(depth, "little")
    surface = Surface(memory, mode)
    surface.settle()
    monkeypatch.setattr("concurrent.futures.Future.done", lambda future: compiled)
    surface.write(pixels)
    assert memory[:] == wanted


def test_a_frame_of_another_size_is_refused():
    surface = Surface(mmap.mmap(-1, SIZE), mode_of())
    surface.settle()
    with pytest.raises(ValueError, match="size"):
        surface.write(np.zeros((HEIGHT + 1, WIDTH), np.uint32))


@pytest.mark.parametrize(
    ("mode", "words"),
    [
        ({"bits": 8, "visual": 3}, "palette mode of 8 bits"),
        ({"visual": 4}, "palette"),
        ({"bits": 4, "kind": 4}, "planes"),
        ({"grey": 1}, "grey"),
        ({"size": (TOP + HEIGHT - 1) * STRIDE}, "does not fit"),
        ({"stride": 0}, "does not fit"),
    ],
)
def test_a_mode_that_cannot_be_drawn_in_is_refused_in_words(mode, words):
    with pytest.raises(Unavailable, match=f"/dev/fb9 .*{words}.*fbset"):
        mode_of(**mode)


def test_away_from_a_console_it_says_so(cli):
    done = cli("--enable", "fbdev", "--renderer", "fbdev")
    assert done.returncode == 1
    assert "fbdev: this is a pipe or a file, not a Linux console" in done.stderr


def test_it_conforms():
    assert_conforms("fbdev", may_skip=True)

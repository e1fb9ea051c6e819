"""XPM files as their many writers make them, and the other formats."""

import io
from pathlib import Path

import numpy as np
import pytest
from cursedcraft_cub.images import cut_out, read_image
from cursedcraft_cub.xpm import read_xpm
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cursedcraft.api import BadFile

RED, BLUE = 0xFFFF0000, 0xFF0000FF


def xpm(*strings):
    return ("/* XPM */\nstatic char *x[] = {\n" + ",\n".join(f'"{string}"' for string in strings) + "\n};\n").encode()


def decode(data):
    return read_xpm(Path("x.xpm"), data).tolist()


@pytest.mark.parametrize(
    ("entry", "colour"),
    [
        ("c #12aB34", 0xFF12AB34),
        ("c #1a3", 0xFF11AA33),
        ("c #12FAB0345", 0xFF12AB34),
        ("c #12FFAB0034FF", 0xFF12AB34),
        ("c None", 0),
        ("c gray50", 0xFF7F7F7F),
        ("c Grey100", 0xFFFFFFFF),
        ("c gray", 0xFFBEBEBE),
        ("c green", 0xFF00FF00),
        ("c Light Slate Grey", 0xFF778899),
        ("c SteelBlue3", 0xFF4F94CD),
        ("s edge m white c red g gray1", RED),
        ("s c c blue", BLUE),
        ("m black", 0xFF000000),
    ],
)
def test_a_colour(entry, colour):
    assert decode(xpm("1 1 1 1", f".\t{entry}", ".")) == [[colour]]


@pytest.mark.parametrize(
    ("a", "b"), [(" ", "c"), (" a", "a "), ("/* ", " */"), ("\\", "'"), ("//", "é"), ("a" * 8, "b" * 8)]
)
def test_keys_are_cut_by_position(a, b):
    data = xpm(f"3 2 2 {len(a)}", f"{b} c blue", f"{a} c red", a + b + b, b + b + a)
    assert decode(data) == [[RED, BLUE, BLUE], [BLUE, BLUE, RED]]


def test_only_the_strings_count(tmp_path):
    text = (
        '\ufeffstatic char *x[] = {\r\n/* "a" */ "2 1 2 1 0 0", // "b"\r\n"r c red", /* r\r\n */ "b c blue",\r\n"rb"};'
    )
    (tmp_path / "x").write_bytes(text.encode())
    assert read_image(tmp_path / "x").tolist() == [[RED, BLUE]]


def test_thousands_of_colours():
    colours = np.random.default_rng(1).integers(0, 1 << 24, (60, 60))
    entries = [f"{number:03x} c #{colour:06x}" for number, colour in enumerate(colours.flat)]
    rows = ["".join(f"{row * 60 + column:03x}" for column in range(60)) for row in range(60)]
    assert decode(xpm("60 60 3600 3", *entries[::-1], *rows)) == (colours | 0xFF000000).tolist()


@pytest.mark.parametrize(
    ("strings", "message"),
    [
        (("wide",), "x.xpm:3:2: an XPM starts with"),
        (("5000 1 1 1",), "it is 5000x1"),
        (("0 1 1 1",), "it is 0x1"),
        (("1 1 999999999 1",), "1 to 1048576 colours"),
        (("1 1 1 0",), "characters a pixel"),
        (("1 1 2 1", ". c red"), "ends before its last colour"),
        (("1 1 1 1", ". red", "."), "x.xpm:4:2: a colour is written"),
        (("1 1 1 1", ". c reddish", "."), "reddish is not a colour"),
        (("1 2 1 1", ". c red", "."), "ends before row 2 of 2"),
        (("2 1 1 1", ". c red", "."), "row 1 has 1 pixels, not 2"),
        (("3 1 1 1", ". c red", "..z"), "x.xpm:5:4: this pixel is not among"),
    ],
)
def test_a_broken_xpm(strings, message):
    with pytest.raises(BadFile, match=message):
        decode(xpm(*strings))


def test_a_mangled_xpm_is_read_or_refused():
    clean, random, verdicts = (
        xpm("3 2 2 2", "a  c #102030", " b c None", "a  ba ", " b b b"),
        np.random.default_rng(2),
        set(),
    )
    for _ in range(4000):
        data = bytearray(clean)
        for at in random.integers(len(data), size=random.integers(1, 4)):
            data[at : at + random.integers(3)] = bytes(
                random.choice(list(b'0129 "/*\n#cs\\\0\xff'), 2).tolist()[: at % 3]
            )
        try:
            verdicts.add(read_xpm(Path("x.xpm"), bytes(data)).ndim)
        except BadFile:
            verdicts.add("refused")
    assert verdicts == {2, "refused"}


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGBA", (3, 2), (1, 2, 3, 4)), "PNG", 0x04010203),
        (Image.new("I;16", (3, 2), 0x4080), "PNG", 0xFF404040),
        (Image.new("RGB", (3, 2), "blue"), "BMP", BLUE),
        (Image.new("RGB", (3, 2), "red"), "GIF", RED),
        (Image.new("L", (3, 2), 128), "JPEG", 0xFF808080),
    ],
)
def test_the_contents_tell_the_format(tmp_path, image, kind, colour):
    image.save(tmp_path / "misnamed.xpm", kind)
    assert read_image(tmp_path / "misnamed.xpm").tolist() == [[colour] * 3] * 2


def test_a_png_past_the_limit(tmp_path):
    Image.new("1", (4097, 1)).save(tmp_path / "x.png")
    with pytest.raises(BadFile, match="4097x1"):
        read_image(tmp_path / "x.png")


@given(length=st.integers(0, 500))
def test_a_png_cut_short(tmp_path, length):
    whole = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (32, 32), np.uint8)).save(whole, "PNG")
    (tmp_path / "x.png").write_bytes(whole.getvalue()[:length])
    with pytest.raises(BadFile):
        read_image(tmp_path / "x.png")


def test_a_backdrop_is_cut_out_only_of_a_sprite_with_no_holes():
    black = 0xFF000000
    for row, expected in (([black, RED, black], [0, RED, 0]), ([black, 0, black], None), ([BLUE, RED, BLUE], None)):
        assert cut_out(np.array([row], np.uint32)).tolist() == [expected or row]

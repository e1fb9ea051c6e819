"""What pixel renderers are given: scaling, the stamped text, and the choice of resolution."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft.api import Button, Pointer, State, Viewport
from cursedcraft.builtin.declarations import RESOLUTIONS
from cursedcraft.render import font
from cursedcraft.render.cells import CLEAR, Cells
from cursedcraft.render.resolution import COARSEST, Resolution
from cursedcraft.render.screen import Screen, TextGrid
from cursedcraft.ui import theme

FULL_HD = Viewport(1920, 1080)


def slowly_composed(size, picture, scale, cells):
    """The same screen, from nothing and a cell at a time."""
    screen, grid = np.zeros(size[::-1], np.uint32), TextGrid.of(*size)
    if picture is not None:
        large = picture.repeat(scale, 0).repeat(scale, 1)[: size[1], : size[0]]
        top, left = (size[1] - large.shape[0]) // 2, (size[0] - large.shape[1]) // 2
        screen[top : top + large.shape[0], left : left + large.shape[1]] = large
    for row, column in np.argwhere(cells.chars):
        code, fg, bg = cells.planes[:, row, column].tolist()
        shades, place = font.glyph(code).repeat(grid.zoom, 0).repeat(grid.zoom, 1), grid.area(row, column, column + 1)
        screen[place][shades == font.OUTLINE if bg == CLEAR else ...] = bg & 0xFFFFFF
        screen[place][shades == font.INK] = fg & 0xFFFFFF
    return screen


def find(pixels, text, colour):
    """The middle of where this text is stamped, dot for dot, as a Pointer; or None."""
    height, width = pixels.shape
    grid = TextGrid.of(width, height)
    dots = np.hstack([font.glyph(ord(char)) == font.INK for char in text]).repeat(grid.zoom, 0).repeat(grid.zoom, 1)
    inked = pixels == colour & 0xFFFFFF
    for row, column in np.ndindex(grid.rows, grid.columns - len(text) + 1):
        down, across = area = grid.area(row, column, column + len(text))
        if np.array_equal(inked[area], dots):
            return Pointer((across.start + across.stop) / 2 / width, (down.start + down.stop) / 2 / height)
    return None


WORDS = st.tuples(st.integers(-3, 90), st.integers(0, 25), st.text("Ag█─ é世+", max_size=9), st.booleans())
FRAMES = st.tuples(st.sampled_from([None, "filling", (37, 23), (160, 100)]), st.integers(1, 5), st.lists(WORDS))


@given(st.sampled_from([(1, 1), (5, 40), (161, 103), (480, 288), (1001, 599)]), st.lists(FRAMES, max_size=4))
def test_a_screen_keeps_nothing_of_earlier_frames(size, frames):
    screen, random = Screen(*size), np.random.default_rng(1)
    for shape, scale, words in frames:
        shape = [-(-side // scale) for side in size] if shape == "filling" else shape
        picture = shape and random.integers(0, 1 << 24, shape[::-1], np.uint32)
        cells = Cells(*screen.grid[:2])
        for column, row, text, clear in words:
            cells.write(column, row, text, theme.TEXT, CLEAR if clear else theme.PANEL)
        wanted = slowly_composed(size, picture, scale, cells)
        assert np.array_equal(screen.compose(picture, scale, cells), wanted)


def test_every_character_that_the_game_writes_has_a_glyph_of_its_own():
    chars = [*map(chr, range(32, 127)), *"█▀▄─│┌┐└┘↑↓←→↗↖↘↙\ufffd"]
    assert len({font.glyph(ord(char)).tobytes() for char in chars}) == len(chars)
    assert np.array_equal(font.glyph(ord("é")), font.glyph(ord("e")))
    assert np.array_equal(font.glyph(ord("世")), font.glyph(0xFFFD))


@pytest.mark.parametrize("resolution", RESOLUTIONS)
def test_a_fixed_resolution_is_scaled_by_a_whole_number_and_centred_under_crisp_text(pilot, plot, resolution):
    game = pilot(plot, settings={"resolution": resolution})
    game.resize(FULL_HD)
    pixels, (width, height) = game.frame.pixels, map(int, resolution.split("x"))
    scale = min(1920 // width, 1080 // height)
    left, top = (1920 - width * scale) // 2, (1080 - height * scale) // 2
    assert np.flatnonzero(pixels[500])[[0, -1]].tolist() == [left, 1919 - left]
    assert np.flatnonzero(pixels[:, 430])[[0, -1]].tolist() == [top, 1079 - top]
    part = pixels[top + height * 6 // 10 * scale :, left:][: height // 5 * scale, : width * scale]
    assert np.array_equal(part, part[::scale, ::scale].repeat(scale, 0).repeat(scale, 1))
    assert len(np.unique(part)) > 20
    assert find(pixels, "X 16.5 Y 5.6 Z 16.5", theme.TEXT)


@pytest.mark.parametrize("size", [(320, 200), (640, 480), (1366, 768), (3840, 2160)])
def test_the_mouse_finds_a_menu_row_at_any_size(pilot, size):
    game = pilot()
    game.resize(Viewport(*size))
    game.send(find(game.frame.pixels, "Settings", theme.TEXT), Button("mouse:left", State.DOWN))
    assert find(game.frame.pixels, "Render distance", theme.TEXT)


@pytest.mark.parametrize("resolution", ["auto", "native", "640x480"])
@pytest.mark.parametrize("size", [(1, 1), (7, 300), (333, 201)])
def test_a_screen_smaller_than_the_resolution_is_filled(pilot, plot, resolution, size):
    game = pilot(plot, settings={"resolution": resolution})
    game.resize(Viewport(*size, coarseness=3))
    assert game.frame.pixels.shape == size[::-1]
    assert (game.frame.pixels > 0).mean() > 0.99


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (801, 601)])
def test_the_crosshair_is_in_the_middle(size):
    screen = Screen(*size)
    cells = Cells(*screen.grid[:2])
    cells.write(cells.columns // 2, cells.rows // 2, "+", 0xFFFFFF, CLEAR)
    middle = np.argwhere(screen.compose(None, 1, cells)).mean(0)[::-1] + 0.5
    assert np.abs(middle - np.divide(size, 2)).max() <= screen.grid.zoom / 2


def scales_while(resolution, native_cost, frames=200, rest=0.002, setting="auto", viewport=FULL_HD):
    """The scale of each frame, on a machine that takes this long to cast every pixel."""
    scales = []
    for _ in range(frames):
        scales.append(resolution.choose(setting, viewport)[2])
        resolution.learn(native_cost / scales[-1] ** 2, rest, 1 / 60)
    return scales


@pytest.mark.parametrize(("cost", "scale"), [(0.012, 1), (0.014, 2), (0.045, 2), (0.1, 3), (9, COARSEST)])
def test_auto_settles_on_the_sharpest_scale_that_holds_the_rate(cost, scale):
    assert set(scales_while(Resolution(), cost)[12:]) == {scale}


def test_auto_sharpens_again_and_overlooks_a_hiccup():
    resolution = Resolution()
    scales_while(resolution, 0.2)
    assert scales_while(resolution, 0.005)[-1] == 1
    assert set(scales_while(resolution, 2, frames=1) + scales_while(resolution, 0.005)) == {1}


def test_a_slow_device_is_not_blamed_on_the_rays():
    assert set(scales_while(Resolution(), 0.004, rest=0.1)) == {1}


def test_only_auto_gives_way_and_it_learns_only_from_its_own_choices():
    resolution, slow_link = Resolution(), Viewport(1920, 1080, coarseness=5)
    assert set(scales_while(resolution, 1, setting="native", viewport=slow_link)) == {1}
    assert resolution.choose("auto", FULL_HD) == (1920, 1080, 1)
    scales_while(resolution, 0.045)
    assert set(scales_while(resolution, 0.045, viewport=slow_link)) == {5}
    assert resolution.choose("auto", FULL_HD) == (960, 540, 2)

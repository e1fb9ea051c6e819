"""The real libcaca, alone and under the real command in a pty."""

import ctypes.util
import sys

import numpy as np
import pytest
from cursedcraft_caca import CHARSETS, DITHERS, library
from cursedcraft_caca.colours import adjust, entries

from cursedcraft import load_world
from cursedcraft.api import Unavailable
from cursedcraft.terminal.palettes import colours_of

START = "X 16.5 Y 5.6 Z 16.5"
PLAY = ("play", "plot", "--renderer", "caca")


@pytest.fixture(autouse=True)
def caca(needs):
    try:
        return library.load()
    except Unavailable as error:
        return needs(missing=str(error))


def picture(game):
    """The cells below the crosshair and above the HUD."""
    return [game.screen.buffer[row][column] for row in range(13, 20) for column in range(80)]


@pytest.mark.parametrize(
    ("colour", "ansi"), [(0xFF0000, 9), (0x00FF00, 10), (0x0000FF, 12), (0x7F7F00, 3), (0x007F7F, 6), (0xFFFFFF, 15)]
)
def test_colours_come_back_as_the_terminal_numbers_them(caca, colour, ansi):
    pixels = np.zeros((16, 8), np.uint32)
    pixels[:8, 4:] = colour
    _, _, bg = library.dither(caca, pixels, (2, 2), "none", "ascii", "full16")
    assert bg.tolist() == [0, ansi, 0, 0]


def test_every_dither_and_character_set_is_one_that_libcaca_knows(caca):
    ramp = np.tile(np.arange(256, dtype=np.uint32) * 0x010100, (64, 1))
    ways = [(name, "ascii") for name in DITHERS] + [("none", name) for name in CHARSETS[1:]]
    assert len({library.dither(caca, ramp, (64, 8), *way, "full16")[0].tobytes() for way in ways}) == len(ways)


def test_grass_is_green_and_stone_is_grey(caca):
    pixels = adjust(np.array([[0x5A9A3C, 0x606060]], np.uint32), coloured=True)
    assert library.dither(caca, pixels, (2, 1), "none", "ascii", "full16")[2].tolist() in ([2, 8], [10, 8])


def test_the_256_colour_entries_are_the_terminals():
    assert all(colours_of(256)[entry >> 24 & 255] == entry & 0xFFFFFF for entry in entries(256).tolist())


def test_a_missing_library_names_its_package(monkeypatch):
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: "libcaca-is-not-here.so")
    with pytest.raises(Unavailable, match="apt install libcaca0"):
        library.load()


def test_it_plays_with_no_display_server(terminal, saved, plot):
    game = terminal(*PLAY)
    game.wait_for(START)
    assert {cell.data for cell in picture(game)} <= set(" .:;t%SX@8")
    assert sum("5fd700" in (cell.fg, cell.bg) or "008700" in (cell.fg, cell.bg) for cell in picture(game)) > 280
    game.send("\x1b[<0;40;12M\x1b[<0;40;12m\x1b")
    game.wait_for("New world")
    game.send("\x03")
    assert game.finish() == 0
    assert game.restored
    assert np.argwhere(load_world(saved).blocks != plot.blocks).tolist() == [[14, 3, 16]]


@pytest.mark.parametrize(("env", "letters"), [({}, "·░▒"), ({"LANG": "C"}, ".:;t%SX@8")])
def test_the_character_set_follows_the_setting_as_far_as_the_locale_allows(terminal, saved, env, letters):
    game = terminal(*PLAY, "--set", "caca_charset=shades", env=env)
    game.wait_for(START)
    assert set() < {cell.data for cell in picture(game)} - {" "} <= set(letters)


def test_no_color_means_no_colour(terminal, saved):
    game = terminal(*PLAY, env={"NO_COLOR": "1"})
    game.wait_for(START)
    assert {(cell.fg, cell.bg) for cell in picture(game)} == {("default", "default")}
    assert len({cell.data for cell in picture(game)}) > 1


def test_it_follows_the_terminals_size(terminal, saved):
    game = terminal(*PLAY)
    game.wait_for(START)
    game.resize(1, 1)
    game.run_for(0.2)
    game.resize(120, 40)
    game.wait_for(lambda: START in game.screen.display[39][90:])


def test_a_low_frame_cap_does_not_slow_the_game(terminal, home):
    """On the pilot's clock, so that the machine's load does not matter."""
    script = """if True:
        import math, pathlib, sys
        from cursedcraft import generate
        from cursedcraft.testing import Pilot
        gone = []
        for cap in (10, 60):
            home, world = pathlib.Path(sys.argv[1], str(cap)), generate((16, 16, 64), terrain="flat")
            with Pilot(home, world, ["caca"], {"frame_cap": cap}, "caca") as pilot:
                pilot.hold("w", seconds=2, fps=cap)
                gone.append(math.dist(world.position, pilot.game.position))
        assert gone[1] > 5 and abs(gone[0] - gone[1]) < 0.5, gone
    """
    game = terminal(program=[sys.executable, "-c", script, home])
    assert game.finish() == 0, game.text


def test_it_conforms(terminal):
    game = terminal(program=[sys.executable, "-c", "from cursedcraft.testing import *; assert_conforms('caca')"])
    assert game.finish() == 0, game.text

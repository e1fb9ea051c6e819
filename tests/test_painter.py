"""From frames to escape sequences, checked on an independent terminal emulator."""

import math
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft import Block, Camera, Raycaster, World
from cursedcraft.api import Frame
from cursedcraft.render.cells import CLEAR, Cells
from cursedcraft.terminal.capabilities import TRUECOLOR, from_environment
from cursedcraft.terminal.link import Link
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft.world import unpack
from tests.emulator import picture_on

HALF = Style("half", TRUECOLOR, True)
STYLES = [
    HALF,
    Style("sextant", TRUECOLOR, True),
    Style("half", 256, True),
    Style("half", 16, True),
    Style("ascii", 16, False, True),
]
AUTO = {"terminal_style": "auto", "colours": "auto"}


class Glass:
    def __init__(self, style, columns, rows):
        self.painter, self.screen = Painter(style, columns, rows), pyte.Screen(columns, rows)
        self.feed = pyte.ByteStream(self.screen).feed
        self.feed(b"\x1b[?7l")

    def show(self, pixels, cells=None, budget=math.inf):
        self.painter.style.fit(Frame(pixels, None, cells), self.painter.wanted)
        self.feed(data := self.painter.paint(budget) if pixels.size else self.painter.paint_text())
        return data

    def settle(self, budget=math.inf):
        while not self.painter.exact:
            self.feed(self.painter.settle(budget))


def noise(seed, shape, spread=256):
    return (np.random.default_rng(seed).integers(0, spread, (*shape, 3)) @ [1 << 16, 1 << 8, 1]).astype(np.uint32)


@given(st.integers(1, 37), st.integers(1, 9), st.lists(st.sampled_from([3, 12, 256]), min_size=1, max_size=4))
def test_the_screen_shows_the_frame_exactly_once_it_settles(columns, rows, spreads):
    glass = Glass(HALF, columns, rows)
    for seed, spread in enumerate(spreads):
        glass.show(pixels := noise(seed, (rows * 2, columns), spread))
    glass.settle(budget=200)
    assert np.array_equal(picture_on(glass.screen), unpack(pixels))


def test_a_font_whose_blocks_fall_short_of_the_top_shows_no_hairlines():
    glass = Glass(HALF, 20, 5)
    glass.show(np.random.default_rng(1).choice(np.array([0x102030, 0xF0F0F0], np.uint32), (10, 20)))
    assert set("".join(glass.screen.display)) == {" ", "▄"}


@pytest.mark.parametrize("style", STYLES)
def test_only_differences_are_sent(style):
    glass, viewport = Glass(style, 30, 10), style.viewport(30, 10)
    pixels = noise(1, (viewport.height, viewport.width))
    glass.show(pixels), glass.settle()
    assert glass.show(pixels) == b""
    pixels[4:7, 4] ^= 0xFFFFFF
    assert 0 < len(glass.show(pixels)) < 150


def test_a_small_budget_lowers_the_quality():
    sizes = [len(Glass(HALF, 80, 24).show(noise(1, (48, 80), 40), budget=budget)) for budget in (math.inf, 8000)]
    assert sizes[1] <= 8000 * 1.25 < sizes[0] / 3


@pytest.mark.parametrize(
    ("name", "lit", "glyphs"), [("quadrant", [(0, 1), (1, 0)], "▞▚"), ("sextant", [(0, 0), (2, 1)], "🬟🬜")]
)
def test_finer_styles_keep_an_edge_inside_a_cell(name, lit, glyphs):
    style = Style(name, TRUECOLOR, True)
    glass, pixels = Glass(style, 1, 1), np.zeros((style.viewport(1, 1).height, 2), np.uint32)
    pixels[tuple(np.transpose(lit))] = 0xFFFFFF
    glass.show(pixels)
    cell = glass.screen.buffer[0][0]
    assert cell.data == glyphs[cell.fg != "ffffff"]


@pytest.mark.parametrize("look", ["flat", "textured", "lit"])
@pytest.mark.parametrize("style", [*STYLES, Style("ascii", 0, False)])
def test_all_fifteen_blocks_can_be_told_apart(style, look):
    viewport, seen = style.viewport(1, 1), set()
    for block in list(Block)[1:]:
        caster = Raycaster(World(np.full((9, 1, 9), block, np.uint8)), look=look)
        frame = caster.render(Camera(4.5, 5, 4.5, 0, -90), viewport.width, viewport.height, inks=viewport.inks)
        style.fit(frame, wanted := np.zeros((3, 1), np.int32))
        seen.add(tuple(wanted[1:, 0]) if style.colours else wanted[0, 0])
    assert len(seen) == 15


@pytest.mark.parametrize("picture", [True, False])
def test_text_stays_text(picture):
    glass, cells = Glass(HALF, 30, 2), Cells(30, 2)
    cells.write(0, 0, "a\x1b[2Jb\x9b\u202e 世界 e\u0301!", 0xFFFFFF, CLEAR)
    data = glass.show(noise(1, (4, 30)) if picture else np.empty((0, 0), np.uint32), cells)
    assert glass.screen.display[0].startswith("a?[2Jb?? 世界 é!")
    assert b"\x1b[2J" not in data


@pytest.mark.parametrize(
    ("env", "name", "colours"),
    [
        ({"COLORTERM": "truecolor"}, "half", TRUECOLOR),
        ({}, "half", 256),
        ({"TERM_PROGRAM": "Apple_Terminal"}, "half", 256),
        ({"TERM": "xterm-kitty"}, "sextant", TRUECOLOR),
        ({"TERM": "xterm-kitty", "TMUX": "x"}, "half", TRUECOLOR),
        ({"TERM": "screen-256color", "STY": "x", "COLORTERM": "truecolor"}, "half", 256),
        ({"TERM": "linux"}, "ascii", 16),
        ({"LC_ALL": "C"}, "ascii", 16),
        ({"LANG": "de_DE.ISO-8859-1"}, "ascii", 16),
        ({"NO_COLOR": "0"}, "ascii", 0),
        ({"NO_COLOR": ""}, "half", 256),
    ],
)
def test_the_style_follows_the_evidence(env, name, colours):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # A process reads terminfo only once.
        can = fresh.submit(from_environment, {"TERM": "xterm-256color", "LANG": "en_GB.UTF-8"} | env).result()
    assert Style.choose(can, AUTO)[:2] == (name, colours)


def test_an_option_wins_over_no_color():
    can = from_environment({"TERM": "xterm", "LANG": "C.UTF-8", "NO_COLOR": "1"})
    assert Style.choose(can, AUTO | {"colours": "256"})[:2] == ("half", 256)


def test_the_console_gets_no_bright_background():
    cells = Cells(8, 2)
    cells.write(0, 0, "chosen", 0, 0xFFFFFF)
    data = Glass(STYLES[-1], 8, 2).show(noise(1, (2, 8)), cells)
    assert data.isascii()
    assert re.search(rb"[\[;]47m", data)
    assert not re.search(rb"[\[;]10\dm", data)


@pytest.mark.parametrize("rate", [30_000, 250_000, 5e6])
def test_a_slow_link_never_builds_a_backlog(rate):
    link, free_at, answers, waits = Link(), 0.0, [], []
    link.greeted(0.05)
    for now in np.arange(0, 20, 0.002):
        while answers and answers[0] <= now:
            link.answered(answers.pop(0))
        if link.ready(now):
            link.sent(size := min(link.budget, 30_000), now)
            waits.append(max(free_at - now, 0))
            free_at = max(free_at, now) + size / rate
            answers.append(free_at + 0.05)
    assert max(waits[20:]) < 0.08
    assert len(waits) > 14 * 20

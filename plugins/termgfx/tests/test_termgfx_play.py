"""The real command in a pty that decodes its images, and in kitty and xterm themselves."""

import re
import signal
import sys
from contextlib import ExitStack

import numpy as np
import pytest
from cursedcraft_termgfx.handover import KEPT

from cursedcraft import Camera, Raycaster
from cursedcraft.world import unpack
from plugins.sdl.tests.desktop import Desktop, read_text
from plugins.termgfx.tests.graphics_terminal import GraphicsTerminal, psnr
from tests.support import command

START = "X 16.5 Y 5.6 Z 16.5"
PLAY = ("play", "plot", "--set", "resolution=native", "--set", "frame_cap=15", "--renderer")
SSH = {"SSH_TTY": "/dev/pts/9"}


@pytest.fixture
def start(saved, needs):
    needs("sixel2png")
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(GraphicsTerminal(*args, **more))


def likeness(picture, world):
    """PSNR against the ray caster's own frame, between the target and the HUD."""
    height, width, _ = picture.shape
    wanted = unpack(Raycaster(world, 80, "lit").render(Camera(*world.position, 0, -35), width, height).pixels)
    rows = slice(height * 7 // 10, height * 17 // 20)
    return psnr(picture[rows], wanted[rows])


def leave(game):
    game.send("\x03")
    assert game.finish() == 0
    assert game.restored
    assert not game.images
    assert not any(path.exists() for path in game.files)


@pytest.mark.parametrize(
    ("renderer", "more", "moving"),
    [
        ("kitty", {}, "s"),
        ("kitty", {"media": "dt"}, "t"),
        ("kitty", {"media": "d"}, "png"),
        ("kitty", {"env": SSH}, "png"),
        ("sixel", {}, "sixel"),
    ],
)
def test_a_moving_view_goes_out_whole_and_nothing_is_left_behind(start, renderer, more, moving):
    game, size = start(*PLAY, renderer, **more), (640, 408 if renderer == "kitty" else 390)
    game.wait_for(START)
    game.sent.clear()
    game.wait_for(lambda: game.send("l") or game.sent.count((moving, 0, 0, *size)) > 2)
    game.send("\x1b[O/tp 3 9 4\r")
    game.wait_for("X 3.0 Y 9.0 Z 4.0")
    assert sum(path.exists() for path in game.files) <= KEPT
    leave(game)


@pytest.mark.parametrize(("renderer", "env", "least"), [("kitty", {}, 100), ("kitty", SSH, 100), ("sixel", {}, 38)])
def test_a_still_view_is_true_and_only_its_blink_is_sent(start, plot, home, renderer, env, least):
    (home / ".played").touch()
    game = start(*PLAY, renderer, env=env, size=(120, 36))  # Enough tiles that the frame counter may change too.
    game.wait_for(lambda: START in game.text and likeness(game.picture, plot) > least)
    game.run_for(1)
    game.sent.clear()
    game.wait_for(lambda: len(game.sent) > 10)
    assert all(width * height <= 640 * 408 / 20 for *_, width, height in game.sent[-10:]), game.sent
    leave(game)


def test_sixel_is_painted_again_when_the_player_comes_back(start):
    game = start(*PLAY, "sixel")
    game.wait_for(START)
    game.images.clear()
    game.send("\x1b[O\x1b[Ih")
    game.wait_for(START)


def test_ctrl_c_works_while_the_kernels_compile(start, tmp_path):
    game = start("--renderer", "sixel", env={"NUMBA_CACHE_DIR": str(tmp_path / "cold")})
    game.wait_for(lambda: b"Getting the graphics ready" in game.output)
    leave(game)


def test_sixel_keeps_within_the_terminals_limits_and_puts_its_palette_back(start):
    answers = {b"\x1b[?1;1;0S": b"\x1b[?1;0;16S", b"\x1b[?2;1;0S": b"\x1b[?2;0;300;250S"}
    game = start(*PLAY, "sixel", answers=answers)
    game.wait_for(START)
    game.wait_for(lambda: game.send("l") or any(width > 128 for *_, width, _ in game.sent))
    leave(game)
    assert all(width <= 300 and height <= 250 and top + height <= 23 * 17 for _, _, top, width, height in game.sent)
    assert max(int(number) for number in re.findall(rb"#(\d+);", game.output)) == 15
    assert re.findall(rb"\x1b\[\?1;3;(\d+)S", game.output) == [b"256", b"16"]


@pytest.mark.parametrize("renderer", ["kitty", "sixel"])
def test_the_picture_follows_the_terminals_size_and_the_mouse_the_picture(start, renderer):
    game = start("--renderer", renderer)
    game.wait_for("Settings")
    for size in ((1, 1), (100, 30)):
        game.resize(*size)
        game.run_for(0.2)
    game.wait_for(lambda: game.picture.shape[1] == 800 and "Settings" in game.text)
    lines, height = game.text.splitlines(), len(game.picture)
    y = (height - 12 * len(lines)) // 2 + 12 * next(n for n, line in enumerate(lines) if "Settings" in line) + 6
    game.send(f"\x1b[<0;50;{y // 17 + 1}M")
    game.wait_for("Render distance")
    game.process.send_signal(signal.SIGTERM)
    game.finish()
    assert game.restored
    assert not game.images


@pytest.mark.parametrize("renderer", ["kitty", "sixel"])
def test_frames_wait_for_the_terminal(start, renderer):
    game = start(*PLAY, renderer)
    game.wait_for(START)
    del game.answers[b"\x1b[6n"]
    before = game.output.count(b"\x1b[6n")
    for _ in range(20):
        game.send("l")
        game.run_for(0.05)
    assert game.output.count(b"\x1b[6n") - before <= 10


@pytest.mark.parametrize(
    ("renderer", "env", "words"),
    [
        ("kitty", {}, "does not show kitty graphics"),
        ("kitty", {"TMUX": "1"}, "run it outside them"),
        ("sixel", {}, "xterm -ti vt340"),
        ("sixel", {"TMUX": "1"}, "tmux 3.4"),
    ],
)
def test_a_terminal_without_graphics_is_named_and_left_as_it_was(terminal, renderer, env, words):
    game = terminal("--renderer", renderer, env=env)
    assert game.finish() == 1
    assert words.encode() in game.output
    assert game.restored
    assert not (env and game.strings)


def test_it_conforms(start):
    game = start(program=[sys.executable, "-c", "from cursedcraft.testing import *; assert_conforms('termgfx')"])
    assert game.finish() == 0
    assert game.files and "sixel" in {form for form, *_ in game.sent}


KITTY = "kitty --config NONE -o remember_window_size=no -o initial_window_width=80c -o initial_window_height=24c"
XTERM = "xterm -ti vt340 -fa Monospace -fs 11 -b 0 -bw 0 -geometry 80x24+0+0 -e"


@pytest.mark.parametrize(
    ("renderer", "host", "least"), [("kitty", KITTY, 45), ("kitty", f"{KITTY} env SSH_TTY=1", 45), ("sixel", XTERM, 38)]
)
def test_a_real_terminal_shows_the_picture(needs, saved, plot, renderer, host, least):
    needs("Xvfb", "xdotool", host.split()[0])

    def picture():
        """The screen is black but for the game."""
        screen = desktop.screenshot()
        rows, columns = (np.flatnonzero(screen.any((2, axis))) for axis in (1, 0))
        return screen[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else screen

    with Desktop((1000, 700)) as desktop:
        desktop.do("mousemove", 100, 100)
        window = desktop.start(*host.split(), *command(*PLAY, renderer, "--set", "mouse_look=off"))
        desktop.wait_for(lambda: START in read_text(picture()) and likeness(picture(), plot) > least)
        desktop.do("keydown", "space")
        desktop.wait_for(lambda: re.search(r" Y (?!5\.6)\d", read_text(picture())))
        desktop.do("keyup", "space", "key", "ctrl+c")
        assert window.wait(60) == 0

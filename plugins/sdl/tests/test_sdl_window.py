"""The real command in a real window, under Xvfb and driven by xdotool."""

import re
import signal
import subprocess
import sys

import numpy as np
import pytest

from cursedcraft import Camera, Raycaster, load_world
from cursedcraft.world import unpack
from plugins.sdl.tests.desktop import Desktop, read_text
from tests.support import command

START = "X 16.5 Y 5.6 Z 16.5"
ENTER = "\x1b[13u\x1b[13;1:3u"  # With its release, so that two in a row are not taken for a held key.


@pytest.fixture
def desktop(needs):
    needs("Xvfb", "xdotool")
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def managed(desktop, needs):
    needs("openbox")
    desktop.start("openbox", "--sm-disable")
    desktop.wait_for(lambda: desktop.do("get_num_desktops"))
    return desktop


@pytest.fixture
def play(saved):
    def start(desktop, *settings):
        flags = [word for setting in ("debug=on", *settings) for word in ("--set", setting)]
        game = desktop.start(*command("play", "plot", "--renderer", "sdl", *flags))
        desktop.wait_for(START)
        return game

    return start


def window(desktop):
    return desktop.do("search", "--onlyvisible", "--class", "^cursedcraft$").strip()


def box(desktop):
    found = desktop.do("getwindowgeometry", "--shell", window(desktop))
    return tuple(int(number) for number in re.findall(r"(?:WIDTH|HEIGHT)=(\d+)", found))


def shown(desktop, name):
    """A number from the HUD."""
    found = re.search(rf" {name} (-?[\d.]+) ", read_text(desktop.screenshot()))
    return float(found[1]) if found else np.nan


def turns_with_the_mouse(desktop):
    before = shown(desktop, "yaw")
    desktop.wait_for(lambda: desktop.do("mousemove_relative", 20, 0) or shown(desktop, "yaw") > before + 5)
    return True


def pointer_is_free(desktop):
    """A captured pointer is pulled back, or kept inside the window."""
    return desktop.do("mousemove", 799, 599, "sleep", 0.1, "getmouselocation").startswith("x:799 y:599")


@pytest.mark.parametrize("gpu", ["auto", "on"])
def test_the_window_fills_the_screen_with_the_ray_casters_pixels(desktop, play, plot, gpu):
    play(desktop, "resolution=native", f"window_gpu={gpu}")
    wanted = unpack(Raycaster(plot, 80, "lit").render(Camera(*plot.position, 0, -35), 800, 600).pixels)
    desktop.wait_for(lambda: np.array_equal(desktop.screenshot()[420:560], wanted[420:560]))


def test_keys_clicks_and_the_wheel_reach_the_saved_world(desktop, play, saved, plot):
    game = play(desktop)
    desktop.do("click", 4)
    desktop.wait_for(f" {plot.selected + 1} {plot.materials[plot.selected + 1].name} ")
    desktop.do("click", 1, "key", "Escape")
    desktop.wait_for("New world")  # With no terminal, the menu is in the window.
    assert np.argwhere(load_world(saved).blocks != plot.blocks).tolist() == [[14, 3, 16]]
    desktop.do("key", "Escape")
    assert game.wait(60) == 0


def test_a_key_is_held_until_its_release_and_named_by_its_place(desktop, play, needs):
    needs("setxkbmap")
    desktop.run("setxkbmap", "fr")
    play(desktop)
    desktop.do("keydown", 25)  # W's place, where AZERTY has Z, which would go down.
    desktop.wait_for(lambda: shown(desktop, "Z") < 14)
    desktop.do("keyup", 25, "key", "F1")
    desktop.wait_for("Move forward")
    assert shown(desktop, "Y") == 5.6
    desktop.do("key", "Return", "key", "slash")
    desktop.do("type", "tp 3 9 4")
    desktop.wait_for("/tp 3 9 4")
    desktop.do("key", "Return")
    desktop.wait_for("X 3.0 Y 9.0 Z 4.0")


def test_the_menu_follows_the_pointer(desktop):
    desktop.start(*command("--renderer", "sdl"))
    desktop.wait_for("Settings")
    row = next(n for n, line in enumerate(read_text(desktop.screenshot()).splitlines()) if "Settings" in line)
    desktop.do("mousemove", 400, 12 * row + 12, "click", 1)
    desktop.wait_for("Render distance")


def test_the_menu_stays_in_the_terminal_and_the_window_comes_and_goes_with_the_world(desktop, terminal, saved):
    game = terminal("--renderer", "sdl", "--set", "debug=on", env={"DISPLAY": desktop.display}, kitty=True)
    game.wait_for(lambda: "Load world" in game.text and game.keyboard)
    assert not window(desktop)
    game.send("\x1b[B" + ENTER)
    game.wait_for("plot")
    game.send(ENTER)
    game.wait_for(lambda: window(desktop))
    desktop.wait_for(START)
    assert game.restored
    assert turns_with_the_mouse(desktop)
    desktop.do("key", "Escape")
    game.wait_for(lambda: not game.restored and not window(desktop) and "New world" in game.text)
    game.send("\x03")
    assert game.finish() == 0
    assert game.restored


def test_f11_gives_a_window_that_can_be_resized_and_closed(managed, play):
    game = play(managed)
    assert box(managed) == (800, 600)
    managed.do("key", "F11")
    managed.wait_for(lambda: box(managed) == (720, 540))
    managed.do("windowsize", window(managed), 500, 300)
    managed.wait_for(lambda: (managed.screenshot().any(-1).sum(1) > 510).sum() == 0 and box(managed) == (500, 300))
    managed.do("key", "F11")
    managed.wait_for(START)
    managed.do("key", "alt+F4")
    assert game.wait(60) == 0


def test_losing_focus_frees_the_mouse_and_the_keys(managed, play, needs):
    needs("xterm")
    play(managed)
    assert turns_with_the_mouse(managed)
    managed.do("key", "F11")
    managed.wait_for(lambda: box(managed) == (720, 540) and not pointer_is_free(managed))
    managed.do("keydown", "Right")
    other = managed.start("xterm", "-geometry", "1x1+0+0")
    managed.wait_for(lambda: pointer_is_free(managed))

    def is_still():
        before = managed.screenshot()[100:200]
        managed.do("sleep", 0.3)
        return np.array_equal(before, managed.screenshot()[100:200])

    managed.wait_for(is_still)
    managed.do("keyup", "Right")
    other.terminate()
    managed.wait_for(lambda: not pointer_is_free(managed))


def test_a_signal_saves_the_world(desktop, play, saved):
    game = play(desktop)
    assert turns_with_the_mouse(desktop)
    game.send_signal(signal.SIGTERM)
    game.wait(60)
    assert load_world(saved).yaw > 4


@pytest.mark.parametrize("display", ["", "unix:nowhere"])
def test_with_no_display_it_says_so(cli, saved, monkeypatch, display):
    for name in ("WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    result = cli("play", "plot", "--renderer", "sdl", env={"DISPLAY": display})
    assert result.returncode == 1
    assert re.fullmatch(rf".*sdl: there is no display.*{display}.*--renderer terminal\)\n", result.stderr)


def test_it_conforms(desktop):
    check = "from cursedcraft.testing import assert_conforms; assert_conforms('sdl')"
    subprocess.run([sys.executable, "-c", check], env=desktop.env, check=True, timeout=120)

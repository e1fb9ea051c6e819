"""The fbdev renderer on real drivers."""

import numpy as np
import pytest

from cursedcraft import generate
from cursedcraft.api import Viewport
from tests.lab.game import PLAYER, SETTINGS, Game, until

pytestmark = pytest.mark.slow

GET_VARIABLE, PUT_VARIABLE, GET_VT_MODE, GET_KD_MODE = 0x4600, 0x4601, 0x5601, 0x4B3B


@pytest.fixture
def hills():
    """Nothing is within reach, so nothing blinks."""
    world = generate((64, 48, 64), seed=3)
    world.position, world.yaw, world.pitch = (32.5, 60.0, 80.5), 0.0, -25.0
    return world


@pytest.fixture
def expected(pilot, hills):
    """What the core draws for a screen of this size, as RGB."""

    def draw(width, height):
        with pilot(hills, settings=SETTINGS | {"render_distance": 100}) as game:
            game.resize(Viewport(width, height))
            game.wait(0.2)
            return game.frame.pixels[..., None] >> np.array([16, 8, 0]) & 255

    return draw


def alike(shown, wanted):
    """The HUD's words differ a little, and 16 bits a pixel lose the lowest three of a channel."""
    return (abs(shown.astype(int) - wanted).max(-1) <= 8).mean() > 0.95


def restored(guest):
    modes = guest.sh("stty -a -F /dev/tty1").split()
    kernel = [guest.call("ioctl", path="/dev/tty1", request=r, layout="2i")[0] & 1 for r in (GET_VT_MODE, GET_KD_MODE)]
    return {"icanon", "echo"} <= set(modes) and kernel == [0, 0]


def blank(guest):
    """But for the cursor."""
    return guest.screen().any(-1).sum() < 200


def test_32_bits(guest, hills, expected, game):
    game.world, wanted = hills, expected(640, 480)
    game.play(render_distance=100, without=["gpm"], frame_cap=1)
    game.until(lambda: alike(guest.screen(), wanted))
    game.quit()


@pytest.mark.parametrize("bits", [24, 16])
def test_fewer_bits(booter, hills, expected, bits):
    """One of them starts cold, and so draws its first frames while numba is still loading."""
    with booter(f"vesa{bits}") as guest:
        assert guest.sh("cat /sys/class/graphics/fb0/bits_per_pixel") == f"{bits}\n"
        game, wanted = Game(guest, hills), expected(640, 480)
        game.play(render_distance=100, without=["gpm"], frame_cap=1, fresh=bits == 16)
        game.until(lambda: alike(guest.screen(), wanted))
        game.quit()
        assert restored(guest)


def set_mode(guest, *numbers):
    """Give the kernel's virtual framebuffer a size, a virtual size, a pan and a depth."""
    changes = [*enumerate(numbers), (18, 0)]
    return guest.call("ioctl", path="/dev/fb1", request=GET_VARIABLE, layout="40I", changes=changes, put=PUT_VARIABLE)


@pytest.mark.parametrize(("bits", "width", "height"), [(32, 480, 300), (24, 479, 301), (16, 150, 110)])
def test_padded_panned_and_in_another_order(guest, game, hills, expected, bits, width, height):
    """This driver has red in the low bits, and alpha at 32. The last screen is smaller than the resolution."""
    fields = set_mode(guest, width, height, 512, 700, 8, 333, bits)[8:20]
    (red, green, blue, alpha), depth = [fields[at : at + 2] for at in range(0, 12, 3)], bits // 8
    assert (red[0], alpha[1]) == (0, 8 * (bits == 32))
    guest.sh(f"head -c {700 * 512 * depth} /dev/zero >/dev/fb1")
    game.world, wanted = hills, expected(width, height)
    game.start("play", "meadow", render_distance=100, without=["gpm"], frame_cap=2, env={"FRAMEBUFFER": "/dev/fb1"})

    def channel(pixels, offset, length):
        return (pixels >> offset & (1 << length) - 1) << 8 - length

    def drawn():
        guest.sh(f"dd if=/dev/fb1 of={game.home}/memory bs={700 * 512 * depth} count=1")
        memory = np.fromfile(game.home / "memory", np.uint8).reshape(700, 512, depth) @ 256 ** np.arange(depth)
        pixels = memory[333 : 333 + height, 8 : 8 + width]
        assert memory.sum() == pixels.sum(), "something was written outside the picture"
        opaque = not alpha[1] or (channel(pixels, *alpha) == 255).all()
        shown = np.dstack([channel(pixels, *field) for field in (red, green, blue)])
        below_the_hud = slice(36, None)
        return opaque and alike(shown[below_the_hud], wanted[below_the_hud])

    game.until(drawn)
    game.quit()


def test_another_console_is_left_alone_and_the_picture_comes_back(guest, game):
    game.start().wait_for("New world")  # The title never stops moving.
    guest.press("alt", "f2")
    game.until(lambda: guest.sh("cat /sys/class/tty/tty0/active") == "tty2\n" and blank(guest))
    game.idle()
    assert blank(guest)
    guest.press("alt", "f1")
    game.choose("Settings")
    guest.press("ret")
    game.wait_for("Field of view")  # This menu stands still, so only a repaint can bring it back.
    guest.sh("chvt 2")
    game.until(lambda: blank(guest))
    guest.sh("chvt 1")
    game.wait_for("Field of view")
    game.quit()


@pytest.mark.parametrize("signal", ["TERM", "HUP"])
def test_a_signal_leaves_the_console_usable(guest, game, signal):
    game.play()
    assert not restored(guest)
    game.signal(signal)
    assert game.finish() == 0
    assert restored(guest)
    until(lambda: blank(guest) and guest.screen().any())  # The cursor blinks again.


def test_consoles_switch_even_after_a_kill(guest, game):
    game.play().signal("KILL")
    game.finish()
    guest.sh("chvt 2")
    assert guest.sh("cat /sys/class/tty/tty0/active") == "tty2\n"


def test_ctrl_z_gives_the_console_back_until_it_is_continued(guest, game):
    game.play()
    guest.press("ctrl", "z")
    game.until(lambda: game.stopped)
    assert restored(guest)
    game.signal("CONT")
    game.catch_up()
    game.quit()


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"env": {"FRAMEBUFFER": "/dev/fb7"}}, "no framebuffer driver provides /dev/fb7"),
        ({"env": {"FRAMEBUFFER": "/dev/null"}}, "/dev/null is not a framebuffer"),
        ({"env": {"FRAMEBUFFER": "/dev/fb1"}}, "palette mode of 8 bits"),
        ({"user": PLAYER}, "usermod -aG video"),
        ({"pty": True, "env": {"SSH_TTY": "/dev/pts/0"}}, "an SSH session, not a Linux console"),
    ],
)
def test_a_failed_start_names_the_cause_and_offers_the_terminal(guest, game, how, words):
    set_mode(guest, 640, 480, 640, 480, 0, 0, 8)
    assert game.start(**how).finish() == 1
    (line,) = game.stderr.splitlines()
    assert words in line
    assert "--renderer terminal" in line
    assert restored(guest)


@pytest.mark.parametrize("plugin", ["fbdev", "keyevent", "gpm", "pcspeaker"])
def test_the_plugin_conforms_with_its_device_open(guest, game, plugin):
    guest.start_gpm()
    assert (game.start("plugins", "check", plugin).finish(), game.stderr) == (0, "")
    assert "ok" in game.report
    assert "skipped" not in game.report

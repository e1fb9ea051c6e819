"""The keyboard and the mouse, through the kernel's event devices."""

import pytest

from tests.lab.game import PLAYER, START

pytestmark = pytest.mark.slow

EV_KEY, KEY_Q, KEY_W, KEY_UNKNOWN = 1, 16, 17, 240
FAR = 6  # A tap on a plain terminal goes nowhere near this many blocks.


def open_devices(game):
    return game.guest.sh(f"ls -l /proc/{game.pid}/fd").count("/dev/input/event")


@pytest.mark.parametrize("renderer", ["fbdev", "terminal"])
def test_a_held_key_walks_and_stops_on_release(guest, game, renderer):
    game.play(renderer=renderer)
    guest.key("w", True)  # The emulated keyboard sends no repeats.
    game.until(lambda: game.position[2] < START[2] - FAR)
    guest.key("w", False)
    assert game.stands_still()
    assert game.position[2] > 0


def test_shift_descends_and_a_press_counts_once(guest, game):
    game.play()
    first = game.block
    game.catch_up()
    guest.key("shift_r", True)
    game.until(lambda: game.position[1] < START[1] - 0.5)
    assert game.block == first + 1


def test_typing_keeps_its_order_when_the_game_is_behind(guest, game):
    game.play().catch_up()
    guest.press("slash")
    game.wait_for("/_")
    for key in ("t", "p", "spc", "7", "spc", "9"):
        guest.press(key)
    game.wait_for("/tp 7 9_")
    guest.call("pause", pid=game.pid, paused=True)
    for key in ("x", "backspace", "spc", "8", "ret"):
        guest.press(key)
    guest.call("pause", pid=game.pid, paused=False)
    game.wait_for("X 7.[05] Y 9.[05] Z 8.[05]")


@pytest.mark.parametrize("renderer", ["fbdev", "terminal"])
def test_keys_typed_on_another_console_do_nothing(guest, game, renderer):
    game.play(renderer=renderer, without=["pcspeaker"]).catch_up()
    block = game.block
    assert open_devices(game) == 2
    guest.press("alt", "f2")
    game.until(lambda: open_devices(game) == 0)
    for key in "wqfe":
        guest.press(key)
    guest.move(40, 0)
    guest.click("left")
    game.until(lambda: "wqfe" in guest.sh("cat /dev/vcs2"))
    guest.press("alt", "f1")
    game.until(lambda: open_devices(game) == 2)
    game.catch_up()
    assert (game.position, game.view, game.block) == (START, (0, -35), block + 1)
    game.quit()
    assert not game.changes()
    assert not (game.home / "screenshots").exists()  # F2 alone would have taken one.


def test_a_key_that_is_held_through_a_switch_is_let_go(guest, game):
    game.play()
    guest.key("w", True)
    game.until(lambda: game.position != START)
    guest.sh("chvt 2")
    guest.key("w", False)
    guest.sh("chvt 1")
    assert game.stands_still()


def test_a_release_that_an_overflow_loses_is_made_good(guest, game):
    guest.call("plug", name="keyboard", keys=[KEY_Q, KEY_W, KEY_UNKNOWN], axes=[])
    game.play()
    guest.call("emit", name="keyboard", records=[(EV_KEY, KEY_W, 1)])
    game.until(lambda: game.position[2] < START[2] - FAR)
    guest.call("pause", pid=game.pid, paused=True)
    flood = [(EV_KEY, KEY_UNKNOWN, value) for value in (1, 0)] * 100
    guest.call("emit", name="keyboard", records=[(EV_KEY, KEY_W, 0), *flood])
    guest.call("pause", pid=game.pid, paused=False)
    assert game.stands_still()


def test_the_mouse_looks_finely_and_gpm_does_not_double_it(guest, game):
    guest.start_gpm()
    game.play()
    guest.move(7, 0)  # Less than gpm's smallest step.
    game.until(lambda: game.view == (1, -35))
    for _ in range(4):
        guest.move(50, -25)
    game.catch_up()
    assert game.view == (31, -20)
    block = game.block
    guest.click("wheel-up")
    game.until(lambda: game.block == block + 1)
    guest.click("left")
    game.catch_up()
    game.quit()
    assert set(game.changes().values()) == {0}


def test_without_permission_the_terminal_has_the_keys(guest, game):
    guest.sh(f"chown {PLAYER} /dev/tty1")
    game.play(renderer="terminal", user=PLAYER)
    first = game.block
    game.catch_up()
    assert (game.block, open_devices(game)) == (first + 1, 0)
    game.quit()


@pytest.mark.parametrize(("env", "where"), [({"DISPLAY": ":0"}, "console"), ({"SSH_TTY": "/dev/pts/0"}, "desktop")])
def test_no_keyboard_is_opened_under_a_desktop_unasked_or_ever_over_ssh(game, env, where):
    game.play(renderer="terminal", pty=True, env=env, evdev=where, without=["pcspeaker"]).catch_up()
    assert open_devices(game) == 0
    game.quit()


def test_under_a_desktop_only_what_reaches_the_terminal_counts(guest, game):
    """The second console stands for another window. The game, in a pty, cannot tell which is in front."""
    game.play(renderer="terminal", pty=True, env={"DISPLAY": ":0"}, evdev="desktop")
    block = game.block
    guest.sh("chvt 2")
    for key in ("shift", "f", "q", "w"):
        guest.press(key)
    guest.sh("chvt 1")
    game.catch_up()
    assert (game.position, game.block) == (START, block + 1)

    def held():  # On a slow machine the terminal's copy can come too late, which leaves a mere tap.
        goal = game.position[2] - FAR
        guest.key("w", True)
        game.until(lambda: game.position[2] < goal or game.stands_still())
        guest.key("w", False)
        return game.position[2] < goal

    game.until(held)
    game.until(game.stands_still)
    assert game.position[2] > 0
    game.quit()
    assert not game.changes()


def test_doctor_names_the_missing_permissions(guest, game):
    assert game.start("doctor", user=PLAYER, renderer="terminal").finish() == 0
    report = "".join(game.report.split())
    for name in ("evdev", "pcspeaker"):
        assert f"{name}nonopermissionfor/dev/input/event" in report
    assert "gpmservesonlytheuserwhoownstheconsole" in report

"""Gamepads, made with uinput, through the kernel's js and event devices."""

import pytest

from tests.lab.game import PLAYER, START

pytestmark = pytest.mark.slow

EV_KEY, EV_ABS = 1, 3
X, Y, LEFT_TRIGGER, RX, RY, RIGHT_TRIGGER = range(6)
BUTTONS = A, _, _, _, _, RIGHT_BUMPER, *_ = 0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B
STICKS = [(code, 0, -32768, 32767) for code in (X, Y, RX, RY)]
TRIGGERS = [(code, 0, 0, 255) for code in (LEFT_TRIGGER, RIGHT_TRIGGER)]
BOUND = {"bind.forward": "joy:axis1-", "bind.remove": "joy:axis5+", "bind.next_block": "joy:button5"}


class Pad:
    """It has the controls and the ranges of an Xbox pad."""

    def __init__(self, guest, through="js"):
        self._guest = guest
        self.nodes = guest.call("plug", name="Lab pad", keys=BUTTONS, axes=STICKS + TRIGGERS)
        if through == "event":
            guest.sh(f"rm {self.nodes['js']}")

    def send(self, *records):
        self._guest.call("emit", name="Lab pad", records=records)

    def move(self, axis, value):
        self.send((EV_ABS, axis, value))

    def tap(self, button):
        self.send((EV_KEY, button, 1), (EV_KEY, button, 0))


def open_input_menu(game):
    game.start(without=["gpm"]).enter("Settings", "Input")


def enter_the_meadow(game):
    for sign in ("Field of view", "New world"):
        game.guest.press("esc")
        game.wait_for(sign)
    game.enter("Load world")
    game.choose("meadow")
    game.guest.press("ret")
    game.wait_for(" fps")


def saved(game):
    path = game.home / "options.txt"
    return path.read_text() if path.exists() else ""


def test_a_pad_bound_through_the_menu_moves_the_player(guest, game):
    """The triggers rest at the far end of their range all along, and must not win the capture."""
    pad = Pad(guest)
    open_input_menu(game)
    game.choose("Move forward")
    guest.press("right")

    def bind():  # SET waits only a second, which a slow machine can miss.
        guest.press("ret")
        game.idle(1)
        pad.send((EV_ABS, LEFT_TRIGGER, 2), (EV_ABS, LEFT_TRIGGER, 0), (EV_ABS, RY, -32768), (EV_ABS, RY, 0))
        game.wait_for("Pad axis|Nothing was pressed")
        return "Pad axis" in game.text

    game.until(bind)
    assert [line for line in saved(game).split() if "joy" in line] == ["bind.forward=joy:axis4-"]
    enter_the_meadow(game)
    pad.move(RY, -32768)
    game.until(lambda: game.position[2] < START[2] - 2)
    pad.move(RY, 0)
    assert game.stands_still()


def test_the_standard_layout_walks_looks_and_digs(guest, game):
    pad = Pad(guest)
    open_input_menu(game)
    game.choose("Standard gamepad")
    guest.press("ret")
    game.until(lambda: "joy:" in saved(game))
    enter_the_meadow(game)
    pad.send((EV_ABS, RIGHT_TRIGGER, 255), (EV_ABS, RIGHT_TRIGGER, 0), (EV_ABS, X, 32767))
    game.until(lambda: game.position[0] > START[0] + 1)
    pad.send((EV_ABS, X, 0), (EV_ABS, RX, 32767), (EV_KEY, A, 1))
    game.until(lambda: game.view[0] > 5 and game.position[1] > START[1])
    game.quit()
    assert game.changes()[48, 3, 88] == 0


def test_a_pad_does_nothing_until_it_is_bound(guest, game):
    game.play()
    pad = Pad(guest)
    game.wait_for("Found Lab pad; bind it")
    pad.send((EV_ABS, Y, -32768), (EV_ABS, RX, 32767), (EV_KEY, A, 1))
    game.catch_up()
    assert (game.position, game.view) == (START, (0, -35))


@pytest.mark.parametrize(("through", "renderer"), [("js", "terminal"), ("event", "fbdev")])
def test_plugging_the_dead_zone_and_unplugging(guest, game, through, renderer):
    """An accelerometer has js0, and the pad has a button down before the game begins."""
    guest.call("plug", name="Tilt", keys=[], axes=[(X, 0, -99, 99), (Y, 0, -99, 99)])
    pad = Pad(guest, through)
    pad.send((EV_KEY, RIGHT_BUMPER, 1))
    game.play(renderer=renderer, **BOUND)
    first = game.block
    assert guest.sh(f"ls -l /proc/{game.pid}/fd").count(pad.nodes[through]) == 1
    guest.call("emit", name="Tilt", records=[(EV_ABS, Y, -99)])
    pad.send((EV_ABS, Y, -4500), (EV_KEY, RIGHT_BUMPER, 0))
    pad.tap(RIGHT_BUMPER)
    game.until(lambda: game.block != first)
    game.catch_up()
    assert (game.position, game.block) == (START, first + 1 + game.catch_ups)
    pad.move(Y, -16000)
    game.until(lambda: game.position[2] < START[2] - 1)
    guest.call("unplug", name="Lab pad")
    assert game.stands_still()
    stopped_at, pad = game.position[2], Pad(guest)
    game.until(lambda: pad.nodes["js"] in guest.sh(f"ls -l /proc/{game.pid}/fd"))
    game.catch_up()
    pad.move(Y, -32768)
    game.until(lambda: game.position[2] < stopped_at - 1)
    game.quit()
    assert not game.changes()


@pytest.mark.parametrize("through", ["js", "event"])
def test_an_overflow_loses_no_release_and_presses_nothing(guest, game, through):
    pad = Pad(guest, through)
    game.play(**BOUND)
    first = game.block
    pad.move(Y, -32768)
    game.until(lambda: game.position[2] < START[2] - 1)
    guest.call("pause", pid=game.pid, paused=True)
    pad.send((EV_ABS, Y, 0), (EV_KEY, RIGHT_BUMPER, 1), *[(EV_ABS, X, value) for value in (9000, 0)] * 300)
    guest.call("pause", pid=game.pid, paused=False)
    assert game.stands_still()
    assert game.block == first + game.catch_ups


def test_a_pad_needs_no_root_and_waits_for_its_permission(guest, game):
    guest.sh(f"chown {PLAYER} /dev/tty1")
    pad = Pad(guest)
    game.start("play", "meadow", renderer="terminal", user=PLAYER, **BOUND).wait_for("No permission for Lab pad")
    guest.sh(f"chmod o+r {pad.nodes['js']}")
    game.wait_for("Found Lab pad")
    game.catch_up()
    pad.move(Y, -32768)
    game.until(lambda: game.position[2] < START[2] - 1)


def test_a_pad_is_ignored_while_another_console_is_in_front(guest, game):
    pad = Pad(guest)
    game.play(**BOUND)
    first = game.block
    guest.sh("chvt 2")
    game.until(lambda: pad.nodes["js"] not in guest.sh(f"ls -l /proc/{game.pid}/fd"))
    pad.tap(RIGHT_BUMPER)
    guest.sh("chvt 1")
    game.catch_up()
    assert game.block == first + 1

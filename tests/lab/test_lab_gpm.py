"""The mouse through the real gpm daemon."""

import pytest

from tests.lab.game import PLAYER

pytestmark = pytest.mark.slow

NO_EVDEV = {"without": ["keyevent"]}


@pytest.mark.parametrize("renderer", ["fbdev", "terminal"])
def test_a_click_breaks_a_block(guest, game, renderer):
    guest.start_gpm()
    game.play(renderer=renderer, **NO_EVDEV)
    first = game.block
    guest.click("left")
    guest.click("wheel-down")
    game.until(lambda: game.block == first - 1)
    game.quit()
    changes = game.changes()  # On a slow machine a click lasts long enough to repeat.
    assert (changes[48, 3, 88], set(changes.values())) == (0, {0})


def test_an_ordinary_user_places_and_looks_past_the_edge_of_the_screen(guest, game):
    guest.sh(f"chown {PLAYER} /dev/tty1")
    guest.start_gpm()
    game.play(renderer="terminal", user=PLAYER, **NO_EVDEV)
    block = game.block
    guest.click("right")
    while game.view[0] < 140:  # All 80 columns are 120 degrees.
        yaw = game.view[0]
        guest.move(60, 0)
        game.until(lambda yaw=yaw: game.view[0] > yaw)
    game.quit()
    assert game.changes()[48, 4, 88] == block


@pytest.mark.parametrize(("without", "counts"), [(["keyevent"], 8), ([], 10)], ids=["gpm", "evdev beside gpm"])
def test_the_mouse_works_the_menus(guest, game, without, counts):
    guest.start_gpm()
    game.start(without=without)
    rows = game.until(lambda: "Settings" in (text := game.text) and text).splitlines()
    below = next(number for number, line in enumerate(rows) if "Settings" in line) - len(rows) // 2
    for _ in range(2 * abs(below)):  # The pointer starts in the middle, and two of these are a row.
        guest.move(0, counts if below > 0 else -counts)
    guest.click("left")
    game.wait_for("Field of view")


def test_it_says_why_without_a_daemon(game):
    game.start(**NO_EVDEV).wait_for("the gpm daemon is not running")
    game.choose("Settings")
    game.quit()


def test_it_outlives_the_daemon(guest, game):
    guest.start_gpm()
    game.play(**NO_EVDEV)
    guest.stop_gpm()
    game.wait_for("gpm has stopped")
    guest.start_gpm()
    game.until(lambda: guest.move(30, 0) or game.view[0] > 0)
    game.quit()

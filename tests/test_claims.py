"""Two sources that hear the same hands, and the menus' pointer."""

import numpy as np

from cursedcraft.api import Button, Claim, Frame, Motion, Pointer, Signal, State, Text
from cursedcraft.host.claims import Claims
from cursedcraft.host.pointer import MenuPointer
from cursedcraft.keymap import SHARED_KEYS
from cursedcraft.render.cells import Cells


def keys(state, *names):
    return [Button(f"key:{name}", State[state]) for name in names]


def test_the_best_claimant_speaks_and_text_keeps_its_place():
    typed = [Text("a"), *keys("TAP", "a", "enter"), Text("B"), *keys("TAP", "b"), Pointer(0, 0)]
    pressed = keys("DOWN", "q", "enter", "shift", "b")
    heard = {"tty": typed, "best": [Claim("key"), *pressed], "worse": [Claim("key"), *pressed, Motion(1, 1)]}
    merged = Claims().merge("tty", heard, 0)
    assert merged == [Text("a"), *pressed[:2], Text("B"), *pressed[2:], Pointer(0, 0), Motion(1, 1)]


def test_a_claim_holds_until_it_is_given_back():
    claims, click = Claims(), Button("mouse:left", State.DOWN)
    claims.merge("tty", {"tty": [], "evdev": [Claim("mouse")]}, 0)
    assert claims.merge("tty", {"tty": [click], "evdev": []}, 0) == []
    assert claims.merge("tty", {"tty": [click], "evdev": [Claim("mouse", False)]}, 0) == [click, Signal.FOCUS_LOST]


def shared():
    claims = Claims()
    return lambda now, tty=(), evdev=(): claims.merge("tty", {"tty": tty, "evdev": [Claim(SHARED_KEYS), *evdev]}, now)


def test_a_shared_keyboard_turns_taps_into_holds():
    poll = shared()
    assert poll(0.0, evdev=keys("DOWN", "w")) == []
    assert poll(0.1, tty=keys("TAP", "z")) == keys("DOWN", "w")  # AZERTY.
    assert poll(0.7, tty=keys("TAP", "z"), evdev=keys("REPEAT", "w")) == keys("REPEAT", "w")
    assert poll(0.8, evdev=keys("DOWN", "shift") + keys("UP", "w")) == keys("DOWN", "shift") + keys("UP", "w")
    assert poll(0.9, tty=keys("TAP", "p")) == keys("TAP", "p")  # Pasted.


def test_a_shared_keyboard_starts_unfocused_and_notices_other_windows():
    poll = shared()
    assert poll(0, evdev=keys("DOWN", "shift") + keys("UP", "shift")) == []
    assert poll(1, keys("TAP", "e"), keys("DOWN", "e") + keys("UP", "e")) == keys("DOWN", "e") + keys("UP", "e")
    assert poll(2, evdev=keys("DOWN", "q") + keys("UP", "q")) == []
    assert poll(3, evdev=keys("DOWN", "shift")) == []


def test_movement_steers_in_play_and_points_in_a_menu():
    pointer, pixels = MenuPointer(), np.zeros((480, 640), np.uint32)
    assert not pointer.over(Frame(pixels)).pixels.any()
    assert pointer.follow(Motion(0, -20 * 10)) == Pointer(0.5, 0.25)
    assert pointer.over(Frame(pixels)).pixels[120:132, 320:330].any()
    pointer.follow(Motion(1e6, 1e6))
    assert pointer.over(Frame(pixels)).pixels.shape == pixels.shape
    assert pointer.over(Frame(pixels, cells=Cells(4, 2))).cells.lines() == ["    ", "   +"]
    assert not pointer.over(Frame(pixels, playing=True)).pixels.any()
    assert pointer.follow(Motion(3, 4)) == Motion(3, 4)

"""Guess how long a key is held, where the terminal reports no releases.

A held key shows as one tap, a pause, and then repeats, until it is let go or another key is pressed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

STEP = 0.09  # A first tap works at full strength for this long,
CREEP = {"move": 0.16, "look": 0.06}  # then at this share until the repeats are due: a tap stays a small step.
CHORD = 0.1  # Keys pressed this close together are taken to be held together,
SOON = 0.5  # and so are keys this close, if the second then repeats.
LONGEST_CARRY = 8.0  # Walking outlives the keys that cut off its repeats by this much at most,
LONGEST_TURN = 1.5  # and turning outlives a jump by this much.

WALKING = ("forward", "back", "left", "right")
TURNING = ("look_left", "look_right")
_PAIRS = (("forward", "back"), ("left", "right"), ("up", "down"), ("look_up", "look_down"), ("look_left", "look_right"))
OPPOSITES = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}


@dataclass
class _Hold:
    heard: float
    until: float
    sure: bool = False
    joined: bool = False


class Holds:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self._holds: dict[str, _Hold] = {}

    def tap(self, action: str, now: float, repeat: bool) -> None:
        """A tap of a key that is bound to this held action."""
        self._holds.pop(OPPOSITES.get(action, ""), None)
        if repeat:
            self._holds[action] = _Hold(now, now + self._settings["key_gap"] / 1000, sure=True)
        else:
            self._holds[action] = _Hold(now, now + self._settings["key_delay"] / 1000)

    def carry(self, now: float, repeat: bool, jump: bool) -> None:
        """Any key was tapped, which ended the repeats of those still held."""
        wait = self._settings["key_gap"] * 2.5 if repeat else self._settings["key_delay"] + 100
        for action, hold in self._holds.items():
            if now > hold.until:
                continue
            if action in WALKING:
                # A key pressed soon after may mean that both are held. Its repeats will tell.
                hold.joined |= not repeat and now - hold.heard < SOON
                hold.sure |= hold.joined and (repeat or now - hold.heard < CHORD)
                if hold.sure or hold.joined:
                    hold.until = min(now + wait / 1000, hold.heard + LONGEST_CARRY)
            elif action in TURNING and jump and hold.sure:
                hold.until = min(now + wait / 1000, hold.heard + LONGEST_TURN)

    def strength(self, action: str, now: float) -> float:
        hold = self._holds.get(action)
        if hold is None or now > hold.until:
            return 0.0
        if hold.sure or now - hold.heard <= STEP:
            return 1.0
        return CREEP["look" if action.startswith("look") else "move"]

    def release(self, action: str) -> None:
        self._holds.pop(action, None)

    def clear(self) -> None:
        self._holds.clear()

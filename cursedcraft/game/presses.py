"""Tell real presses from the keyboard's own repeats, which a plain terminal sends as more taps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cursedcraft.api import Axis, Button, Event, Signal, State, Text

BURST = 0.008  # Taps closer than this came in one read: typed ahead, or sent by a program.
INHUMAN = 0.04  # Nobody taps one key twice this fast.
SHORTEST_DELAY = 0.2  # No keyboard starts repeating sooner.
PUSHED, RELEASED = 0.5, 0.35  # How far a stick must go to count as a button.


class Presses:
    """Marks repeated taps as REPEAT, and adds a Button for each stick that is pushed or let go."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self._code, self._when, self._repeating, self._maybe = "", 0.0, False, False
        self._held_back: list[Event] = []
        self._pushed: set[str] = set()

    def sift(self, events: Iterable[Event], now: float, matters: Callable[[str], bool]) -> Iterable[Event]:
        """A tap at just the moment when a first repeat is due looks like a second press. If a false press
        of that key `matters`, it is held back until it is clear that no more repeats follow."""
        if now - self._when > self._settings["key_gap"] / 1000:
            yield from self._release()
        for event in events:
            if isinstance(event, Button) and event.state is State.TAP and event.code.startswith("key:"):
                yield from self._tap(event, now, matters)
            elif isinstance(event, Axis):
                yield event
                yield from self._stick(event)
            else:
                if event is Signal.FOCUS_LOST:
                    self._pushed.clear()
                if not (isinstance(event, Text) and self._code == f"key:{event.char.lower().strip() or 'space'}"):
                    yield from self._release()  # Whatever came later must not overtake it.
                yield event

    def _tap(self, tap: Button, now: float, matters: Callable[[str], bool]) -> Iterable[Event]:
        gap, same = now - self._when, tap.code == self._code
        quick = self._settings["key_gap"] / 1000 if self._repeating or self._maybe else INHUMAN
        self._repeating = same and gap < quick and (gap >= BURST or self._repeating)
        self._maybe = same and SHORTEST_DELAY <= gap <= self._settings["key_delay"] / 1000 + 0.2
        self._code, self._when = tap.code, now
        if self._repeating:
            self._held_back.clear()
            yield Button(tap.code, State.REPEAT)
            return
        yield from self._release()
        if self._maybe and matters(tap.code):
            self._held_back.append(tap)
        else:
            yield tap

    def _release(self) -> list[Event]:
        taps, self._held_back = self._held_back, []
        return taps

    def _stick(self, axis: Axis) -> Iterable[Event]:
        for code, amount in ((f"{axis.code}+", axis.value), (f"{axis.code}-", -axis.value)):
            if amount >= PUSHED and code not in self._pushed:
                self._pushed.add(code)
                yield Button(code, State.DOWN)
            elif amount < RELEASED and code in self._pushed:
                self._pushed.remove(code)
                yield Button(code, State.UP)

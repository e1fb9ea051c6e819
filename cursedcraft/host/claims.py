"""One stream of events out of several sources that may hear the same keyboard or mouse."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeGuard

from cursedcraft.api import Button, Claim, Event, Motion, Pointer, Signal, State
from cursedcraft.keymap import MODIFIERS, SHARED_KEYS

ECHO_SECONDS = 0.3  # A press that has not reached the terminal by then went to another window.


class Claims:
    """Of the sources that claim a device, the best speaks for it. With no claim, all do."""

    def __init__(self) -> None:
        self._claimants: dict[str, set[str]] = defaultdict(set)
        self._echoes = _Echoes()

    def withdraw(self, name: str) -> None:
        for claimants in self._claimants.values():
            claimants.discard(name)

    def merge(self, renderer: str, heard: Mapping[str, Sequence[Event]], now: float) -> list[Event]:
        """`heard` has each source's events by its name, the best input first."""
        if not (any(heard.values()) or self._claimants.get(SHARED_KEYS)):  # As in most frames.
            return []
        given_back = [self._note(name, event) for name in heard for event in heard[name] if isinstance(event, Claim)]
        ranked = sorted(heard, key=lambda name: name == renderer)
        owners = {device: next((n for n in ranked if n in names), None) for device, names in self._claimants.items()}
        typist, witness = owners.pop("key", None), owners.get(SHARED_KEYS)
        kept = {name: [event for event in heard[name] if owners.get(_device(event)) in (None, name)] for name in heard}
        events: Iterable[Event] = kept.pop(renderer, [])
        if witness:
            events = self._echoes.confirm(events, kept.pop(witness, []), now)
        if typist not in (None, renderer):
            events = _weave(events, kept.pop(typist))
        others = (event for some in kept.values() for event in some if not (typist and _is_key(event)))
        merged: list[Event] = [event for event in (*events, *others) if not isinstance(event, Claim)]
        return merged + [Signal.FOCUS_LOST] * any(given_back)

    def _note(self, name: str, claim: Claim) -> bool:
        """Return whether the device was given back."""
        (set.add if claim.held else set.discard)(self._claimants[claim.device], name)
        return not claim.held


def _device(event: Event) -> str:
    if isinstance(event, Button):
        return event.code.partition(":")[0]
    return "mouse" if isinstance(event, Motion | Pointer) else ""


def _is_key(event: Event) -> TypeGuard[Button]:
    return _device(event) == "key"


def _types(event: Event) -> bool:
    """Whether it is a press that a plain terminal would report."""
    return _is_key(event) and event.state is not State.UP and event.code not in MODIFIERS


def _weave(terminal: Iterable[Event], keyboard: Iterable[Event]) -> Iterator[Event]:
    """Put the keyboard's presses in the places of the terminal's, so that they keep their order with its Text."""
    waiting = deque(keyboard)
    for event in terminal:
        if not _is_key(event):
            yield event
        while waiting and _types(event):
            yield (own := waiting.popleft())
            if _types(own):
                break
    yield from waiting


class _Echoes:
    """Gives a terminal's taps their releases, from a keyboard that other windows use too."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._unechoed: dict[str, float] = {}
        self._ours: list[str] = []
        self._focused = False

    def confirm(self, terminal: Iterable[Event], keyboard: Iterable[Event], now: float) -> Iterator[Event]:
        self._focused &= not self._strays(now)
        for key in filter(_is_key, keyboard):
            yield from self._hear(key, now)
        for event in terminal:
            if event is Signal.FOCUS_LOST:
                self._unechoed, self._focused = {}, False
            yield self._echo(event) if _is_key(event) and event.state is State.TAP else event
        yield from (Button(code, State.UP) for code in self._ours if code not in self._held)
        self._ours = [code for code in self._ours if code in self._held]
        for code in self._strays(now):  # Only now, since after a slow frame the echo was merely waiting.
            del self._unechoed[code]

    def _hear(self, key: Button, now: float) -> Iterator[Event]:
        (self._held.discard if key.state is State.UP else self._held.add)(key.code)
        if key.state is State.DOWN and key.code not in MODIFIERS:
            self._unechoed[key.code] = now
        elif key.state is State.DOWN and self._focused:
            self._ours.insert(0, key.code)
            yield key

    def _echo(self, tap: Button) -> Button:
        if self._unechoed:  # In another layout the two have different names.
            code = tap.code if tap.code in self._unechoed else next(reversed(self._unechoed))
            del self._unechoed[code]
            self._ours.append(code)
            self._focused = True
            return Button(code, State.DOWN)
        repeating = self._ours and self._ours[-1] not in MODIFIERS
        return Button(self._ours[-1], State.REPEAT) if repeating else tap

    def _strays(self, now: float) -> list[str]:
        return [code for code, when in self._unechoed.items() if now - when > ECHO_SECONDS]

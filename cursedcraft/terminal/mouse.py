"""The mouse from a terminal's reports."""

from cursedcraft.api import Button, Event, Pointer, State

_BUTTONS = {0: "left", 1: "middle", 2: "right", 128: "back", 129: "forward"}
_WHEEL = {64: "wheel_up", 65: "wheel_down"}
_MODIFIERS, _NO_BUTTON = 4 | 8 | 16, 3


def mouse_events(code: int, x: int, y: int, released: bool, extent: tuple[int, int]) -> list[Event]:
    """`x` and `y` count from 1, in cells or pixels; `extent` is the screen's size in the same unit."""
    code &= ~_MODIFIERS
    events: list[Event] = [Pointer(min(max((x - 0.5) / extent[0], 0), 1), min(max((y - 0.5) / extent[1], 0), 1))]
    if code in _WHEEL and not released:
        events.append(Button(f"mouse:{_WHEEL[code]}", State.TAP))
    elif code in _BUTTONS:
        events.append(Button(f"mouse:{_BUTTONS[code]}", State.UP if released else State.DOWN))
    elif code == _NO_BUTTON:  # The old form does not say which button came up.
        events += [Button(f"mouse:{name}", State.UP) for name in _BUTTONS.values()]
    return events

"""SDL's keyboard and mouse events as the game's."""

from typing import Any

from cursedcraft.api import Button, Event, Motion, Pointer, State, Text
from cursedcraft_sdl.video import sdl2

# SDL's scancodes are USB's usage numbers, which name places on the keyboard and not letters.
_ROWS = {
    4: "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0",
    40: "enter esc backspace tab space - = [ ] \\ \\ ; ' ` , . /",
    58: "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12",
    73: "insert home pageup delete end pagedown right left down up",
    84: "/ * - + enter 1 2 3 4 5 6 7 8 9 0 .",
    224: "ctrl shift alt",
    228: "ctrl shift alt",
}
KEYS = {code: name for first, names in _ROWS.items() for code, name in enumerate(names.split(), first)}
_BUTTONS = dict(enumerate(("left", "middle", "right", "back", "forward"), 1))


def add_input(events: list[Event], event: Any, size: tuple[int, int], playing: bool, captured: bool) -> None:
    """Add what an SDL event means, if anything. `size` is the window's, in the unit of the mouse's position."""
    match event.type:
        case sdl2.SDL_KEYDOWN | sdl2.SDL_KEYUP if name := KEYS.get(event.key.keysym.scancode):
            state = State.UP if event.type == sdl2.SDL_KEYUP else State.REPEAT if event.key.repeat else State.DOWN
            events.append(Button(f"key:{name}", state))
        case sdl2.SDL_TEXTINPUT:
            # SDL reports the key and then its text; the game wants the text first.
            at = len(events) - (bool(events) and _is_press(events[-1]))
            events[at:at] = map(Text, filter(str.isprintable, event.text.text.decode(errors="ignore")))
        case sdl2.SDL_MOUSEMOTION if captured:
            events.append(Motion(event.motion.xrel, event.motion.yrel))
        case sdl2.SDL_MOUSEMOTION if not playing:
            events.append(_pointer(event.motion, size))
        case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP if name := _BUTTONS.get(event.button.button):
            if not playing:
                events.append(_pointer(event.button, size))
            events.append(Button(f"mouse:{name}", State.DOWN if event.button.state else State.UP))
        case sdl2.SDL_MOUSEWHEEL:
            notch = Button("mouse:wheel_up" if event.wheel.y > 0 else "mouse:wheel_down", State.TAP)
            events += [notch] * abs(event.wheel.y)


def _is_press(event: Event) -> bool:
    return isinstance(event, Button) and event.code.startswith("key:") and event.state is not State.UP


def _pointer(place: Any, size: tuple[int, int]) -> Pointer:
    """A drag goes on outside the window."""
    return Pointer(min(max((place.x + 0.5) / size[0], 0), 1), min(max((place.y + 0.5) / size[1], 0), 1))

"""One keyboard or mouse, or a receiver that is both."""

from collections.abc import Iterator

from evdev import ecodes

from cursedcraft.api import Button, Event, Motion, State
from cursedcraft.keymap import LINUX_CODES
from cursedcraft_keyevent.hardware import Hardware
from cursedcraft_keyevent.stream import PRESS, RELEASE, Stream

_CODES = {code: f"key:{name}" for code, name in LINUX_CODES.items()} | {
    code: f"mouse:{name}" for code, name in enumerate(("left", "right", "middle", "back", "forward"), ecodes.BTN_LEFT)
}
_SWITCHES = {"key:left", "key:right", *(f"key:f{number}" for number in range(1, 13))}  # With Alt, to another console.
_SIGNALS = {"key:c", "key:d", "key:z", "key:l"}  # With Ctrl, the terminal acts on these.


class Keys:
    def __init__(self, hardware: Hardware) -> None:
        self.hardware, self._stream = hardware, Stream(hardware)
        self._held: dict[int, str] = {}

    def poll(self) -> Iterator[Event]:
        records = self._stream.read()
        for kind, number, value in records:
            if kind == ecodes.EV_REL:
                yield from _motion(number, value)
            elif kind == ecodes.EV_KEY and (code := _CODES.get(number)):
                if value == PRESS and code in _SWITCHES and "key:alt" in self._held.values():
                    for _ in records:  # If the game was slow, the rest was typed on that other console.
                        pass
                    yield from self.release()
                else:
                    yield from self._key(number, code, value)

    def release(self) -> list[Event]:
        held, self._held = self._held, {}
        return [Button(code, State.UP) for code in dict.fromkeys(held.values())]

    def close(self) -> None:
        self._stream.close()

    def _key(self, number: int, code: str, value: int) -> Iterator[Event]:
        """A key that was down before the game began, such as Enter, neither repeats nor comes up."""
        if value == PRESS and not (code in _SIGNALS and "key:ctrl" in self._held.values()):
            self._held[number] = code
            yield Button(code, State.DOWN)
        elif number in self._held and value != RELEASE:
            yield Button(code, State.REPEAT)
        elif self._held.pop(number, None) and code not in self._held.values():  # There are two Shifts.
            yield Button(code, State.UP)


def _motion(number: int, value: int) -> list[Event]:
    if number == ecodes.REL_WHEEL:
        return [Button("mouse:wheel_up" if value > 0 else "mouse:wheel_down", State.TAP)] * abs(value)
    return [Motion(value, 0)] if number == ecodes.REL_X else [Motion(0, value)] if number == ecodes.REL_Y else []

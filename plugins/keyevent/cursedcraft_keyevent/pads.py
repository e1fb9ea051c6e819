"""One gamepad, through its js device or its event device. Both number the controls as js does."""

import os
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from evdev import ecodes

from cursedcraft.api import Axis, Button, Event, State
from cursedcraft_keyevent.axes import Axes
from cursedcraft_keyevent.hardware import Hardware
from cursedcraft_keyevent.stream import REPEAT, Stream

_RECORD = struct.Struct("IhBB")
_BUTTON, _AXIS, _INITIAL = 0x01, 0x02, 0x80


class Pad:
    """What the two kinds share: only changes are reported."""

    def __init__(self, hardware: Hardware, settings: Mapping[str, Any]) -> None:
        self.hardware, self._settings = hardware, settings
        self._axis_codes = sorted(hardware.axes)
        self._axes = Axes(self._axis_codes)
        self._held: set[int] = set()
        self._values: dict[int, float] = {}

    def release(self) -> list[Event]:
        events = [event for number in sorted(self._held) for event in self._button(number, False)]
        return events + [event for number in list(self._values) for event in self._report(number, 0.0)]

    def _button(self, number: int, down: bool) -> Iterator[Event]:
        if down != (number in self._held):
            self._held ^= {number}
            yield Button(f"joy:button{number}", State.DOWN if down else State.UP)

    def _move(self, number: int, position: float) -> Iterator[Event]:
        dead_zone = self._settings["dead_zone"] / 100
        return self._report(number, self._axes.value(self._axis_codes[number], position, dead_zone))

    def _report(self, number: int, value: float) -> Iterator[Event]:
        if value != self._values.get(number, 0):
            self._values[number] = value
            yield Axis(f"joy:axis{number}", value)


class JsPad(Pad):
    def __init__(self, hardware: Hardware, settings: Mapping[str, Any]) -> None:
        super().__init__(hardware, settings)
        self._fd = os.open(hardware.node("js"), os.O_RDONLY | os.O_NONBLOCK)

    def poll(self) -> Iterator[Event]:
        with suppress(BlockingIOError):
            while data := os.read(self._fd, 256 * _RECORD.size):
                for _, value, kind, number in _RECORD.iter_unpack(data):
                    yield from self._read(value, kind, number)

    def close(self) -> None:
        os.close(self._fd)

    def _read(self, value: int, kind: int, number: int) -> Iterator[Event]:
        """The driver sends the whole state at first, and again after an overflow. That presses nothing."""
        if kind & _BUTTON and not (kind & _INITIAL and value):
            yield from self._button(number, bool(value))
        elif kind & _AXIS:
            if kind & _INITIAL:
                self._axes.start(self._axis_codes[number], value / 32767)
            yield from self._move(number, value / 32767)


class EventPad(Pad):
    def __init__(self, hardware: Hardware, settings: Mapping[str, Any]) -> None:
        super().__init__(hardware, settings)
        self._stream = Stream(hardware)
        buttons = (code for code in hardware.keys if code >= ecodes.BTN_MISC)
        self._button_codes = sorted(buttons, key=lambda code: (code < ecodes.BTN_JOYSTICK, code))
        self._ranges: dict[int, tuple[int, int]] = {}
        for code in self._axis_codes:
            value, least, most = self._stream.axis(code)
            self._ranges[code] = least, most
            self._axes.start(code, self._position(code, value))

    def poll(self) -> Iterator[Event]:
        for kind, code, value in self._stream.read():
            if kind == ecodes.EV_KEY and code in self._button_codes and value != REPEAT:
                yield from self._button(self._button_codes.index(code), bool(value))
            elif kind == ecodes.EV_ABS:
                yield from self._move(self._axis_codes.index(code), self._position(code, value))

    def close(self) -> None:
        self._stream.close()

    def _position(self, code: int, value: int) -> float:
        least, most = self._ranges[code]
        return (2 * value - least - most) / (most - least or 1)

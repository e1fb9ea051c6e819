"""An event device's records, with the gaps that an overflow leaves made good."""

from collections.abc import Iterator
from contextlib import suppress

from evdev import InputDevice, ecodes

from cursedcraft_keyevent.hardware import Hardware

RELEASE, PRESS, REPEAT = range(3)


class Stream:
    """It never grabs the device: the console must still get its keys, to type with and to switch away."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._device: InputDevice[str] = InputDevice(str(hardware.node("event")))
        self._dropping = False

    def read(self) -> Iterator[tuple[int, int, int]]:
        """The type, code and value of everything that is waiting."""
        with suppress(BlockingIOError):
            while True:
                for event in self._device.read():
                    if event.type != ecodes.EV_SYN:
                        if not self._dropping:
                            yield event.type, event.code, event.value
                    elif event.code == ecodes.SYN_DROPPED:
                        self._dropping = True
                    elif event.code == ecodes.SYN_REPORT and self._dropping:
                        self._dropping = False
                        yield from self._state()

    def axis(self, code: int) -> tuple[int, int, int]:
        """Its value, and the least and the most that it can be."""
        info = self._device.absinfo(code)
        return info.value, info.min, info.max

    def close(self) -> None:
        self._device.close()

    def _state(self) -> Iterator[tuple[int, int, int]]:
        """A lost release is made up; a lost press is not, since it would act late."""
        for code in self._hardware.keys - set(self._device.active_keys()):
            yield ecodes.EV_KEY, code, RELEASE
        for code in self._hardware.axes:
            yield ecodes.EV_ABS, code, self.axis(code)[0]

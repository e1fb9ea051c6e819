"""Keep every device of a kind open, as they come and go."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from cursedcraft.api import Event, InputSource
from cursedcraft_keyevent.hardware import LISTING, Hardware

SCAN_SECONDS = 1.0
JOIN_INPUT = "`sudo usermod -aG input $USER`, then log in again"


class Device(InputSource, Protocol):
    hardware: Hardware

    def release(self) -> Iterable[Event]:
        """Let go of all that is held."""


class Hotplug:
    def __init__(self, wanted: Callable[[Hardware], bool], open_device: Callable[[Hardware], Device]) -> None:
        self._wanted, self._open = wanted, open_device
        self._known: dict[Path, Hardware | None] = {}  # The kernel never uses a folder's name twice.
        self._scan_at = 0.0
        self.devices: dict[Path, Device] = {}
        self.forbidden: list[Hardware] = []
        """Those that the last scan had no permission for. It may yet come, since udev gives it a moment late."""

    def scan(self) -> None:
        self._scan_at, self.forbidden = time.monotonic() + SCAN_SECONDS, []
        for folder in sorted(LISTING.glob("input*")):
            with suppress(OSError):  # It is only half there.
                if folder not in self._known:
                    found = Hardware.at(folder)
                    self._known[folder] = found if self._wanted(found) else None
                if (hardware := self._known[folder]) and folder not in self.devices:
                    self._plug(hardware)

    def poll(self) -> list[Event]:
        if time.monotonic() >= self._scan_at:
            self.scan()
        events: list[Event] = []
        for folder, device in list(self.devices.items()):
            try:
                events += device.poll()
            except OSError:  # ENODEV: it was unplugged.
                events += device.release()
                self.devices.pop(folder).close()
        return events

    def close(self) -> list[Event]:
        """Return the releases of all that was held. The next poll opens the devices again."""
        events = [event for device in self.devices.values() for event in device.release()]
        while self.devices:
            self.devices.popitem()[1].close()
        self._scan_at = 0.0
        return events

    def _plug(self, hardware: Hardware) -> None:
        try:
            self.devices[hardware.folder] = self._open(hardware)
        except PermissionError:
            self.forbidden.append(hardware)

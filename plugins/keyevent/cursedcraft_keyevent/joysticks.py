"""Every gamepad that is plugged in, as one."""

from contextlib import suppress

from cursedcraft.api import Event, Host, Unavailable
from cursedcraft.terminal.console import Console
from cursedcraft_keyevent.hardware import LISTING, Hardware
from cursedcraft_keyevent.hotplug import JOIN_INPUT, Device, Hotplug
from cursedcraft_keyevent.pads import EventPad, JsPad


class Joysticks:
    def __init__(self, host: Host) -> None:
        if not LISTING.is_dir():
            raise Unavailable(f"this system lists no input devices in {LISTING}", "play on the machine itself")
        self._host, self._plugged = host, Hotplug(lambda found: found.is_pad, self._open)
        self._console: Console | None = None
        with suppress(Unavailable):
            self._console = Console()
        self._forbidden: list[Hardware] = []
        self._announced: set[tuple[str, bool]] = set()

    def poll(self) -> list[Event]:
        if self._console and not self._console.in_front():
            return self._plugged.close()
        events, forbidden = self._plugged.poll(), self._plugged.forbidden
        if forbidden is not self._forbidden:  # A new scan. One refusal may only mean that udev is not done yet.
            for pad in (pad for pad in forbidden if pad in self._forbidden):
                self._announce(pad, False, f"No permission for {pad.name} (fix: {JOIN_INPUT})")
            self._forbidden = forbidden
        return events

    def close(self) -> None:
        self._plugged.close()

    def _open(self, hardware: Hardware) -> Device:
        """js comes first, since most systems let anybody read it."""
        try:
            pad: Device = JsPad(hardware, self._host.settings)
        except OSError:
            pad = EventPad(hardware, self._host.settings)
        bound = any("joy:" in value for key, value in self._host.settings.items() if key.startswith("bind."))
        self._announce(hardware, True, f"Found {hardware.name}" + "; bind it in Settings -> Input" * (not bound))
        return pad

    def _announce(self, pad: Hardware, usable: bool, text: str) -> None:
        if (pad.folder.name, usable) not in self._announced:
            self._announced.add((pad.folder.name, usable))
            self._host.notify(text)

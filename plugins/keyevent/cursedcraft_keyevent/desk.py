"""Keyboards and mice. They report to whoever listens, so the game listens only while it is being played."""

from cursedcraft.api import Button, Claim, Event, InputSource, Unavailable
from cursedcraft.keymap import SHARED_KEYS
from cursedcraft.terminal.console import Console, over_ssh
from cursedcraft_keyevent.hotplug import JOIN_INPUT, Hotplug
from cursedcraft_keyevent.keys import Keys


def open_desk(where: str) -> InputSource:
    """`where` is the `evdev` setting."""
    if where == "off":
        raise Unavailable("it is switched off", "cursedcraft config set evdev console")
    try:
        console = Console()
    except Unavailable as error:
        if over_ssh():
            raise
        if where != "desktop":
            raise Unavailable(error.why, f"{error.fix}; or `cursedcraft config set evdev desktop`") from error
        return SharedKeyboards()
    return ConsoleDesk(console)


class ConsoleDesk:
    """While another console is in front, no device is even open."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._plugged = _probed(Hotplug(lambda found: found.is_keyboard or found.is_mouse, Keys))
        self._claimed: set[str] = set()

    def poll(self) -> list[Event]:
        events = self._plugged.poll() if self._console.in_front() else []
        if not self._console.in_front():  # Asked again, since the switch may have come during the read.
            self._plugged.close()
            events = []
        # A device is claimed at its first use, so one that cannot be read here still works through the tty or gpm.
        used = {event.code.partition(":")[0] if isinstance(event, Button) else "mouse" for event in events}
        hardware = [device.hardware for device in self._plugged.devices.values()]
        present = {"key": any(each.is_keyboard for each in hardware), "mouse": any(each.is_mouse for each in hardware)}
        before, self._claimed = self._claimed, {device for device in self._claimed | used if present[device]}
        return [*(Claim(device, device in self._claimed) for device in sorted(before ^ self._claimed)), *events]

    def close(self) -> None:
        self._plugged.close()


class SharedKeyboards:
    """Under a desktop. The core believes a press only when the terminal has had it too."""

    def __init__(self) -> None:
        self._plugged = _probed(Hotplug(lambda found: found.is_keyboard, Keys))

    def poll(self) -> list[Event]:
        return [Claim(SHARED_KEYS), *self._plugged.poll()]

    def close(self) -> None:
        self._plugged.close()


def _probed(plugged: Hotplug) -> Hotplug:
    plugged.scan()
    if plugged.forbidden and not plugged.devices:
        raise Unavailable(f"no permission for {plugged.forbidden[0].node('event')}", JOIN_INPUT)
    return plugged

"""Keyboards, mice and gamepads, straight from the Linux kernel."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, InputSource, Setting, hookimpl

API_VERSION = 1


def open_evdev(host: Host) -> InputSource:
    from cursedcraft_keyevent.desk import open_desk

    return open_desk(host.settings["evdev"])


def open_joystick(host: Host) -> InputSource:
    from cursedcraft_keyevent.joysticks import Joysticks

    return Joysticks(host)


@hookimpl
def cursedcraft_inputs() -> Iterator[Backend[InputSource]]:
    yield Backend("evdev", "real key releases, and a fine mouse on the console", open_evdev, priority=60)
    yield Backend("joystick", "gamepads, whenever they are plugged in", open_joystick)


@hookimpl
def cursedcraft_settings() -> Iterator[Setting]:
    places = ("on a console", "on a desktop too", "off")
    yield Setting("evdev", "evdev (next start)", "console", ("console", "desktop", "off"), places, page="Input")
    yield Setting("dead_zone", "Pad dead zone (%)", 15, (5, 10, 15, 20, 30, 40), limits=(0, 90), page="Input")

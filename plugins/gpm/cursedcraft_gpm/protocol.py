"""The records that pass over the daemon's socket, from gpm.h."""

import struct
from collections.abc import Iterator

from cursedcraft.api import Button, Event, Motion, State

REQUEST, REPORT = struct.Struct("HHHHii"), struct.Struct("BBHhhhhiiihh")
COUNTS_A_CELL = (10, 20)  # What gpm divides the mouse's own counts by, unless it is told otherwise.
_BUTTONS = {4: "mouse:left", 2: "mouse:middle", 1: "mouse:right"}
_UP, _ALL = 8, 0xFFFF


def request(pid: int, console: int) -> bytes:
    """Ask for every event under any modifier, and leave gpm none to select, paste or draw its pointer with."""
    return REQUEST.pack(_ALL, 0, 0, _ALL, pid, console)


class Decoder:
    def __init__(self) -> None:
        self._unread = bytearray()
        self._held = 0

    def feed(self, data: bytes) -> Iterator[Event]:
        self._unread += data
        whole = len(self._unread) // REPORT.size * REPORT.size
        reports, self._unread = self._unread[:whole], self._unread[whole:]
        for buttons, _, _, dx, dy, _, _, kind, _, _, _, wheel in REPORT.iter_unpack(reports):
            if dx or dy:  # Unlike the position, these go on at the screen's edge.
                yield Motion(dx * COUNTS_A_CELL[0], dy * COUNTS_A_CELL[1])
            # A release names the button that came up; every other report names those that are down.
            yield from self.hold(self._held & ~buttons if kind & _UP else buttons)
            yield from [Button("mouse:wheel_up" if wheel > 0 else "mouse:wheel_down", State.TAP)] * abs(wheel)

    def hold(self, held: int) -> Iterator[Event]:
        """What it takes for just these buttons to be down."""
        changed, self._held = self._held ^ held, held
        for bit, code in _BUTTONS.items():
            if changed & bit:
                yield Button(code, State.DOWN if held & bit else State.UP)

"""Take part in switching consoles, so that no frame is half drawn when another comes to the front."""

import fcntl
import signal
import struct
from contextlib import suppress

from cursedcraft.api import Signal

_VT_SETMODE, _VT_RELDISP = 0x5602, 0x5605
_AUTO, _PROCESS, _ALLOW = 0, 1, 1
_MODE = struct.Struct("bbhhh")
_LEAVE, _RETURN = signal.SIGUSR1, signal.SIGUSR2


class Switching:
    """The kernel asks before it switches away. It stops asking by itself if this process is killed."""

    def __init__(self) -> None:
        self._heard: set[int] = set()
        self._handlers = {number: signal.signal(number, self._hear) for number in (_LEAVE, _RETURN)}
        self._set_mode(_PROCESS)

    def poll(self) -> list[Signal]:
        """Let a switch that is waiting go ahead."""
        events = []
        if _RETURN in self._heard:
            self._heard.remove(_RETURN)
            events.append(Signal.REDRAW)
        if _LEAVE in self._heard:
            self._heard.remove(_LEAVE)
            events.append(Signal.FOCUS_LOST)
            with suppress(OSError):
                fcntl.ioctl(0, _VT_RELDISP, _ALLOW)
        return events

    def close(self) -> None:
        self.poll()
        self._set_mode(_AUTO)
        for number, handler in self._handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)

    def _hear(self, number: int, frame: object) -> None:
        self._heard.add(number)

    def _set_mode(self, mode: int) -> None:
        with suppress(OSError):  # It was hung up.
            fcntl.ioctl(0, _VT_SETMODE, _MODE.pack(mode, 0, _LEAVE, _RETURN, 0))

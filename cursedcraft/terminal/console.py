"""The Linux virtual console that the game runs on, for back ends that bypass the terminal."""

import fcntl
import os
import struct

from cursedcraft.api import Unavailable
from cursedcraft.terminal.capabilities import from_environment

_TTY_MAJOR, _CONSOLES = 4, range(1, 64)
_VT_GETSTATE, _KDGETMODE, _KD_TEXT = 0x5603, 0x4B3B, 0
_FIX = "log in on a text console (Ctrl+Alt+F3) and start the game there"


class Console:
    """The console on standard input. Raises Unavailable, naming what is there instead, if it is none."""

    def __init__(self) -> None:
        device = os.fstat(0)
        self.number = os.minor(device.st_rdev)
        """1 for /dev/tty1."""
        self.owner = device.st_uid
        if not os.isatty(0) or os.major(device.st_rdev) != _TTY_MAJOR or self.number not in _CONSOLES:
            raise Unavailable(f"this is {_surroundings()}, not a Linux console", _FIX)
        if not self._shows_text():  # Programs in a desktop that `startx` began inherit its console.
            raise Unavailable("a desktop has this console", _FIX)

    def in_front(self) -> bool:
        """Whether the screen shows this console, and what is typed there is meant for this process."""
        try:
            shown, _, _ = struct.unpack("3H", fcntl.ioctl(0, _VT_GETSTATE, bytes(6)))
            return shown == self.number and self._shows_text() and os.tcgetpgrp(0) == os.getpgrp()
        except OSError:  # It was hung up.
            return False

    def _shows_text(self) -> bool:
        return struct.unpack("i", fcntl.ioctl(0, _KDGETMODE, bytes(4))) == (_KD_TEXT,)


def over_ssh() -> bool:
    """Whether the player sits at another machine."""
    return from_environment().remote


def _surroundings() -> str:
    places = {
        "a pipe or a file": not os.isatty(0),
        "an SSH session": over_ssh(),
        "tmux or screen": from_environment().multiplexed,
        "a desktop's terminal": "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ,
        "sudo's own terminal": "SUDO_USER" in os.environ,
    }
    return next((place for place, here in places.items() if here), "a terminal emulator or a serial line")

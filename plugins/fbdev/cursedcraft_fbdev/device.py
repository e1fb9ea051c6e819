"""The framebuffer device."""

import errno
import fcntl
import mmap
import os
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Unavailable
from cursedcraft_fbdev.mode import FIXED, VARIABLE, read_mode
from cursedcraft_fbdev.surface import Surface

_GET_VARIABLE, _GET_FIXED, _PAN_DISPLAY = 0x4600, 0x4602, 0x4606


class Framebuffer:
    def __init__(self, path: str) -> None:
        self._path, self._fd = path, _open(path)
        self._surface: Surface | None = None
        # Drivers that draw from a copy take it up on fsync, not 20 times a second; some wait for a pan.
        self._nudges: list[Callable[[], object]] = [
            lambda: os.fsync(self._fd),
            lambda: fcntl.ioctl(self._fd, _PAN_DISPLAY, self._variable),
        ]
        try:
            self.measure()
        except BaseException:
            self.close()
            raise

    def measure(self) -> None:
        """Read the mode again. The console pans as it scrolls, and another console may have changed the rest."""
        try:
            self._variable = fcntl.ioctl(self._fd, _GET_VARIABLE, bytes(VARIABLE.size))
            mode = read_mode(self._path, self._variable, fcntl.ioctl(self._fd, _GET_FIXED, bytes(FIXED.size)))
            if self._surface is None or mode != self._surface.mode:
                self._surface = Surface(mmap.mmap(self._fd, mode.size), mode)
        except OSError as error:
            why = f"{self._path} is not a framebuffer that can be mapped ({error.strerror})"
            raise Unavailable(why, "set FRAMEBUFFER to one of /dev/fb*") from error
        self.size = mode.width, mode.height

    def show(self, pixels: NDArray[np.uint32]) -> None:
        assert self._surface, "it is closed"
        self._surface.write(pixels)
        self._nudges = list(filter(_works, self._nudges))

    def close(self) -> None:
        surface, self._surface = self._surface, None  # The mapping goes with the last array that uses it.
        if surface:
            surface.settle()
        os.close(self._fd)


def _open(path: str) -> int:
    try:
        return os.open(path, os.O_RDWR | os.O_NOCTTY)
    except PermissionError as error:
        raise Unavailable(f"no permission for {path}", "`sudo usermod -aG video $USER`, then log in again") from error
    except OSError as error:
        missing = error.errno in (errno.ENOENT, errno.ENODEV, errno.ENXIO)
        why = f"no framebuffer driver provides {path}" if missing else f"{path}: {error.strerror}"
        raise Unavailable(why, "load your graphics card's driver, or set FRAMEBUFFER to one of /dev/fb*") from error


def _works(nudge: Callable[[], object]) -> bool:
    try:
        nudge()
    except OSError as error:
        return error.errno == errno.EBUSY
    return True

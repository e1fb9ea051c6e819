"""Tones through the event device of Linux's pcspkr driver."""

import struct
import subprocess
from contextlib import suppress
from pathlib import Path

from cursedcraft.api import Unavailable

RECORD = struct.Struct("llHHi")
_EV_SND, _SND_TONE = 0x12, 2
_PITCHES = range(21, 32767)


def find_speaker(listing: Path = Path("/sys/class/input")) -> Path:
    """It is found in sysfs, so that no other device is ever opened."""
    for sounds in sorted(listing.glob("event*/device/capabilities/snd")):
        with suppress(OSError):  # It was unplugged just now.
            if int(sounds.read_text(), 16) >> _SND_TONE & 1:
                return Path("/dev/input", sounds.parents[2].name)
    raise Unavailable("there is no PC speaker device", "`sudo modprobe pcspkr` on Linux, or install the sdl extra")


class PcSpeaker:
    def __init__(self, path: Path) -> None:
        try:
            self._device = path.open("r+b", buffering=0)
        except PermissionError as error:
            raise Unavailable(
                f"no permission for {path}", "`sudo usermod -aG input $USER`, then log in again"
            ) from error
        except OSError as error:
            raise Unavailable(f"{path}: {error.strerror}", "play on the machine itself, not in a container") from error
        self.tone(0)
        # A tone outlives the process that began it. However this one ends, the pipe closes and the shell stops it.
        silence = "".join(f"\\{byte:03o}" for byte in _record(0))
        self._watcher = subprocess.Popen(
            ["/bin/sh", "-c", f"read -r line; printf '{silence}'"],
            stdin=subprocess.PIPE,
            stdout=self._device,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def tone(self, hertz: int) -> None:
        self._device.write(_record(hertz if hertz in _PITCHES else 0))

    def close(self) -> None:
        if not self._device.closed:
            with self._watcher, self._device, suppress(OSError):
                self.tone(0)


def _record(hertz: int) -> bytes:
    return RECORD.pack(0, 0, _EV_SND, _SND_TONE, hertz)

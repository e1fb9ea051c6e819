"""What is plugged in, according to sysfs. Opening devices to ask is slow, and would listen to keyboards."""

import struct
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from evdev import ecodes

LISTING = Path("/sys/class/input")
_WORD = 8 * struct.calcsize("l")
_PAD_BUTTONS = {*range(ecodes.BTN_JOYSTICK, ecodes.BTN_DIGI), ecodes.BTN_TRIGGER_HAPPY}


@dataclass(frozen=True)
class Hardware:
    folder: Path
    name: str
    keys: Set[int]
    motions: Set[int]
    axes: Set[int]

    @classmethod
    def at(cls, folder: Path) -> "Hardware":
        abilities = (_bits((folder / "capabilities" / kind).read_text()) for kind in ("key", "rel", "abs"))
        return cls(folder, (folder / "name").read_text(errors="replace").strip(), *abilities)

    @property
    def is_keyboard(self) -> bool:
        return ecodes.KEY_W in self.keys

    @property
    def is_mouse(self) -> bool:
        return ecodes.REL_X in self.motions and ecodes.BTN_LEFT in self.keys

    @property
    def is_pad(self) -> bool:
        """Accelerometers, tablets, and some mice and keyboards also get a js node."""
        return not (self.keys.isdisjoint(_PAD_BUTTONS) or self.is_keyboard)

    def node(self, kind: str) -> Path:
        """Its `js` or `event` device."""
        for found in self.folder.glob(f"{kind}[0-9]*"):
            return Path("/dev/input", found.name)
        raise FileNotFoundError(f"{self.name} has no {kind} device")


def _bits(text: str) -> set[int]:
    """The bits that are set in hexadecimal words, the highest word first."""
    mask = sum(int(word, 16) << _WORD * place for place, word in enumerate(reversed(text.split())))
    return {bit for bit in range(mask.bit_length()) if mask >> bit & 1}

"""The kitty graphics protocol: one image for the whole picture, under small ones for tiles that changed since."""

import base64
import zlib
from contextlib import suppress

import numpy as np
from PIL import Image

from cursedcraft.api import Unavailable
from cursedcraft.terminal import Terminal
from cursedcraft_termgfx.handover import Handover, handovers
from cursedcraft_termgfx.palette import quantise
from cursedcraft_termgfx.png import paletted_png
from cursedcraft_termgfx.tiles import Area, Layout, Pixels

CHUNK = 4096
FIRST_TILE = 3  # Images 1 and 2 take turns as the whole picture, so that the screen is never empty.
_PROBE = 31


class Kitty:
    forgetful = False

    def __init__(self, terminal: Terminal) -> None:
        can = terminal.capabilities
        terminal.ask(b"")  # Its name may show that it is a multiplexer, which would take the query for a title.
        if can.multiplexed:
            raise Unavailable("tmux and screen do not pass kitty graphics on", "run it outside them")
        if can.shy or not _accepts(terminal, _PROBE, b"t=d", bytes(3)):
            fix = "use kitty, Ghostty, WezTerm or Konsole, or try --renderer sixel"
            raise Unavailable("this terminal does not show kitty graphics", fix)
        self._handover = None if can.remote else _find_handover(terminal)
        self._shown: set[int] = set()
        self._used: set[int] = set()

    @property
    def instant(self) -> bool:
        return self._handover is not None

    def layout(self, columns: int, rows: int, cell: tuple[int, int]) -> Layout:
        return Layout(columns * cell[0], rows * cell[1], cell)

    def prepare(self) -> None:
        if not self.instant:
            quantise(np.zeros((1, 1), np.uint32), 1, 0)

    def whole(self, layout: Layout, pixels: Pixels, tolerance: int) -> bytes:
        number, old = 2 if 1 in self._shown else 1, self._shown
        self._shown = set()
        if self._handover is None:
            form, payload = b"f=100", paletted_png(*quantise(pixels, 256, tolerance))
        else:
            try:
                form, payload = b"f=24," + self._handover.medium, self._handover.put(_rgb(pixels))
            except OSError:  # Its folder is full.
                form, payload = b"f=24,o=z", zlib.compress(_rgb(pixels), 1)
        return self._place(layout, Area(0, 0, layout.width, layout.height), number, form, payload) + _delete(old)

    def tile(self, layout: Layout, pixels: Pixels, row: int, column: int) -> bytes:
        area, number = layout.area(row, column), FIRST_TILE + row * layout.shape[1] + column
        return self._place(layout, area, number, b"f=24,o=z", zlib.compress(_rgb(pixels[area.slices]), 2))

    def forget(self) -> bytes:
        shown, self._shown = self._shown, set()
        return _delete(shown)

    def farewell(self) -> bytes:
        return _delete(self._used)  # Not only those shown: the last frame may have been cut short.

    def close(self) -> None:
        if self._handover:
            self._handover.close()

    def _place(self, layout: Layout, area: Area, number: int, form: bytes, payload: bytes) -> bytes:
        """The size is given in cells too, so that the picture fits even if the cell's size was a guess."""
        self._shown.add(number)
        self._used.add(number)
        size = area.width, area.height, area.width // layout.cell[0], area.height // layout.cell[1]
        keys = b"a=T,i=%d,p=1,z=%d,C=1,q=2,%s,s=%d,v=%d,c=%d,r=%d" % (number, number >= FIRST_TILE, form, *size)
        return layout.cursor_to(area) + _command(keys, payload)


def _find_handover(terminal: Terminal) -> Handover | None:
    """The first that the terminal can read from. It cannot if it is on another machine, or in a sandbox."""
    for number, handover in enumerate(handovers(), _PROBE + 1):
        with suppress(OSError):
            try:
                if _accepts(terminal, number, handover.medium, handover.put(bytes(3))):
                    return handover
            finally:
                handover.close()
    return None


def _accepts(terminal: Terminal, number: int, medium: bytes, payload: bytes) -> bool:
    return f"_Gi={number};OK" in terminal.ask(_command(b"a=q,i=%d,s=1,v=1,f=24,%s" % (number, medium), payload))


def _command(keys: bytes, payload: bytes) -> bytes:
    text = base64.b64encode(payload)
    if len(text) <= CHUNK:
        return b"\x1b_G%s;%s\x1b\\" % (keys, text)
    return b"".join(
        b"\x1b_G%s,m=%d;%s\x1b\\" % (b"q=2" if at else keys, at + CHUNK < len(text), text[at : at + CHUNK])
        for at in range(0, len(text), CHUNK)
    )


def _delete(numbers: set[int]) -> bytes:
    return b"".join(b"\x1b_Ga=d,d=I,i=%d,q=2\x1b\\" % number for number in sorted(numbers))


def _rgb(pixels: Pixels) -> bytes:
    # Mapped in place under the wrong name, so that the one pass that packs the bytes also swaps them.
    height, width = pixels.shape
    return Image.frombuffer("RGBA", (width, height), np.ascontiguousarray(pixels), "raw", "RGBA", 0, 1).tobytes(
        "raw", "BGR"
    )

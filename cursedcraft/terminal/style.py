"""How pixels become cells: the choice of style, and one frame fitted to it."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Frame, Viewport
from cursedcraft.render.cells import CLEAR, WIDE_TAIL, Cells
from cursedcraft.terminal import palettes
from cursedcraft.terminal.capabilities import TRUECOLOR, Capabilities
from cursedcraft.terminal.kernels import TEXT

Screen = NDArray[np.int32]

_SHAPES = {"ascii": (1, 1), "half": (1, 2), "quadrant": (2, 2), "sextant": (2, 3)}
_COLOURS = {"truecolor": TRUECOLOR, "256": 256, "16": 16, "none": 0}
_PLAIN = dict(zip("█▀▄─│┌┐└┘↑↓←→↗↙↖↘", '#"_-|++++^v<>//\\\\', strict=True)) | {chr(WIDE_TAIL): " "}


class Style(NamedTuple):
    name: str
    colours: int
    unicode: bool
    dim_backgrounds: bool = False
    """Only the first eight colours work as backgrounds."""

    @classmethod
    def choose(cls, can: Capabilities, settings: Mapping[str, Any]) -> "Style":
        """What the player asked for, and otherwise the best that is known to work."""
        name = settings["terminal_style"]
        colours = _COLOURS.get(settings["colours"], 0 if can.no_color else can.colours)
        if name == "auto":
            name = "ascii" if not can.unicode or can.console else "sextant" if can.sextants else "half"
        if name == "ascii" or not colours:
            return cls("ascii", min(colours, 16), can.unicode, can.console)
        return cls("half" if colours == 16 else name, colours, True, can.console)  # Inks cannot be averaged.

    def viewport(self, columns: int, rows: int, cell_size: tuple[int, int] | None = None) -> Viewport:
        (wide, tall), (cell_width, cell_height) = _SHAPES[self.name], cell_size or (1, 2)
        aspect = cell_width / wide / (cell_height / tall)
        return Viewport(columns * wide, rows * tall, columns, rows, aspect, inks=self.colours <= 16)

    def fit(self, frame: Frame, screen: Screen) -> None:
        """Fill `screen` with the frame's picture and the text over it."""
        if frame.pixels.size:
            from cursedcraft.terminal.kernels import fit  # Menus must not wait for numba.

            if self.name == "ascii":
                fit.fit_letters(frame.pixels, palettes.nearest_inks(), palettes.letters(self.colours > 0), screen)
            else:
                fit.fit_mosaics(frame.pixels, *_SHAPES[self.name], *palettes.mosaic_tables(self.colours), screen)
        else:
            screen[:2], screen[2] = 0, palettes.entry(16) if self.colours == 256 else 0
        if frame.cells:
            self.lay_over(frame.cells, screen)

    def lay_over(self, cells: Cells, screen: Screen) -> None:
        places, laid, clear = _translated(self, *_written(cells))
        under = screen[2].take(clear)
        screen.put(places, laid)
        screen[2].put(clear, under)


def _written(cells: Cells) -> tuple[int, bytes, bytes]:
    where = (cells.chars != 0).ravel().nonzero()[0]
    return cells.chars.size, where.tobytes(), cells.planes.reshape(3, -1).take(where, 1).tobytes()


@lru_cache(maxsize=2)  # A HUD changes less often than the picture under it.
def _translated(style: Style, count: int, places: bytes, planes: bytes) -> tuple[NDArray[np.intp], Screen, Any]:
    """Written cells as a terminal can show them: their flat places in a screen, their values, and the clear ones."""
    where, text = np.frombuffer(places, np.intp), np.frombuffer(planes, np.uint32).reshape(3, -1).copy()
    clear = where[text[2] == CLEAR]
    if style.name == "ascii":  # A swatch of a block is drawn as the block is.
        swatches = (text[0] == ord("▄")) & (text[1] >> 28 > 0)
        text[0, swatches] = palettes.letters(style.colours > 0)[text[1, swatches] >> 24, 0] - TEXT
    if not style.unicode:
        text[0] = [code if 1 < code < 128 else _plain(code) for code in text[0].tolist()]
    if style.colours in (16, 256):
        text[1:] = [[palettes.entry_for(c, style.colours) % 2**32 for c in plane] for plane in text[1:].tolist()]
    else:
        text[1:] &= 0xFFFFFF * bool(style.colours)
    if style.dim_backgrounds and style.colours == 16:
        text[2] = [palettes.entry(c >> 24 & 7) for c in text[2].tolist()]
    laid = text.view(np.int32)
    laid[0] += TEXT
    laid[:2] *= laid[0] != TEXT + ord(" ")
    return where + count * np.arange(3)[:, None], laid, clear


@cache
def mosaics(style: str) -> NDArray[np.int32]:
    """The code point of each mosaic."""
    if style == "sextant":
        older = {0: " ", 21: "▌", 42: "▐", 63: "█"}
        chars = "".join(older.get(bits) or chr(0x1FAFF + bits - (bits > 21) - (bits > 42)) for bits in range(64))
    else:
        chars = {"ascii": " ", "half": " ▀▄█", "quadrant": " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"}[style]
    return np.array([ord(char) for char in chars], np.int32)


def _plain(code: int) -> int:
    char = _PLAIN.get(chr(code)) or unicodedata.normalize("NFD", chr(code))[0]
    return ord(char if char.isascii() else "?")

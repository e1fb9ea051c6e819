"""libcaca chooses each cell's letter and colours; the core's text renderer does the rest."""

import math

import numpy as np

from cursedcraft.api import Frame, Host, Viewport
from cursedcraft.terminal.kernels import TEXT
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft.terminal.text import TextRenderer
from cursedcraft_caca import library
from cursedcraft_caca.colours import adjust, entries

WIDE = 4  # libcaca averages this many pixels across, and twice as many down, for each cell,
MOST_PIXELS = 800 * 600  # unless that would be more than this.


class CacaRenderer(TextRenderer):
    def __init__(self, host: Host) -> None:
        self._library = library.load()
        super().__init__(host)

    def viewport(self) -> Viewport | None:
        if (cells := super().viewport()) is None:
            return None
        columns, rows = cells.columns, cells.rows
        wide = max(min(WIDE, int((MOST_PIXELS / (2 * columns * rows)) ** 0.5)), 1)
        return Viewport(columns * wide, rows * 2 * wide, columns, rows, 2 * cells.pixel_aspect)

    def choose_style(self) -> Style:
        can = self.terminal.capabilities
        colours = Style.choose(can, {"terminal_style": "half", "colours": self.settings["colours"]}).colours
        return Style("ascii", min(colours, 256), can.unicode, can.console)

    def encode(self, frame: Frame, painter: Painter) -> bytes:
        style = painter.style
        charset = self.settings["caca_charset"] if style.unicode else "ascii"
        method = self.settings["caca_dither"], charset, "full16" if style.colours else "mono"
        chars, fg, bg = library.dither(self._library, adjust(frame.pixels, style.colours > 0), painter.size, *method)
        blank, palette = chars == ord(" "), entries(style.colours)
        painter.wanted[0] = np.where(blank, 0, chars + TEXT)
        painter.wanted[1] = np.where(blank, 0, palette[fg])
        painter.wanted[2] = palette[bg & 7 if style.dim_backgrounds else bg]
        if frame.cells:
            style.lay_over(frame.cells, painter.wanted)
        return painter.settle(math.inf)  # Letters have no small errors, so a slow link gets fewer frames.

"""libcaca chooses each cell's letter and colours; the core's terminal code does the rest."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from cursedcraft.api import Event, Frame, Signal, Viewport
from cursedcraft.terminal import Terminal
from cursedcraft.terminal.kernels import TEXT
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft_caca import library
from cursedcraft_caca.colours import adjust, entries

WIDE = 4  # libcaca averages this many pixels across, and twice as many down, for each cell,
MOST_PIXELS = 800 * 600  # unless that would be more than this.


class CacaRenderer:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings, self._library = settings, library.load()
        self.terminal = Terminal()
        self._painter: Painter | None = None

    def poll(self) -> list[Event]:
        events = self.terminal.poll()
        if self._painter and (Signal.REDRAW in events or self._painter.style != self._style()):
            self._painter = None
            events.append(Signal.REDRAW)
        return events

    def viewport(self) -> Viewport | None:
        if not self.terminal.ready():
            return None
        self._painter = self._painter or Painter(self._style(), *self.terminal.size)
        (columns, rows), (cell_width, cell_height) = self._painter.size, self.terminal.capabilities.cell_size or (1, 2)
        wide = max(min(WIDE, int((MOST_PIXELS / (2 * columns * rows)) ** 0.5)), 1)
        return Viewport(columns * wide, rows * 2 * wide, columns, rows, 2 * cell_width / cell_height)

    def present(self, frame: Frame) -> None:
        painter = self._painter
        assert painter, "viewport() comes first"
        if frame.pixels.size:
            self._dither(frame, painter)
            data = painter.settle(math.inf)  # Letters have no small errors, so a slow link gets fewer frames.
        else:
            painter.style.fit(frame, painter.wanted)
            data = painter.paint_text()
        if data:
            self.terminal.send_frame(data)

    def close(self) -> None:
        self.terminal.close()

    def _style(self) -> Style:
        can = self.terminal.capabilities
        colours = Style.choose(can, {"terminal_style": "half", "colours": self._settings["colours"]}).colours
        return Style("ascii", min(colours, 256), can.unicode, can.console)

    def _dither(self, frame: Frame, painter: Painter) -> None:
        style, settings = painter.style, self._settings
        charset = settings["caca_charset"] if style.unicode else "ascii"
        method = settings["caca_dither"], charset, "full16" if style.colours else "mono"
        chars, fg, bg = library.dither(self._library, adjust(frame.pixels, style.colours > 0), painter.size, *method)
        blank, palette = chars == ord(" "), entries(style.colours)
        painter.wanted[0] = np.where(blank, 0, chars + TEXT)
        painter.wanted[1] = np.where(blank, 0, palette[fg])
        painter.wanted[2] = palette[bg & 7 if style.dim_backgrounds else bg]
        if frame.cells:
            style.lay_over(frame.cells, painter.wanted)

"""libcaca chooses each cell's letter and colours; the core's terminal code does the rest."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cursedcraft.api import Event, Frame, Signal, Viewport
from cursedcraft.terminal import Terminal
from cursedcraft.terminal.kernels import TEXT
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft.world import ANSI
from cursedcraft_caca import library

WIDE = 4  # libcaca averages this many pixels across, and twice as many down, for each cell,
MOST_PIXELS = 800 * 600  # unless that would be more than this.
_ENTRIES = np.array([index << 24 | colour for index, colour in enumerate(ANSI)], np.int32)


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
            data = painter.paint(self.terminal.link.budget)
        else:
            painter.style.fit(frame, painter.wanted)
            data = painter.paint_text()
        if data:
            self.terminal.send_frame(data)

    def close(self) -> None:
        self.terminal.close()

    def _style(self) -> Style:
        return Style.choose(
            self.terminal.capabilities, {"terminal_style": "ascii", "colours": self._settings["colours"]}
        )

    def _dither(self, frame: Frame, painter: Painter) -> None:
        style, settings = painter.style, self._settings
        charset = settings["caca_charset"] if style.unicode else "ascii"
        colours = "mono" if not style.colours else "16" if style.dim_backgrounds else "full16"
        chars, fg, bg = library.dither(
            self._library, frame.pixels, painter.size, settings["caca_dither"], charset, colours
        )
        painter.wanted[0] = np.where(chars == ord(" "), 0, chars + TEXT)
        painter.wanted[1:] = _ENTRIES[[fg, bg]] if style.colours else 0
        if frame.cells:
            style.lay_over(frame.cells, painter.wanted)

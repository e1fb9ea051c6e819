"""The `terminal` renderer."""

import time

from cursedcraft.api import Event, Frame, Host, Signal, Viewport
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft.terminal.tty import Terminal

STILL = 0.12  # Seconds without a new frame, after which the picture is made exact.


class TextRenderer:
    """To draw cells another way, override `choose_style` and `encode`."""

    def __init__(self, host: Host) -> None:
        self.settings = host.settings
        self.terminal = Terminal()
        self._painter: Painter | None = None
        self._presented = 0.0

    def poll(self) -> list[Event]:
        events, painter = self.terminal.poll(), self._painter
        if painter and (Signal.REDRAW in events or painter.style != self.choose_style()):
            self._painter = None
            events.append(Signal.REDRAW)
        elif painter and not painter.exact and time.monotonic() - self._presented > STILL and self.terminal.ready():
            self._send(painter.settle(self.terminal.link.budget))
        return events

    def viewport(self) -> Viewport | None:
        if not self.terminal.ready():
            return None
        self._painter = self._painter or Painter(self.choose_style(), *self.terminal.size)
        return self._painter.style.viewport(*self._painter.size, self.terminal.capabilities.cell_size)

    def present(self, frame: Frame) -> None:
        painter = self._painter
        assert painter, "viewport() comes first"
        if frame.pixels.size:
            self._send(self.encode(frame, painter))
        else:
            painter.style.fit(frame, painter.wanted)
            self._send(painter.paint_text())
        self._presented = time.monotonic()

    def close(self) -> None:
        self.terminal.close()

    def choose_style(self) -> Style:
        return Style.choose(self.terminal.capabilities, self.settings)

    def encode(self, frame: Frame, painter: Painter) -> bytes:
        """The bytes that show a frame of the world."""
        painter.style.fit(frame, painter.wanted)
        return painter.paint(self.terminal.link.budget)

    def _send(self, data: bytes) -> None:
        if data:
            self.terminal.send_frame(data)

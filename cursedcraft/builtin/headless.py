"""The `headless` renderer: it shows nothing, and keeps the last frame."""

from cursedcraft.api import Event, Frame, Signal, Viewport


class Headless:
    def __init__(self) -> None:
        self._viewport, self._events = Viewport(80, 48, 80, 24), list[Event]()
        self.frame: Frame | None = None

    def resize(self, viewport: Viewport) -> None:
        self._viewport, self._events = viewport, [Signal.REDRAW]

    def poll(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def viewport(self) -> Viewport:
        return self._viewport

    def present(self, frame: Frame) -> None:
        self.frame = Frame(frame.pixels.copy(), None, frame.cells, frame.playing)

    def close(self) -> None:
        pass

"""The `headless` renderer: it shows nothing, and hears only what a program tells it."""

from cursedcraft.api import Event, Frame, Viewport


class Headless:
    def __init__(self, viewport: Viewport | None = None) -> None:
        self.wanted = viewport or Viewport(80, 48, 80, 24)
        self.events: list[Event] = []
        self.frame: Frame | None = None
        self.frames = 0

    def poll(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def viewport(self) -> Viewport:
        return self.wanted

    def present(self, frame: Frame) -> None:
        self.frame = Frame(frame.pixels.copy(), None, frame.cells, frame.playing)
        self.frames += 1

    def close(self) -> None:
        pass

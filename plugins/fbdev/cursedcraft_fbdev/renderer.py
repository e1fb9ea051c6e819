"""The `fbdev` renderer."""

import os
import time
from contextlib import ExitStack, closing

from cursedcraft.api import Event, Frame, Signal, Unavailable, Viewport
from cursedcraft.terminal import Terminal
from cursedcraft.terminal.console import Console
from cursedcraft_fbdev.device import Framebuffer
from cursedcraft_fbdev.switching import Switching

DOZE = 0.02  # Seconds. The core asks again almost at once, and another console may be in front for hours.


class FramebufferRenderer:
    """The console stays in text mode, blank and with no cursor: KD_GRAPHICS would silence gpm, and outlive a kill."""

    def __init__(self) -> None:
        with ExitStack() as undo:
            try:
                self._console = Console()
                self._screen = undo.enter_context(closing(Framebuffer(os.environ.get("FRAMEBUFFER") or "/dev/fb0")))
            except Unavailable as error:
                raise Unavailable(error.why, f"{error.fix}; or use --renderer terminal") from error
            self._terminal = undo.enter_context(closing(Terminal()))
            self._switching = undo.enter_context(closing(Switching()))
            self._undo = undo.pop_all()
        self._measured = False

    def poll(self) -> list[Event]:
        events = [*self._terminal.poll(), *self._switching.poll()]
        self._measured &= Signal.REDRAW not in events
        return events

    def viewport(self) -> Viewport | None:
        if not self._console.in_front():
            time.sleep(DOZE)
            return None
        if not self._measured:
            self._screen.measure()
            self._measured = True
        return Viewport(*self._screen.size)

    def present(self, frame: Frame) -> None:
        self._screen.show(frame.pixels)

    def close(self) -> None:
        self._undo.close()

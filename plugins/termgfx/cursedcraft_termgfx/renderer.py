"""The part of a graphics renderer that is the same for every protocol."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from cursedcraft.api import Event, Frame, Pointer, Signal, Viewport
from cursedcraft.terminal import Terminal
from cursedcraft_termgfx.stream import Encoder, Stream
from cursedcraft_termgfx.tiles import Layout

USUAL_CELL = (10, 20)  # The VT340's, which terminals that do not tell their own tend to imitate.
LARGEST = 8192  # Pixels a side.
FIRST_BUDGET = 16_000  # Bytes a frame, until the link has shown its speed.
_CLEAR = b"\x1b[0;97;40m\x1b[2J\x1b[H"
_CELL_SIZE = b"\x1b[16t"


class Graphics(Encoder, Protocol):
    """A protocol. It is made from a Terminal, and raises Unavailable if that does not speak it."""

    forgetful: bool
    """The terminal may not repaint its images after another window has covered them."""

    def layout(self, columns: int, rows: int, cell: tuple[int, int]) -> Layout:
        """The picture that fits a screen of this size."""

    def prepare(self) -> None:
        """Compile what it needs. This runs on a thread of its own."""

    def forget(self) -> bytes:
        """Remove every image."""

    def farewell(self) -> bytes:
        """Undo whatever was done to the terminal."""

    def close(self) -> None: ...


class GraphicsRenderer:
    def __init__(self, protocol: Callable[[Terminal], Graphics]) -> None:
        self.terminal = Terminal()
        try:
            self._graphics = protocol(self.terminal)
        except BaseException:
            self.terminal.close()
            raise
        self._prepared: Future[None] | None = None
        self._stream: Stream | None = None
        self._playing = self._away = self._asked = False

    def poll(self) -> list[Event]:
        events, stream = self.terminal.poll(), self._stream
        if stream is None:
            return events
        if Signal.REDRAW in events or stream.layout != self._layout():
            self._stream = None
            self.terminal.write(_CELL_SIZE)  # The font may be what changed.
            return [*events, Signal.REDRAW]
        for event in events:
            if self._away and event is not Signal.FOCUS_LOST:
                stream.distrust()
            self._away = self._graphics.forgetful and event is Signal.FOCUS_LOST
        if self.terminal.ready():
            self._send(stream.rest(time.monotonic(), self._budget()))
        if not self._playing:
            events = [self._on_picture(each, stream.layout) if isinstance(each, Pointer) else each for each in events]
        if stream.wants_frame and not self._asked:  # Only once, since each one makes the mouse start afresh.
            self._asked = True
            events.append(Signal.REDRAW)
        return events

    def viewport(self) -> Viewport | None:
        if not self._is_prepared():
            return None
        if not self.terminal.ready():
            if self._stream:
                self._stream.held_up(time.monotonic())
            return None
        if self._stream is None:
            self._stream = Stream(self._graphics, self._layout())
            self.terminal.write(self._graphics.forget() + _CLEAR)
        return Viewport(self._stream.layout.width, self._stream.layout.height, coarseness=self._stream.coarseness)

    def present(self, frame: Frame) -> None:
        assert self._stream, "viewport() comes first"
        self._playing, self._asked = frame.playing, False
        self._send(self._stream.take(frame.pixels, time.monotonic(), self._budget()))

    def close(self) -> None:
        try:
            self.terminal.close(self._graphics.farewell())
        finally:
            self._graphics.close()

    def _is_prepared(self) -> bool:
        """The first run compiles for some seconds, during which keys and signals must go on working."""
        if self._prepared is None:
            self.terminal.write(_CLEAR + b" Getting the graphics ready...")
            worker = ThreadPoolExecutor(1, "termgfx")
            self._prepared = worker.submit(self._graphics.prepare)
            worker.shutdown(wait=False)
        return self._prepared.done() and self._prepared.result() is None

    def _cell(self) -> tuple[int, int]:
        return self.terminal.capabilities.cell_size or USUAL_CELL

    def _layout(self) -> Layout:
        (columns, rows), (wide, tall) = self.terminal.size, self._cell()
        return self._graphics.layout(min(columns, LARGEST // wide or 1), min(rows, LARGEST // tall or 1), (wide, tall))

    def _on_picture(self, pointer: Pointer, layout: Layout) -> Pointer:
        """The picture may stop short of the screen's edges."""
        (columns, rows), (wide, tall) = self.terminal.size, self._cell()
        x, y = pointer.x * columns * wide / layout.width, pointer.y * rows * tall / layout.height
        return Pointer(min(x, 1), min(y, 1))

    def _budget(self) -> float:
        budget = self.terminal.link.budget
        return FIRST_BUDGET if math.isinf(budget) and not self._graphics.instant else budget

    def _send(self, data: bytes) -> None:
        if data:
            self.terminal.send_frame(data)

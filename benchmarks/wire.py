"""The far end of a pty: a terminal that draws nothing, behind a link of a given speed."""

import math
import os
import select
import time
from collections import deque

from tests.emulator import Emulator

KEY_DOWN, KEY_UP = "\x1b[1;1:1C", "\x1b[1;1:3C"  # The right arrow.
END_OF_FRAME = b"\x1b[6n"


class Wire(Emulator):
    def __init__(self, *args: object, rate: float = math.inf, delay: float = 0.0, **more: object) -> None:
        """`rate` is in bytes a second, and `delay` the seconds that each way takes."""
        super().__init__(*args, kitty=True, **more)
        self._rate, self._delay, self._free_at = rate, delay, 0.0
        self._down: deque[tuple[float, bytes]] = deque()
        self._up: deque[tuple[float, bytes]] = deque()

    @property
    def backlog(self) -> float:
        """Seconds of output that wait for the link. Like an SSH server, it takes all that it is given."""
        return max(self._free_at - time.monotonic(), 0)

    def send(self, data: str | bytes) -> None:
        self._up.append((time.monotonic() + self._delay, data))

    def draw(self, data: bytes) -> None:
        pass

    def read(self) -> bool:
        fresh = bool(select.select([self.fd], [], [], 0.001 if self._down or self._up else 0.02)[0])
        now = time.monotonic()
        if fresh:
            data = os.read(self.fd, 1 << 16)
            while not data.endswith(END_OF_FRAME) and select.select([self.fd], [], [], 0.0003)[0]:
                data += os.read(self.fd, 1 << 16)  # Briskly, or the game would be timed waiting for this end.
            self._free_at = max(self._free_at, now) + len(data) / self._rate
            self._down.append((self._free_at + self._delay, data))
        while self._down and self._down[0][0] <= now:
            self.receive(self._down.popleft()[1])
        while self._up and self._up[0][0] <= time.monotonic():
            super().send(self._up.popleft()[1])
        return fresh or bool(self._down)

    def time_until(self, wanted: bytes) -> float:
        self.output, started = bytearray(), time.monotonic()
        self.wait_for(lambda: wanted in self.output)
        return time.monotonic() - started

"""Back-pressure. Each frame ends with a query, and the answers show how fast the terminal keeps up."""

import math
from collections import deque

PATIENCE = 3.0  # Seconds without an answer, after which the unanswered frames are written off.
DEAF_RATE = 30  # Frames a second for a terminal that never answers.
SLOW_RATE = 32  # A slow link's bytes are shared among this many frames a second.
TELLING = 1500  # A frame of fewer bytes says nothing about the link's speed.


class Link:
    def __init__(self) -> None:
        self._flying: deque[tuple[float, int]] = deque()
        self._round_trip = math.inf
        self._last_sent = self._last_answer = self._free_at = -math.inf
        self._bytes = self._seconds = 0.0  # Fading sums over recent frames.

    @property
    def rate(self) -> float:
        """Bytes a second."""
        return self._bytes / self._seconds if self._seconds else math.inf

    @property
    def budget(self) -> float:
        """The bytes that one frame may take without holding up the next."""
        return max(self.rate / SLOW_RATE, TELLING * 1.2)

    def ready(self, now: float) -> bool:
        if self._last_answer == -math.inf:  # No frame was answered yet, and perhaps none will be.
            waiting = len(self._flying) >= 2 and self._round_trip < math.inf and now - self._flying[0][0] < PATIENCE
            return not waiting and now - self._last_sent >= 0.95 / DEAF_RATE
        if self._flying and now - max(self._last_answer, self._flying[0][0]) > PATIENCE:
            self._flying.clear()
        # A long link holds more frames on its way than a short one, without any of them queueing.
        window = 2 + min(int(self._round_trip * SLOW_RATE), 8)
        return not self._flying or (len(self._flying) < window and now >= self._free_at)

    def greeted(self, seconds: float) -> None:
        """The terminal took this long over the opening queries."""
        self._round_trip = min(self._round_trip, seconds)

    def sent(self, size: int, now: float) -> None:
        self._flying.append((now, size))
        if len(self._flying) > 64:
            self._flying.popleft()
        self._last_sent = now
        # A little optimism, so that a link that has sped up is noticed.
        self._free_at = max(self._free_at, now) + 0.9 * size / self.rate

    def answered(self, now: float) -> None:
        if not self._flying:
            return
        sent, size = self._flying.popleft()
        self._round_trip = min(self._round_trip, now - sent)
        if size >= TELLING:
            busy = now - max(sent + self._round_trip, self._last_answer)
            self._bytes, self._seconds = self._bytes * 0.7 + size, self._seconds * 0.7 + max(busy, 1e-4)
        self._last_answer = now
        # Whatever is still on its way is what the link has left to do.
        self._free_at = now - self._round_trip
        for start, count in self._flying:
            self._free_at = max(self._free_at, start) + 0.9 * count / self.rate

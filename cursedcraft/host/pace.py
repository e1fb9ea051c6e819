"""When the next frame is due, how many there are a second, and the waiting in between."""

import select
import time
from collections.abc import Mapping
from typing import Any

RESTFUL = 2.0  # Seconds without input, after which a still picture is looked after less often,
DOZE = 1 / 40  # with this much more between frames.


class Pace:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self.due = self.last_input = self._counted_from = 0.0
        self.fps = self._frames = 0
        self._drowsy = False

    def count(self, now: float, may_doze: bool) -> None:
        """A frame that was on time counts, even if it had nothing new to draw."""
        period = 1 / self._settings["frame_cap"]
        self.due = max(self.due + period, now + period / 4)
        self._drowsy = may_doze and now - self.last_input > RESTFUL
        self._frames += 1
        if now - self._counted_from >= 1:
            rate = self._frames / (now - self._counted_from) if self._counted_from else 1 / period
            self.fps, self._frames, self._counted_from = round(rate), 0, now

    def wait(self, until: float) -> None:
        """Waking up is most of what standing still costs. A key in the terminal ends a doze at once."""
        time.sleep(max(until - time.monotonic(), 0))
        if self._drowsy:
            self._drowsy, started = False, time.monotonic()
            select.select([0], [], [], DOZE)
            dozed = time.monotonic() - started  # No frame was missed meanwhile.
            self.due, self._counted_from = self.due + dozed, self._counted_from + dozed

"""A square wave that follows timed changes of pitch and never jumps.

It is plain Python on purpose. numpy gives up the GIL in every call, and the sound card cannot wait to get it back.
"""

import math
from array import array
from collections import deque

RATE = 48_000
FULL_LEVEL = 0.2 * 32767  # Square waves are loud, and music needs room beside them.
RAMP = RATE // 250  # Samples from silence to the full level.
EDGE = 3  # Samples that half an edge takes. Sharper ones would alias.
LONGEST_LAG = 0.15


class SquareWave:
    """It runs just behind the clock, so that each change falls on its own sample however large the buffers are."""

    def __init__(self) -> None:
        self._changes: deque[tuple[float, int]] = deque()
        self._clock = -math.inf
        """The time that the next sample stands for."""
        self._hertz, self._sounding = 440, False
        self._phase = self._level = 0.0

    @property
    def at_rest(self) -> bool:
        return not (self._changes or self._sounding or self._level)

    def change(self, hertz: int, now: float) -> None:
        """It may be called while another thread is in `samples`."""
        self._changes.append((now, hertz))

    def samples(self, count: int, now: float, volume: float) -> "array[int]":
        """The next 16-bit samples. `volume` runs from 0 to 1."""
        latest = now - count / RATE
        if not (self._sounding or self._level):
            self._clock = self._changes[0][0] if self._changes else latest  # Skipping silence wins back any lag.
        self._clock = min(max(self._clock, latest - LONGEST_LAG), latest)
        out = array("h")
        while self._changes and (due := round((self._changes[0][0] - self._clock) * RATE)) < count:
            self._extend(out, due - len(out), volume)
            _, hertz = self._changes.popleft()
            self._sounding = 0 < hertz < RATE / 2
            self._hertz = hertz if self._sounding else self._hertz
        self._extend(out, count - len(out), volume)
        self._clock += count / RATE
        return out

    def _extend(self, out: "array[int]", count: int, volume: float) -> None:
        goal, slope = FULL_LEVEL * volume * self._sounding, FULL_LEVEL / RAMP
        step = math.tau * self._hertz / RATE
        sharpness = max(1 / (EDGE * step), 1)
        phase, level = self._phase, self._level
        for _ in range(count):
            if level != goal:
                level = min(max(goal, level - slope), level + slope)
            phase += step
            out.append(int(level * math.tanh(sharpness * math.sin(phase))) if level else 0)
        self._phase, self._level = phase % math.tau, level

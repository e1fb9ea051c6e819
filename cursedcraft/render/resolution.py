"""How many pixels to cast rays for, when a screen has more than a frame has time for."""

import math
from statistics import median

from cursedcraft.api import Viewport

COARSEST = 8
FRAMES_TO_JUDGE = 12
LONGEST_WAIT = 0.25  # Seconds of casting, after which fewer frames will do.
HEADROOM = 0.8  # A sharper scale must fit this share of the time, or two scales would take turns.


class Resolution:
    """Turns the `resolution` setting into a picture's width, height and scale."""

    def __init__(self) -> None:
        self._scale = 1
        self._chosen: tuple[int, int, int] | None = None  # The last choice, if it was ours to make.
        self._costs: list[tuple[float, float]] = []

    def choose(self, setting: str, viewport: Viewport) -> tuple[int, int, int]:
        if setting in ("auto", "native"):
            scale = max(self._scale, viewport.coarseness) if setting == "auto" else 1
            choice = -(-viewport.width // scale), -(-viewport.height // scale), scale
        else:
            width, height = map(int, setting.split("x"))
            scale = max(1, min(viewport.width // width, viewport.height // height))
            choice = min(width, viewport.width), min(height, viewport.height), scale
        if choice != self._chosen:
            self._costs.clear()
        self._chosen = choice if setting == "auto" and scale == self._scale else None
        return choice

    def learn(self, casting: float, rest: float, allowed: float) -> None:
        """Take in the seconds that the last choice spent on its rays and on everything else."""
        if self._chosen is None:
            return
        self._costs.append((casting, rest))
        # The median of three frames or more, so that one hiccup changes nothing.
        slow = len(self._costs) >= 3 and sum(cost[0] for cost in self._costs) > LONGEST_WAIT
        if len(self._costs) < FRAMES_TO_JUDGE and not slow:
            return
        casting, rest = map(median, zip(*self._costs, strict=True))
        self._costs.clear()
        # Fewer rays cannot make up for a slow device, so the rays always get a share of the time.
        room = max(allowed * 0.9 - rest, allowed * 0.3)
        if casting > room:
            self._scale = min(math.ceil(self._scale * math.sqrt(casting / room)), COARSEST)
        elif self._scale > 1 and casting * (self._scale / (self._scale - 1)) ** 2 < room * HEADROOM:
            self._scale -= 1

"""How many pixels to cast rays for, when a screen has more than a frame has time for."""

from cursedcraft.api import Viewport

COARSEST = 8
FRAMES_TO_JUDGE = 12


class Resolution:
    """Turns the `resolution` setting into a picture's width, height and scale."""

    def __init__(self) -> None:
        self._scale = 1
        self._costs: list[tuple[float, float]] = []

    def choose(self, setting: str, viewport: Viewport) -> tuple[int, int, int]:
        if setting in ("auto", "native"):
            scale = max(self._scale, viewport.coarseness) if setting == "auto" else 1
            return -(-viewport.width // scale), -(-viewport.height // scale), scale
        width, height = map(int, setting.split("x"))
        scale = max(1, min(viewport.width // width, viewport.height // height))
        return min(width, viewport.width), min(height, viewport.height), scale

    def learn(self, casting: float, rest: float, allowed: float) -> None:
        """Take in the seconds that a frame spent on its rays and on everything else."""
        self._costs.append((casting, rest))
        if len(self._costs) < FRAMES_TO_JUDGE and sum(cost[0] for cost in self._costs[1:]) < 0.25:
            return
        casting, rest = (sorted(costs)[len(costs) // 2] for costs in zip(*self._costs, strict=True))
        self._costs.clear()
        # Fewer rays cannot make up for a slow device, so the rays always get a share of the time.
        room = max(allowed * 0.9 - rest, allowed * 0.3)
        if casting > room:
            self._scale = min(self._scale + 1, COARSEST)
        elif self._scale > 1 and casting * (self._scale / (self._scale - 1)) ** 2 < room * 0.8:
            self._scale -= 1

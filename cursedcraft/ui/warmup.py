"""Compile the kernels, or load them from the cache, while the player is still in the menu."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator

BRISK = 0.0005  # Seconds that the compiler may hold the interpreter while the menu waits for it.


class Warmup:
    def __init__(self) -> None:
        self._thread = threading.Thread(target=self._run, name="warmup", daemon=True)
        self._starting = threading.Lock()
        self._done = 0.0

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()

    def wait(self, progress: Callable[[float], object]) -> None:
        self.start()
        while self.busy:
            progress(self._done)
            self._thread.join(0.05)

    def _run(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(BRISK)
        try:
            for done in _call_every_kernel():
                self._done = done
                gc.freeze()  # numba's objects live for ever, and looking through them all would cost two frames.
        finally:
            sys.setswitchinterval(usual)


def _call_every_kernel() -> Iterator[float]:
    """Yield about how much of a first compilation's time has gone."""
    import numpy as np

    from cursedcraft.api import Sprite
    from cursedcraft.render.camera import Camera
    from cursedcraft.render.kernels.zoom import enlarge
    from cursedcraft.render.marks import Marks
    from cursedcraft.render.raycaster import Raycaster
    from cursedcraft.terminal.painter import Painter
    from cursedcraft.terminal.style import Style
    from cursedcraft.world import World

    yield 0.05
    world, camera = World(np.ones((1, 1, 1), np.uint8)), Camera(0.5, 0.5, 3)
    caster = Raycaster(world, 8, "lit", threads=1)
    yield 0.2
    frame = caster.render(camera, 2, 2)
    yield 0.7
    marks = Marks(caster, camera, frame)
    marks.box(world.box, 0, 0.0, 0.0)
    marks.sprite(Sprite(frame.pixels.copy(), (0.5, 0, 2)))
    enlarge(frame.pixels, 1, frame.pixels.copy(), 0, 0)
    yield 0.85
    for name in ("half", "ascii"):
        painter = Painter(Style(name, 1 << 24, True), 2, 1)
        painter.style.fit(frame, painter.wanted)
    painter.settle(1000)

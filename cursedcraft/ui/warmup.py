"""Compile the kernels, or load them from the cache, while the player is still in the menu."""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

BRISK = 0.0005  # Seconds that numba may hold the interpreter while the menu waits for it.


class Warmup:
    def __init__(self) -> None:
        self._thread = threading.Thread(target=self._run, name="warmup", daemon=True)
        self._starting = threading.Lock()
        self._compilers: list[subprocess.Popen[bytes]] = []
        self._done, self._closed = 0.0, False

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

    def close(self) -> None:
        with self._starting:
            self._closed = True
            for compiler in self._compilers:
                compiler.kill()

    def _run(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(BRISK)
        try:
            from cursedcraft.render.kernels.frame import draw_rows

            steps: list[Callable[[], object]] = [call_the_rest, call_the_ray_caster]
            if draw_rows.missing_from_cache():
                steps[:0] = [compiler.wait for compiler in self._compile_apart(steps)]
            for number, step in enumerate(steps, 1):
                if not self._closed:
                    self._done = number / (len(steps) + 1)
                    step()
                    gc.freeze()  # numba's objects live for ever, and looking through them all would cost two frames.
        finally:
            sys.setswitchinterval(usual)

    def _compile_apart(self, steps: list[Callable[[], object]]) -> list[subprocess.Popen[bytes]]:
        """Processes of their own can compile side by side, and take the compiler's memory with them when they end.

        Whatever they leave undone is compiled here afterwards.
        """
        with self._starting, suppress(OSError):
            for step in () if self._closed else steps:
                program = [sys.executable, "-P", "-c", f"import {__name__} as warmup; warmup.{step.__name__}()"]
                nowhere = subprocess.DEVNULL
                self._compilers.append(subprocess.Popen(program, stdin=nowhere, stdout=nowhere, stderr=nowhere))
        return self._compilers


def call_the_ray_caster() -> None:
    from cursedcraft import Camera, Raycaster, World

    Raycaster(World.empty((1, 1, 1)), 8, threads=1).render(Camera(0.5, 0.5, 3), 2, 2)


def call_the_rest() -> None:
    import numpy as np

    from cursedcraft import Camera, Raycaster, World
    from cursedcraft.api import Sprite
    from cursedcraft.render.kernels.zoom import enlarge
    from cursedcraft.render.marks import Marks
    from cursedcraft.terminal.painter import Painter
    from cursedcraft.terminal.style import Style

    world, camera = World(np.ones((1, 1, 1), np.uint8)), Camera(0.5, 0.5, 0.5)  # In rock, so that no ray is cast.
    caster = Raycaster(world, 8, "lit", threads=1)
    frame = caster.render(camera, 2, 2)
    marks = Marks(caster, camera, frame)
    marks.box(world.box, 0, 0.0, 0.0)
    marks.sprite(Sprite(frame.pixels.copy(), (0.5, 0, -1)))
    enlarge(frame.pixels, 1, frame.pixels.copy(), 0, 0)
    for name in ("half", "ascii"):
        painter = Painter(Style(name, 1 << 24, True), 2, 1)
        painter.style.fit(frame, painter.wanted)
    painter.settle(1000)

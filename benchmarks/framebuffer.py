"""The framebuffer, on a memory mapping in the place of a graphics card."""

import mmap
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from cursedcraft_fbdev.mode import Field, Mode
from cursedcraft_fbdev.surface import Surface

from benchmarks.report import Row
from cursedcraft import generate
from cursedcraft.api import Backend, Button, Event, Frame, Renderer, State, Viewport, hookimpl
from cursedcraft.testing import Pilot

SIZES = ((1280, 720), (1920, 1080))
LAYOUTS = {
    "32 bits": (4, (Field(16, 8), Field(8, 8), Field(0, 8))),
    "32 bits, red lowest": (4, (Field(0, 8), Field(8, 8), Field(16, 8))),
    "24 bits": (3, (Field(16, 8), Field(8, 8), Field(0, 8))),
    "16 bits": (2, (Field(11, 5), Field(5, 6), Field(0, 5))),
}
ROUNDS, FRAMES = 150, 166  # The second is one full turn.


def rows() -> Iterator[Row]:
    for size in SIZES:
        for layout in LAYOUTS:
            yield _present(size, layout)
    for size in SIZES:
        for layout in ("32 bits", "24 bits", "16 bits"):
            yield _whole_frames(size, layout)


def _surface(size: tuple[int, int], layout: str) -> tuple[Surface, mmap.mmap]:
    (width, height), (depth, colours) = size, LAYOUTS[layout]
    memory = mmap.mmap(-1, width * height * depth)
    surface = Surface(memory, Mode(width, height, depth, width * depth, 0, len(memory), colours))
    surface.settle()
    return surface, memory


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _present(size: tuple[int, int], layout: str) -> Row:
    surface, memory = _surface(size, layout)
    pixels = np.random.default_rng(1).integers(0, 1 << 24, size[::-1], np.uint32)
    surface.write(pixels)
    target = np.frombuffer(memory, np.uint8)
    rivals = partial(surface.write, pixels), partial(np.copyto, target, target.copy())
    ours, plain = np.median([[_seconds(work) for work in rivals] for _ in range(ROUNDS)], axis=0)
    measured = f"{ours / plain:.2f}x a copy ({ours * 1e3:.2f} ms)"
    return Row("Presenting {}x{}, {}".format(*size, layout), measured, "1.5x at most", ours <= 1.5 * plain)


class _Mapped:
    """A plugin and its renderer: fbdev without the console."""

    API_VERSION = 1

    def __init__(self, surface: Surface) -> None:
        self._surface, self.frames = surface, 0

    @hookimpl
    def cursedcraft_renderers(self) -> Iterator[Backend[Renderer]]:
        yield Backend("mapped", "a memory mapping", lambda host: self, priority=None)

    def poll(self) -> list[Event]:
        return []

    def viewport(self) -> Viewport:
        return Viewport(self._surface.mode.width, self._surface.mode.height)

    def present(self, frame: Frame) -> None:
        self._surface.write(frame.pixels)
        self.frames += 1

    def close(self) -> None:
        pass


def _whole_frames(size: tuple[int, int], layout: str) -> Row:
    """From input to the mapping, with the default settings, while the player turns."""
    screen, world = _Mapped(_surface(size, layout)[0]), generate((128, 64, 128), seed=1)
    with (
        tempfile.TemporaryDirectory() as home,
        Pilot(Path(home), world, [screen], {"resolution": "native"}, "mapped") as pilot,  # type: ignore[list-item]
    ):
        pilot.send(Button("key:right", State.DOWN))
        pilot.wait(0.3)
        before = screen.frames
        rate = 1 / _seconds(partial(pilot.wait, FRAMES / 60)) * (screen.frames - before)
    return Row("Whole frames at native {}x{}, {}".format(*size, layout), f"{rate:.0f} fps", "60 fps", rate >= 60)

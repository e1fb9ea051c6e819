"""cub3D maps."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from cursedcraft import World, load_world
from cursedcraft.api import Viewport
from cursedcraft.host.paths import shipped
from cursedcraft.testing import Pilot

SIDE = 1000
FRAMES = 160
FASTEST = 200


def maze_text(side: int = SIDE, leak: bool = False) -> str:
    """A maze with loops, doors and sprites. A `leak` that nobody can reach makes the reader flood all of it."""
    random, rooms = np.random.default_rng(1), (side - 1) // 2
    cells = np.full((side, side), "1")
    inner = cells[1 : 2 * rooms, 1 : 2 * rooms]
    inner[::2, ::2] = random.choice(["0", "2"], (rooms, rooms), p=[0.9, 0.1])
    westward = random.random((rooms, rooms)) < 0.5
    westward[0], westward[:, 0] = True, False
    for gaps, joined in ((inner[::2, 1::2], westward[:, 1:]), (inner[1::2, ::2], ~westward[1:])):
        gaps[joined | (random.random(gaps.shape) < 0.25)] = "0"
        gaps[(gaps == "0") & (random.random(gaps.shape) < 0.03)] = "D"
    middle = side // 2 | 1
    cells[middle - 2 : middle + 3, middle - 2 : middle + 3] = "0"
    cells[middle, middle], cells[0, 0] = "N", "0" if leak else "1"
    walls = zip(("NO", "SO", "WE", "EA"), ("mossy_stone", "bulkhead", "arcade", "console"), strict=True)
    keys = [f"{key} {shipped('worlds') / 'textures' / name}.xpm" for key, name in walls]
    return "\n".join([*keys, "F 92,80,68", "C 44,40,52", *map("".join, cells.tolist())])


def maze() -> World:
    """A large maze, with the player in a small room in its middle."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.cub")
        path.write_text(maze_text())
        return load_world(path)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "maze.cub")
        for leak, what in ((True, ", flooding every cell"), (False, "")):
            large.write_text(maze_text(leak=leak))
            seconds = _least(lambda: load_world(large))
            yield Row(f"Reading and checking a {SIDE}x{SIDE} map{what}", f"{seconds:.2f} s", "1 s", seconds < 1)
        for name, world in (("crypt.cub", "crypt"), ("station.cub", "station"), (f"the {SIDE}x{SIDE} map", large)):
            fps = _frames_a_second(Path(folder), world)
            yield Row(
                f"Whole 1280x720 frames in {name}, one thread", f"{fps:.0f} fps", f"{FASTEST} fps", fps >= FASTEST
            )


def _frames_a_second(home: Path, world: Path | str) -> float:
    """The real loop through a full turn: ticks, rays, sprites, the hand, the minimap and the HUD."""
    settings = {"threads": 1, "resolution": "native", "frame_cap": 1000}
    with Pilot(home, world, ["cub"], settings) as pilot:
        pilot.resize(Viewport(1280, 720))
        return FRAMES / _least(lambda: pilot.hold("right", seconds=FRAMES / 60))


def _least(work: Callable[[], object]) -> float:
    """CPU seconds, in the best of three runs."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)

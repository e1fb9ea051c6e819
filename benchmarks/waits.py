"""Everything else that a player waits for."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from benchmarks.wire import KEY_DOWN, Wire
from cursedcraft import Box, Camera, Raycaster, World, generate, load_world, save_world
from cursedcraft.api import Motion
from cursedcraft.testing import Pilot
from cursedcraft.world import spell_size

SIZES = ((64, 64, 64), (256, 256, 256), (1024, 256, 1024))
COMMAND = [Path(sys.executable).with_name("cursedcraft"), "--audio", "none"]


def _seconds(work: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def _run(*program: object) -> float:
    return _seconds(lambda: subprocess.run(list(map(str, program)), check=True, capture_output=True), 5)


def _until(wanted: bytes, *args: object, rounds: int = 5, **more: object) -> float:
    times = []
    for _ in range(rounds):
        with Wire(program=[*COMMAND, *args], **more) as wire:
            times.append(wire.time_until(wanted))
    return min(times)


def _starting(home: Path) -> Iterator[Row]:
    world, numba = home / "64x64x64.dat", _run(sys.executable, "-c", "import numba")
    waits = {
        "`--help`": (_run(*COMMAND, "--help"), 0.5),
        "The menu on screen": (_until(b"New world", "--home", home), 1),
        "The first frame of a saved world": (_until(b"fps", "play", world, "--home", home), 3),
    }
    for what, (seconds, most) in waits.items():
        yield Row(what, f"{seconds:.3f} s: {seconds / numba:.2f}x `import numba`", f"{most}x", seconds <= most * numba)
    cold = _until(b"fps", "play", world, "--home", home, rounds=1, env={"NUMBA_CACHE_DIR": str(home / "cache")})
    yield Row("The same on the very first run", f"{cold:.1f} s", "10 s", cold <= 10)
    used = _memory(home, world, env={"NUMBA_CACHE_DIR": str(home / "another cache")})
    yield Row("Peak memory on the very first run", f"{used:.0f} MB", "181 MB", used <= 181)
    shot = _run(*COMMAND, "shot", world, home / "shot.png", "--home", home)
    converting = _run(*COMMAND, "convert", world, home / "copy.dat", "--home", home)
    yield Row("`shot` at 1280x720; `convert`", f"{shot:.2f} s; {converting:.2f} s")


def _one_block(world: World) -> float:
    """The extra milliseconds that a frame takes when a block at the player's feet has changed."""
    caster, camera = Raycaster(world, 80, "lit", threads=1), Camera(*world.position, pitch=-30)
    x, y, z = map(int, world.position)
    times = np.empty((40, 2))
    for step in range(len(times)):
        times[step, 0] = _seconds(lambda: caster.render(camera, 200, 100))
        times[step, 1] = _seconds(lambda: (world.set((x, y + 6, z), step % 2), caster.render(camera, 200, 100)))  # noqa: B023
    return float(np.diff(times[2:].mean(0))[0] * 1000)


def _autosave(home: Path, path: Path) -> float:
    """The longest frame, in milliseconds, while edits are being saved."""
    with Pilot(home, path, settings={"autosave": 1}) as pilot:
        pilot.game.edit(Box.at((0, 0, 0)), 5)
        longest = 0.0
        for _ in range(150):
            longest = max(longest, _seconds(lambda: pilot.send(Motion(5, 0))))
            time.sleep(0.01)
    return longest * 1000


def _memory(home: Path, path: Path, **more: object) -> float:
    with Wire(program=[*COMMAND, "play", path, "--home", home], size=(200, 50), **more) as wire:
        wire.time_until(b"fps")
        wire.send(KEY_DOWN)
        wire.run_for(3)
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{wire.process.pid}/status").read_text())[1]) / 1000


def _sized(home: Path, size: tuple[int, int, int]) -> Iterator[Row]:
    name, path, volume = spell_size(size), home / f"{spell_size(size)}.dat", np.prod(size)
    making, world = _seconds(lambda: generate(size, 1), 2), generate(size, 1)
    allowed = 0.5 * max(volume / 256**3, 1)
    yield Row(f"{name}: generating", f"{making:.2f} s", f"{allowed:g} s", making <= allowed)
    saving, loading = _seconds(lambda: save_world(world, path)), _seconds(lambda: load_world(path))
    playing = _until(b"fps", "play", path, "--home", home, rounds=2)
    yield Row(
        f"{name}: saving; loading; `play` to its first frame", f"{saving:.3f} s; {loading:.3f} s; {playing:.2f} s"
    )
    extra, longest = _one_block(world), _autosave(home, path)
    yield Row(f"{name}: one block placed or removed, lit", f"{extra:.2f} ms extra", "1 ms", extra <= 1)
    yield Row(f"{name}: the longest frame during autosave", f"{longest:.1f} ms", "16.7 ms", longest < 16.7)
    used, allowed = _memory(home, path), 180 + 3 * volume / 1e6
    yield Row(f"{name}: peak memory", f"{used:.0f} MB", f"{allowed:.0f} MB", used <= allowed)


def _large_edits(home: Path) -> Iterator[Row]:
    for side in (100, 216):
        with Pilot(home, home / "256x256x256.dat") as pilot:
            pilot.game.marks = [(10, 10, 10), (9 + side, 9 + side, 9 + side)]
            fill, undo = (_seconds(lambda line=line: pilot.command(line)) for line in ("fill brick", "undo"))
        target = ("0.2 s", max(fill, undo) < 0.2) if side == 100 else ()
        yield Row(
            f"`/fill` of {side**3:,} blocks; its undo; each with its frame", f"{fill:.3f} s; {undo:.3f} s", *target
        )


def _long_list(home: Path) -> Row:
    (home / "worlds").mkdir()
    for number in range(1000):
        os.link(home / "64x64x64.dat", home / f"worlds/world {number}.dat")
    with Pilot(home) as pilot:
        pilot.press("down")
        opening, paging = (_seconds(lambda key=key: pilot.press(key)) * 1000 for key in ("enter", "pagedown"))
    return Row("Load world with 1,000 worlds: opening; a page down", f"{opening:.0f} ms; {paging:.0f} ms")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        save_world(generate(SIZES[0], 1), home / "64x64x64.dat")
        yield from _starting(home)
        for size in SIZES:
            yield from _sized(home, size)
        yield from _large_edits(home)
        yield _long_list(home)

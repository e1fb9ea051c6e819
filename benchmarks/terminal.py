"""The game in a terminal."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
import pyte

from benchmarks.report import Row
from benchmarks.stages import LANDSCAPES
from benchmarks.turning import FRAMES, TURN
from benchmarks.wire import END_OF_FRAME, KEY_DOWN, Wire
from benchmarks.yardstick import Baseline, race
from cursedcraft import Camera, World, save_world
from cursedcraft.terminal.painter import Painter
from cursedcraft.terminal.style import Style
from cursedcraft.testing import Pilot
from cursedcraft.world import unpack
from tests.emulator import picture_on


def _saved(home: Path) -> dict[Path, World]:
    worlds = {}
    for name, make in LANDSCAPES.items():
        world, (_, camera, *_), _ = make()
        world.position, world.pitch = (camera.x, camera.y, camera.z), -10
        save_world(world, home / f"{name}.dat")
        worlds[home / f"{name}.dat"] = world
    return worlds


def _whole_frame(worlds: dict[Path, World], renderer: str, look: str) -> Iterator[Row]:
    times, baselines = [], []
    for path, world in worlds.items():
        program = [sys.executable, "-m", "benchmarks.turning", path.parent, path, renderer, look]
        with Wire(program=program, size=(200, 50)) as wire:
            assert wire.finish() == 0, wire.output[-2000:]
        times.append(json.loads((path.parent / "times.json").read_text()))
        turn = [replace(Camera(*world.position, pitch=-10), yaw=yaw) for yaw in range(0, 360, 15)]
        baselines.append(race([Baseline(world, 200, 100)], turn)[0].mean)
    headline = (renderer, look) == ("terminal", "textured")
    parts = [f"A whole 200x50 frame, `{renderer}`, {look}, until the pty has taken it"]
    parts += ["The same, until its bytes are ready"] * headline
    for what, each in zip(parts, np.moveaxis(times, 2, 0), strict=False):
        mean, slow = (
            geometric_mean(each.reshape(len(worlds), -1, FRAMES).min(1).mean(1)),
            np.percentile(each, 99, 1).max(),
        )
        share = mean / geometric_mean(baselines)
        measured = f"{mean:.2f} ms (99th percentile {slow:.2f}): {share:.2f} of the baseline's rays"
        yield Row(what, measured, *("0.5", share <= 0.5) * headline)


def _bytes(worlds: dict[Path, World], look: str, name: str) -> Row:
    """The error is measured on what an independent terminal emulator shows."""
    sizes, errors, style = [], [], Style(name, 1 << 24, True)
    for path in worlds:
        painter, screen = Painter(style, 200, 50), pyte.Screen(200, 50)
        with Pilot(path.parent, path, settings={"look": look}) as pilot:
            pilot.resize(style.viewport(200, 50))
            for number in range(240):
                pilot.send(TURN)
                style.fit(pilot.frame, painter.wanted)
                sizes.append(len(data := painter.paint(float("inf"))))
                if name == "half" and number < 40:  # The emulator is too slow for the whole turn.
                    pyte.ByteStream(screen).feed(data)
                if name == "half" and number in (19, 29, 39):
                    scene = (pilot.frame.cells.chars == 0).repeat(2, 0)
                    errors.append(np.mean((picture_on(screen) - unpack(pilot.frame.pixels))[scene] ** 2))
    size, what = np.mean(sizes) / 1000, f"Bytes while turning, 200x50, {look}, {name}"
    if not errors:
        return Row(what, f"{size:.0f} kB a frame")
    quality = 10 * np.log10(255**2 / np.mean(errors))
    return Row(what, f"{size:.0f} kB a frame at {quality:.1f} dB", "60 kB, 38 dB", size <= 60 and quality >= 38)


def _slow_link(path: Path) -> Row:
    with Wire("play", path, "--home", path.parent, size=(120, 40), rate=2e6 / 8, delay=0.025) as wire:
        wire.time_until(b"fps")
        wire.send(KEY_DOWN)
        wire.run_for(2)
        lags, backlogs, frames, started = [], [], 0, time.monotonic()
        for key, label in [("1", b"wood"), ("7", b"masonry")] * 10:
            wire.send(key)
            lags.append(wire.time_until(label) * 1000)
            wire.run_for(0.3)
            frames += wire.output.count(END_OF_FRAME)
            backlogs.append(wire.backlog * 1000)
        rate = frames / (time.monotonic() - started)
    measured = f"{rate:.0f} fps; key to picture {median(lags):.0f} ms, {max(lags):.0f} at worst"
    measured += f"; backlog {max(backlogs[:10]):.0f} ms at most, then {max(backlogs[10:]):.0f}"
    return Row("2 Mbit/s with a 50 ms round trip, 120x40", measured, "20 fps, 150 ms", rate >= 20 and max(lags) <= 150)


def _standing(path: Path) -> Row:
    def processor_seconds() -> float:
        tasks = Path(f"/proc/{wire.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    with Wire("play", path, "--home", path.parent, size=(200, 50)) as wire:
        wire.time_until(b"fps")
        wire.run_for(2)
        wire.output, before = bytearray(), processor_seconds()
        wire.run_for(5)
        share, sent = (processor_seconds() - before) / 5, len(wire.output) / 5000
    return Row("Standing still, 200x50", f"{share:.1%} of a core; {sent:.1f} kB/s for the blink", "3%", share < 0.03)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        worlds = _saved(Path(home))
        for renderer, look in (("terminal", "textured"), ("terminal", "lit"), ("ncurses", "lit")):
            yield from _whole_frame(worlds, renderer, look)
        yield from (_bytes(worlds, *each) for each in (("textured", "half"), ("lit", "half"), ("lit", "sextant")))
        yield _slow_link(list(worlds)[-1])
        yield _standing(list(worlds)[-1])

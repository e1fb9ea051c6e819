"""The ray caster against the C baseline."""

import json
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from statistics import geometric_mean

from benchmarks.report import Row
from benchmarks.stages import LANDSCAPES, Stage
from benchmarks.yardstick import Baseline, Ours, agreement, race
from cursedcraft import Raycaster

TARGETS = (
    ("textured", 640, 480, 20),
    ("textured", 1920, 1080, 20),
    ("textured", 320, 240, 12),
    ("textured", 200, 100, 8),
    ("lit", 640, 480, 12),
)
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"}


def _against_baseline(stages: list[Stage], processor: str = "native") -> Iterator[Row]:
    for look, width, height, target in TARGETS:
        results = []
        for world, cameras, distance in stages:
            ours = Ours(Raycaster(world, distance, look, threads=1), width, height)
            rounds = 2 if width > 1000 else 5 if width > 400 else 15
            results.append(race([Baseline(world, width, height, distance, processor), ours], cameras, rounds))
        ratio = geometric_mean(theirs.mean / ours.mean for theirs, ours in results)
        theirs, mean = (geometric_mean(times.mean for times in side) for side in zip(*results, strict=True))
        times = f"{mean:.2f} ms (99th percentile {max(ours.p99 for _, ours in results):.2f}) against {theirs:.1f} ms"
        yield Row(f"{width}x{height}, {look}", f"**{ratio:.1f}x**: {times}", f"{target}x", ratio >= target)


def _two_threads(stages: list[Stage], width: int, height: int) -> Row:
    ratios = []
    for world, cameras, distance in stages:
        painters = [Ours(Raycaster(world, distance, threads=count), width, height) for count in (1, 2)]
        one, two = race(painters, cameras, 21)
        ratios.append(one.mean / two.mean)
    ratio = geometric_mean(ratios)
    return Row(f"Two threads, {width}x{height}", f"{ratio:.2f}x one thread", "1.8x", ratio >= 1.8)


def rows() -> Iterator[Row]:
    stages = [make() for make in LANDSCAPES.values()]
    yield from _against_baseline(stages)
    yield from (_two_threads(stages, *size) for size in ((640, 480), (1920, 1080)))
    share = min(agreement(Baseline(w, 640, 480), Ours(Raycaster(w), 640, 480), cameras) for w, cameras, _ in stages)
    yield Row("Depth within 1% of the baseline's", f"{share:.3%} of pixels", "99.9%", share >= 0.999)
    if platform.machine() == "x86_64":
        other = subprocess.run([sys.executable, "-m", __name__], env=os.environ | AVX2, check=True, capture_output=True)
        yield from (Row(f"AVX2 only: {what}", measured) for what, measured, *_ in json.loads(other.stdout))


if __name__ == "__main__":
    print(json.dumps([row[:2] for row in _against_baseline([make() for make in LANDSCAPES.values()], "haswell")]))

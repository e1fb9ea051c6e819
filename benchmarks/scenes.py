"""Every kind of world, textured, on one thread."""

from collections.abc import Iterator
from statistics import geometric_mean

from benchmarks.report import Row
from benchmarks.stages import LANDSCAPES, OTHERS
from benchmarks.yardstick import Baseline, Ours, race
from cursedcraft import Raycaster


def rows() -> Iterator[Row]:
    every = []
    for name, make in (LANDSCAPES | OTHERS).items():
        world, cameras, distance = make()
        caster, ratios, parts = Raycaster(world, distance, threads=1), [], []
        for size, rounds in (((640, 480), 3), ((200, 100), 9)):
            theirs, ours = race([Baseline(world, *size, distance), Ours(caster, *size)], cameras, rounds)
            ratios.append(theirs.mean / ours.mean)
            parts.append("{}x{}: ".format(*size) + f"{ratios[-1]:.1f}x, {ours.mean:.2f} ms (p99 {ours.p99:.2f})")
        yield Row(name.capitalize(), "; ".join(parts), "1x", min(ratios) >= 1)
        every.append(ratios)
    means = map(geometric_mean, zip(*every, strict=True))
    yield Row("The geometric mean of them all", "640x480: {:.1f}x; 200x100: {:.1f}x".format(*means))

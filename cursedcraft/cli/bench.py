"""`cursedcraft bench`."""

import time

import click

from cursedcraft.cli.common import Run, json_option, say_json, say_table

SIZES = ((200, 100), (320, 240), (640, 480), (1920, 1080))
FRAMES = 120


@click.command()
@json_option
@click.pass_obj
def bench(run: Run, as_json: bool) -> None:
    """Time a full turn in a generated world, at several sizes and in each look."""
    from cursedcraft.render.camera import Camera
    from cursedcraft.render.raycaster import LOOKS, Raycaster
    from cursedcraft.world import generate

    world, threads, results = generate((128, 64, 128), seed=1), run.host.settings["threads"] or 1, []
    for look in LOOKS:
        caster = Raycaster(world, 80, look, threads)
        for width, height in SIZES:
            frame, times = caster.render(Camera(*world.position), width, height), []
            for step in range(FRAMES):
                started = time.perf_counter()
                caster.render(Camera(*world.position, 360 * step / FRAMES, -10), width, height, into=frame)
                times.append((time.perf_counter() - started) * 1000)
            mean, slow = sum(times) / FRAMES, sorted(times)[int(FRAMES * 0.99)]
            results.append(
                {"look": look, "size": f"{width}x{height}", "threads": threads}
                | {"ms": round(mean, 3), "p99_ms": round(slow, 3), "fps": round(1000 / mean)}
            )
    if as_json:
        say_json(results)
    else:
        say_table([list(results[0]), *(list(result.values()) for result in results)])

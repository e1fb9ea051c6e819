"""The real game, turning at 90 degrees a second on whatever terminal it is started in. It times its own steps."""

import json
import sys
import time
from pathlib import Path

from cursedcraft.api import Motion
from cursedcraft.game.controls import DEGREES_A_COUNT
from cursedcraft.testing import Pilot

FRAMES = 240
TURN = Motion(90 / 60 / DEGREES_A_COUNT, 0)


def main(home: str, world: str, renderer: str, look: str) -> None:
    """Write the milliseconds of each frame of three turns, and how many of them passed before its bytes were ready."""
    times, ready = [], []
    with Pilot(Path(home), world, settings={"look": look, "threads": 1}, renderer=renderer) as pilot:
        terminal = pilot.app.devices.renderer.terminal
        write = terminal.write
        terminal.write = lambda data: (ready.append(time.perf_counter()), write(data))
        for _ in range(4 * FRAMES):
            while pilot.app.devices.viewport() is None:  # Waiting for the terminal is not the game's time.
                pilot.app.devices.poll()
            started = time.perf_counter()
            pilot.send(TURN)
            times.append([(end - started) * 1000 for end in (time.perf_counter(), ready[-1])])
            time.sleep(0.002)
    Path(home, "times.json").write_text(json.dumps(times[FRAMES:]))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Random play leaks nothing and loses nothing. CURSEDCRAFT_SOAK_MINUTES=60 makes it the long run."""

import gc
import os
import random
import threading
from pathlib import Path

import numpy as np

from cursedcraft import generate, load_world
from cursedcraft.api import Backend, Motion, Viewport
from cursedcraft.builtin.headless import Headless
from tests.test_menus import choose
from tests.test_plugins import plugin

KEYS = "w w a s d space z i j k l e e q q f g p v u r b b x c t o n m 3"
COMMANDS = "fill|box|sphere 4|sphere air 5|line|replace grass|paste|mirror|undo 3|time 7|time 21|tp 30 40 30"
VIEWPORTS = (Viewport(80, 48, 80, 24), Viewport(320, 200), Viewport(120, 40, 120, 40, 0.5, True), Viewport(1, 1, 1, 1))


def play_a_minute(game, dice):
    end = game.now + 60
    while game.now < end:
        game.hold(*dice.sample(KEYS.split(), 2), seconds=dice.random())
        game.send(Motion(dice.uniform(-200, 200), dice.uniform(-50, 60)))
        if dice.random() < 0.2:
            game.command(dice.choice(COMMANDS.split("|")))
        if dice.random() < 0.1:
            game.resize(dice.choice(VIEWPORTS))
        if dice.random() < 0.03:
            game.app.devices.switch_renderer(dice.choice(["headless", "other"]))


def leave(game):
    game.press("x")
    blocks, position = game.game.world.blocks.copy(), game.game.position
    game.press("esc")
    return blocks, position


def holdings():
    """Megabytes, descriptors and threads."""
    gc.collect()
    for thread in threading.enumerate():
        if thread.name.startswith("raycaster"):  # Those of a dropped ray caster end by themselves.
            thread.join(0.2)
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6, len(list(Path("/proc/self/fd").iterdir())), threading.active_count()


def test_random_play(pilot, home, needs):
    needs(missing="there is no /proc to measure with" * (not Path("/proc/self").exists()))
    other = plugin(renderers=[Backend("other", "", lambda host: Headless(), None)])
    game, dice, held = pilot(generate(seed=1), ["physics", other], {"day_cycle": "on"}), random.Random(1), []
    for _ in range(3):
        for _ in range(max(int(os.environ.get("CURSEDCRAFT_SOAK_MINUTES", 0)) // 3, 1)):
            play_a_minute(game, dice)
        blocks, position = leave(game)
        world = load_world(home / "worlds/world.dat")
        assert np.array_equal(world.blocks, blocks)
        assert np.allclose(world.position, position, atol=1)  # The tick that saw Esc came after the reading.
        held.append(holdings())
        game.resize(VIEWPORTS[0])
        choose(game, "Load world", "world")
    print("MB, descriptors and threads after each third:", held)
    assert not np.array_equal(blocks, generate(seed=1).blocks)
    assert held[-1][0] < held[0][0] + 20
    assert held[-1][1] <= held[0][1]
    assert held[-1][2] <= held[0][2]

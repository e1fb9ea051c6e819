"""The real command in a real pty."""

import numpy as np
import pytest

from cursedcraft import load_world, save_world


@pytest.fixture
def saved(home, plot):
    (home / "worlds").mkdir(parents=True)
    save_world(plot, home / "worlds/plot.dat")
    return home / "worlds/plot.dat"


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
def test_a_broken_block_is_gone_from_the_file(terminal, saved, plot, renderer):
    game = terminal("play", "plot", "--renderer", renderer)
    game.wait_for("X 16.5 Y 5.6 Z 16.5")
    game.send("q\x1b")
    game.wait_for("New world")
    game.send("\x03")
    assert game.finish() == 0
    assert game.restored
    assert np.argwhere(load_world(saved).blocks != plot.blocks).tolist() == [[14, 3, 16]]

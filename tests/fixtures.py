"""Fixtures for the core's tests and the plugins' alike."""

import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from cursedcraft import generate, save_world
from cursedcraft.testing import Pilot
from tests.emulator import Emulator
from tests.support import run_cli

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real home, and none may hide a plugin's failure."""
    monkeypatch.setenv("CURSEDCRAFT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CURSEDCRAFT_STRICT", "1")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def needs():
    """`needs("Xvfb")` skips for a user who lacks the program, and fails in CI. `missing` does so for any reason."""

    def check(*programs, missing=""):
        reason = missing or ", ".join(f"{name} is not installed" for name in programs if not shutil.which(name))
        if reason:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    return check


@pytest.fixture
def cli():
    """Run the real command to its end."""
    return run_cli


@pytest.fixture
def plot():
    """A flat world whose grass is at y=3, with the player in its middle, looking north and down."""
    world = generate((32, 24, 32), terrain="flat")
    world.position, world.yaw, world.pitch = (16.5, 5.625, 16.5), 0.0, -35.0
    return world


@pytest.fixture
def saved(home, plot):
    """The plot as the saved world `plot`."""
    (home / "worlds").mkdir(parents=True, exist_ok=True)
    save_world(plot, home / "worlds/plot.dat")
    return home / "worlds/plot.dat"


@pytest.fixture
def pilot(home):
    """`pilot(world, ...)` starts a Pilot, which is closed after the test."""
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(Pilot(home, *args, **more))


@pytest.fixture
def terminal():
    """`terminal("play", name, ...)` runs the real command in an Emulator, which is closed after the test."""
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(Emulator(*args, **more))

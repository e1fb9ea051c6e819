"""World files for programs that use cursedcraft as a library."""

from os import PathLike
from pathlib import Path

from cursedcraft.host.plugins import Plugins
from cursedcraft.host.storage import Storage
from cursedcraft.world import World


def load_world(path: str | PathLike[str]) -> World:
    """Read a file of any installed format. Raises `cursedcraft.api.BadFile`."""
    return Storage(Plugins()).read(Path(path))


def save_world(world: World, path: str | PathLike[str]) -> list[str]:
    """Write the format that the suffix names, and the side file. Return what the format could not keep."""
    return Storage(Plugins()).write(world, Path(path))

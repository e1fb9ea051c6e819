"""cub3D maps: reading and checking them, and their doors, sprites and the item in the hand."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cursedcraft.api import Action, Behaviour, Cell, Feature, Format, hookimpl

if TYPE_CHECKING:
    from cursedcraft.world import World

API_VERSION = 1
NAME = "cub"
"""Under this name, `world.extras` holds a map's `Level`."""
DOOR = Action("door", "Use a door", ("key:e", "key:space", "mouse:left"), pad=("joy:button0",), sandbox=False)


def read(path: Path) -> "World":
    from cursedcraft_cub.reader import read_map

    return read_map(path)


def size(path: Path) -> Cell:
    from cursedcraft_cub.source import Source

    return Source(path).size


def sandbox(world: "World") -> tuple["World", list[str]]:
    from cursedcraft_cub.rebuild import rebuild

    return rebuild(world)


def attach(world: "World") -> Behaviour | None:
    if NAME not in world.extras:
        return None
    from cursedcraft_cub.maze import Maze

    return Maze(world)


@hookimpl
def cursedcraft_formats() -> Iterator[Format]:
    yield Format(".cub", "cub3D maps", read, size=size, sandbox=sandbox)


@hookimpl
def cursedcraft_features() -> Iterator[Feature]:
    yield Feature(NAME, attach)


@hookimpl
def cursedcraft_actions() -> Iterator[Action]:
    yield DOOR

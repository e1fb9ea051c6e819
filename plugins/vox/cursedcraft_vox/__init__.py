"""MagicaVoxel files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from cursedcraft.api import Cell, Format, hookimpl

if TYPE_CHECKING:
    from cursedcraft.world import World

API_VERSION = 1


def read(path: Path) -> World:
    from cursedcraft_vox import reading

    return reading.read(path)


def write(world: World, file: BinaryIO) -> list[str]:
    from cursedcraft_vox import writing

    return writing.write(world, file)


def size(path: Path) -> Cell:
    from cursedcraft_vox import reading

    return reading.size(path)


@hookimpl
def cursedcraft_formats() -> Iterator[Format]:
    yield Format(".vox", "MagicaVoxel models and scenes", read, write, size)

"""MagicaVoxel files, in CPU time."""

import tempfile
import time
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from cursedcraft_vox import read, write

from benchmarks.report import Row
from cursedcraft import World, generate
from cursedcraft.world import AIR, Material, spell_size

LOT = 24  # The side of a building's plot, with its streets.


def large_scene() -> World:
    """A town of towers, domes and masts in 255 colours, as read back from a file of several models."""
    with tempfile.TemporaryDirectory() as folder:
        _save(_town(14), Path(folder, "town.vox"))
        return read(Path(folder, "town.vox"))


def rows() -> Iterator[Row]:
    worlds = {"A small model": _town(1), "A large scene": _town(14), "Terrain": generate((512, 128, 512), 1)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.vox")
        for name, world in worlds.items():
            writing, reading = (
                min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3)) * 1000
                for work in (partial(_save, world, path), partial(read, path))
            )
            what = f"{name}, {spell_size(world.size)}, {np.count_nonzero(world.blocks):,} voxels"
            yield Row(what, f"read in {reading:.1f} ms, written in {writing:.1f} ms")


def _save(world: World, path: Path) -> None:
    with path.open("wb") as file:
        write(world, file)


def _town(lots: int) -> World:
    dice = np.random.default_rng(1)
    colours = [Material(f"colour{n}", int(colour)) for n, colour in enumerate(dice.integers(1 << 24, size=255), 1)]
    blocks = np.zeros((lots * LOT, 112, lots * LOT), np.uint8)
    z, y, x = np.ogrid[-LOT // 2 : LOT // 2, : blocks.shape[1], -LOT // 2 : LOT // 2]
    for row, column in np.ndindex(lots, lots):
        lot = blocks[row * LOT : (row + 1) * LOT, :, column * LOT : (column + 1) * LOT]
        half, height, colour = dice.integers(5, 10), 8 + int(80 * dice.random() ** 2), dice.integers(1, 248)
        reach = np.maximum(abs(x), abs(z))
        window = (y % 4 > 1) & ((x + z) % 3 == 0)
        lot[(x * x + (y - height) ** 2 + z * z < half * half) & (y > height)] = colour + 7
        lot[(reach == 0) & (y < height + 2 * half + 4)] = colour + 6
        np.copyto(lot, colour + y // 4 % 5, "unsafe", where=(reach == half) & (y < height) & ~window)
        lot[(reach <= half + 1) & (y == height)] = colour + 5
        lot[:, 0] = dice.integers(1, 256)
    return World(blocks, [AIR, *colours])

"""Worlds to time, each with its cameras. The first two are made without the game's own terrain."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cursedcraft import Block, Box, Camera, World, generate
from cursedcraft.world import surface

CAMERAS = 12


class Stage(NamedTuple):
    world: World
    cameras: list[Camera]
    distance: float = 80


def _noise(shape: tuple[int, ...], period: int, rng: np.random.Generator) -> np.ndarray:
    values = rng.random([side // period + 2 for side in shape], dtype=np.float32)
    for axis, side in enumerate(shape):
        cell, part = np.divmod(np.arange(side), period)
        part = (part / period).astype(np.float32)
        ease = (part * part * (3 - 2 * part)).reshape([-1 if a == axis else 1 for a in range(len(shape))])
        values = values.take(cell, axis) * (1 - ease) + values.take(cell + 1, axis) * ease
    return values


def _landscape(width: int, height: int, depth: int, seed: int, trees: int = 0) -> World:
    """Hills with caves."""
    rng = np.random.default_rng(seed)
    relief = sum(_noise((depth, width), p, rng) * w for p, w in ((32, 0.6), (16, 0.28), (8, 0.12)))
    ground = (height * (0.15 + 0.5 * relief)).astype(int)
    below = ground[:, None, :] - np.arange(height)[None, :, None]
    blocks = np.select([below < 0, below == 0, below < 3], [0, Block.GRASS, Block.DIRT], Block.STONE).astype(np.uint8)
    blocks[:, 1:][_noise(blocks.shape, 8, rng)[:, 1:] > 0.76] = 0
    for x, z in rng.integers(3, (width - 3, depth - 3), (trees, 2)):
        y = ground[z, x]
        blocks[z - 2 : z + 3, y + 4 : y + 6, x - 2 : x + 3] = Block.LEAVES
        blocks[z - 1 : z + 2, y + 6 : y + 8, x - 1 : x + 2] = Block.LEAVES
        blocks[z, y : y + 5, x] = Block.WOOD
    return World(blocks)


def on_top(world: World) -> Stage:
    """Two cameras in three stand on the ground; the third flies ten blocks above it."""
    rng, cameras = np.random.default_rng(1), []
    for n in range(CAMERAS):
        x, z = (rng.uniform(0.3, 0.7, 2) * world.size[::2]).tolist()
        y = surface(world, int(x), int(z)) + (1.62 if n % 3 else 11.3)
        cameras.append(Camera(x, y, z, rng.uniform(0, 360), rng.uniform(-25, 5)))
    return Stage(world, cameras)


def _within(world: World, places: np.ndarray, pitch: float = 20) -> Stage:
    """Cameras in cells where `places` holds."""
    rng = np.random.default_rng(2)
    eyes = (rng.choice(np.argwhere(places), CAMERAS)[:, ::-1] + rng.uniform(0.4, 0.6, (CAMERAS, 3))).tolist()
    return Stage(world, [Camera(*eye, rng.uniform(0, 360), rng.uniform(-pitch, pitch)) for eye in eyes])


def hills() -> Stage:
    return on_top(_landscape(64, 64, 64, 1))


def forest() -> Stage:
    return on_top(_landscape(256, 64, 256, 2, trees=900))


def _cave() -> Stage:
    field = _noise((128, 64, 128), 12, np.random.default_rng(3))
    field[:, [0, -1]] = 0
    return _within(World(np.where(field > 0.58, 0, Block.STONE).astype(np.uint8)), field > 0.72)


def _city() -> Stage:
    world, rng = generate((192, 96, 192), terrain="flat"), np.random.default_rng(4)
    for x, z in np.ndindex(12, 12):
        tower = Box.at((x * 16 + 3, 4, z * 16 + 3), (10, int(rng.integers(10, 80)), 10))
        world.fill(tower, int(rng.choice([Block.MASONRY, Block.BRICK, Block.COPPER, Block.TILE])))
        windows = world.blocks[tower.slices]
        windows[1::2, 2::3, [0, -1]] = windows[[0, -1], 2::3, 1::2] = 0
    streets = world.blocks == 0
    streets[:, :5] = streets[:, 40:] = False
    return _within(world, streets & (np.arange(192) % 16 == 0))


def _filled(blocks: np.ndarray) -> Stage:
    return _within(World(blocks.astype(np.uint8)), blocks == 0, 60)


def _random(share: float) -> Stage:
    rng = np.random.default_rng(5)
    return _filled((rng.random((128, 64, 128)) < share) * rng.integers(1, 16, (128, 64, 128)))


def _lattice() -> Stage:
    return _filled((np.indices((128, 64, 128)) % 2 == 0).all(0) * Block.BRICK)


def _vox() -> Stage:
    from benchmarks.vox_files import large_scene

    return on_top(large_scene())


def _maze() -> Stage:
    from benchmarks.cub_maps import maze

    world = maze()
    return _within(world, world.blocks == 0, 0)


def _outside() -> Stage:
    world = forest().world
    turns = np.linspace(0, 2 * np.pi, CAMERAS, endpoint=False).tolist()
    cameras = [Camera(128 - 190 * np.sin(a), 110, 128 + 190 * np.cos(a), np.degrees(a), -25) for a in turns]
    return Stage(world, cameras, 400)


def _in_rock() -> Stage:
    world, cameras, _ = hills()
    return Stage(world, [replace(camera, y=0.5) for camera in cameras])


# The headline ratios are means over the first group. The second has only to beat the baseline.
LANDSCAPES: dict[str, Callable[[], Stage]] = {"open hills": hills, "dense forest": forest}
OTHERS: dict[str, Callable[[], Stage]] = {
    "a generated island": lambda: on_top(generate((128, 64, 128), 7)),
    "a cave": _cave,
    "a city of towers": _city,
    "a large .vox scene": _vox,
    "a .cub maze": _maze,
    "random noise, 2% solid": lambda: _random(0.02),
    "random noise, 30% solid": lambda: _random(0.3),
    "a one-block lattice": _lattice,
    "1024x256x1024, all in sight": lambda: on_top(generate((1024, 256, 1024), 3))._replace(distance=1200),
    "the eye outside the box": _outside,
    "the eye inside rock": _in_rock,
}

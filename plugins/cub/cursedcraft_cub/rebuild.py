"""A map as a sandbox, which a player two blocks tall can walk through and build on."""

import numpy as np

from cursedcraft.world import Block, Rules, World, nearest, standard_materials
from cursedcraft_cub import NAME
from cursedcraft_cub.level import WALL, Level

HEIGHT = 24
WALL_HEIGHT = 3
WALLS = (Block.MASONRY, Block.STONE, Block.BRICK, Block.WOOD, Block.COPPER, Block.TILE, Block.AMETHYST, Block.SAND)
FLOORS = (*WALLS, Block.GRASS, Block.DIRT, Block.SNOW)


def rebuild(maze: World) -> tuple[World, list[str]]:
    """The sandbox, in which every cell keeps its x and z, and what it lacks."""
    assert maze.rules.indoors
    level: Level = maze.extras[NAME]
    wall = _closest(maze.materials[WALL].colour, WALLS)
    floor = _closest(maze.rules.indoors[1], tuple(block for block in FLOORS if block != wall))
    width, _, depth = maze.size
    blocks = np.zeros((depth, HEIGHT, width), np.uint8)
    blocks[:, 0] = floor
    blocks[:, 1 : 1 + WALL_HEIGHT] = (maze.blocks == WALL) * np.uint8(wall)
    blocks[:, WALL_HEIGHT][level.doors] = Block.WOOD  # A lintel.
    x, _, z = maze.position
    lost = [f"the walls are now {wall.name.lower()} and the floor {floor.name.lower()}, with no ceiling"]
    lost += ["doors became doorways"] * bool(level.doors.any()) + ["sprites were left out"] * bool(level.sprites.any())
    return World(blocks, position=(x, 1 + Rules().eye_height, z), yaw=maze.yaw, selected=int(wall), walking=True), lost


def _closest(colour: int, blocks: tuple[Block, ...]) -> Block:
    return blocks[int(nearest(colour, [standard_materials()[block].colour for block in blocks]))]

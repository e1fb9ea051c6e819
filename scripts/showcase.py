"""Build the two shipped worlds through the Python API: python scripts/showcase.py [FOLDER [PICTURES]]."""

import sys
from pathlib import Path

import numpy as np

from cursedcraft import Block, Box, Camera, Raycaster, World, generate, save_png, save_world
from cursedcraft.world import surface

SEA = 14  # A generated world's sea is at a quarter of its height.
SIZE = (96, 56, 96)


def fill(world: World, corner: tuple[int, int, int], size: tuple[int, int, int], block: Block) -> None:
    world.fill(Box.at(corner, size), block)


def disc(world: World, x: int, y: int, z: int, radius: float, block: Block, height: int = 1) -> None:
    reach = int(radius)
    box = Box.at((x - reach, y, z - reach), (2 * reach + 1, height, 2 * reach + 1))
    south, _, east = np.indices(box.size[::-1]) - reach
    world.fill(box, block, where=east**2 + south**2 <= radius**2)


def terrace(world: World, x: int, y: int, z: int, radius: int) -> None:
    """Level ground whose top is at `y`, sloping down into the sea."""
    disc(world, x, y + 1, z, radius + 3, Block.AIR, SIZE[1])
    for below in range(y, -1, -1):
        disc(
            world,
            x,
            y - below,
            z,
            radius + 1.6 * min(below, y - SEA + 2),
            Block.SAND if y - below <= SEA + 1 else Block.GRASS,
        )


def tree(world: World, x: int, y: int, z: int, leaves: Block) -> None:
    for level, radius in enumerate((2.3, 2.9, 2.3, 1.2)):
        disc(world, x, y + 3 + level, z, radius, leaves)
    fill(world, (x, y, z), (1, 5, 1), Block.WOOD)


def tower(world: World, x: int, y: int, z: int, radius: float, height: int, roof: Block) -> None:
    disc(world, x, y, z, radius, Block.MASONRY, height)
    disc(world, x, y, z, radius, Block.STONE, 2)
    disc(world, x, y + height - 2, z, radius + 1, Block.MASONRY, 2)
    for level in range(y + 5, y + height - 4, 5):
        for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            fill(world, (x + east * int(radius), level, z + south * int(radius)), (1, 2, 1), Block.WATER)
    spire = round(radius * 2.2)
    for level in range(spire):
        disc(world, x, y + height + level, z, (radius + 1.2) * (1 - level / spire), roof)
    fill(world, (x, y + height + spire, z), (1, 3, 1), Block.WOOD)
    fill(world, (x + 1, y + height + spire + 2, z), (2, 1, 1), Block.SAND)


def house(world: World, x: int, y: int, z: int, size: tuple[int, int, int], walls: Block, roof: Block) -> None:
    """Its ridge runs north and south, and its door is in the south gable."""
    width, height, depth = size
    fill(world, (x, y, z), size, walls)
    for level in range(width // 2 + 2):
        fill(world, (x - 1 + level, y + height - 1 + level, z - 1), (width + 2 - 2 * level, 1, depth + 2), roof)
        fill(world, (x + level, y + height - 1 + level, z - 1), (max(width - 2 * level, 0), 1, depth + 2), Block.AIR)
        fill(world, (x + level, y + height - 1 + level, z), (max(width - 2 * level, 0), 1, depth), walls)
    for east in (0, width - 1):
        for south in range(2, depth - 1, 3):
            fill(world, (x + east, y + 1, z + south), (1, height // 2, 1), Block.ICE)
        for south in (0, depth - 1):
            fill(world, (x + east, y, z + south), (1, height - 1, 1), Block.WOOD)
    fill(world, (x + 1, y, z + 1), (width - 2, height - 1, depth - 2), Block.AIR)
    fill(world, (x + width // 2, y, z + depth - 1), (1, 2, 1), Block.AIR)
    fill(world, (x + width // 2, y + height - 1, z + depth - 1), (1, 1, 1), Block.ICE)


def castle() -> World:
    world, y = generate(SIZE, seed=11, steepness=0.7), SEA + 5
    terrace(world, 48, y - 1, 44, 27)
    disc(world, 48, y - 1, 42, 23.5, Block.WATER)
    disc(world, 48, y - 1, 42, 20.5, Block.GRASS)
    fill(world, (36, y, 30), (25, 7, 25), Block.MASONRY)
    fill(world, (36, y, 30), (25, 1, 25), Block.STONE)
    for along in range(0, 25, 2):
        for x, z in ((36 + along, 30), (36 + along, 54), (36, 30 + along), (60, 30 + along)):
            world.set((x, y + 7, z), Block.MASONRY)
    fill(world, (38, y, 32), (21, 7, 21), Block.AIR)
    for x, z in ((36, 30), (60, 30), (36, 54), (60, 54)):
        tower(world, x, y, z, 3.4, 12, Block.TILE)
    house(world, 43, y, 34, (11, 10, 13), Block.MASONRY, Block.BRICK)
    tower(world, 48, y, 35, 4.4, 22, Block.COPPER)
    fill(world, (44, y, 53), (9, 10, 4), Block.STONE)  # The gatehouse.
    fill(world, (47, y, 53), (3, 4, 4), Block.AIR)
    fill(world, (48, y + 4, 53), (1, 1, 4), Block.AIR)
    for x in (44, 46, 48, 50, 52):
        world.set((x, y + 10, 56), Block.STONE)
    for x in (45, 51):
        fill(world, (x, y + 4, 57), (1, 4, 1), Block.AMETHYST)
    fill(world, (47, y - 1, 47), (3, 1, 25), Block.SAND)
    fill(world, (47, y - 1, 61), (3, 1, 6), Block.WOOD)
    for x, z, leaves in (
        (38, 68, Block.BLOSSOM),
        (68, 60, Block.BLOSSOM),
        (26, 54, Block.LEAVES),
        (73, 42, Block.LEAVES),
    ):
        tree(world, x, y, z, leaves)
    world.position, world.yaw, world.pitch, world.hour = (60.5, y + 9.5, 83.5), 343.0, -1.0, 9.6
    return world


def harbour() -> World:
    world, y = generate(SIZE, seed=4, steepness=0.5), SEA + 3
    world.fill(world.box, Block.AIR, where=np.isin(world.blocks, (Block.WOOD, Block.LEAVES, Block.BLOSSOM)))
    disc(world, 56, SEA + 1, 70, 27, Block.AIR, SIZE[1])  # The bay.
    disc(world, 56, SEA - 3, 70, 27, Block.WATER, 4)
    disc(world, 22, SEA + 1, 66, 17, Block.AIR, SIZE[1])
    disc(world, 22, SEA - 3, 66, 17, Block.WATER, 4)
    terrace(world, 46, y - 1, 34, 20)
    fill(world, (30, SEA - 3, 46), (36, 6, 9), Block.MASONRY)  # The quay.
    cottages = ((31, 38, Block.SNOW, Block.BRICK), (42, 36, Block.SAND, Block.TILE), (53, 38, Block.SNOW, Block.COPPER))
    for x, z, walls, roof in (*cottages, (36, 23, Block.MASONRY, Block.AMETHYST), (49, 22, Block.SNOW, Block.BRICK)):
        house(world, x, y, z, (7, 5, 8), walls, roof)
    for x, z in ((63, 40), (27, 34)):
        tree(world, x, y, z, Block.BLOSSOM)
    for x, z in ((17, 30), (22, 20), (14, 40), (68, 26), (74, 35), (46, 14)):
        tree(world, x, surface(world, x, z), z, Block.LEAVES)
    fill(world, (50, y - 1, 55), (3, 1, 14), Block.WOOD)  # The pier.
    for x, z in np.ndindex(2, 4):
        fill(world, (49 + 4 * x, SEA - 3, 56 + 4 * z), (1, 7, 1), Block.WOOD)
    for z, beam in enumerate((1, 3, 5, 5, 5, 5, 5, 5, 3), 62):  # A boat.
        fill(world, (43 - beam // 2, SEA + 1, z), (beam, 1 + (beam < 5), 1), Block.WOOD)
    fill(world, (43, SEA + 2, 66), (1, 11, 1), Block.WOOD)
    for level in range(8):
        fill(world, (43, SEA + 4 + level, 67), (1, 1, 6 - level * 2 // 3), Block.SNOW)
    for level in range(7):  # The lighthouse, on its rock.
        disc(world, 22, SEA - 3 + level, 62, 9.4 - level * 0.7, Block.STONE)
    for band in range(6):
        disc(world, 22, y + 1 + 3 * band, 62, 3.6 - band * 0.25, (Block.SNOW, Block.BRICK)[band % 2], 3)
    lantern = ((3.6, Block.STONE), (1.6, Block.SAND), (1.6, Block.ICE), (2.6, Block.BRICK), (1.2, Block.BRICK))
    for level, (radius, block) in enumerate(lantern):
        disc(world, 22, y + 19 + level, 62, radius, block)
    world.position, world.yaw, world.pitch, world.hour = (58.5, y + 6.5, 81.5), 322.0, -2.0, 8.2
    return world


def main(folder: str = "worlds", pictures: str = "") -> None:
    for name, world in (("castle", castle()), ("harbour", harbour())):
        save_world(world, Path(folder, f"{name}.dat"))
        if pictures:
            frame = Raycaster(world, look="lit").render(Camera(*world.position, world.yaw, world.pitch), 1280, 720)
            save_png(frame, Path(pictures, f"{name}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])

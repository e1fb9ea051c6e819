"""A `.cub` file as a world one block high."""

from pathlib import Path

import numpy as np

from cursedcraft.world import AIR, Face, Material, Rules, World, pack, unpack
from cursedcraft_cub import NAME
from cursedcraft_cub.grid import Grid
from cursedcraft_cub.header import Header
from cursedcraft_cub.images import Pictures, cut_out
from cursedcraft_cub.level import SHUT_DOOR, WALL, Level
from cursedcraft_cub.source import Key, Source
from cursedcraft_cub.xpm import Texture

# NO is the wall that you see when facing north, which is a block's south face.
FACES = {Face.SOUTH: "NO", Face.NORTH: "SO", Face.EAST: "WE", Face.WEST: "EA"}
PLAIN_CEILING, PLAIN_FLOOR = 0x383838, 0x707070
DOOR_ON_THE_MAP = Material("door", 0x30A0FF, ink=14, drawn=False)
EYE_HEIGHT = 0.5


def read_map(path: Path) -> World:
    source = Source(path)
    header = Header(source)
    grid, pictures = Grid(source, header), Pictures(source)
    wall = _wall({name: pictures.required(key) for name, key in header.walls.items()})
    indoors = _colour(header.ceiling, pictures, PLAIN_CEILING), _colour(header.floor, pictures, PLAIN_FLOOR)

    def frames(key: Key | None) -> list[Texture]:
        return list(map(cut_out, pictures.optional(key)))

    sprites = {char: frames(key) for char, key in header.sprites.items()}
    level = Level(grid.cells, grid.doors, grid.sprites, pictures.optional(header.door), frames(header.hand), sprites)
    blocks = grid.walls * np.uint8(WALL) + (grid.doors & ~grid.open_doors) * np.uint8(SHUT_DOOR)
    row, column = grid.start
    return World(
        blocks[:, None, :],
        (AIR, wall, DOOR_ON_THE_MAP),
        position=(column + 0.5, EYE_HEIGHT, row + 0.5),
        yaw=grid.yaw,
        rules=Rules(
            False, radius=0.22, eye_height=EYE_HEIGHT, body_height=0.9, horizontal_fov=60, indoors=indoors, fog=False
        ),
        notes=sorted(source.notes, key=lambda note: (note.line, note.column)),
        extras={NAME: level},
    )


def _wall(textures: dict[str, Texture]) -> Material:
    colour = int(pack(unpack([_mean(texture) for texture in textures.values()]).mean(0)))
    return Material("wall", colour, [textures[FACES.get(face, "NO")] for face in Face])


def _colour(given: int | Key, pictures: Pictures, plain: int) -> int:
    if isinstance(given, int):
        return given
    return next(map(_mean, pictures.optional(given)), plain)


def _mean(texture: Texture) -> int:
    step = max(texture.shape) // 256 + 1
    return int(pack(unpack(texture[::step, ::step]).mean((0, 1))))

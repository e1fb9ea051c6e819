"""The C game's `.dat` file: three sizes, the eye's position in 16.16, then a byte for each block."""

import os
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np

from cursedcraft.api import BadFile, Cell, GameError
from cursedcraft.world import ONE, World, check_size, fixed, match_materials, spell_size, standard_materials

HEADER = struct.Struct(">3H3i")
C_GAME_SIDE = 256
FURTHEST = 1 << 15


def size(path: Path) -> Cell:
    with path.open("rb") as file:
        return _header(path, file)[0]


def _header(path: Path, file: BinaryIO) -> tuple[Cell, Cell]:
    length = os.fstat(file.fileno()).st_size
    if length < HEADER.size:
        raise BadFile(path, f"cut off at byte {length}, inside its {HEADER.size}-byte header")
    width, height, depth, x, y, z = HEADER.unpack(file.read(HEADER.size))
    try:
        check_size((width, height, depth))
    except GameError as error:
        raise BadFile(path, f"bytes 0-5: {error}") from None
    needed = HEADER.size + width * height * depth
    if length != needed:
        trouble = f"cut off at byte {length}" if length < needed else f"runs on to byte {length}"
        raise BadFile(path, f"{trouble}; a {spell_size((width, height, depth))} world has {needed} bytes")
    return (width, height, depth), (x, y, z)


def read(path: Path) -> World:
    with path.open("rb") as file:
        sides, (x, y, z) = _header(path, file)
        blocks = np.fromfile(file, np.uint8).reshape(sides[::-1])
    if blocks.max() > 15:
        layer = int((blocks.max((1, 2)) > 15).argmax())
        at = layer * blocks[0].size + int((blocks[layer] > 15).argmax())
        raise BadFile(path, f"byte {HEADER.size + at}: block {blocks.flat[at]} is not one of 0-15")
    return World(blocks, position=(x / ONE, y / ONE, z / ONE))


def write(world: World, file: BinaryIO) -> list[str]:
    notes, position = [], world.position
    if not all(-FURTHEST <= value < FURTHEST for value in position):  # No reason to lose the blocks.
        notes, position = ["the player's position is too far out to be kept"], (0, world.size[1] + 2, 0)
    file.write(HEADER.pack(*world.size, *(min(fixed(value), FURTHEST * ONE - 1) for value in position)))
    if world.materials is standard_materials():
        file.write(world.blocks.data)
    else:
        table = match_materials(world.materials, standard_materials())
        for layer in world.blocks:
            file.write(table[layer].data)
        notes.append("colours were changed to the nearest of the 15 blocks")
    if max(world.size) > C_GAME_SIDE:
        notes.append(f"the C game cannot open a world over {C_GAME_SIDE} a side")
    return notes

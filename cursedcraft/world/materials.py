"""What blocks are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world import textures
from cursedcraft.world.colours import nearest, pack, unpack

Texture = NDArray[np.uint32]


class Face(IntEnum):
    """A block's sides. `face >> 1` is the axis, and an odd face looks along it."""

    WEST = 0
    EAST = 1
    BOTTOM = 2
    TOP = 3
    NORTH = 4
    SOUTH = 5


class Block(IntEnum):
    """The standard blocks. Each number is also the ANSI colour that gives the block its hue."""

    AIR = 0
    WOOD = 1
    GRASS = 2
    DIRT = 3
    WATER = 4
    AMETHYST = 5
    COPPER = 6
    MASONRY = 7
    STONE = 8
    BRICK = 9
    LEAVES = 10
    SAND = 11
    TILE = 12
    BLOSSOM = 13
    ICE = 14
    SNOW = 15


@dataclass(frozen=True, eq=False)
class Material:
    name: str
    colour: int
    """0xRRGGBB, for the HUD and the map, and for every face when there are no textures."""
    textures: Sequence[Texture] = field(default=(), repr=False)
    """One [height, width] array of 0xRRGGBB for each Face, as seen from outside, of any size."""
    ink: int = 0
    """Its ANSI colour on 16-colour terminals; 0 takes the nearest."""
    drawn: bool = True
    """False makes a barrier that only stops the player, such as the cell of a shut door."""
    liquid: bool = False
    """Its top reflects the sky."""


AIR = Material("air", 0, drawn=False)


@cache
def standard_materials() -> tuple[Material, ...]:
    """Air and the 15 blocks of a `.dat` world."""
    materials = [AIR]
    for block in list(Block)[1:]:
        top, side = textures.paint(block.name.lower())
        colour = int(pack(unpack(top if block is Block.GRASS else side).mean((0, 1))))
        faces = (side, side, top, top, side, side)
        materials.append(Material(block.name.lower(), colour, faces, block, liquid=block is Block.WATER))
    return tuple(materials)


def match_materials(source: Sequence[Material], target: Sequence[Material]) -> NDArray[np.uint8]:
    """A table from the ids of `source` to those of the closest colours in `target`."""
    if source is target:
        return np.arange(len(source), dtype=np.uint8)
    table = nearest([material.colour for material in source], [material.colour for material in target[1:]]) + 1
    return (table * [material.drawn for material in source]).astype(np.uint8)

"""A world's materials as the kernels read them: a table, and every texture with its mipmaps in one array."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.kernels.layout import LIQUID, SLOT_SHIFT
from cursedcraft.world import ANSI, Face, Material, nearest, pack, unpack

LARGEST_SIDE = 1024
MIRRORED = (Face.EAST, Face.NORTH)  # Seen from outside, these run against their axis.


class Atlas(NamedTuple):
    drawn: NDArray[np.uint8]
    surfaces: NDArray[np.int32]
    """For each material and Face, its part of a surface."""
    texels: NDArray[np.uint32]
    """A slot of 2 * side * side for each texture. The top byte has a texel's ink and brightness."""
    side: int


@lru_cache(maxsize=4)
def build_atlas(materials: Sequence[Material], flat: bool) -> Atlas:
    """`flat` leaves the textures out, and gives the standard blocks their plain ANSI colours."""
    textures = [] if flat else [texture for material in materials for texture in material.textures]
    side = max((_side_for(length) for texture in textures for length in texture.shape), default=1)
    drawn, surfaces = np.zeros(256, np.uint8), np.zeros((256, len(Face)), np.int32)
    slots: dict[object, int] = {}
    chains: list[NDArray[np.uint32]] = []
    for number, material in enumerate(materials):
        drawn[number] = material.drawn
        plain = np.array([[ANSI[material.ink] if flat and material.ink else material.colour]], np.uint32)
        for face in Face:
            texture = plain if flat or not material.textures else material.textures[face]
            mirrored = face in MIRRORED and texture is not plain
            key = (number if texture is plain else id(texture)), material.ink, mirrored
            if key not in slots:
                slots[key] = len(chains)
                chains.append(_mipmaps(texture[::-1, ::-1] if mirrored else texture[::-1], side, material.ink))
            surfaces[number, face] = slots[key] << SLOT_SHIFT | LIQUID * (material.liquid and face is Face.TOP)
    return Atlas(drawn, surfaces, np.concatenate(chains), side)


def _side_for(length: int) -> int:
    """A power of two. Other lengths get twice the texels they need, so that stretching hardly shows."""
    exact = length & (length - 1) == 0
    return min(length if exact else 2 << length.bit_length(), LARGEST_SIDE)


def _mipmaps(texture: NDArray[np.uint32], side: int, ink: int) -> NDArray[np.uint32]:
    chain = np.zeros(2 * side * side, np.uint32)
    tagged = _tag(texture, ink, None)
    rows, columns = ((np.arange(side) * 2 + 1) * length // (2 * side) for length in texture.shape)
    level, mean = tagged[rows][:, columns], float(unpack(texture).mean())
    while True:
        chain[level.size : 2 * level.size] = level.ravel()
        if level.size == 1:
            return chain
        rgb = unpack(level).astype(np.uint16)
        level = _tag(pack((rgb[::2, ::2] + rgb[1::2, ::2] + rgb[::2, 1::2] + rgb[1::2, 1::2]) / 4), ink, mean)


def _tag(texture: NDArray[np.uint32], ink: int, mean: float | None) -> NDArray[np.uint32]:
    """Add each texel's ink, and its brightness against the whole texture's, where 11 is average."""
    brightness = unpack(texture).sum(-1, dtype=np.float32) / 3 + 8
    levels = np.clip(brightness / (brightness.mean() if mean is None else mean + 8) * 22 - 10.5, 4, 15)
    inks = np.uint32(ink) if ink else nearest(texture, ANSI[1:]).astype(np.uint32) + 1
    tagged: NDArray[np.uint32] = texture & 0xFFFFFF | inks << 24 | levels.astype(np.uint32) << 28
    return tagged

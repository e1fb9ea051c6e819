"""A world's materials as the kernels read them: a table, and every texture with its mipmaps in one array."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.kernels.layout import LIQUID, SLOT_SHIFT
from cursedcraft.world import ANSI, Face, Material, nearest, pack

LARGEST_SIDE = 1024
MOST = 257  # Every value of a block, and the ground beyond the world.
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
    drawn, surfaces = np.zeros(MOST, np.uint8), np.zeros((MOST, len(Face)), np.int32)
    slots: dict[object, int] = {}
    chains: list[NDArray[np.uint32]] = []
    for number, material in enumerate(materials):
        drawn[number] = material.drawn
        if number and not material.drawn:
            continue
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
    if texture.size == 1:
        return np.full(2 * side * side, tagged(texture, ink).item(), np.uint32)
    chain = np.zeros(2 * side * side, np.uint32)
    rows, columns = ((np.arange(side) * 2 + 1) * length // (2 * side) for length in texture.shape)
    # Tag whichever is smaller: the texture, or its stretched copy.
    small = texture.size <= side * side
    level = tagged(texture, ink)[rows][:, columns] if small else tagged(texture[rows][:, columns], ink)
    mean = float(_brightness(level).mean())
    while True:
        chain[level.size : 2 * level.size] = level.ravel()
        if level.size == 1:
            return chain
        level = tagged(_halved(level), ink, mean)


def _halved(level: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The mean of each four texels. Red and blue are far enough apart to be summed together."""
    quarters = level[::2, ::2], level[1::2, ::2], level[::2, 1::2], level[1::2, 1::2]
    outer, green = (sum(quarter & mask for quarter in quarters) for mask in (0xFF00FF, 0xFF00))
    return np.asarray(outer + 0x020002 >> 2 & 0xFF00FF | green + 0x200 >> 2 & 0xFF00, np.uint32)


def _brightness(texels: NDArray[np.uint32]) -> NDArray[np.float32]:
    return np.asarray((texels >> 16 & 255) + (texels >> 8 & 255) + (texels & 255) + 24, np.float32)


def tagged(texels: NDArray[np.uint32], ink: int, mean: float | None = None) -> NDArray[np.uint32]:
    """Add each texel's ink, and its brightness against the whole texture's, where 11 is average."""
    brightness = _brightness(texels)
    levels = np.clip(brightness / (mean or brightness.mean()) * 22 - 10.5, 4, 15)
    inks = np.uint32(ink) if ink else _inks()[texels >> 9 & 0x7C00 | texels >> 6 & 0x3E0 | texels >> 3 & 0x1F]
    return np.asarray(texels & 0xFFFFFF | inks << 24 | levels.astype(np.uint32) << 28, np.uint32)


@cache
def _inks() -> NDArray[np.uint32]:
    """For each 15-bit colour. It is made brighter and more vivid first, or most walls would be grey."""
    rgb = np.stack(np.unravel_index(np.arange(1 << 15), (32, 32, 32)), -1) * 8.0 + 4
    peak = rgb.max(-1, keepdims=True)
    vivid = (peak - (peak - rgb) * 1.5) * np.clip(130 / peak, 1, 1.6)
    inks = [0xB08800 if colour == ANSI[3] else colour for colour in ANSI[1:]]  # Most terminals' brown is a yellow.
    return nearest(pack(vivid), inks).astype(np.uint32) + 1

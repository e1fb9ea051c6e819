"""Sprites' textures as the kernel reads them: shrunk to suit their size on screen, with 0 for a hole."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.atlas import tagged
from cursedcraft.world import pack, unpack

Texels = NDArray[np.uint32]
MOST_KEPT = 512
SOLID = 0x80000000  # The least 0xAARRGGBB that is not a hole.


class Cutout:
    """One texture. Its smaller copies are made when they are first needed."""

    def __init__(self, texture: Texels) -> None:
        self._levels, self._ready = [texture], dict[tuple[int, bool], Texels]()
        solid = texture >= SOLID
        self.columns, self.rows = _span(solid), _span(solid.T)
        """The part of its width and of its height that is not all holes, from 0 to 1."""

    @cached_property
    def colour(self) -> int:
        """Its mean colour, made bright enough for a dot on the map, with its ink."""
        total = unpack(self._levels[0][self._levels[0] >= SOLID]).sum(0, keepdims=True) + 1
        return int(tagged(pack(total * (230 / total.max())), 0)[0]) & 0xFFFFFFF

    def texels(self, per_pixel: float, inks: bool) -> Texels:
        """The copy with one to two texels for a pixel, when the whole texture has `per_pixel`."""
        level = min(max(int(per_pixel), 1), max(self._levels[0].shape)).bit_length() - 1
        if (level, inks) not in self._ready:
            while len(self._levels) <= level:
                self._levels.append(_halved(self._levels[-1]))
            texture = self._levels[level]
            solid = texture >= SOLID
            ready = self._ready[level, inks] = np.zeros(texture.shape, np.uint32)
            if solid.any():
                ready[solid] = tagged(texture[solid], 0) if inks else texture[solid]
        return self._ready[level, inks]


class Cutouts:
    """Keeps cutouts from frame to frame. A texture is known by its identity, so it must not be changed."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[Texels, Cutout]] = {}

    def of(self, texture: Texels) -> Cutout:
        if id(texture) not in self._kept:
            if len(self._kept) == MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[id(texture)] = texture, Cutout(np.asarray(texture, np.uint32))
        return self._kept[id(texture)][1]


def _span(solid: NDArray[np.bool_]) -> tuple[float, float]:
    filled = solid.max(0)
    return int(filled.argmax()) / len(filled), 1 - int(filled[::-1].argmax()) / len(filled)


def _halved(texture: Texels) -> Texels:
    """Holes lend no colour to their neighbours, and thin parts are kept rather than lost."""
    height, width = texture.shape
    even = np.pad(texture, ((0, height % 2), (0, width % 2)), "edge")
    quarters = np.array([even[row::2, column::2] for row in (0, 1) for column in (0, 1)])
    solid = quarters >= SOLID
    count = solid.sum(0, dtype=np.float32)
    colours = pack(unpack(quarters * solid).sum(0, dtype=np.float32) / np.maximum(count, 1)[..., None])
    return np.where(count >= 2, colours | np.uint32(0xFF000000), np.uint32(0))

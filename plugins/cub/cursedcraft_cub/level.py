"""What the reader leaves in `world.extras["cub"]` for features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cursedcraft_cub.xpm import Texture

WALL, SHUT_DOOR = 1, 2
"""A map's two blocks."""


@dataclass(frozen=True)
class Level:
    """The arrays are indexed [row, column], which is [z, x]. A list of frames is empty if the map gives none."""

    cells: NDArray[np.uint8]
    """The grid's characters, as ASCII codes."""
    doors: NDArray[np.bool_]
    sprites: NDArray[np.bool_]
    door_frames: Sequence[Texture]
    hand_frames: Sequence[Texture]
    sprite_frames: Mapping[str, Sequence[Texture]]
    """By the character of their cells."""

    @property
    def treasures(self) -> NDArray[np.bool_]:
        """The sprites that can be collected. The rest, which have a key and a picture of their own, are scenery."""
        scenery = [ord(char) for char, frames in self.sprite_frames.items() if frames and char != "2"]
        return self.sprites & ~np.isin(self.cells, scenery)

    def find(self, char: str) -> list[tuple[int, int]]:
        """The x and z of each cell that has this character, in reading order."""
        return [(x, z) for z, x in np.argwhere(self.cells == ord(char)).tolist()]

"""A world: its blocks, what they are made of, and where the player was."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import BadFile, Cell, GameError, Point
from cursedcraft.world.box import Box
from cursedcraft.world.materials import Material, standard_materials

MAX_SIZE = (1024, 256, 1024)
MARGIN = 256  # How far outside a world the player may fly.
Blocks = NDArray[np.uint8]


def check_size(size: Sequence[int]) -> None:
    """Refuse a size past the limits. Call it before allocating."""
    if not all(1 <= side <= most for side, most in zip(size, MAX_SIZE, strict=True)):
        raise GameError(f"size {spell_size(size)} is outside 1x1x1 to {spell_size(MAX_SIZE)}")


def spell_size(size: Sequence[int]) -> str:
    return "x".join(map(str, size))


@dataclass(frozen=True)
class Rules:
    """How a world is played. The defaults are the sandbox's; lengths are in blocks."""

    sandbox: bool = True
    """False is a maze: no building, flying or falling, and the walls stop the player."""
    radius: float = 0.3
    eye_height: float = 1.62
    body_height: float = 1.8
    horizontal_fov: float | None = None
    """Degrees across the screen, in place of the `fov` setting."""
    indoors: tuple[int, int] | None = None
    """The colours of an endless ceiling and floor, in place of the sky."""
    fog: bool = True
    """False keeps the whole world in sight, whatever the render distance."""


@dataclass(eq=False)
class World:
    blocks: Blocks
    """`blocks[z, y, x]` indexes `materials`; 0 is air. Call `touch` after writing to it directly."""
    materials: Sequence[Material] = field(default_factory=standard_materials)
    position: Point = (0.5, 2.62, 0.5)
    """The player's eye."""
    yaw: float = 0.0
    pitch: float = 0.0
    selected: int = 9
    walking: bool = False
    hour: float = 10.0
    rules: Rules = Rules()
    notes: list[BadFile] = field(default_factory=list)
    """What its reader put up with. `info --strict` fails on any."""
    extras: dict[str, Any] = field(default_factory=dict)
    """Room for a format to leave data for its feature, under the plugin's name."""
    revision: int = field(default=0, init=False)
    _journal: deque[Box] = field(default_factory=lambda: deque(maxlen=256), init=False, repr=False)

    def __post_init__(self) -> None:
        if self.blocks.dtype != np.uint8 or self.blocks.ndim != 3:
            raise GameError("blocks must be a uint8 array indexed [z, y, x]")
        check_size(self.size)
        self.blocks = np.require(self.blocks, requirements=["C", "W"])
        self.selected = min(self.selected, len(self.materials) - 1)

    @classmethod
    def empty(cls, size: Cell) -> World:
        check_size(size)
        return cls(np.zeros(size[::-1], np.uint8))

    @property
    def size(self) -> Cell:
        depth, height, width = self.blocks.shape
        return width, height, depth

    @property
    def box(self) -> Box:
        return Box((0, 0, 0), self.size)

    def holds(self, cell: Cell) -> bool:
        depth, height, width = self.blocks.shape
        return 0 <= cell[0] < width and 0 <= cell[1] < height and 0 <= cell[2] < depth

    def get(self, cell: Cell) -> int:
        """The block there; outside the world there is only air."""
        return self.blocks.item(cell[::-1]) if self.holds(cell) else 0

    def set(self, cell: Cell, block: int) -> None:
        self.fill(Box.at(cell), block)

    def fill(self, box: Box, blocks: int | Blocks, where: NDArray[np.bool_] | None = None) -> None:
        """Write one block, or an array of the box's shape, wherever `where` holds and the world reaches."""
        if not 0 <= np.min(blocks) <= np.max(blocks) < len(self.materials):
            raise GameError(f"this world's blocks run from 0 to {len(self.materials) - 1}")
        for array in (blocks, where):
            if isinstance(array, np.ndarray) and array.shape != box.size[::-1]:
                raise GameError(f"this box takes an array of shape {box.size[::-1]}, indexed [z, y, x]")
        inside = box.within(self.box)
        if inside.volume:
            part = inside.relative_to(box.low).slices
            source = blocks[part] if isinstance(blocks, np.ndarray) else np.uint8(blocks)
            np.copyto(self.blocks[inside.slices], source, "unsafe", where=True if where is None else where[part])
            self.touch(inside)

    def touch(self, box: Box | None = None) -> None:
        """Tell ray casters and autosave that this box, or everything, has changed."""
        self._journal.append(self.box if box is None else box.within(self.box))
        self.revision += 1

    def changes_since(self, revision: int) -> list[Box]:
        count = self.revision - revision
        return [self.box] if count > len(self._journal) else [self._journal[-n] for n in range(count, 0, -1)]

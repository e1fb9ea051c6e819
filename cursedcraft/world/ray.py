"""One ray through the grid, in 16.16: it targets blocks, and is the tests' oracle for the tile walk."""

from collections.abc import Sequence
from typing import NamedTuple

from cursedcraft.api import Cell
from cursedcraft.world.fixed import ONE
from cursedcraft.world.model import World

NEVER = 1 << 62


class Hit(NamedTuple):
    cell: Cell
    before: Cell
    """The cell that the ray came from, where a new block would go."""
    distance: int
    """In 16.16 lengths of the ray's direction."""


def cast(world: World, eye: Sequence[int], direction: Sequence[int], reach: int) -> Hit | None:
    """The first block that the ray meets within `reach`."""
    cell = [value >> 16 for value in eye]

    def crossing(axis: int) -> int:
        # Measured from the eye each time, so that no error builds up along the way.
        wall = (cell[axis] + (direction[axis] > 0)) * ONE
        return (wall - eye[axis]) * ONE // direction[axis] if direction[axis] else NEVER

    crossings = [crossing(axis) for axis in range(3)]
    here = before = (cell[0], cell[1], cell[2])
    distance = 0
    while distance <= reach:
        if world.get(here):
            return Hit(here, before, distance)
        distance = min(crossings)
        axis = crossings.index(distance)
        cell[axis] += 1 if direction[axis] > 0 else -1
        crossings[axis] = crossing(axis)
        before, here = here, (cell[0], cell[1], cell[2])
    return None

"""Sliding doors. A shut one is an unseen block that stops the player, and a flat sprite across its cell."""

from cursedcraft.api import TICKS_PER_SECOND, Cell, Game, Point, Sprite
from cursedcraft.world import ONE, Box, World, cells_of, heading
from cursedcraft_cub.level import SHUT_DOOR, WALL, Level
from cursedcraft_cub.xpm import Texture

SLIDE = TICKS_PER_SECOND // 2  # Ticks from shut to open.
PASSABLE = SLIDE * 2 // 3
TRAVEL = 0.94  # An open door's edge still shows, so that the player can tell where it is.
REACH, STEPS = 2.4, 24


class Doors:
    def __init__(self, world: World, level: Level) -> None:
        self._world, self._is_door = world, level.doors
        self._moving: dict[Cell, tuple[int, int]] = {}  # How many ticks open each is, and 1 or -1 for its way.

    @property
    def moving(self) -> bool:
        return bool(self._moving)

    def facing(self, position: Point, yaw: float) -> Cell | None:
        """The nearest door straight ahead and within reach, or else the one that the player stands in."""
        east, _, south = (part / ONE * REACH / STEPS for part in heading(yaw, 0))
        here = int(position[0]), 0, int(position[2])
        for step in range(1, STEPS + 1):
            cell = int(position[0] + east * step), 0, int(position[2] + south * step)
            if cell != here and self._holds_a_door(cell):
                return cell
            if self._world.get(cell):
                break
        return here if self._holds_a_door(here) else None

    def is_opening(self, cell: Cell) -> bool:
        """Whether it is open, or on its way there."""
        return self._state(cell)[1] > 0

    def use(self, cell: Cell, game: Game) -> bool:
        """Send the door the other way, unless that would shut it on the player."""
        ticks, way = self._state(cell)
        if way > 0:
            if Box.at(cell).within(cells_of(self._world, game.body.x, game.body.y, game.body.z)).volume:
                return False
            self._world.set(cell, SHUT_DOOR)  # At once, so that nobody can step into its path.
        self._moving[cell] = ticks, -way
        return True

    def tick(self) -> None:
        for cell, (ticks, way) in list(self._moving.items()):
            self._moving[cell] = ticks + way, way
            if way > 0 and ticks >= PASSABLE and self._world.get(cell):
                self._world.set(cell, 0)
            if not 0 < ticks + way < SLIDE:
                del self._moving[cell]

    def sprite(self, cell: Cell, texture: Texture, eye: Point) -> Sprite:
        """The panel, turned so that it is not mirrored from the player's side."""
        x, _, z = cell
        spans_x = self._jambs((x - 1, 0, z), (x + 1, 0, z)) >= self._jambs((x, 0, z - 1), (x, 0, z + 1))
        east, south = (1, 0) if spans_x else (0, 1)
        if self._world.get((x + east, 0, z + south)) != WALL:
            east, south = -east, -south
        share = min(max(self._state(cell)[0] / SLIDE, 0), 1)
        shift, width = share * share * (3 - 2 * share) * TRAVEL, 1.0
        if self._world.get((x + east, 0, z + south)) != WALL:  # With no wall to slide into, it folds up.
            shift, width = shift / 2, 1 - shift
        yaw = (0 if eye[2] > z + 0.5 else 180) if spans_x else (90 if eye[0] < x + 0.5 else 270)
        return Sprite(texture, (x + 0.5 + east * shift, 0.0, z + 0.5 + south * shift), width, 1.0, yaw)

    def _state(self, cell: Cell) -> tuple[int, int]:
        return self._moving.get(cell) or ((0, -1) if self._world.get(cell) else (SLIDE, 1))

    def _jambs(self, *cells: Cell) -> int:
        return sum(2 if self._world.get(cell) == WALL else self._holds_a_door(cell) for cell in cells)

    def _holds_a_door(self, cell: Cell) -> bool:
        return self._world.holds(cell) and bool(self._is_door[cell[2], cell[0]])

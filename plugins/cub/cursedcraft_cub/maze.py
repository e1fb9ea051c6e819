"""The feature that brings a map to life: its doors, its sprites and the item in the hand."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import TICKS_PER_SECOND, Cell, Game, Intent, Sprite
from cursedcraft.world import World
from cursedcraft_cub import DOOR, NAME
from cursedcraft_cub.doors import Doors
from cursedcraft_cub.hand import Hand
from cursedcraft_cub.images import read_image
from cursedcraft_cub.level import Level
from cursedcraft_cub.xpm import Texture

FRAME_TICKS = TICKS_PER_SECOND // 8
SIGHT, MOST_SHOWN = 64, 200  # Only the nearest doors and sprites are drawn, so that no map is too full to play.


class Maze:
    def __init__(self, world: World) -> None:
        level: Level = world.extras[NAME]
        self._world, self._level = world, level
        self._doors, self._hand = Doors(world, level), Hand(world.position)
        self._door_frames = level.door_frames or _stock("door")
        self._hand_frames = level.hand_frames or _stock("torch")
        self._stock_sprite = _stock("gem") if level.sprites.any() else []
        self._standing = level.sprites.copy()
        self._treasures = level.treasures
        self._total, self._collected = int(self._treasures.sum()), 0
        self._ticks = 0
        self._near: tuple[object, list[Cell], list[Cell]] = None, [], []
        self._shown: tuple[object, list[Sprite]] = None, []

    def tick(self, game: Game, intent: Intent) -> None:
        self._ticks += 1
        if DOOR.name in intent.actions:
            self._hand.reach()
            if door := self._doors.facing(game.position, game.yaw):
                self._use(door, game)
        if self._doors.moving:
            self._doors.tick()
            self._shown = None, []
        self._hand.tick(game.position)
        self._collect(game)

    def sprites(self) -> list[Sprite]:
        x, _, z = eye = self._world.position
        state = int(x * 2), int(z * 2), self._collected, self._ticks // FRAME_TICKS  # A door's panel is at a half.
        if state != self._shown[0]:
            doors, things = self._nearby(int(x), int(z))
            panel = self._frame(self._door_frames)
            self._shown = state, [*(self._doors.sprite(cell, panel, eye) for cell in doors), *map(self._thing, things)]
        return [self._hand.sprite(self._frame(self._hand_frames)), *self._shown[1]]

    def status(self) -> str:
        parts = [f"Collected {self._collected}/{self._total}"] if self._total else []
        if door := self._doors.facing(self._world.position, self._world.yaw):
            parts.append(f"{{door}}: {'shut' if self._doors.is_opening(door) else 'open'} the door")
        return "  ".join(parts)

    def close(self) -> None:
        pass

    def _use(self, door: Cell, game: Game) -> None:
        if self._doors.use(door, game):
            game.cue("place" if self._doors.is_opening(door) else "remove")
        else:
            game.cue("refuse")
            game.notify("Step out of the doorway first")

    def _collect(self, game: Game) -> None:
        x, _, z = game.position
        cell = int(x), 0, int(z)
        if self._world.holds(cell) and self._treasures[cell[::-2]] and self._standing[cell[::-2]]:
            self._standing[cell[::-2]] = False
            self._collected += 1
            game.cue("select")
            if self._collected == self._total:
                game.notify(f"You found {'it' if self._total == 1 else f'all {self._total}'}!")

    def _nearby(self, x: int, z: int) -> tuple[list[Cell], list[Cell]]:
        if self._near[0] != (x, z, self._collected):
            self._near = (x, z, self._collected), _nearest(self._level.doors, x, z), _nearest(self._standing, x, z)
        return self._near[1:]

    def _thing(self, cell: Cell) -> Sprite:
        x, _, z = cell
        frames = self._level.sprite_frames.get(chr(self._level.cells[z, x])) or self._stock_sprite
        texture = self._frame(frames, x * 3 + z * 5)  # Out of step with its neighbours.
        height, width = texture.shape
        return Sprite(texture, (x + 0.5, 0.0, z + 0.5), min(width / height, 1.0), min(height / width, 1.0))

    def _frame(self, frames: Sequence[Texture], ahead: int = 0) -> Texture:
        return frames[(self._ticks // FRAME_TICKS + ahead) % len(frames)]


def _nearest(cells: NDArray[np.bool_], x: int, z: int) -> list[Cell]:
    """Nearest first, so that what is drawn later is mostly hidden already."""
    left, top = max(x - SIGHT, 0), max(z - SIGHT, 0)
    rows, columns = np.nonzero(cells[top : max(z + SIGHT, 0), left : max(x + SIGHT, 0)])
    rows, columns = rows + top, columns + left
    order = np.argsort((rows - z) ** 2 + (columns - x) ** 2, kind="stable")[:MOST_SHOWN]
    return [(column, 0, row) for column, row in zip(columns[order].tolist(), rows[order].tolist(), strict=True)]


def _stock(name: str) -> list[Texture]:
    """Our own frames, for a map that has none."""
    return [read_image(path) for path in sorted(Path(__file__).with_name("textures").glob(f"{name}*.png"))]

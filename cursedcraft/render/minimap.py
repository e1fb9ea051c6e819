"""A map of the player's surroundings in the picture's corner, with north up."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Sprite, Viewport
from cursedcraft.render.camera import Camera
from cursedcraft.render.cutouts import Cutouts
from cursedcraft.world import ANSI, Box, World, nearest, pack, unpack

Pixels = NDArray[np.uint32]

SHARE, SMALL_SHARE = 0.3, 0.42  # Of the picture's height; a picture with few pixels has to give more.
SMALL = 100
MAZE_SPAN, SANDBOX_SPAN = 21, 72  # About how many blocks it shows from top to bottom, if it has the pixels.
SMALLEST_SPAN = 12  # A small world is enlarged until it fills the map, but no further than this.
SLACK = 8  # The plan of the ground is made again when the map has moved by this many blocks.

# The top byte is for terminals with few colours: the brightness, which also picks the letter, then the ink.
EMPTY, RIM, WALL, PLAYER, NEEDLE = 0x1010141C, 0xA4384878, 0xB7A8B0C0, 0xFBFFF060, 0x89FF4038
BARRIER, THING, LAND = 6 << 28, 10 << 28, 10 << 28
LIGHTER = 5 << 28  # Taken from the rim and the land when they are letters, so that the player stands out.


class Minimap:
    def __init__(self, world: World, cutouts: Cutouts | None = None) -> None:
        self._world, self._maze, self._cutouts = world, not world.rules.sandbox, cutouts or Cutouts()
        self._colours = np.array([material.colour for material in world.materials], np.uint32)
        inks = [material.ink or int(nearest(material.colour, ANSI[1:])) + 1 for material in world.materials]
        self._inks = np.array(inks, np.uint32) << 24
        self._made_for: object = None
        self._plan = np.zeros((0, 0), np.uint32)

    def draw(self, pixels: Pixels, camera: Camera, viewport: Viewport, sprites: Iterable[Sprite] = ()) -> None:
        """Draw nothing if the picture is too small for a map that can be read."""
        (height, width), pixel_aspect = pixels.shape, viewport.pixel_aspect
        letters = viewport.inks and height == viewport.rows
        tall = int(min(height, width * pixel_aspect) * (SMALL_SHARE if height <= SMALL else SHARE))
        if tall < 8:
            return
        rim, margin = tall // 160 + 1, min(height, width) // 60
        rows, columns = tall - 2 * rim | 1, int(tall / pixel_aspect) - 2 * rim | 1
        down = self._block_height(rows)
        across = max(round(down / pixel_aspect), 1)
        x, y = math.floor(camera.x * across), math.floor(camera.z * down)
        left, columns = _window(x, columns, self._world.size[0] * across)
        top, rows = _window(y, rows, self._world.size[2] * down)
        framed = pixels[margin : margin + rows + 2 * rim, width - margin - columns - 2 * rim : width - margin]
        framed[:rim] = framed[-rim:] = framed[:, :rim] = framed[:, -rim:] = RIM - LIGHTER * letters
        dots = framed[rim:-rim, rim:-rim]
        dots[:] = self._ground(left, top, columns, rows, across, down)
        if letters and not self._maze:
            dots[dots != EMPTY] -= LIGHTER
        wide, high = across * 2 // 5 | 1, down * 2 // 5 | 1
        for sprite in sprites:
            if sprite.yaw is None and not sprite.held:
                at = (
                    int(sprite.position[0] * across) - left - wide // 2,
                    int(sprite.position[2] * down) - top - high // 2,
                )
                if 0 <= at[0] < columns and 0 <= at[1] < rows:
                    dots[at[1] : at[1] + high, at[0] : at[0] + wide] = self._cutouts.of(sprite.texture).colour | THING
        _draw_player(dots, x - left, y - top, camera.yaw, tall, pixel_aspect, letters)
        if not viewport.inks:
            framed &= 0xFFFFFF

    def _block_height(self, rows: int) -> int:
        """A whole number of pixels, so that walls keep their thickness as the map scrolls."""
        usual = max(round(rows / (MAZE_SPAN if self._maze else SANDBOX_SPAN)), 1 + (self._maze and rows > 14))
        return max(usual, rows // max(*self._world.size[::2], SMALLEST_SPAN))

    def _ground(self, left: int, top: int, columns: int, rows: int, across: int, down: int) -> Pixels:
        x, z = left // across // SLACK * SLACK, top // down // SLACK * SLACK
        box = Box.at((x, 0, z), (columns // across + SLACK + 1, self._world.size[1], rows // down + SLACK + 1))
        if self._made_for != (wanted := (box, across, down, self._world.revision)):
            self._made_for, self._plan = wanted, self._from_above(box).repeat(across, 1).repeat(down, 0)
        return self._plan[top - z * down :, left - x * across :][:rows, :columns]

    def _from_above(self, box: Box) -> Pixels:
        plan, inside = np.full(box.size[::-2], EMPTY, np.uint32), box.within(self._world.box)
        if inside.volume:
            downward = self._world.blocks[inside.slices][:, ::-1]
            depths = (downward > 0).argmax(1)
            tops = np.take_along_axis(downward, depths[:, None], 1)[:, 0]
            dots = self._maze_dots(tops) if self._maze else self._land_dots(tops, depths)
            plan[inside.relative_to(box.low).slices[::2]] = np.where(tops > 0, dots, EMPTY)
        return plan

    def _maze_dots(self, tops: NDArray[np.uint8]) -> Pixels:
        """Walls must stand out from the floor however dark they are. Doors keep their colour."""
        drawn = np.array([material.drawn for material in self._world.materials])
        return np.where(drawn, np.uint32(WALL), self._colours | self._inks | BARRIER)[tops]

    def _land_dots(self, tops: NDArray[np.uint8], depths: NDArray[np.intp]) -> Pixels:
        """Slopes that face north are lit, and those that face south are shaded."""
        slope = np.clip(np.diff(-depths, axis=0, prepend=-depths[:1]), -2, 2)
        colours = pack(unpack(self._colours[tops]) * (1 + 0.14 * slope)[..., None])
        return np.asarray(colours | self._inks[tops] | LAND + (slope << 28), np.uint32)


def _window(player: int, room: int, whole: int) -> tuple[int, int]:
    """Where the map starts along one axis, and its length, in pixels. It stays within the world."""
    room = min(room, whole)
    return min(max(player - room // 2, 0), whole - room), room


def _draw_player(dots: Pixels, x: int, y: int, yaw: float, tall: int, pixel_aspect: float, letters: bool) -> None:
    """An arrowhead; or where there are too few pixels for that, a dot with a needle."""
    sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    (rows, columns), size = dots.shape, tall / 26
    x, y = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)  # A player outside the world is shown at its edge.
    if size < 3.5:
        wide = 1 if letters else max(round(1 / pixel_aspect), 1)  # Narrow pixels go together to make a dot.
        across = sin / pixel_aspect / wide
        longest = max(abs(across), abs(cos))
        for step in range(2 if tall < 26 else 4, -1, -1):
            row, column = y - round(step * cos / longest), (x // wide + round(step * across / longest)) * wide
            if 0 <= row < rows and column >= 0:
                dots[row, column : column + wide] = NEEDLE if step else PLAYER
        return
    reach = int(size * 1.4 / min(pixel_aspect, 1)) + 2
    top, left = max(y - reach, 0), max(x - reach, 0)
    patch = dots[top : y + reach, left : x + reach]
    south = (np.arange(patch.shape[0], dtype=np.float32)[:, None] + (top - y)) / size
    east = (np.arange(patch.shape[1], dtype=np.float32) + (left - x)) * (pixel_aspect / size)
    ahead, aside = east * sin - south * cos, np.abs(east * cos + south * sin)
    outside = np.maximum(aside + (ahead - 1) * 0.42, (aside * 0.5 + ahead + 0.35) * -1)
    patch[outside < max(0.14, 0.9 / size)] = PLAYER
    patch[outside < 0] = NEEDLE

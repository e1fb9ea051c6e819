"""A map of the player's surroundings in the picture's corner, with north up."""

import math

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.camera import Camera
from cursedcraft.world import Box, World, pack, unpack

SHARE = 0.38  # Of the picture's height.
MOST_DOTS = 120  # A larger map is drawn with larger dots.
SLACK = 8  # The plan of the ground is made again when the player has gone this many blocks.
VOID, RIM, PLAYER, NEEDLE = 0x10141C, 0xC8D0E0, 0xFF3030, 0xFFE040


class Minimap:
    def __init__(self, world: World) -> None:
        self._world = world
        self._reach = 24 if world.rules.sandbox else 8
        self._colours = unpack([VOID, *(material.colour for material in world.materials[1:])]).astype(np.float32)
        if not world.rules.sandbox:  # Dark walls must stand out from the floor all the same.
            self._colours[1:] *= 190 / np.maximum(self._colours[1:].max(1, keepdims=True), 1)
            self._colours[1:] += 20
        self._made_for: tuple[int, int, int] | None = None
        self._plan = np.zeros((0, 0), np.uint32)

    def draw(self, pixels: NDArray[np.uint32], camera: Camera, pixel_aspect: float) -> None:
        height, width = pixels.shape
        tall = int(min(height, width * pixel_aspect) * SHARE)
        zoom = tall // MOST_DOTS + 1
        rows, columns = tall // zoom | 1, int(tall / pixel_aspect) // zoom | 1
        if min(rows, columns) < 7:
            return
        south, east = (np.linspace(-1, 1, rows, dtype=np.float32), np.linspace(-1, 1, columns, dtype=np.float32))
        reach, (left, top) = min(self._reach, rows // 2), self._prepare(camera)
        dots = self._plan[(camera.z - top + south * reach).astype(int)][:, (camera.x - left + east * reach).astype(int)]
        sin, cos = math.sin(math.radians(camera.yaw)), math.cos(math.radians(camera.yaw))
        ahead, aside = east * sin - south[:, None] * cos, np.abs(east * cos + south[:, None] * sin)
        dot = max(1.3 / rows, 0.03)
        unseen = aside > ahead * 0.6
        np.copyto(dots, dots - (dots >> 2 & 0x3F3F3F), where=unseen)
        dots[(ahead > 0) & (ahead < 0.35) & (aside < dot * 0.8)] = NEEDLE
        dots[ahead * ahead + aside * aside < (2 * dot) ** 2] = PLAYER
        dots[[0, -1]] = dots[:, [0, -1]] = RIM
        margin = height // 50
        corner = pixels[margin : margin + rows * zoom, width - margin - columns * zoom : width - margin]
        corner[:] = dots.repeat(zoom, 1).repeat(zoom, 0)

    def _prepare(self, camera: Camera) -> tuple[int, int]:
        """Have `_plan` cover all that the map can show. Return its least x and z."""
        world, side = self._world, 2 * (self._reach + SLACK)
        left, top = (int(at // SLACK) * SLACK - self._reach - 1 for at in (camera.x, camera.z))
        if self._made_for != (left, top, world.revision):
            self._made_for, self._plan = (left, top, world.revision), np.full((side, side), VOID, np.uint32)
            box = Box.at((left, 0, top), (side, world.size[1], side)).within(world.box)
            if box.volume:
                downward = world.blocks[box.slices][:, ::-1]
                depths = (downward > 0).argmax(1)
                relief = 1 + 0.14 * np.clip(np.diff(-depths, axis=0, prepend=-depths[:1]), -2, 2)
                tops = self._colours[np.take_along_axis(downward, depths[:, None], 1)[:, 0]]
                self._plan[box.relative_to((left, 0, top)).slices[::2]] = pack(tops * relief[..., None])
        return left, top

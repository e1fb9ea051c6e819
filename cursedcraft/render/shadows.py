"""Where sunlight and sky light reach, for the `lit` look."""

import itertools
import math

import numpy as np

from cursedcraft.render.camera import Camera
from cursedcraft.render.index import BrickIndex
from cursedcraft.render.kernels.layout import SUN_SIDE, SUN_TEXELS
from cursedcraft.render.kernels.sunlight import CHUNK, find_tops, shade_chunk
from cursedcraft.world import Box, World

CHUNKS = SUN_SIDE // CHUNK
SKY_REACH = 3  # Sky light creeps this many columns under a roof,
SKY_SLOPE = 2  # and each column counts as this much more roof.


class Shadows:
    """The sun map wraps round and is made in chunks, so it follows the eye through a world of any size."""

    def __init__(self, world: World, index: BrickIndex) -> None:
        self._world, self._index = world, index
        self.sun_map = np.zeros((SUN_SIDE, SUN_SIDE + 8), np.uint16)
        self._tops = np.zeros(world.blocks.shape[::2], np.int16)
        self.skyline = np.zeros_like(self._tops)
        """For each column, the height below which it starts to get dark."""
        self._shear = (0.0, 0.0)
        self._held: dict[tuple[int, int], tuple[int, int]] = {}  # Which chunk is in each place of the map.
        self._ready: tuple[range, range] | None = None
        self.repair(world.box)

    def repair(self, changed: Box) -> None:
        for chunk in itertools.product(*self._chunks_under(changed)):
            self._held.pop((chunk[0] % CHUNKS, chunk[1] % CHUNKS), None)
        self._ready = None
        find_tops(self._world.blocks, self._tops, self._index.ceiling, *changed)
        stale = changed.grown(SKY_REACH).within(self._world.box)
        source = stale.grown(SKY_REACH).within(self._world.box)
        skyline = self._tops[source.slices[::2]].copy()
        for _, lines in itertools.product(range(SKY_REACH), (skyline, skyline.T)):
            raised = lines + SKY_SLOPE
            np.minimum(lines[1:], raised[:-1], out=lines[1:])
            np.minimum(lines[:-1], raised[1:], out=lines[:-1])
        self.skyline[stale.slices[::2]] = skyline[stale.relative_to(source.low).slices[::2]]

    def prepare(self, camera: Camera, distance: float, shear: tuple[float, float]) -> tuple[int, int, int, int]:
        """Make the chunks that this camera may see. Return the texels that are then valid."""
        if shear != self._shear:
            self._shear, self._held, self._ready = shear, {}, None
        eye = Box.at((int(camera.x), int(camera.y), int(camera.z)))
        seen = self._chunks_under(eye.grown(int(distance) + 1).within(self._world.box))
        columns, rows = (_closest(span, near.start) for span, near in zip(seen, self._chunks_under(eye), strict=True))
        if (columns, rows) != self._ready:
            for chunk in itertools.product(columns, rows):
                self._make(*chunk)
            self._ready = columns, rows
        return columns.start * CHUNK, rows.start * CHUNK, columns.stop * CHUNK - 1, rows.stop * CHUNK - 1

    def _make(self, column: int, row: int) -> None:
        place = column % CHUNKS, row % CHUNKS
        if self._held.get(place) != (column, row):
            self._held[place] = column, row
            strip = self.sun_map[place[1] * CHUNK :][:CHUNK]
            strip[:, place[0] * CHUNK :][:, :CHUNK] = 0
            shade_chunk(self._index.faces, self._index.gaps, self.sun_map, self._shear, column * CHUNK, row * CHUNK)
            strip[:, SUN_SIDE] = strip[:, 0]  # Texels are read in pairs, across the wrap too.

    def _chunks_under(self, box: Box) -> list[range]:
        """The columns and the rows of chunks that a box's shadow covers."""
        spans = []
        for axis, shear in zip((0, 2), self._shear, strict=True):
            drifts = box.low[1] * shear, box.high[1] * shear
            low, high = box.low[axis] - max(drifts) - 1, box.high[axis] - min(drifts) + 1
            spans.append(range(math.floor(low * SUN_TEXELS / CHUNK), math.floor(high * SUN_TEXELS / CHUNK) + 1))
        return spans


def _closest(span: range, middle: int) -> range:
    """As much of `span` as the map holds, round `middle`."""
    start = max(span.start, min(middle - CHUNKS // 2, span.stop - CHUNKS))
    return range(start, min(span.stop, start + CHUNKS))

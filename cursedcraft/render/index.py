"""What the tile walk needs to know about a world, kept up to date as the world is edited."""

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.kernels.bricks import find_faces, find_filled
from cursedcraft.render.kernels.layout import BRICK, GRID
from cursedcraft.world import Box, World

WIDEST_GAP = 6  # In bricks. The cap is what lets an edit repair only its neighbourhood.


class BrickIndex:
    def __init__(self, world: World, drawn: NDArray[np.uint8]) -> None:
        self._world, self._drawn = world, drawn
        self._all = _bricks_of(world.box)
        shape = self._all.size[::-1]
        self._filled = np.zeros([count + 2 for count in shape], np.int64)
        self.faces = np.zeros((*shape, 6), np.int64)
        """For each brick and Face, the cells where that face touches air."""
        self.gaps = np.full(shape, WIDEST_GAP, np.uint8)
        """0 for a brick with any such face, else the chessboard distance to the nearest one."""
        (width, height, _), (across, layers, deep) = world.size, self._all.size
        offsets = np.arange(64) >> np.array([[0], [2], [4]]) & 3
        strides = (1, width, width * height), (1, across, across * layers)
        self.grid = np.array([(world.size, strides[0], (across, 0, deep), strides[1], offsets)], GRID)
        self.repair(world.box)

    @property
    def ceiling(self) -> int:
        """No block reaches above this height."""
        return min(int(self.grid["bricks"][0, 1]) * BRICK, self._world.size[1])

    def repair(self, changed: Box) -> None:
        own, around = _bricks_of(changed), _bricks_of(changed.grown(1)).within(self._all)
        find_filled(self._world.blocks, self._drawn, self._filled, *own)
        if find_faces(self._filled, self.faces, self.gaps, *around):
            self._measure_gaps(around.grown(WIDEST_GAP - 1).within(self._all))
            layers = np.flatnonzero(self.gaps[around.slices].min((0, 2)) == 0)
            if layers.size:
                counts = self.grid["bricks"][0]
                counts[1] = max(counts[1], around.low[1] + layers[-1] + 1)

    def _measure_gaps(self, stale: Box) -> None:
        source = stale.grown(WIDEST_GAP - 1).within(self._all)
        clear = self.gaps[source.slices] > 0
        gaps = clear.astype(np.uint8)
        for _ in range(WIDEST_GAP - 1):
            for axis in range(3):
                now = clear.swapaxes(0, axis)
                pairs = now[1:] & now[:-1]
                now[1:] = pairs
                now[:-1] &= pairs
            gaps += clear
        self.gaps[stale.slices] = gaps[stale.relative_to(source.low).slices]


def _bricks_of(box: Box) -> Box:
    (x0, y0, z0), (x1, y1, z1) = box
    return Box((x0 // BRICK, y0 // BRICK, z0 // BRICK), (-(-x1 // BRICK), -(-y1 // BRICK), -(-z1 // BRICK)))

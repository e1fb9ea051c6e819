"""Undo and redo, in bounded memory."""

import zlib
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world import Box, World

BUDGET = 32 << 20  # Bytes. The oldest edits are forgotten to stay within it, but never the newest.
OVERHEAD = 400  # About what Python spends on keeping one edit.


class _Snapshot(NamedTuple):
    box: Box
    packed: bytes


class History:
    def __init__(self, world: World, budget: int = BUDGET) -> None:
        self._world, self._budget = world, budget
        self._past: deque[_Snapshot] = deque()
        self._future: deque[_Snapshot] = deque()
        self.size = 0

    def edit(self, box: Box, blocks: int | NDArray[np.uint8], where: NDArray[np.bool_] | None = None) -> None:
        inside = box.within(self._world.box)
        if inside.volume:
            before = self._snapshot(inside)
            self._world.fill(box, blocks, where)
            while self._future:
                self._forget(self._future.pop())
            self._keep(self._past, before)

    def undo(self) -> bool:
        return self._swap(self._past, self._future)

    def redo(self) -> bool:
        return self._swap(self._future, self._past)

    def _swap(self, source: deque[_Snapshot], target: deque[_Snapshot]) -> bool:
        if not source:
            return False
        box, packed = self._forget(source.pop())
        now = self._snapshot(box)
        self._world.fill(box, np.frombuffer(zlib.decompress(packed), np.uint8).reshape(box.size[::-1]))
        self._keep(target, now)
        return True

    def _snapshot(self, box: Box) -> _Snapshot:
        packer = zlib.compressobj(1, strategy=zlib.Z_RLE)  # Blocks come in runs, and this is the fastest way.
        parts = [packer.compress(layer.tobytes()) for layer in self._world.blocks[box.slices]]
        return _Snapshot(box, b"".join([*parts, packer.flush()]))

    def _keep(self, stack: deque[_Snapshot], snapshot: _Snapshot) -> None:
        stack.append(snapshot)
        self.size += len(snapshot.packed) + OVERHEAD
        for edits in (self._past, self._future):
            while self.size > self._budget and len(edits) > 1:
                self._forget(edits.popleft())

    def _forget(self, snapshot: _Snapshot) -> _Snapshot:
        self.size -= len(snapshot.packed) + OVERHEAD
        return snapshot

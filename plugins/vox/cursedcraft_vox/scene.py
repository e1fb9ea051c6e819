"""A file's models, and where its scene graph puts them. Everything here is in the file's axes, with z up."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cursedcraft.api import BadFile
from cursedcraft_vox.chunks import LARGEST_NODE, Chunk, chunks_of

MOST_VISITS = 50_000  # Nodes, each counted as often as it is used: a few can stand for billions.
DEEPEST = 256
Triple = tuple[int, ...]


class Model(NamedTuple):
    size: Triple
    filled: int
    voxels: Chunk


class Pose(NamedTuple):
    """It takes a point p to the point whose coordinate i is `signs[i] * p[axes[i]] + shift[i]`."""

    axes: Triple = (0, 1, 2)
    signs: Triple = (1, 1, 1)
    shift: Triple = (0, 0, 0)

    def of(self, point: Triple) -> Triple:
        return tuple(sign * point[axis] + shift for axis, sign, shift in zip(*self, strict=True))

    def after(self, inner: "Pose") -> "Pose":
        signs = tuple(sign * inner.signs[axis] for axis, sign in zip(self.axes, self.signs, strict=True))
        return Pose(tuple(inner.axes[axis] for axis in self.axes), signs, self.of(inner.shift))

    def for_cells(self, size: Triple) -> "Pose":
        """A model turns about its middle, and a cell that is turned round has its other corner lowest."""
        corner = self.of(tuple(-(side // 2) for side in size))
        return self._replace(shift=tuple(at - (sign < 0) for at, sign in zip(corner, self.signs, strict=True)))


class Node(NamedTuple):
    chunk: Chunk
    children: Triple = ()
    pose: Pose = Pose()
    model: int | None = None


class Placement(NamedTuple):
    model: Model
    pose: Pose
    """From the model's cells to the scene's."""


class Scene:
    """The voxels stay in the file, which must be open for as long as they are wanted."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._models: list[Model] = []
        self._nodes: dict[int, Node] = {}
        self.palette: bytes | None = None
        size = None
        for chunk in chunks_of(path, file):
            match chunk.name:
                case b"SIZE":
                    size = _size(chunk)
                case b"XYZI":
                    if size is None:
                        raise chunk.fault("no SIZE chunk comes before it")
                    self._models.append(Model(size, chunk.count(4), chunk))
                case b"RGBA":
                    self.palette = chunk.take(255 * 4)
                case b"nTRN" | b"nGRP" | b"nSHP":
                    number = chunk.number()
                    self._nodes[number] = _node(chunk)
        # Several models and no graph are the frames of an animation.
        placements = self._walk() if self._nodes else (Placement(model, Pose()) for model in self._models[:1])
        self.placements = [placement for placement in placements if all(placement.model.size)]
        if not self.placements:
            raise BadFile(path, "it holds no model")

    def _walk(self) -> Iterator[Placement]:
        waiting: list[tuple[int, Pose, Triple]] = [(min(self._nodes), Pose(), ())]
        visits = 1
        while waiting:
            number, pose, above = waiting.pop()
            node, path = self._nodes[number], (*above, number)
            if (visits := visits + len(node.children)) > MOST_VISITS:
                raise node.chunk.fault(f"a scene has at most {MOST_VISITS} nodes, counting each use")
            if len(path) > DEEPEST:
                raise node.chunk.fault(f"a scene is at most {DEEPEST} nodes deep")
            if node.chunk.name == b"nTRN":
                pose = pose.after(node.pose)
            for child in reversed(node.children):
                if child in path or child not in self._nodes:
                    raise node.chunk.fault(f"node {child} {'contains itself' if child in path else 'is missing'}")
                waiting.append((child, pose, path))
            if node.model is not None:
                if not 0 <= node.model < len(self._models):
                    raise node.chunk.fault(f"model {node.model} is missing")
                model = self._models[node.model]
                yield Placement(model, pose.for_cells(model.size))


def _size(chunk: Chunk) -> Triple:
    size = chunk.number(), chunk.number(), chunk.number()
    if min(size) < 0:
        raise chunk.fault(f"a side cannot be {min(size)}")
    return size


def _node(chunk: Chunk) -> Node:
    """Of an animated transform or shape, only the first frame counts."""
    if chunk.length > LARGEST_NODE:
        raise chunk.fault(f"a node has at most {LARGEST_NODE} bytes")
    chunk.dictionary()
    if chunk.name == b"nGRP":
        return Node(chunk, tuple(chunk.number() for _ in range(chunk.count(4))))
    if chunk.name == b"nSHP":
        return Node(chunk, model=chunk.number() if chunk.count(8) else None)
    child, _reserved, _layer = chunk.number(), chunk.number(), chunk.number()
    return Node(chunk, (child,), _pose(chunk, chunk.dictionary() if chunk.count(4) else {}))


def _pose(chunk: Chunk, frame: dict[bytes, bytes]) -> Pose:
    shift, turn = frame.get(b"_t", b"0 0 0").split(), frame.get(b"_r", b"4").split()
    if len(shift) != 3 or len(turn) != 1 or not all(re.fullmatch(rb"[+-]?\d{1,10}", word) for word in shift + turn):
        raise chunk.fault("a translation is three whole numbers, and a rotation one")
    # Two bits say where the 1 is in the matrix's first row, two more do so for its second, and three give the signs.
    bits = int(turn[0])
    first, second = bits & 3, bits >> 2 & 3
    if first == second or 3 in (first, second):
        raise chunk.fault(f"{bits} is not a rotation")
    signs = tuple(-1 if bits >> bit & 1 else 1 for bit in (4, 5, 6))
    return Pose((first, second, 3 - first - second), signs, tuple(map(int, shift)))

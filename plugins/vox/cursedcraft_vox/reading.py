"""A .vox file as a World."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import BadFile, Cell, GameError
from cursedcraft.world import World, check_size, spawn, standard_materials
from cursedcraft_vox.palette import materials_of
from cursedcraft_vox.scene import Model, Placement, Pose, Scene
from cursedcraft_vox.view import face_model

MOST_VOXELS = 1 << 28  # As many as the largest world holds. A model counts each time that it is placed.
BATCH = 1 << 18
SAMPLES = 20_000  # Voxels to choose the view and the selected block by.
UPRIGHT = Pose((0, 2, 1), (1, 1, -1))
"""The file's z is our up. Its y leads away from the viewer and our z toward them, so nothing is mirrored."""


def size(path: Path) -> Cell:
    with path.open("rb") as file:
        return _lay_out(path, Scene(path, file))[0]


def read(path: Path) -> World:
    with path.open("rb") as file:
        scene = Scene(path, file)
        sides, placements = _lay_out(path, scene)
        world = World.empty(sides)
        blocks, samples, highest = world.blocks.reshape(-1), [np.zeros(0, np.intp)], 0
        stride = sum(model.filled for model, _ in placements) // SAMPLES + 1
        for model, pose in placements:
            for voxels in _batches(model, world.notes):
                places = _places(voxels, pose, sides)
                blocks[places] = voxels[3]
                samples.append(places[::stride].copy())
                highest = max(highest, int(voxels[3].max(initial=0)))
    world.materials, sample = materials_of(scene.palette, highest), np.concatenate(samples)
    if world.materials is standard_materials() or not sample.size:
        spawn(world)
    else:
        world.selected = int(np.bincount(blocks[sample]).argmax())
        face_model(world, np.transpose(np.unravel_index(sample, world.blocks.shape))[:, ::-1] + 0.5)
    return world


def _lay_out(path: Path, scene: Scene) -> tuple[Cell, list[Placement]]:
    """The size of the box round every model's declared box, and poses that lead to the cells of such a world."""
    upright = [Placement(model, UPRIGHT.after(pose)) for model, pose in scene.placements]
    corners = [pose.of(cell) for model, pose in upright for cell in ((0, 0, 0), tuple(n - 1 for n in model.size))]
    axes = list(zip(*corners, strict=True))
    width, height, depth = (max(axis) - min(axis) + 1 for axis in axes)
    try:
        check_size((width, height, depth))
    except GameError as error:
        raise BadFile(path, f"stood upright, the scene's {error}") from None
    if (count := sum(model.filled for model, _ in upright)) > MOST_VOXELS:
        raise BadFile(path, f"the scene places {count} voxels, and the most is {MOST_VOXELS}")
    to_origin = Pose(shift=tuple(-min(axis) for axis in axes))
    return (width, height, depth), [Placement(model, to_origin.after(pose)) for model, pose in upright]


def _batches(model: Model, notes: list[BadFile]) -> Iterator[NDArray[np.uint8]]:
    """Its voxels, as rows of x, y, z and colour."""
    for first in range(0, model.filled, BATCH):
        data = model.voxels.peek(4 + 4 * first, 4 * min(BATCH, model.filled - first))
        voxels = np.frombuffer(data, np.uint8).reshape(-1, 4).T.copy()
        good = voxels[3] > 0
        for axis, side in enumerate(model.size):
            good &= voxels[axis] < side
        if not good.all():
            voxels = voxels[:, good]
            notes[:] = notes or [model.voxels.fault("voxels outside the model's size, or of colour 0, were left out")]
        yield voxels


def _places(voxels: NDArray[np.uint8], pose: Pose, sides: Cell) -> NDArray[np.intp]:
    """Where they go in the world's flattened blocks."""
    places = np.zeros(voxels.shape[1], np.int32)
    for axis, sign, shift, stride in zip(*pose, (1, sides[0], sides[0] * sides[1]), strict=True):
        places += voxels[axis] * np.int32(sign * stride) + shift * stride
    return places.astype(np.intp)

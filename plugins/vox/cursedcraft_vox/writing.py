"""A World as a .vox file."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world import World, standard_materials
from cursedcraft_vox.chunks import HEADER, MAGIC, VERSION, pack_chunk
from cursedcraft_vox.palette import rgba_of

LONGEST_SIDE = 256


def write(world: World, file: BinaryIO) -> list[str]:
    blocks = world.blocks[::-1]  # [y, z, x] in the file's axes.
    depth, height, width = blocks.shape
    colour_of = np.array([number * material.drawn for number, material in enumerate(world.materials)], "<u4")
    file.write(MAGIC + VERSION.to_bytes(4, "little"))
    with _header_written_last(file, HEADER.size) as header:
        start, middles = file.tell(), []
        for y, x in itertools.product(range(0, depth, LONGEST_SIDE), range(0, width, LONGEST_SIDE)):
            part = blocks[y : y + LONGEST_SIDE, :, x : x + LONGEST_SIDE]
            _write_model(file, part, colour_of)  # Even an empty one, as it keeps the world's size.
            middles.append((x + part.shape[2] // 2 - width // 2, y + part.shape[0] // 2 - depth // 2, height // 2))
        if len(middles) > 1:
            file.writelines(_scene_graph(middles))
        file.write(pack_chunk(b"RGBA", rgba_of(world.materials)))
        header += HEADER.pack(b"MAIN", 0, file.tell() - start)
    return _losses(world)


def _write_model(file: BinaryIO, part: NDArray[np.uint8], colour_of: NDArray[np.uint32]) -> None:
    depth, height, width = part.shape
    file.write(pack_chunk(b"SIZE", width, depth, height))
    x_and_z = np.arange(width, dtype="<u4") | np.arange(height, dtype="<u4")[:, None] << 16
    with _header_written_last(file, HEADER.size + 4) as header:
        count = 0
        for y, layer in enumerate(part):
            colours = colour_of.take(layer)  # The one look at these blocks, which may change during an autosave.
            voxels = (colours << 24 | x_and_z | y << 8)[colours > 0]
            file.write(voxels.astype("<u4", copy=False).data)
            count += voxels.size
        header += HEADER.pack(b"XYZI", 4 + 4 * count, 0) + count.to_bytes(4, "little")


@contextmanager
def _header_written_last(file: BinaryIO, length: int) -> Iterator[bytearray]:
    """Leave room for a header that gives the length of what follows it."""
    start, header = file.tell(), bytearray()
    file.write(bytes(length))
    yield header
    end = file.tell()
    file.seek(start)
    file.write(header)
    file.seek(end)


def _scene_graph(middles: list[tuple[int, int, int]]) -> Iterator[bytes]:
    """A root transform, a group, and under it a transform and a shape for each model."""
    transforms = range(2, 2 + 2 * len(middles), 2)
    yield pack_chunk(b"nTRN", 0, {}, 1, -1, -1, 1, {})
    yield pack_chunk(b"nGRP", 1, {}, len(transforms), *transforms)
    for model, (node, middle) in enumerate(zip(transforms, middles, strict=True)):
        yield pack_chunk(b"nTRN", node, {}, node + 1, -1, 0, 1, {b"_t": b"%d %d %d" % middle})
        yield pack_chunk(b"nSHP", node + 1, {}, 1, model, {})
    yield pack_chunk(b"LAYR", 0, {}, -1)


def _losses(world: World) -> list[str]:
    others = [material for material in world.materials[1:] if material not in standard_materials()]
    losses = {
        "textures became plain colours": any(material.textures for material in others),
        "unseen barriers, such as doors, became air": any(not material.drawn for material in others),
    }
    return [line for line, lost in losses.items() if lost]

"""What lies beyond a world's edge."""

from functools import cache

import numpy as np

from cursedcraft.world import Face, Material, World


def surroundings(world: World) -> tuple[int, int]:
    """The height and the block that are commonest on the world's rim: an island gets a sea, a plot a plain."""
    blocks = world.blocks
    columns = np.concatenate([blocks[0].T, blocks[-1].T, blocks[:, :, 0], blocks[:, :, -1]])
    heights = ((columns > 0) * np.arange(1, world.size[1] + 1, dtype=np.int16)).max(1).astype(int)
    tops = columns[np.arange(len(columns)), heights - 1]
    kinds = np.bincount(heights * 256 + tops)
    height, block = divmod(int(kinds.argmax()), 256)
    return (height, block) if kinds.max() * 4 >= len(columns) else (int(heights.min()), block)


@cache
def paving() -> Material:
    """The ground under a world whose rim is air, such as a model: it takes the shadow, and shows movement."""
    tile = np.full((16, 16), 0x8E949C, np.uint32)
    tile[0] = tile[:, 0] = 0x7E848C
    return Material("paving", 0x8C929A, (tile,) * len(Face))

"""New worlds: an island of hills, beaches, caves and trees, or a flat plot to build on."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Cell, GameError
from cursedcraft.world.box import Box
from cursedcraft.world.materials import Block
from cursedcraft.world.model import Blocks, World
from cursedcraft.world.noise import chance, perlin
from cursedcraft.world.spawn import spawn

TERRAINS = ("hills", "flat")
STEEPNESS = (0.1, 3.0)
STRIP = 32  # Rows of z made at a time, which bounds memory and paces the progress bar.
CAVE_STEP = 4  # Cave noise is smooth, so it is sampled this far apart and interpolated.
TREE_PLOT = 6  # At most one tree grows in each square of this side.

Heights = NDArray[np.int16]


def generate(
    size: Cell = (64, 64, 64),
    seed: int = 0,
    steepness: float = 1.0,
    terrain: str = "hills",
    progress: Callable[[float], object] = lambda done: None,
) -> World:
    """Make a world. `progress` hears how much is done, from 0 to 1."""
    if not STEEPNESS[0] <= steepness <= STEEPNESS[1]:
        raise GameError(f"steepness {steepness:g} is outside {STEEPNESS[0]} to {STEEPNESS[1]}")
    if terrain not in TERRAINS:
        raise GameError(f"terrain must be {' or '.join(TERRAINS)}")
    world = World.empty(size)
    _, height, depth = size
    if terrain == "flat":
        world.blocks[:] = _strata(height, 0)[min(4, (height + 1) // 2) - 1, 0][:, None]
    else:
        sea = height // 4
        ground, strata = _relief(size, seed, steepness, sea), _strata(height, sea)
        for z in range(0, depth, STRIP):
            strip, tops = world.blocks[z : z + STRIP], ground[z : z + STRIP]
            reach = max(int(tops.max()), sea) + 1
            strip[:, :reach] = strata[tops, _cover(tops, z, seed, sea), :reach].transpose(0, 2, 1)
            _dig_caves(strip[:, :reach], tops, z, seed, sea)
            progress(0.9 * min(1, (z + STRIP) / depth))
        _plant_trees(world, ground, seed)
    spawn(world)
    progress(1.0)
    return world


def _relief(size: Cell, seed: int, steepness: float, sea: int) -> Heights:
    """The y of the top block in each column, as [z, x]."""
    width, height, depth = size
    z, x = np.arange(depth) + 0.5, np.arange(width) + 0.5

    def octave(salt: int, length: float) -> NDArray[np.float32]:
        return perlin(seed * 8 + salt, z / length + 0.37, x / length + 0.61)

    hills = 0.62 * octave(0, 44) + 0.28 * octave(1, 21) + 0.09 * octave(2, 10) + 0.03 * octave(3, 5)
    region = octave(4, 130) * min(1.0, max(width, depth) / 192)  # A small world is too small for regions.
    land = hills + 0.55 * region + 0.36
    land = land + 0.55 * land * np.maximum(land, 0)  # Peaks are steeper than shores.
    # The land sinks toward the world's edge, so that the sea there runs on to the horizon.
    inland = [np.clip(np.minimum(a, len(a) - a) / min(18, len(a) / 4.5), 0, 1) for a in (z, x)]
    coast = np.outer(*(part * (2 - part) for part in inland))
    rise = land * steepness * min(height, 96) * 0.2 + 1
    if min(width, depth) >= 24:
        rise = np.minimum(rise, (rise + 3) * coast - 3)
    room = max(1.0, height - sea - 2.0)
    rise = np.where(rise > 0, rise * room / np.sqrt(rise * rise + room * room), rise)
    return np.asarray(np.clip(np.floor(sea + rise + 0.5), 0, height - 1), np.int16)


def _cover(tops: Heights, z: int, seed: int, sea: int) -> NDArray[np.int8]:
    """Which of `_strata`'s covers each column has."""
    rows, columns = np.indices(tops.shape)
    above = tops - sea + (chance(seed + 1, rows + z, columns) * 3).astype(int)
    return np.select([tops <= sea + 1, above > 34, above > 29], [1, 3, 2], 0).astype(np.int8)


def _strata(height: int, sea: int) -> Blocks:
    """Every possible column, as [top, cover, y]. The covers are meadow, beach, crag and snow cap."""
    y = np.arange(height)
    below = (y[:, None] - y)[:, None, :]
    surface = np.array([Block.GRASS, Block.SAND, Block.STONE, Block.SNOW])[:, None]
    soil = np.array([Block.DIRT, Block.SAND, Block.STONE, Block.STONE])[:, None]
    above = np.where((y <= sea) & (sea > 0), Block.WATER, Block.AIR)
    return np.select([below < 0, below == 0, below < 3], [above, surface, soil], Block.STONE).astype(np.uint8)


def _dig_caves(strip: Blocks, tops: Heights, z: int, seed: int, sea: int) -> None:
    """Tunnels run where two noise fields are both near zero. On dry land they break the surface."""
    fields = [_cave_field(strip.shape, z, seed * 8 + salt) for salt in (5, 6)]
    hollow = fields[0] * fields[0] + fields[1] * fields[1] < 130
    roof = np.where(tops > sea + 2, tops, tops - 5)
    hollow &= np.arange(strip.shape[1], dtype=np.int16)[:, None] <= roof[:, None, :]
    hollow[:, 0] = False
    strip *= ~hollow


def _cave_field(shape: tuple[int, ...], z: int, seed: int) -> NDArray[np.int16]:
    zs, ys, xs = (np.arange((side - 1) // CAVE_STEP + 2) * CAVE_STEP for side in shape)
    noise = perlin(seed, (zs + z + seed % 7 + 0.5) / 27, (ys + seed % 5 + 0.5) / 17, (xs + seed % 11 + 0.5) / 27)
    field = np.clip(noise * 110, -120, 120).astype(np.int16)
    for axis in (2, 1, 0):
        cell, part = np.divmod(np.arange(shape[axis]), CAVE_STEP)
        weight = part.astype(np.int16).reshape([-1 if n == axis else 1 for n in range(3)])
        low = field.take(cell, axis)
        field = low + (field.take(cell + 1, axis) - low) * weight // CAVE_STEP
    return field


def _plant_trees(world: World, ground: Heights, seed: int) -> None:
    width, height, depth = world.size
    rows, columns = np.arange(depth // TREE_PLOT), np.arange(width // TREE_PLOT)
    if not rows.size or not columns.size:
        return
    dice = [chance(seed * 8 + 7, *np.ix_(rows, columns), n) for n in range(4)]
    woods = perlin(seed * 8 + 7, rows / 6.3, columns / 6.3)
    shapes = [_tree(kind, trunk) for kind in ("oak", "oak", "pine", "cherry") for trunk in (3, 4)]
    for row, column in np.argwhere(dice[0] < 0.27 + 0.7 * woods).tolist():
        x = column * TREE_PLOT + int(dice[1][row, column] * 4) + 1
        z = row * TREE_PLOT + int(dice[2][row, column] * 4) + 1
        y = int(ground[z, x])
        tree = shapes[int(dice[3][row, column] * 6.9)]
        box = Box.at((x - 2, y + 1, z - 2), (5, tree.shape[1], 5))
        if world.blocks[z, y, x] == Block.GRASS and box.high[1] < height and box.within(world.box) == box:
            place = world.blocks[box.slices]
            np.copyto(place, tree, where=place == 0)


def _tree(kind: str, trunk: int) -> Blocks:
    """A tree as [z, y, x]. Its crown is a stack of discs, given by their squared radii."""
    discs = (5, 1, 4, 1, 1, 0) if kind == "pine" else (5, 5, 2, 1)
    z, x = np.indices((5, 5)) - 2
    tree = np.zeros((5, trunk + len(discs), 5), np.uint8)
    for level, disc in enumerate(discs):
        tree[:, trunk + level][x * x + z * z <= disc] = Block.BLOSSOM if kind == "cherry" else Block.LEAVES
    tree[2, : trunk + 2, 2] = Block.WOOD
    return tree

"""Where a new player starts."""

import itertools

import numpy as np

from cursedcraft.world.fixed import ONE, fixed, heading
from cursedcraft.world.materials import Block
from cursedcraft.world.model import World
from cursedcraft.world.ray import cast

SIGHT = 36
TRIED = 7


def surface(world: World, x: int, z: int) -> int:
    """The y at which one stands on this column."""
    filled = np.flatnonzero(world.blocks[z, :, x])
    return int(filled[-1]) + 1 if filled.size else 0


def spawn(world: World) -> None:
    """Stand the player on open ground near the middle, facing the best view."""
    width, _, depth = world.size
    spots = {
        (int(width / 2 + dx * min(width, 96) / 10), int(depth / 2 + dz * min(depth, 96) / 10))
        for dx, dz in itertools.product(range(-3, 4), repeat=2)
    }

    def on_open_ground(spot: tuple[int, int]) -> bool:
        x, z = spot
        return world.get((x, surface(world, x, z) - 1, z)) in (Block.GRASS, Block.SAND, Block.SNOW)

    # From the summit there is only sea to look at, and from the shore only a slope, so try some of every height.
    by_height = sorted(sorted(filter(on_open_ground, spots)), key=lambda spot: -surface(world, *spot))
    candidates = by_height[:: -(-len(by_height) // TRIED) or 1] or [(width // 2, depth // 2)]
    eyes = [(x + 0.5, surface(world, x, z) + world.rules.eye_height, z + 0.5) for x, z in candidates]
    views = ((eye, yaw) for eye in eyes for yaw in range(0, 360, 45))
    eye, world.yaw = max(views, key=lambda view: _view(world, [fixed(v) for v in view[0]], view[1]))
    world.position, world.pitch = (eye[0], fixed(eye[1]) / ONE, eye[2]), -8.0


def _view(world: World, eye: list[int], yaw: int) -> float:
    """A good view has nothing close by, and land to look at further off."""
    score = 0.0
    for turn, pitch in ((-35, -3), (0, -6), (35, -3), (-18, -15), (18, -15)):
        hit = cast(world, eye, heading(yaw + turn, pitch), SIGHT * ONE)
        if hit is None or world.get(hit.cell) == Block.WATER:
            score += 0.45
        else:
            score += min(hit.distance / ONE / 18, 1)
    return score

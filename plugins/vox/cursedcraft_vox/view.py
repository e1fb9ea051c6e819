"""Where the player starts in a model."""

import math

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world import Rules, World

YAW, PITCH = 335.0, -22.0  # From the front, a little to the right and above.
REACH = (0.75, 0.52)  # The tangents, across and up, within which a model looks well framed.
CLEAR_SIGHT = 62.0  # Blocks. Further off, a voxel is under a pixel in a small terminal.
NEAREST = 4.0


def face_model(world: World, points: NDArray[np.floating]) -> None:
    """Step back until all of `points` is in view, or only its nearest part if that would be too far off."""
    yaw, pitch = math.radians(YAW), math.radians(PITCH)
    ahead = np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch)])
    right = np.array([math.cos(yaw), 0, math.sin(yaw)])
    axes = np.array([right, np.cross(right, ahead), ahead])
    seen = points @ axes.T
    middle = (seen.min(0) + seen.max(0)) / 2
    depths = seen[:, 2] - ((abs(seen - middle)[:, :2] + 1) / REACH).max(1)
    eye = np.array([*middle[:2], min(depths.min(), seen[:, 2].min() - NEAREST)])
    distances = np.linalg.norm(seen - eye, axis=1)
    near = distances <= np.quantile(distances, 0.25)
    toward = seen[near].mean(0) - eye
    eye += toward * max(1 - CLEAR_SIGHT / np.linalg.norm(toward), 0)
    x, y, z = eye @ axes
    while world.get((math.floor(x), math.floor(y), math.floor(z))):
        y += 1
    world.rules = Rules(fog=False)
    world.position, world.yaw, world.pitch = (round(float(x), 2), round(float(y), 2), round(float(z), 2)), YAW, PITCH

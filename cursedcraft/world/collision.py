"""The player's box against the blocks, in 16.16. The world's sides and floor are walls; its top is open."""

import math

import numpy as np

from cursedcraft.api import Body, Intent
from cursedcraft.world.box import Box
from cursedcraft.world.fixed import ONE, cosine, fixed, sine
from cursedcraft.world.model import World

LONGEST_MOVE = ONE // 4  # Less than any body is wide, so nothing is ever passed through.


def cells_of(world: World, x: int, y: int, z: int) -> Box:
    """The cells that a player whose eye is here would touch."""
    radius, feet = fixed(world.rules.radius), y - fixed(world.rules.eye_height)
    head = feet + fixed(world.rules.body_height)
    low = (x - radius >> 16, feet >> 16, z - radius >> 16)
    return Box(low, ((x + radius - 1 >> 16) + 1, (head - 1 >> 16) + 1, (z + radius - 1 >> 16) + 1))


def fits(world: World, x: int, y: int, z: int) -> bool:
    """Whether a player's eye can be here."""
    box, (width, _, depth) = cells_of(world, x, y, z), world.size
    if min(box.low) < 0 or box.high[0] > width or box.high[2] > depth:
        return False
    return not np.count_nonzero(world.blocks[box.slices])


def move(body: Body, world: World, axis: int, distance: int) -> bool:
    """Move along one axis (0 is x), as far as there is room. Return whether it went the whole way."""
    eye = [body.x, body.y, body.z]
    rules = world.rules
    behind = fixed(rules.eye_height if axis == 1 else rules.radius)
    ahead = fixed(rules.body_height) - behind if axis == 1 else behind
    while distance:
        part = max(-LONGEST_MOVE, min(distance, LONGEST_MOVE))
        start = eye[axis]
        eye[axis] += part
        if not fits(world, *eye):
            # Come to rest against the border that the leading side has just crossed.
            if part > 0:
                eye[axis] = max(start, (eye[axis] + ahead - 1 >> 16 << 16) - ahead)
            else:
                eye[axis] = min(start, (eye[axis] - behind >> 16 << 16) + ONE + behind)
            break
        distance -= part
    body.x, body.y, body.z = eye
    return not distance


def stride(intent: Intent, speed: float) -> tuple[int, int]:
    """The x and z of one tick's step at `speed` blocks a tick; going diagonally is no faster."""
    speed /= max(1.0, math.sqrt(intent.forward**2 + intent.right**2))
    forward, right = fixed(intent.forward * speed), fixed(intent.right * speed)
    sin, cos = sine(intent.yaw), cosine(intent.yaw)
    return forward * sin + right * cos >> 16, right * sin - forward * cos >> 16


def make_room(body: Body, world: World) -> None:
    """Bring a player who is in rock or outside the world to the first free place above."""
    if fits(world, body.x, body.y, body.z):
        return
    radius, eye_height = fixed(world.rules.radius), fixed(world.rules.eye_height)
    body.x = max(radius, min(body.x, world.size[0] * ONE - radius))
    body.z = max(radius, min(body.z, world.size[2] * ONE - radius))
    body.y = max(body.y, eye_height)
    body.rise = 0
    while not fits(world, body.x, body.y, body.z):
        middle = (body.x | 0xFFFF) - 0x7FFF, (body.z | 0xFFFF) - 0x7FFF
        if fits(world, middle[0], body.y, middle[1]):
            body.x, body.z = middle
        else:
            body.y = (body.y - eye_height >> 16 << 16) + ONE + eye_height

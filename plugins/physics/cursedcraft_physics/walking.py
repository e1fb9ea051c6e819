"""A player on foot. Speeds are for one tick."""

from cursedcraft.api import TICKS_PER_SECOND, Body, Intent
from cursedcraft.world import ONE, World, fits, fixed, make_room, move, stride

SPEED = 4.5 / TICKS_PER_SECOND
GRAVITY = fixed(28 / TICKS_PER_SECOND**2)
JUMP = fixed(8.6 / TICKS_PER_SECOND)  # High enough for one block and not for two.
FASTEST_FALL = fixed(50 / TICKS_PER_SECOND)


class Walking:
    def step(self, body: Body, intent: Intent, world: World) -> None:
        make_room(body, world)
        for axis, distance in zip((0, 2), stride(intent, SPEED), strict=True):
            if not move(body, world, axis, distance) and body.grounded:
                _climb(body, world, axis, distance)
        if body.grounded and intent.up > 0:
            body.rise = JUMP
        body.rise = max(body.rise - GRAVITY, -FASTEST_FALL)
        stopped = not move(body, world, 1, body.rise)
        body.grounded = stopped and body.rise < 0
        if stopped:
            body.rise = 0

    def close(self) -> None:
        pass


def _climb(body: Body, world: World, axis: int, distance: int) -> None:
    """Step onto the ledge ahead, if there is headroom both here and there."""
    nudge = ONE // 64 if distance > 0 else -ONE // 64
    x, y, z = body.x + nudge * (axis == 0), body.y + ONE, body.z + nudge * (axis == 2)
    if fits(world, body.x, y, body.z) and fits(world, x, y, z):
        body.x, body.y, body.z, body.grounded = x, y, z, False

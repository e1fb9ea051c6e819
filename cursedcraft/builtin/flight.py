"""Free flight: through everything in a sandbox, and level along the walls in a maze."""

from cursedcraft.api import TICKS_PER_SECOND, Body, Intent
from cursedcraft.world import World, fixed, move, stride

FLYING = 8 / TICKS_PER_SECOND
MAZE = 3 / TICKS_PER_SECOND


class Flight:
    def step(self, body: Body, intent: Intent, world: World) -> None:
        body.rise, body.grounded = 0, False
        if not world.rules.sandbox:
            for axis, distance in zip((0, 2), stride(intent, MAZE), strict=True):
                move(body, world, axis, distance)
            return
        x, z = stride(intent, FLYING)
        body.x, body.y, body.z = body.x + x, body.y + fixed(intent.up * FLYING), body.z + z

    def close(self) -> None:
        pass

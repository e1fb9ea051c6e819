"""A session with everything that the plugins have for its world."""

from collections.abc import Callable
from contextlib import suppress

from cursedcraft.api import Physics, Unavailable
from cursedcraft.game.session import Services, Session
from cursedcraft.host.context import Context
from cursedcraft.host.shelf import Shelf
from cursedcraft.world import World


def start_session(world: World, host: Context, cue: Callable[[str], None] = lambda name: None) -> Session:
    shelf, flight = Shelf(host), host.open(host.named("physics", "flight"))

    def read_world(name: str) -> World:
        return shelf.storage.read(shelf.find(name))

    physics: Physics | None = None
    with suppress(Unavailable):
        physics = host.choose("physics")[1]
    behaviours = {}
    for name, feature in host.plugins.records("features").items():
        with host.guard(name):
            if (behaviour := feature.attach(world)) is not None:
                behaviours[name] = behaviour
    services = Services(flight, host.plugins.records("commands"), host.notify, cue, read_world, host.guard)
    return Session(world, services, physics, behaviours)

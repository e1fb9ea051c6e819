"""Gravity, collision and jumping."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Physics, hookimpl

API_VERSION = 1


def open_walking(host: Host) -> Physics:
    from cursedcraft_physics.walking import Walking

    return Walking()


@hookimpl
def cursedcraft_physics() -> Iterator[Backend[Physics]]:
    yield Backend("walking", "gravity, collision and jumping", open_walking)

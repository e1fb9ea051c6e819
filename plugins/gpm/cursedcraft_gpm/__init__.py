"""The Linux console's mouse, through the gpm daemon."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, InputSource, hookimpl

API_VERSION = 1


def open_gpm(host: Host) -> InputSource:
    from cursedcraft_gpm.mouse import GpmMouse

    return GpmMouse(host)


@hookimpl
def cursedcraft_inputs() -> Iterator[Backend[InputSource]]:
    yield Backend("gpm", "the console's mouse, in steps of a character", open_gpm, priority=40)

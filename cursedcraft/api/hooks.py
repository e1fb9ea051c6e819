"""The hooks. Each is called once at start-up and yields records; the game loop never calls one."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterable

import pluggy

from cursedcraft.api.protocols import InputSource, Physics, Renderer, Speaker
from cursedcraft.api.records import Action, Backend, Command, Feature, Format, MusicPlayer, Setting

API_VERSION = 1
"""A plugin's entry module states, under the same name, the version that it was written for."""

hookspec = pluggy.HookspecMarker("cursedcraft")
hookimpl = pluggy.HookimplMarker("cursedcraft")


@hookspec
def cursedcraft_renderers() -> Iterable[Backend[Renderer]]:
    """Ways to show frames. One is open at a time."""


@hookspec
def cursedcraft_inputs() -> Iterable[Backend[InputSource]]:
    """Devices that work beside the renderer's own input. Every one that opens is used."""


@hookspec
def cursedcraft_audio() -> Iterable[Backend[Speaker]]:
    """Speakers for sound effects."""


@hookspec
def cursedcraft_music() -> Iterable[MusicPlayer]:
    """Players of background music."""


@hookspec
def cursedcraft_physics() -> Iterable[Backend[Physics]]:
    """Ways to move. V switches between the chosen one and free flight."""


@hookspec
def cursedcraft_features() -> Iterable[Feature]:
    """Behaviour for worlds."""


@hookspec
def cursedcraft_formats() -> Iterable[Format]:
    """World files."""


@hookspec
def cursedcraft_settings() -> Iterable[Setting]:
    """Options."""


@hookspec
def cursedcraft_actions() -> Iterable[Action]:
    """Things that can be bound to a key."""


@hookspec
def cursedcraft_commands() -> Iterable[Command]:
    """Words for the `/` command line."""

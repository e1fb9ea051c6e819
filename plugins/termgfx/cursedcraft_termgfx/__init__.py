"""The `kitty` and `sixel` renderers: true pixels inside the terminal."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Renderer, hookimpl

API_VERSION = 1


def open_kitty(host: Host) -> Renderer:
    from cursedcraft_termgfx.kitty import Kitty
    from cursedcraft_termgfx.renderer import GraphicsRenderer

    return GraphicsRenderer(Kitty)


def open_sixel(host: Host) -> Renderer:
    from cursedcraft_termgfx.renderer import GraphicsRenderer
    from cursedcraft_termgfx.sixel import Sixel

    return GraphicsRenderer(Sixel)


@hookimpl
def cursedcraft_renderers() -> Iterator[Backend[Renderer]]:
    yield Backend("kitty", "true pixels, by the kitty graphics protocol", open_kitty, priority=None)
    yield Backend("sixel", "true pixels, as sixel images", open_sixel, priority=None)

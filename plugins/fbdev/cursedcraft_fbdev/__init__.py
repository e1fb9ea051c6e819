"""The Linux framebuffer renderer."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Renderer, hookimpl

API_VERSION = 1


def open_fbdev(host: Host) -> Renderer:
    from cursedcraft_fbdev.renderer import FramebufferRenderer

    return FramebufferRenderer()


@hookimpl
def cursedcraft_renderers() -> Iterator[Backend[Renderer]]:
    yield Backend("fbdev", "true pixels on a Linux console", open_fbdev, priority=None)

"""The `sdl` renderer: the game in a window."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Renderer, Setting, hookimpl

API_VERSION = 1


def open_window(host: Host) -> Renderer:
    from cursedcraft_sdl.window import Window

    return Window(host.settings)


@hookimpl
def cursedcraft_renderers() -> Iterator[Backend[Renderer]]:
    yield Backend("sdl", "a window, fullscreen or resizable", open_window, priority=None, windowed=True)


@hookimpl
def cursedcraft_settings() -> Iterator[Setting]:
    yield Setting("fullscreen", "Window: fullscreen", True, page="Display")
    yield Setting("vsync", "Window: vsync", True, page="Display")
    yield Setting("window_gpu", "Whether the window uses the GPU: auto, on or off", "auto", pattern="auto|on|off")

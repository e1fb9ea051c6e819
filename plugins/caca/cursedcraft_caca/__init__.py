"""The `caca` renderer: libcaca's coloured ASCII art."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Renderer, Setting, hookimpl

API_VERSION = 1
DITHERS = ("none", "ordered2", "ordered4", "ordered8", "random", "fstein")
CHARSETS = ("ascii", "shades", "blocks")


def open_caca(host: Host) -> Renderer:
    from cursedcraft_caca.renderer import CacaRenderer

    return CacaRenderer(host)


@hookimpl
def cursedcraft_renderers() -> Iterator[Backend[Renderer]]:
    yield Backend("caca", "coloured ASCII art, dithered by libcaca", open_caca, priority=None)


@hookimpl
def cursedcraft_settings() -> Iterator[Setting]:
    names = ("None", "Ordered 2x2", "Ordered 4x4", "Ordered 8x8", "Random", "Floyd-Steinberg")
    yield Setting("caca_dither", "libcaca: dither", "none", DITHERS, names, page="Display")
    yield Setting("caca_charset", "libcaca: characters", "ascii", CHARSETS, page="Display")

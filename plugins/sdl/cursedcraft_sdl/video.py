"""SDL itself, and its video subsystem. Sound may be using the same library, so nothing else is started or ended."""

import os
import sys
import warnings
from typing import TypeVar

from cursedcraft.api import Unavailable

warnings.filterwarnings("ignore", "Using SDL2 binaries")
try:
    import sdl2 as sdl2
except ImportError as error:
    raise Unavailable(f"SDL2 did not load: {error}", "pip install pysdl2 pysdl2-dll") from error

T = TypeVar("T")

_UNSEEN = ("offscreen", "dummy", "evdev")  # SDL falls back to these, and calls it success.
_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": b"1",
    b"SDL_APP_NAME": b"cursedcraft",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",  # Or a small window turns off the whole desktop's effects.
}


def start() -> None:
    for name, value in _HINTS.items():
        sdl2.SDL_SetHint(name, value)
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "cursedcraft")  # Or the task bar calls it python.
    if sys.platform == "linux" and not os.environ.get("XDG_RUNTIME_DIR"):  # Trying Wayland would print an error.
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b"x11,KMSDRM,offscreen")
    fix = "run it on a desktop, or use --renderer terminal"
    if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO):
        raise Unavailable(f"there is no display: {last_error()}", fix)
    if driver() in _UNSEEN and not os.environ.get("SDL_VIDEODRIVER"):
        stop()
        named = [f"{name}={os.environ[name]}" for name in ("DISPLAY", "WAYLAND_DISPLAY") if os.environ.get(name)]
        raise Unavailable("there is no display" + (f" at {' or '.join(named)}" if named else ""), fix)


def stop() -> None:
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)


def driver() -> str:
    return str(sdl2.SDL_GetCurrentVideoDriver().decode())


def last_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))


def made(pointer: T, what: str) -> T:
    """SDL gives a null pointer for whatever it could not make."""
    if not pointer:
        raise Unavailable(f"SDL could not make {what}: {last_error()}", "use --renderer terminal")
    return pointer

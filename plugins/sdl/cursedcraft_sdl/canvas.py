"""Two ways to get pixels into a window. Either copies them once."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cursedcraft_sdl.video import driver, made, sdl2

Pixels = NDArray[np.uint32]

_FORMAT = sdl2.SDL_PIXELFORMAT_RGB888  # SDL's name for 0xRRGGBB in 32 bits.
_GL_RENDERER = 0x1F01
_EMULATED = (b"llvmpipe", b"softpipe", b"swrast")


class Texture:
    """Through the GPU, which can wait for the display's refresh."""

    def __init__(self, renderer: Any) -> None:
        self._renderer, self._texture = renderer, None
        self._shape: tuple[int, ...] = ()
        self._vsync: bool | None = None

    def show(self, pixels: Pixels, vsync: bool) -> None:
        height, width = pixels.shape
        if vsync != self._vsync:
            self._vsync = vsync
            sdl2.SDL_RenderSetVSync(self._renderer, vsync)
        if pixels.shape != self._shape:
            if self._texture:
                sdl2.SDL_DestroyTexture(self._texture)
            self._texture = sdl2.SDL_CreateTexture(
                self._renderer, _FORMAT, sdl2.SDL_TEXTUREACCESS_STREAMING, width, height
            )
            self._shape = pixels.shape
        sdl2.SDL_UpdateTexture(made(self._texture, "a texture"), None, pixels.ctypes.data, pixels.strides[0])
        sdl2.SDL_RenderClear(self._renderer)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, None)
        sdl2.SDL_RenderPresent(self._renderer)

    def close(self) -> None:
        sdl2.SDL_DestroyRenderer(self._renderer)  # Its texture goes with it.


class Surface:
    """Into memory that is shared with the display server."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._mapped: tuple[int, ...] = ()
        self._view: Pixels | None = None
        if driver() == "x11":  # Elsewhere a surface is a texture in disguise, and has to be.
            sdl2.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")

    def show(self, pixels: Pixels, vsync: bool) -> None:
        surface = made(sdl2.SDL_GetWindowSurface(self._window), "a surface").contents
        if (mapped := (surface.pixels, surface.w, surface.h, surface.pitch)) != self._mapped:
            self._mapped, self._view = mapped, _view_of(surface)
        if self._view is not None and self._view.shape == pixels.shape:
            self._view[:] = pixels
        else:  # The display has another depth, or the window is being resized.
            size = min(pixels.shape[1], surface.w), min(pixels.shape[0], surface.h)
            source = _FORMAT, pixels.ctypes.data, pixels.strides[0]
            sdl2.SDL_ConvertPixels(*size, *source, surface.format.contents.format, surface.pixels, surface.pitch)
        sdl2.SDL_UpdateWindowSurface(self._window)

    def close(self) -> None:
        pass  # The window owns its surface.


def open_canvas(window: Any, gpu: str) -> Texture | Surface:
    """`gpu` is the `window_gpu` setting. A GPU that the processor only emulates is far slower than none."""
    if gpu != "off" and (renderer := sdl2.SDL_CreateRenderer(window, -1, sdl2.SDL_RENDERER_ACCELERATED)):
        if gpu == "on" or driver() != "x11" or not _emulated():
            return Texture(renderer)
        sdl2.SDL_DestroyRenderer(renderer)
    return Surface(window)


def _view_of(surface: Any) -> Pixels | None:
    """Its memory, if that is laid out as a frame is. Filling that is quicker than a call through ctypes."""
    if surface.format.contents.format != _FORMAT:
        return None
    words = ctypes.cast(surface.pixels, ctypes.POINTER(ctypes.c_uint32))
    return np.ctypeslib.as_array(words, (surface.h, surface.pitch // 4))[:, : surface.w]


def _emulated() -> bool:
    address = sdl2.SDL_GL_GetCurrentContext() and sdl2.SDL_GL_GetProcAddress(b"glGetString")
    name = address and ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_uint)(address)(_GL_RENDERER)
    return any(known in (name or b"") for known in _EMULATED)

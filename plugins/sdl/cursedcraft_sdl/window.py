"""The window: its size, its focus, and its hold on the mouse."""

import ctypes
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import numpy as np

from cursedcraft.api import Event, Frame, Signal, Viewport
from cursedcraft_sdl import video
from cursedcraft_sdl.canvas import Surface, Texture, open_canvas
from cursedcraft_sdl.events import add_input
from cursedcraft_sdl.video import made, sdl2

WINDOWED = (1280, 720)
SMALLEST = (320, 200)

_LOST_PICTURE = (sdl2.SDL_WINDOWEVENT_EXPOSED, sdl2.SDL_WINDOWEVENT_SIZE_CHANGED, sdl2.SDL_WINDOWEVENT_RESTORED)


class Window:
    """It stays hidden until its first frame, since the core also opens it just to see that it can."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self._canvas: Texture | Surface | None = None
        self._event = sdl2.SDL_Event()
        self._shown = self._playing = self._captured = False
        self._fullscreen_setting = settings["fullscreen"]
        with ExitStack() as undo:
            video.start()
            undo.callback(video.stop)
            self._window = _create()
            undo.callback(sdl2.SDL_DestroyWindow, self._window)
            undo.callback(self._capture, False)
            self._windowed_size = self._size(sdl2.SDL_GetWindowSize)
            self._fill_screen(self._fullscreen_setting)
            self._undo = undo.pop_all()

    def poll(self) -> list[Event]:
        events, event = list[Event](), self._event
        while sdl2.SDL_PollEvent(event):
            if event.type == sdl2.SDL_QUIT:
                events.append(Signal.QUIT)
            elif event.type == sdl2.SDL_WINDOWEVENT:
                if event.window.event == sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                    events.append(Signal.FOCUS_LOST)
                elif event.window.event in _LOST_PICTURE:
                    events.append(Signal.REDRAW)
            elif event.type == sdl2.SDL_KEYDOWN and event.key.keysym.scancode == sdl2.SDL_SCANCODE_F11:
                if not event.key.repeat:
                    self._fill_screen(not self._has(sdl2.SDL_WINDOW_FULLSCREEN))
            else:
                add_input(events, event, self._size(sdl2.SDL_GetWindowSize), self._playing, self._captured)
        if self._settings["fullscreen"] != self._fullscreen_setting:
            self._fullscreen_setting = self._settings["fullscreen"]
            self._fill_screen(self._fullscreen_setting)
        self._capture(self._playing and self._settings["mouse_look"] and self._has(sdl2.SDL_WINDOW_INPUT_FOCUS))
        return events

    def viewport(self) -> Viewport:
        if self._canvas is None:  # Not before it is needed: loading a GPU's driver is slow.
            self._canvas = open_canvas(self._window, self._settings["window_gpu"])
            self._undo.callback(self._canvas.close)
        return Viewport(*self._size(sdl2.SDL_GetWindowSizeInPixels))

    def present(self, frame: Frame) -> None:
        assert self._canvas, "viewport() comes first"
        if not self._shown:
            self._shown = True
            sdl2.SDL_ShowWindow(self._window)
            sdl2.SDL_RaiseWindow(self._window)
            sdl2.SDL_StartTextInput()
        self._playing = frame.playing
        self._canvas.show(np.ascontiguousarray(frame.pixels), self._settings["vsync"])

    def close(self) -> None:
        self._undo.close()

    def _capture(self, wanted: bool) -> None:
        if wanted != self._captured:
            self._captured = wanted
            sdl2.SDL_SetRelativeMouseMode(wanted)

    def _fill_screen(self, wanted: bool) -> None:
        """SDL only asks the window manager, and bare X has none, so the window is also placed by hand."""
        window, display = self._window, sdl2.SDL_GetWindowDisplayIndex(self._window)
        if wanted and not self._has(sdl2.SDL_WINDOW_FULLSCREEN):
            self._windowed_size, screen = self._size(sdl2.SDL_GetWindowSize), sdl2.SDL_Rect()
            if sdl2.SDL_GetDisplayBounds(display, screen) == 0:
                sdl2.SDL_SetWindowSize(window, screen.w, screen.h)
                sdl2.SDL_SetWindowPosition(window, screen.x, screen.y)
            sdl2.SDL_SetWindowFullscreen(window, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)
        elif not wanted and self._has(sdl2.SDL_WINDOW_FULLSCREEN):
            sdl2.SDL_SetWindowFullscreen(window, 0)
            sdl2.SDL_SetWindowSize(window, *self._windowed_size)
            sdl2.SDL_SetWindowPosition(window, *[sdl2.SDL_WINDOWPOS_CENTERED_DISPLAY(display)] * 2)

    def _has(self, flag: int) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self._window) & flag)

    def _size(self, measure: Callable[..., object]) -> tuple[int, int]:
        width, height = ctypes.c_int(), ctypes.c_int()
        measure(self._window, width, height)
        return max(width.value, 1), max(height.value, 1)


def _create() -> Any:
    desktop = sdl2.SDL_Rect(0, 0, *WINDOWED)
    sdl2.SDL_GetDisplayUsableBounds(0, desktop)
    size = min(WINDOWED[0], desktop.w * 9 // 10), min(WINDOWED[1], desktop.h * 9 // 10)
    flags = sdl2.SDL_WINDOW_HIDDEN | sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
    middle = sdl2.SDL_WINDOWPOS_CENTERED
    window = made(sdl2.SDL_CreateWindow(b"cursedcraft", middle, middle, *size, flags), "a window")
    sdl2.SDL_SetWindowMinimumSize(window, *SMALLEST)
    return window

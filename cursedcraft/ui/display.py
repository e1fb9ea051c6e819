"""From the visible screens to one frame for a renderer."""

import time

import numpy as np

from cursedcraft.api import Frame, Pointer, Viewport
from cursedcraft.render.cells import Cells
from cursedcraft.render.resolution import Resolution
from cursedcraft.render.screen import Pixels, Screen
from cursedcraft.ui.shell import Shell

SMOOTH = 60  # `resolution=auto` gives up sharpness for this many frames a second, and no more.


class Display:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._settings = shell, shell.host.settings
        self._resolution = Resolution()
        self._viewport = Viewport(0, 0)
        self._screen: Screen | None = None

    def show(self, viewport: Viewport) -> None:
        self._viewport, size = viewport, (viewport.width, viewport.height)
        if viewport.columns:
            self._screen = None
        elif self._screen is None or self._screen.size != size:
            self._screen = Screen(*size)
        if self._screen:
            self._show_pixels(self._screen, viewport)
        else:
            picture = self._shell.visible()[0].picture(viewport)
            pixels = np.empty((0, 0), np.uint32) if picture is None else picture
            self._present(pixels, self._cells(viewport.columns, viewport.rows))

    def cell_under(self, pointer: Pointer) -> Pointer:
        viewport = self._viewport
        if self._screen:
            return Pointer(*self._screen.grid.cell_at(pointer.x * viewport.width, pointer.y * viewport.height))
        return Pointer(int(pointer.x * viewport.columns), int(pointer.y * viewport.rows))

    def _show_pixels(self, screen: Screen, viewport: Viewport) -> None:
        width, height, scale = self._resolution.choose(self._settings["resolution"], viewport)
        started = time.perf_counter()
        picture = self._shell.visible()[0].picture(Viewport(width, height, pixel_aspect=viewport.pixel_aspect))
        # The rest is timed in CPU seconds, since waiting for the display's refresh is no cost.
        casting, before = time.perf_counter() - started, time.thread_time()
        self._present(screen.compose(picture, scale, self._cells(*screen.grid[:2])), None)
        if picture is not None:
            allowed = 1 / min(self._settings["frame_cap"], SMOOTH)
            self._resolution.learn(casting, time.thread_time() - before, allowed)

    def _cells(self, columns: int, rows: int) -> Cells:
        cells, (base, *overlays) = Cells(columns, rows), self._shell.visible()
        base.paint(cells)
        self._shell.notices.paint(cells, rows - 4 if base.playing else rows - 1)
        for screen in overlays:
            screen.paint(cells)
        return cells

    def _present(self, pixels: Pixels, cells: Cells | None) -> None:
        self._shell.devices.present(Frame(pixels, None, cells, self._shell.screens[-1].playing))

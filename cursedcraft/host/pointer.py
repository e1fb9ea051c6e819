"""A pointer for the menus, where the mouse reports only movement and nothing else draws one."""

from dataclasses import replace

import numpy as np

from cursedcraft.api import Event, Frame, Motion, Pointer
from cursedcraft.render import font
from cursedcraft.render.screen import Pixels, TextGrid

COUNTS_A_CELL = (10, 20)  # As coarse as gpm's steps, so that even those can reach every row.
_ARROW = ("#", "##", "#.#", "#..#", "#...#", "#....#", "#.....#", "#......#", "#...#####", "#..#", "#.#", "##")
_INKS = {"#": 0x000000, ".": 0xFFFFFF}


class MenuPointer:
    def __init__(self) -> None:
        self._place = Pointer(0.5, 0.5)
        self._cells: tuple[float, float] | None = None  # The size of the screen, while it shows a menu.
        self._shown = False

    def follow(self, event: Event) -> Event:
        """In a menu, a Motion becomes a Pointer."""
        if not (self._cells and isinstance(event, Motion)):
            return event
        x = self._place.x + event.dx / COUNTS_A_CELL[0] / self._cells[0]
        y = self._place.y + event.dy / COUNTS_A_CELL[1] / self._cells[1]
        self._place, self._shown = Pointer(min(max(x, 0), 0.999), min(max(y, 0), 0.999)), True
        return self._place

    def over(self, frame: Frame) -> Frame:
        """The frame with the pointer on it. It appears when the mouse moves, and goes when play starts."""
        if frame.playing:
            self._cells, self._shown = None, False
        elif cells := frame.cells:
            self._cells = max(cells.columns, 1), max(cells.rows, 1)
            if self._shown:
                cells.write(int(self._place.x * cells.columns), int(self._place.y * cells.rows), "+", *_INKS.values())
        else:
            height, width = frame.pixels.shape
            zoom = TextGrid.of(width, height).zoom
            self._cells = width / (font.WIDTH * zoom), height / (font.HEIGHT * zoom)
            if self._shown:
                frame = replace(frame, pixels=frame.pixels.copy())  # The next frame builds on the original.
                _draw_arrow(frame.pixels[int(self._place.y * height) :, int(self._place.x * width) :], zoom)
        return frame


def _draw_arrow(corner: Pixels, zoom: int) -> None:
    for y, row in enumerate(_ARROW):
        dots = np.repeat([_INKS[dot] for dot in row], zoom)[: corner.shape[1]]
        corner[y * zoom : (y + 1) * zoom, : len(dots)] = dots

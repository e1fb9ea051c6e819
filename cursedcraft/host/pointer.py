"""A pointer for the menus, where the mouse reports only movement and nothing else draws one."""

import numpy as np

from cursedcraft.api import Event, Frame, Motion, Pointer

SWEEP = (900, 600)  # Counts from one side of the screen to the other.
ROWS_A_DOT = 400  # The arrow grows with the screen.
_ARROW = ("#", "##", "#.#", "#..#", "#...#", "#....#", "#.....#", "#......#", "#...#####", "#..#", "#.#", "##")
_INKS = {"#": 0x000000, ".": 0xFFFFFF}


class MenuPointer:
    def __init__(self) -> None:
        self._place = Pointer(0.5, 0.5)
        self._in_menu = self._shown = False

    def follow(self, event: Event) -> Event:
        """In a menu, a Motion becomes a Pointer."""
        if not (self._in_menu and isinstance(event, Motion)):
            return event
        x, y = self._place.x + event.dx / SWEEP[0], self._place.y + event.dy / SWEEP[1]
        self._place, self._shown = Pointer(min(max(x, 0), 0.999), min(max(y, 0), 0.999)), True
        return self._place

    def draw(self, frame: Frame) -> None:
        """It appears when the mouse moves, and goes when play starts."""
        self._in_menu = not frame.playing
        self._shown &= self._in_menu
        if self._shown and (cells := frame.cells):
            cells.write(int(self._place.x * cells.columns), int(self._place.y * cells.rows), "+", 0x000000, 0xFFFFFF)
        elif self._shown:
            height, width = frame.pixels.shape
            zoom = max(height // ROWS_A_DOT, 1)
            corner = frame.pixels[int(self._place.y * height) :, int(self._place.x * width) :]
            for y, row in enumerate(_ARROW):
                dots = np.repeat([_INKS[dot] for dot in row], zoom)[: corner.shape[1]]
                corner[y * zoom : (y + 1) * zoom, : len(dots)] = dots

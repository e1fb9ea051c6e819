"""Keeps a terminal's screen close to the wanted one, within the bytes that its link can carry."""

import numpy as np

from cursedcraft.terminal.kernels import UNKNOWN, encode
from cursedcraft.terminal.style import Style, mosaics

# A tolerance is the squared RGB distance by which a moving picture's cell may be wrong.
FINEST = 12
FAIR = 90  # This much is allowed for the sake of BYTES_A_CELL alone; only a slow link gets more.
COARSEST = 12_000
BYTES_A_CELL = 4.5
ERASED = 60  # Glyphs overhang their cells in some fonts, so erasing this many repaints their neighbours too.


class Painter:
    def __init__(self, style: Style, columns: int, rows: int) -> None:
        self.style, self.size = style, (columns, rows)
        self.wanted = np.zeros((3, columns * rows), np.int32)
        """Fill this, then call `paint`."""
        self.exact = True
        self._shown = np.full_like(self.wanted, UNKNOWN)
        self._stale = np.empty(columns * rows, np.uint32)
        self._out = np.empty((columns * rows + 2) * encode.LONGEST_CELL, np.uint8)
        self._tolerance = float(FAIR)

    def paint(self, budget: float) -> bytes:
        """A frame of a moving picture."""
        before = self._shown.copy() if budget < len(self._stale) * 40 else None
        coarse = self.style.colours <= 16  # Between so few colours there are no small errors.
        data = self._encode(0 if coarse else int(self._tolerance), len(self._out))
        while before is not None and len(data) > 1.25 * budget and self._tolerance < COARSEST and not coarse:
            self._tolerance = min(self._tolerance * max(len(data) / budget, 1.5), COARSEST)
            self._shown[:] = before
            data = self._encode(int(self._tolerance), len(self._out))
        load = len(data) / budget
        if self._tolerance <= FAIR:
            load = max(load, min(len(data) / (len(self._stale) * BYTES_A_CELL), FAIR / self._tolerance))
        if len(data) > len(self._stale) / 8:  # A blink says nothing of what movement will cost.
            self._tolerance = min(max(self._tolerance * min(max(load, 0.7), 1.6), FINEST), COARSEST)
        self.exact = coarse
        return data

    def settle(self, budget: float) -> bytes:
        """As much of the way to the exact picture as the budget allows."""
        return self._encode(0, int(min(budget, len(self._out))))

    def paint_text(self) -> bytes:
        """An exact frame, made without numba."""
        if np.count_nonzero((self.wanted[0] == 0) & (self._shown[0] > 0)) > ERASED:
            self._shown[:] = UNKNOWN
        changed = np.flatnonzero((self.wanted != self._shown).any(0)).tolist()
        out, table = self._out.data, [ord(" ")]
        size, self.exact = encode.encode(
            self.wanted.data, self._shown.data, changed, self.size[0], table, self.style.colours, 0, out
        )
        return bytes(out[:size])

    def _encode(self, tolerance: int, room: int) -> bytes:
        from cursedcraft.terminal.kernels import compiled

        table, out = mosaics(self.style.name), self._out[:room]
        pixels = max((len(table) - 1).bit_length(), 1)
        stale = self._stale[: compiled.find_stale(self.wanted, self._shown, pixels, tolerance, self._stale)]
        size, self.exact = compiled.encode(
            self.wanted, self._shown, stale, self.size[0], table, self.style.colours, tolerance, out
        )
        return out[:size].tobytes()

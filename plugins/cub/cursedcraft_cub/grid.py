"""The grid: what each character stands for, where the player starts, and whether the walls close."""

import string

import numpy as np
from numpy.typing import NDArray

from cursedcraft_cub.header import Header
from cursedcraft_cub.source import Source

Mask = NDArray[np.bool_]
HEADINGS = {"N": 0.0, "E": 90.0, "S": 180.0, "W": 270.0}
MANDATORY = "01NSEW "


class Grid:
    """Its arrays are indexed [row, column]."""

    def __init__(self, source: Source, header: Header) -> None:
        self._source = source
        width, _, height = source.size
        self._text = "".join(row.ljust(width) for row in source.rows)
        self._used = set(self._text)
        doors, open_doors, sprites, strange = self._legend(header)
        self._check_characters(doors + open_doors, sprites + strange)
        self.cells = np.frombuffer(self._text.encode("ascii"), np.uint8).reshape(height, width)
        self.start = self._find_start()
        self.yaw = HEADINGS[chr(self.cells[self.start])]
        void = np.pad(self._where(" "), 1, constant_values=True)
        exposed = void[:-2, 1:-1] | void[2:, 1:-1] | void[1:-1, :-2] | void[1:-1, 2:]
        # A cell whose meaning nobody told us can only be a kind of wall if it stands on the map's edge.
        self.walls = self._where("1") | self._where(strange) & exposed
        self.open_doors, self.doors = self._where(open_doors), self._where(doors + open_doors)
        self.sprites = self._where(sprites + strange) & ~self.walls
        self._check_closed(~(self.walls | void[1:-1, 1:-1]), exposed)

    def _legend(self, header: Header) -> tuple[str, str, str, str]:
        """The characters of shut doors, open doors, sprites, and the engine's own cells that no key explains."""
        doors, open_doors, sprites = "D", "", "".join(header.sprites)
        if header.door and "D" not in self._used:  # The door's texture must be for something.
            doors += "2"
        else:
            sprites += "2"
        if header.door or header.foreign or "D" in self._used:
            open_doors += "d"
        strange = string.digits if "2" in self._used else ""
        if header.foreign:
            doors, open_doors, strange = doors + "c", open_doors + "o", string.digits + string.ascii_letters
        doors, open_doors = _without(doors, sprites), _without(open_doors, sprites)
        return doors, open_doors, sprites, _without(strange, MANDATORY + doors + open_doors + sprites)

    def _check_characters(self, doors: str, sprites: str) -> None:
        if bad := self._used.difference(MANDATORY, doors, sprites):
            at = min(self._text.index(char) for char in sorted(bad)[:100])
            char = self._text[at]
            if char == "\t":
                raise self._source.cell_fault("a tab in the map has no agreed width; use spaces", *self._place(at))
            name = repr(char) if char.isprintable() else f"U+{ord(char):04X}"
            raise self._source.cell_fault(f"{name} is not a map character: 0 1 N S E W or space", *self._place(at))
        for char in self._used.difference(MANDATORY):
            cause = f"'{char}' ({'a door' if char in doors else 'a sprite'}) is not a cell of the mandatory subject"
            self._source.notes.append(self._source.cell_fault(cause, *self._place(self._text.index(char))))

    def _find_start(self) -> tuple[int, int]:
        starts = [self._place(int(at)) for at in np.flatnonzero(self._where("".join(HEADINGS)))[:2]]
        if not starts:
            raise self._source.cell_fault("the map has no player: put one N, S, E or W on its floor")
        if starts[1:]:
            first = self._source.cell_fault("", *starts[0])
            cause = f"a second player; the first is on line {first.line}, column {first.column}"
            raise self._source.cell_fault(cause, *starts[1])
        return starts[0]

    def _check_closed(self, floor: Mask, exposed: Mask) -> None:
        leaks = floor & exposed
        if not leaks.any():
            return
        reached = leaks & flood(floor, self.start)
        if reached.any():
            cause = "the map is not closed: this cell touches a space or the edge, with no wall between"
            raise self._source.cell_fault(cause, *self._place(int(reached.argmax())))
        cause = "this cell is not closed in by walls, though the player cannot reach it"
        self._source.notes.append(self._source.cell_fault(cause, *self._place(int(leaks.argmax()))))

    def _where(self, chars: str) -> Mask:
        table = np.zeros(128, np.bool_)
        table[list(chars.encode())] = True
        return table[self.cells]

    def _place(self, at: int) -> tuple[int, int]:
        return divmod(at, len(self._text) // len(self._source.rows))


def flood(floor: Mask, start: tuple[int, int]) -> Mask:
    """The floor that can be reached from `start` in steps north, south, east and west.

    Runs of floor are joined into trees, all at once, so a winding maze takes a few rounds and not a step a cell.
    """
    runs = (floor & ~np.pad(floor, ((0, 0), (1, 0)))[:, :-1]).cumsum(dtype=np.int32).reshape(floor.shape)
    joined = floor[:-1] & floor[1:]
    upper, lower, roots = runs[:-1][joined], runs[1:][joined], np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while upper.size:
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    reached: Mask = floor & (roots == roots[runs[start]])[runs]
    return reached


def _without(chars: str, taken: str) -> str:
    return "".join(char for char in chars if char not in taken)

"""A map's text, split into its keys and the rows of its grid. It needs no numpy, so world lists stay quick."""

import re
from pathlib import Path
from typing import NamedTuple

from cursedcraft.api import BadFile, Cell

LARGEST_FILE = 4 << 20
LONGEST_SIDE = 1024
MOST_KEYS = 500

WALL_KEYS = ("NO", "SO", "WE", "EA")
COLOUR_KEYS = ("F", "C")
DOOR_KEYS = ("D", "DO", "DOOR", "DR")
KNOWN_KEYS = (*WALL_KEYS, *COLOUR_KEYS, *DOOR_KEYS, "R", "S", "HAND")
COMMENTS = ("#", "//")

_KEY = re.compile(r"\s*(\S+)\s*(.*)")
_ROW_START = re.compile(r"\d|.[01]")
_PATH = re.compile(r"(?![-+\d\s]*,).*?(\.[A-Za-z]{3}|[A-Za-z.]/)")  # A suffix or a folder, but no botched colour.


class Key(NamedTuple):
    """A line above the grid. Lines and columns count from 1."""

    name: str
    value: str
    line: int
    column: int
    value_column: int

    @property
    def names_a_file(self) -> bool:
        return bool(_PATH.match(self.value))


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[BadFile] = []
        """Whatever the mandatory subject does not allow, but that can be played."""
        self._lines = _lines_of(path)
        self.keys: list[Key] = []
        self._top = self._read_keys()
        self.rows = self._lines[self._top - 1 :]
        self._step = 1  # How many columns a cell takes.
        self._check_rows()
        self._close_up_cells()
        if max(self.size) > LONGEST_SIDE:
            raise self.cell_fault(f"the map is {self.size[0]}x{len(self.rows)}; the limit is {LONGEST_SIDE} a side")

    @property
    def size(self) -> Cell:
        return max(map(len, self.rows)), 1, len(self.rows)

    def fault(self, cause: str, line: int, column: int) -> BadFile:
        return BadFile(self.path, cause, line, column, self._lines[line - 1])

    def cell_fault(self, cause: str, row: int = 0, column: int | None = None) -> BadFile:
        """A fault at a cell of the grid, or else at the row's first. These count from 0."""
        if column is None:
            column = len(self.rows[row]) - len(self.rows[row].lstrip())
        return self.fault(cause, self._top + row, column * self._step + 1)

    def note(self, cause: str, key: Key) -> None:
        self.notes.append(self.fault(cause, key.line, key.column))

    def _read_keys(self) -> int:
        """Return the line on which the grid starts."""
        for number, line in enumerate(self._lines, 1):
            if line:
                key = _key(line, number)
                if _starts_the_grid(key):
                    return number
                if len(self.keys) == MOST_KEYS:
                    raise self.fault(f"more than {MOST_KEYS} lines come before the map", number, key.column)
                self.keys.append(key)
        raise self.fault("there is no map after the keys", len(self._lines), len(self._lines[-1]) + 1)

    def _check_rows(self) -> None:
        for number, row in enumerate(self.rows[: 2 * LONGEST_SIDE], self._top):
            if row and (key := _key(row, number)).name in KNOWN_KEYS and key.value.strip("01 "):
                raise self.fault(f"{key.name} comes after the map, which must be last", number, key.column)
        if "" in self.rows:
            gap = self.rows.index("")
            after = next(row for row in range(gap, len(self.rows)) if self.rows[row])
            raise self.cell_fault(f"this comes after a blank line (line {self._top + gap}), which ends the map", after)

    def _close_up_cells(self) -> None:
        """Read `1 0 0 1` as `1001`, if every row is so."""
        if len(self.rows[0]) >= 5 and not any(row[1::2].strip(" ") for row in self.rows):
            self.notes.append(self.fault("cells have spaces between them", self._top, 2))
            self.rows, self._step = [row[::2] for row in self.rows], 2


def _lines_of(path: Path) -> list[str]:
    """Without trailing white space, or blank lines at the end."""
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise BadFile(path, f"it has {size} bytes; the limit for a map is {LARGEST_FILE >> 20} MiB", 1, 1)
    # Bytes that are not UTF-8 survive, since they may be part of a texture's name.
    text = path.read_text("utf-8-sig", "surrogateescape").rstrip()
    if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        raise BadFile(path, "it is UTF-16 text (fix: save it as UTF-8)", 1, 1)
    if not text:
        raise BadFile(path, "the file is empty", 1, 1)
    return [line.rstrip() for line in text.split("\n")]


def _key(line: str, number: int) -> Key:
    found = _KEY.match(line)
    assert found, "the line is not blank"
    return Key(found[1], found[2], number, found.start(1) + 1, found.start(2) + 1)


def _starts_the_grid(key: Key) -> bool:
    """A row starts with a digit, or a stray character and a wall; but `2 barrel.xpm` is a key."""
    return bool(_ROW_START.match(key.name)) and not key.names_a_file and not key.name.startswith(COMMENTS)

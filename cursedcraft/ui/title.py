"""The first screen: the logo, the marquee and the main menu."""

import colorsys
import math
import random
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from cursedcraft.render.cells import Cells, inked
from cursedcraft.ui import theme
from cursedcraft.ui.menu import Menu
from cursedcraft.ui.new_world import NewWorld
from cursedcraft.ui.options import Options
from cursedcraft.ui.rows import Row
from cursedcraft.ui.shell import Shell
from cursedcraft.ui.worlds import WorldList

FRAMES_A_SECOND = 12
LONGEST_MARQUEE = 65536
_RAINBOW_INKS = (9, 11, 10, 14, 12, 13)
_LETTERS = {
    "c": (" ####", "##   ", "##   ", "##   ", " ####"),
    "u": ("## ##", "## ##", "## ##", "## ##", " ### "),
    "r": ("#### ", "## ##", "#### ", "## ##", "## ##"),
    "s": (" ####", "##   ", " ### ", "   ##", "#### "),
    "e": ("#####", "##   ", "#### ", "##   ", "#####"),
    "d": ("#### ", "## ##", "## ##", "## ##", "#### "),
    "a": (" ### ", "## ##", "#####", "## ##", "## ##"),
    "f": ("#####", "##   ", "#### ", "##   ", "##   "),
    "t": ("######", "  ##  ", "  ##  ", "  ##  ", "  ##  "),
}


class Title(Menu):
    width = 30
    pinned = 0

    def __init__(self, shell: Shell) -> None:
        rows = [
            Row("New world", lambda: shell.push(NewWorld(shell))),
            Row("Load world", lambda: shell.push(WorldList(shell))),
            Row("Settings", lambda: shell.push(Options(shell))),
            Row("Quit game", self.back),
        ]
        super().__init__(shell, "", rows)
        self._logo = [" ".join(_LETTERS[c][row] for c in "cursedcraft").replace("#", "█") for row in range(5)]
        self._marquee = _marquee(shell.host.home)
        self._step = 0

    def update(self, now: float) -> Hashable:
        self._step = int(now * FRAMES_A_SECOND)
        return self._step

    def paint(self, cells: Cells, top: int | None = None) -> None:
        large = cells.columns >= len(self._logo[0]) and cells.rows >= 16
        logo = self._logo if large else ["C U R S E D C R A F T"]
        top = max(cells.rows - 22, 0) // 3 + (cells.rows >= 12)
        _paint_hills(cells, (cells.rows - 16) // 2)
        left = max(cells.columns - len(logo[0]), 0) // 2
        for row, line in enumerate(logo):
            for column, char in enumerate(line):
                if char != " ":
                    cells.write(left + column, top + row, char, _rainbow(column + 2 * row - 2 * self._step))
        room, start = len(self._logo[0]), self._step % len(self._marquee)
        passing = (self._marquee * (room // len(self._marquee) + 2))[start : start + room]
        cells.write(max(cells.columns - room, 0) // 2, top + len(logo) + 1, passing, theme.ACCENT)
        super().paint(cells, top + len(logo) + 2 + large)


def _rainbow(place: int) -> int:
    hue = place // 2 % 30 / 30
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.72, 1))
    return inked(red << 16 | green << 8 | blue, _RAINBOW_INKS[round(hue * 6) % 6])


def _paint_hills(cells: Cells, tallest: int) -> None:
    """Ground along the bottom, of blocks two cells wide."""
    for x in range(0, cells.columns if tallest > 1 else 0, 2):
        height = round(min(tallest, 9) * (0.55 + 0.3 * math.sin(x / 11 + 1) + 0.15 * math.sin(x / 4.3)))
        for below in range(height):
            colour, ink = ((0x4C9A30, 2), (0x70502C, 3), (0x70502C, 3), (0x484C54, 8))[min(below, 3)]
            speckle = 0x060606 * ((x * 7 + (height - below) * 13) % 5 % 3)
            cells.write(x, cells.rows - height + below, "██", inked(colour + speckle, ink))


def _marquee(home: Path) -> str:
    """The player's lines if there are any, else ours, in a new order each time."""
    lines: list[str] = []
    for folder in (home, Path(__file__).parent):
        with suppress(OSError), (folder / "splash_scroller.txt").open(encoding="utf-8-sig", errors="replace") as file:
            lines = lines or [line.strip() for line in file.read(LONGEST_MARQUEE).splitlines() if line.strip()]
    random.shuffle(lines)
    return "".join(f"{line}   *   " for line in lines or [""])

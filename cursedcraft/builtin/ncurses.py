"""The `ncurses` renderer: the classic style through terminfo, for any terminal that it describes."""

import curses
import os
from contextlib import suppress

import numpy as np

from cursedcraft.api import Event, Frame, Host, Signal, Unavailable, Viewport
from cursedcraft.terminal import Terminal
from cursedcraft.terminal.kernels import TEXT, UNKNOWN
from cursedcraft.terminal.style import Style

_ARROWS = {"kcuu1": b"\x1b[A", "kcud1": b"\x1b[B", "kcuf1": b"\x1b[C", "kcub1": b"\x1b[D"}


class CursesRenderer:
    """curses only draws; the keys and the mouse come through Terminal, as for every other renderer."""

    def __init__(self, host: Host) -> None:
        self._settings = host.settings
        if not (os.isatty(0) and os.isatty(1)):
            raise Unavailable("input or output is not a terminal", "run it in a terminal, or use ssh -t")
        for name in ("LINES", "COLUMNS"):  # curses would believe these over the terminal, at every resize.
            os.unsetenv(name)
        try:
            curses.setupterm()
            if not curses.tigetstr("cup"):
                raise curses.error("it cannot move its cursor")
            self._window = curses.initscr()
        except curses.error as error:
            raise Unavailable(
                f"TERM={os.environ.get('TERM', '')}: {error}", "set TERM, as to xterm-256color"
            ) from error
        with suppress(curses.error):
            curses.curs_set(0)
        with suppress(curses.error):
            curses.start_color()
        curses.typeahead(-1)
        self._window.refresh()
        keys = {curses.tigetstr(name) or b"": arrow for name, arrow in _ARROWS.items()}
        self.terminal = Terminal(screen=False, aliases={sent: arrow for sent, arrow in keys.items() if len(sent) > 1})
        self._pairs: dict[tuple[int, int], int] = {(7, 0): 0}
        self._shown = np.zeros((3, 0), np.int32)

    def poll(self) -> list[Event]:
        events = self.terminal.poll()
        if Signal.REDRAW in events:
            self._shown = np.zeros((3, 0), np.int32)
        return events

    def viewport(self) -> Viewport | None:
        if not self.terminal.ready():
            return None
        columns, rows = self.terminal.size
        if not self._shown.size:
            curses.resize_term(rows, columns)
            self._window.clear()
            self._shown = np.full((3, columns * rows), UNKNOWN, np.int32)
        return self._style().viewport(columns, rows, self.terminal.capabilities.cell_size)

    def present(self, frame: Frame) -> None:
        style, columns, wanted = self._style(), self.terminal.size[0], np.empty_like(self._shown)
        style.fit(frame, wanted)
        changed = np.flatnonzero((wanted != self._shown).any(0))
        glyphs, fg, bg = wanted[:, changed]
        pens, pen_of = np.unique((fg >> 24 & 15) << 4 | bg >> 24 & 7, return_inverse=True)
        attributes = np.array([self._attribute(*divmod(pen, 16)) if style.colours else 0 for pen in pens.tolist()], int)
        letters = np.where(glyphs < TEXT, ord(" "), glyphs - TEXT) | attributes[pen_of]
        for cell, letter in zip(changed.tolist(), letters.tolist(), strict=True):
            try:  # noqa: SIM105 - suppress() would double the cost of a cell
                self._window.addch(cell // columns, cell % columns, letter)
            except curses.error:  # It draws the last cell, then complains that the cursor cannot move on.
                pass
        self._shown = wanted
        self._window.refresh()
        self.terminal.send_frame(b"")

    def close(self) -> None:
        self.terminal.close()
        with suppress(curses.error):
            curses.endwin()

    def _style(self) -> Style:
        asked = {"terminal_style": "ascii", "colours": self._settings["colours"]}
        colours = Style.choose(self.terminal.capabilities, asked).colours if curses.has_colors() else 0
        return Style("ascii", colours, unicode=False, dim_backgrounds=True)

    def _attribute(self, fg: int, bg: int) -> int:
        bold = fg >= curses.COLORS  # Eight-colour terminals show bold as the brighter twin.
        pen = fg - 8 * bold, bg
        if pen not in self._pairs and len(self._pairs) < curses.COLOR_PAIRS:
            self._pairs[pen] = len(self._pairs)
            curses.init_pair(self._pairs[pen], *pen)
        return curses.color_pair(self._pairs.get(pen, 0)) | curses.A_BOLD * bold

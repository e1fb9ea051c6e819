"""Lines for the player that stay a few seconds, on any screen."""

import textwrap

from cursedcraft.host.context import Context
from cursedcraft.render.cells import Cells
from cursedcraft.ui import theme

MOST = 3
SECONDS, SECONDS_A_LETTER = 2.0, 0.05


class Notices:
    def __init__(self, host: Context) -> None:
        self._waiting = host.notices
        self._shown: dict[str, float] = {}

    def update(self, now: float) -> tuple[str, ...]:
        while self._waiting:
            text = self._waiting.popleft()
            self._shown.pop(text, None)
            self._shown[text] = now + SECONDS + SECONDS_A_LETTER * len(text)
        if self._shown:
            self._shown = {text: end for text, end in list(self._shown.items())[-MOST:] if now < end}
        return tuple(self._shown)

    def paint(self, cells: Cells, bottom: int) -> None:
        """The newest ends on the row `bottom`."""
        lines = [line for text in self._shown for line in wrap(text, cells.columns - 2)]
        for row, line in enumerate(lines[::-1][: cells.rows // 3]):
            cells.write(0, bottom - row, f" {line} ", theme.ACCENT, theme.PANEL)


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text[:2000], max(width, 1), break_on_hyphens=False)

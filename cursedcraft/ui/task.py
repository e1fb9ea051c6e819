"""Slow work on a thread, behind a progress bar."""

import gc
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future
from pathlib import Path

from cursedcraft.api import Event, GameError, describe
from cursedcraft.host.saving import OpenWorld
from cursedcraft.render.cells import Cells
from cursedcraft.ui import theme
from cursedcraft.ui.line import pressed
from cursedcraft.ui.menu import Question
from cursedcraft.ui.panel import Panel, shorten
from cursedcraft.ui.shell import Screen, Shell

Report = Callable[[str, float], None]


class Task(Screen):
    """The screen that `work` returns takes the place of this one, and of all the menus but the first."""

    def __init__(self, shell: Shell, title: str, work: Callable[[Report], Screen]) -> None:
        super().__init__(shell)
        self._title, self._state, self._spin = title, ("Loading", 0.0), 0
        self._result: Future[Screen] = Future()
        self._wanted = True
        self.thread = threading.Thread(target=self._run, args=(work,), name="task", daemon=True)
        self.thread.start()

    def handle(self, event: Event, now: float) -> None:
        if pressed(event, repeats=False) == "key:esc":
            self.shell.pop()

    def update(self, now: float) -> Hashable:
        if self._result.done():
            result, self._result = self._result, Future()
            try:
                screen, count = result.result(), len(self.shell.screens) - 1
            except (GameError, OSError, MemoryError) as error:
                screen, count = Question(self.shell, self._title, describe(error), {}), 1
            self.shell.pop(count)
            self.shell.push(screen)
        self._spin = int(now * 8) % 4
        return self._state, self._spin

    def paint(self, cells: Cells) -> None:
        doing, done = self._state
        panel = Panel(cells, shorten(self._title, cells.columns - 6), 52, 5)
        length = max(panel.width - 9, 0)
        panel.centre(1, f"{doing} " + "|/-\\"[self._spin])
        panel.write(2, 3, "─" * length + f"{done:5.0%}", theme.DIM)
        panel.write(2, 3, "█" * round(length * done), theme.GOOD)

    def close(self) -> None:
        self._wanted = False
        self._result.add_done_callback(_discard)

    def _report(self, doing: str, done: float) -> None:
        if not self._wanted:
            raise CancelledError
        self._state = doing, done

    def _run(self, work: Callable[[Report], Screen]) -> None:
        result = self._result
        with self.shell.working:  # A cancelled task may still have a world locked, until its result is discarded.
            try:
                result.set_result(work(self._report))
            except Exception as error:
                result.set_exception(error)


def _discard(result: Future[Screen]) -> None:
    if not result.exception():
        result.result().close()


def enter(shell: Shell, source: Path | OpenWorld, report: Report) -> Screen:
    """Get a world ready to play. It belongs in a Task."""
    if isinstance(source, Path):
        gc.collect()  # The last world may be large, and its screen refers to itself.
    opened = source if isinstance(source, OpenWorld) else OpenWorld(shell.shelf, source, shell.host.notify)
    try:
        shell.warmup.wait(lambda done: report("Getting the renderer ready", done))
        from cursedcraft.ui.play import Play  # Only now is numba in.

        report("Lighting the world", 1.0)
        return Play(shell, opened)
    except BaseException:
        opened.close()
        raise

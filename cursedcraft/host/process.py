"""The process's signals and its stderr, while the game has the screen."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cursedcraft.api import Signal

_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
LONGEST_LOG = 1 << 20


class Signals:
    """Signals become events, so that they are dealt with between frames and never in the middle of a save."""

    def __init__(self) -> None:
        self._heard: set[int] = set()
        self._was_stopped = False

    @property
    def ending(self) -> bool:
        return not self._heard.isdisjoint(_ENDING)

    @contextmanager
    def listening(self) -> Iterator[None]:
        with ExitStack() as undo:
            for number in (*_ENDING, signal.SIGTSTP, signal.SIGCONT):
                undo.callback(signal.signal, number, signal.signal(number, self._hear) or signal.SIG_DFL)
            yield

    def take(self) -> list[Signal]:
        if self.ending:
            return [Signal.QUIT]
        heard, self._heard = self._heard, set()
        # After SIGSTOP, which gives no warning, the devices are opened afresh just as after Ctrl+Z.
        self._was_stopped = signal.SIGCONT in heard
        return [Signal.SUSPEND] if heard else []

    def stop_process(self) -> None:
        """Stop the whole job, as Ctrl+Z does, and return when it is continued."""
        if not self._was_stopped:
            ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(0, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, ours)
        self._heard -= {signal.SIGCONT, signal.SIGTSTP}

    def _hear(self, number: int, frame: object) -> None:
        self._heard.add(number)


@contextmanager
def stderr_to_log(log: Path) -> Iterator[None]:
    """Keep libraries' complaints out of the picture."""
    with ExitStack() as undo:
        target = undo.enter_context(Path(os.devnull).open("ab"))
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            target = undo.enter_context(log.open("wb" if log.exists() and log.stat().st_size > LONGEST_LOG else "ab"))
        saved = os.dup(2)
        undo.callback(os.close, saved)
        undo.callback(os.dup2, saved, 2)
        undo.callback(sys.stderr.flush)
        os.dup2(target.fileno(), 2)
        yield

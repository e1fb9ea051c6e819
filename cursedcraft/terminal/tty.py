"""The one owner of the tty: its modes, its input, and output that never blocks the game."""

import fcntl
import os
import select
import struct
import termios
import time
import tty
from collections.abc import Callable, Mapping
from contextlib import suppress

from cursedcraft.api import Event, Signal, Unavailable
from cursedcraft.terminal.capabilities import from_environment
from cursedcraft.terminal.link import Link
from cursedcraft.terminal.reader import Reader

LARGEST = (999, 499)  # Columns and rows; of a larger terminal, only this much is used.

_SCREEN_ON, _SCREEN_OFF = (
    b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[m\x1b[2J",
    b"\x1b[m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l",
)
_INPUT_MODES = (1000, 1002, 1003, 1006, 1004, 9001)  # The mouse, focus, and win32-input-mode.
_QUERIES = b"\x1b[>0q\x1b[?u\x1b[?2026$p\x1b[16t\x1b[?1016$p"
_ATTRIBUTES, _POSITION = b"\x1b[c", b"\x1b[6n"
_KEYBOARD_FLAGS = 31


class Terminal:
    """Opening it takes the tty over, and `close` gives it back as it was."""

    def __init__(self, screen: bool = True, aliases: Mapping[bytes, bytes] | None = None) -> None:
        """With `screen` False, something else, such as curses, enters and leaves the alternate screen."""
        self.capabilities = can = from_environment()
        if not (os.isatty(0) and os.isatty(1)):
            raise Unavailable("input or output is not a terminal", "run it in a terminal, or use ssh -t")
        if screen and not can.ansi:
            raise Unavailable(f"TERM={can.term} lacks ANSI sequences", "set TERM, or use --renderer ncurses")
        self.link = Link()
        self._reader = Reader(can, self._on_answer, aliases)
        self._screen, self._gone, self._leaving = screen, False, False
        self._unsent, self._events, self._undo = bytearray(), list[Event](), list[bytes]()
        self._questions = 0
        self.fd = _open_privately()
        termios.tcdrain(self.fd)  # In the background this waits for `fg`, when the shell has put its modes away.
        self._saved = termios.tcgetattr(self.fd)
        tty.setraw(self.fd, termios.TCSANOW)
        self.size = self._measure()
        """Columns and rows."""
        self._opened = time.monotonic()
        if can.ansi:
            self._undo += [b"\x1b[?%dl" % mode for mode in _INPUT_MODES]
            self.write(_SCREEN_ON * screen + b"".join(b"\x1b[?%dh" % mode for mode in _INPUT_MODES))
            self._ask(b"" if can.shy else _QUERIES)
            self.write(b"\x1b[2J" * screen)  # In case a query left a mark.

    def poll(self) -> list[Event]:
        self._exchange()
        if self._gone:
            return [Signal.QUIT]
        size = self._measure()
        if size != self.size:
            self.size = size
            self._events.append(Signal.REDRAW)
        events, self._events = self._events, []
        return events

    def ask(self, queries: bytes, seconds: float = 2.0) -> list[str]:
        """Wait until these and all earlier queries are answered or passed over. Keys typed meanwhile are kept."""
        self._ask(queries)
        self._wait(lambda: not self._questions, seconds)
        return self.capabilities.answers

    def ready(self) -> bool:
        """Whether a frame sent now would be shown without waiting behind others."""
        return not self._unsent and (not self.capabilities.ansi or self.link.ready(time.monotonic()))

    def send_frame(self, data: bytes) -> None:
        """Write one whole frame, and ask the terminal to say when it has got to the end of it."""
        if self.capabilities.ansi:
            self.link.sent(len(data), time.monotonic())
            synchronised = self.capabilities.synchronised
            self.write(b"".join((b"\x1b[?2026h" * synchronised, data, b"\x1b[?2026l" * synchronised, _POSITION)))

    def write(self, data: bytes) -> None:
        """Send what the tty will take now; `poll` sends the rest."""
        self._unsent += data
        self._flush()

    def close(self, farewell: bytes = b"") -> None:
        """Restore the terminal. `farewell` is sent first, such as the deletion of images."""
        if self._leaving:
            return
        self._leaving = True
        if self.capabilities.ansi:
            self._unsent.clear()
            self.write(b"\x1b\\\x1b[?2026l" + farewell + b"".join(reversed(self._undo)))
            self.write(_SCREEN_OFF * self._screen)
            # Once this is answered, no late reply or key release is left to reach the shell.
            self.ask(b"", 2.0 if self.capabilities.answered or self.capabilities.remote else 0.3)
            self._wait(lambda: not self._unsent, 2.0)
        with suppress(termios.error):
            termios.tcflush(self.fd, termios.TCIFLUSH)
            termios.tcsetattr(self.fd, termios.TCSANOW, self._saved)
        os.close(self.fd)

    def _ask(self, queries: bytes) -> None:
        # Every terminal answers the last of these, and answers come in order.
        self._questions += 1
        self.write(queries + _ATTRIBUTES)

    def _on_answer(self, subject: str, value: int) -> None:
        now = time.monotonic()
        if subject == "position":
            self.link.answered(now)
        elif subject == "attributes":
            self._questions = max(self._questions - 1, 0)
            self.link.greeted(now - self._opened)
        elif subject == "keyboard":
            self._switch_on(b"\x1b[>%du\x1b[?u" % _KEYBOARD_FLAGS, b"\x1b[<u")
        elif subject == "pixel_mouse" and value == 2 and self.capabilities.cell_size:
            self._switch_on(b"\x1b[?1016h\x1b[?1016$p", b"\x1b[?1016l")

    def _switch_on(self, mode_and_query: bytes, undo: bytes) -> None:
        """Use a mode that the terminal says it has, and ask again, since support can be partial."""
        if not self._leaving and undo not in self._undo:
            self._undo.append(undo)
            self.write(mode_and_query)

    def _wait(self, done: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (done() or self._gone) and time.monotonic() < deadline:
            select.select([self.fd], [self.fd] if self._unsent else [], [], 0.02)
            self._exchange()

    def _exchange(self) -> None:
        self._flush()
        data = b""
        try:
            data = os.read(self.fd, 65536)
            self._gone |= not data
        except BlockingIOError:
            pass
        except OSError:
            self._gone = True
        self._events += self._reader.feed(data, time.monotonic())

    def _flush(self) -> None:
        """A pty takes a few kilobytes at a time, so keep going for as long as it is being read briskly."""
        deadline = time.monotonic() + 0.006
        while self._unsent:
            try:
                del self._unsent[: os.write(self.fd, self._unsent)]
            except BlockingIOError:
                if time.monotonic() > deadline or not select.select([], [self.fd], [], 0.002)[1]:
                    return
            except OSError:
                self._gone = True
                self._unsent.clear()

    def _measure(self) -> tuple[int, int]:
        rows = columns = width = height = 0
        with suppress(OSError):
            rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(self.fd, termios.TIOCGWINSZ, bytes(8)))
        if 0 < columns <= width and 0 < rows <= height:
            self.capabilities.cell_size = width // columns, height // rows
        self._reader.size = min(columns or 80, LARGEST[0]), min(rows or 24, LARGEST[1])
        return self._reader.size


def _open_privately() -> int:
    """A descriptor of our own, since O_NONBLOCK on the inherited one would also reach the shell."""
    flags = os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK
    try:
        return os.open(os.ttyname(1), flags)
    except OSError:  # After su, the device belongs to another user.
        return os.open("/dev/tty", flags)

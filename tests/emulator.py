"""A terminal for tests: a real pty, with pyte on the other end of it."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import numpy as np
import pyte

from tests.support import command

# What pyte does not know: private modes and queries, and DCS and APC strings.
PRIVATE = re.compile(rb"\x1b\[[<>?][\d;]*\$?[a-zA-Z]|\x1b\[16t|\x1b[P_][^\x1b]*\x1b\\|\x1b\\|\x1b\[6n|\x1b\[c")
UNFINISHED = re.compile(rb"(\x1b(\[[<>?]?[\d;]*\$?|[P_][^\x1b]*\x1b?)?)\Z")
INHERITED = ("TMUX", "STY", "SSH_", "TERM_PROGRAM", "LC_", "NO_COLOR", "WT_SESSION", "COLORTERM", "DISPLAY", "WAYLAND")


def picture_on(screen):
    """The [y, x, rgb] pixels that a pyte screen's truecolor half blocks show."""
    pixels = np.zeros((screen.lines * 2, screen.columns, 3), int)
    for y, x in np.ndindex(screen.lines, screen.columns):
        cell = screen.buffer[y][x]
        for half, inked in enumerate(("▀█", "▄█")):
            colour = cell.fg if cell.data in inked else cell.bg
            pixels[2 * y + half, x] = list(bytes.fromhex(colour.replace("default", "000000")))
    return pixels


class Emulator:
    """Runs `cursedcraft ARGS`, or `program`. `answers` maps a query to its reply, or to a function of the query."""

    def __init__(self, *args, size=(80, 24), env=None, answers=None, program=None, kitty=False):
        self.screen = pyte.Screen(*size)
        self.output, self.modes, self.keyboard, self.strings = bytearray(), set(), [], []
        self.answers = {b"\x1b[6n": b"\x1b[1;1R", b"\x1b[c": b"\x1b[?62;22c"} | (answers or {})
        if kitty:
            self.answers[b"\x1b[?u"] = lambda query: b"\x1b[?%du" % (self.keyboard or [0])[-1]
        self._stream, self._unfinished = pyte.ByteStream(self.screen), b""
        self.fd, self.tty = pty.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.tty)
        clean = {name: value for name, value in os.environ.items() if not name.startswith(INHERITED)}
        self.process = subprocess.Popen(
            program or command(*args),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.tty),
            env=clean | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def position(self):
        found = re.search(r"X (\S+) Y (\S+) Z (\S+) ", self.text)
        return found and tuple(map(float, found.groups()))

    @property
    def restored(self):
        """Whether the shell would find the terminal as it left it."""
        return not self.keyboard and not self.modes and termios.tcgetattr(self.tty) == self.modes_before

    def send(self, data):
        os.write(self.fd, data.encode() if isinstance(data, str) else data)

    def resize(self, columns, rows, width=0, height=0):
        self.screen.resize(max(rows, 1), max(columns, 1))
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, width, height))

    def run_for(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.read()

    def wait_for(self, wanted, seconds=120):
        """`wanted` is text on the screen, or a function."""
        deadline = time.monotonic() + seconds
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            ended = self.process.poll() is not None
            assert self.read() or not ended, f"it ended without {wanted!r}:\n{self.text}\n{self.output[-1500:]}"
            assert time.monotonic() < deadline, f"{wanted!r} never came:\n{self.text}"

    def finish(self):
        """Wait for the program to end, and return its exit status."""
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read():
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self.fd)
        self.fd = None

    def read(self):
        if not select.select([self.fd], [], [], 0.02)[0]:
            return False
        self.receive(os.read(self.fd, 1 << 16))
        return True

    def receive(self, fresh):
        self.output += fresh
        data = self._unfinished + fresh
        cut = UNFINISHED.search(data, max(data.rfind(b"\x1b", 0, -1), 0))
        data, self._unfinished = (data[: cut.start()], cut[0]) if cut else (data, b"")
        self.draw(PRIVATE.sub(self._private, data))

    def draw(self, data):
        self._stream.feed(data)

    def _private(self, match):
        sequence = match[0]
        if mode := re.fullmatch(rb"\x1b\[\?(\d+)([hl])", sequence):
            number = int(mode[1])
            unusual = (mode[2] == b"h") != (number in (7, 25))  # Those two are on in a shell.
            (self.modes.add if unusual else self.modes.discard)(number)
            return sequence if number == 7 else b""
        if flags := re.fullmatch(rb"\x1b\[>(\d+)u", sequence):
            self.keyboard.append(int(flags[1]))
        elif sequence == b"\x1b[<u":
            del self.keyboard[-1:]
        elif sequence[1:2] in b"P_":
            self.strings.append(sequence)
        answer = self.answers.get(sequence) or self.answers.get(sequence[:2])
        if answer and (reply := answer(sequence) if callable(answer) else answer):
            self.send(reply)
        return b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for fd in filter(None, (self.fd, self.tty)):
            os.close(fd)

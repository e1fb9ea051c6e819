"""A real X server for tests, and the text on a screen of pixels."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from functools import cache

import numpy as np
from PIL import ImageGrab

from cursedcraft.render import font
from cursedcraft.render.screen import TextGrid
from tests.emulator import INHERITED


@cache
def _letters():
    return {(font.glyph(code) == font.INK).tobytes(): chr(code) for code in range(32, 127)}


def read_text(rgb):
    """What is stamped on a solid background. A cell's first dot is never ink."""
    grid = TextGrid.of(rgb.shape[1], rgb.shape[0])
    dots = rgb[grid.top :: grid.zoom, grid.left :: grid.zoom][: grid.rows * font.HEIGHT, : grid.columns * font.WIDTH]
    cells = dots.astype(int).reshape(grid.rows, font.HEIGHT, grid.columns, font.WIDTH, 3).swapaxes(1, 2)
    inked = np.abs(cells - cells[:, :, :1, :1]).sum(-1) > 120
    return "\n".join("".join(_letters().get(cell.tobytes(), "?") for cell in row) for row in inked)


class Desktop:
    """Xvfb, with no window manager unless one is started."""

    def __init__(self, size=(800, 600)):
        self.size, self._undo = size, ExitStack()
        screen = "{}x{}x24".format(*size)
        server = self._undo.enter_context(
            subprocess.Popen(
                ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        self._undo.callback(server.terminate)
        self.display = f":{int(server.stdout.readline())}"

    @property
    def env(self):
        clean = {name: value for name, value in os.environ.items() if not name.startswith((*INHERITED, "SDL_"))}
        return clean | {"DISPLAY": self.display, "LANG": "C.UTF-8"}

    def start(self, *program):
        process = subprocess.Popen(program, stdin=subprocess.DEVNULL, env=self.env, start_new_session=True)
        self._undo.callback(_end, process)
        return process

    def run(self, *program):
        return subprocess.run(list(map(str, program)), env=self.env, capture_output=True, text=True, timeout=60).stdout

    def do(self, *words):
        return self.run("xdotool", *words)

    def screenshot(self, box=None):
        return np.asarray(ImageGrab.grab(box, xdisplay=self.display).convert("RGB"))

    def wait_for(self, wanted, box=None, seconds=120):
        """`wanted` is text in that part of the screen, or a function."""
        deadline = time.monotonic() + seconds
        while not (wanted in read_text(self.screenshot(box)) if isinstance(wanted, str) else wanted()):
            assert time.monotonic() < deadline, f"{wanted!r} never came:\n{read_text(self.screenshot(box))}"
            time.sleep(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._undo.close()


def _end(process):
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()

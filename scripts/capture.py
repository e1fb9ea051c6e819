"""Play the real game in a pty, and draw what a terminal emulator shows of it: python -m scripts.capture [OUT.gif]."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import pyte
from PIL import Image

from benchmarks.wire import END_OF_FRAME, Wire
from cursedcraft.host.paths import shipped
from cursedcraft.render.cells import Cells
from cursedcraft.render.screen import Screen

COLUMNS, ROWS, RATE = 125, 33, 10
CODES = {"left": "1;1:{}D", "right": "1;1:{}C"}
# Seconds, and the keys held for them or the command typed in them.
PLAY = (
    (0.5, ""), (0.9, "w"), (1.0, "a w"), (0.3, "a right"), (0.3, "a"), (0.3, "a right"), (0.3, ""),
    (1.0, "/sphere ice 4"), (1.2, ""), (0.1, "u"), (0.5, ""), (0.9, "/time 17.3"), (0.5, ""), (1.5, "s"), (1.0, ""),
)  # fmt: skip


class Recorder(Wire):
    """The emulator is slower than the game, so it gets the bytes afterwards."""

    frames: list[tuple[float, int]]

    def receive(self, fresh: bytes) -> None:
        super().receive(fresh)
        if fresh.endswith(END_OF_FRAME):
            self.frames.append((time.monotonic(), len(self.output)))

    def perform(self, seconds: float, what: str) -> None:
        if what.startswith("/"):
            for char in what + "\r":
                self.send(char)
                self.run_for(seconds / len(what))
            return
        keys = ["\x1b[" + CODES.get(key, f"{ord(key[0])};1:{{}}u") for key in what.split()]
        self.send("".join(key.format(1) for key in keys))
        self.run_for(seconds)
        self.send("".join(key.format(3) for key in keys))


def picture_of(screen: pyte.Screen) -> Image.Image:
    cells = Cells(COLUMNS, ROWS)
    for row in range(ROWS):
        for column, cell in screen.buffer[row].items():
            cells.write(column, row, cell.data, *(int(c.replace("default", "0"), 16) for c in (cell.fg, cell.bg)))
    pixels = Screen(COLUMNS * 6, ROWS * 12).compose(None, 1, cells)
    return Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "BGRX")


def main(out: str = "docs/images/play.gif") -> None:
    with tempfile.TemporaryDirectory() as home:
        Path(home, ".played").touch()
        shutil.copytree(shipped("worlds"), Path(home, "worlds"))  # Or the first edit would announce its copy.
        with Recorder("play", "castle", "--home", home, size=(COLUMNS, ROWS)) as game:
            game.frames = []
            game.wait_for(lambda: b"fps" in game.output)
            game.run_for(1.5)
            started = time.monotonic()
            for step in PLAY:
                game.perform(*step)
            ticks = range(int((time.monotonic() - started) * RATE))
    screen, pictures, done = pyte.Screen(COLUMNS, ROWS), [], 0
    stream = pyte.ByteStream(screen)
    for tick in ticks:
        end = max(length for when, length in game.frames if when <= started + tick / RATE)
        stream.feed(bytes(game.output[done:end]))
        pictures.append(picture_of(screen).quantize(160, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))
        done = end
    pictures[0].save(out, save_all=True, append_images=pictures[1:], duration=1000 // RATE, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A terminal for tests that shows images. It shares no code with the encoders: libsixel and Pillow decode."""

import base64
import io
import re
import subprocess
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from plugins.sdl.tests.desktop import read_text
from tests.emulator import Emulator

CELL = (8, 17)
DRAWING = re.compile(
    rb"\x1b\[(?P<row>\d+);(?P<column>\d+)H|(?P<clear>\x1b\[2J)|(?P<sixel>\x1bP[\d;]*q[^\x1b]*\x1b\\)"
    rb"|\x1b_G(?P<keys>[^;\x1b]*);?(?P<payload>[^\x1b]*)\x1b\\"
)


def from_sixel(image):
    png = subprocess.run(["sixel2png"], input=image, capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def psnr(a, b):
    return 10 * np.log10(255**2 / max(((a.astype(float) - b) ** 2).mean(), 1e-9))


class GraphicsTerminal(Emulator):
    """`media` are the kitty transmissions that work. `images` has (z, left, top, rgb) by id, or by order for sixel."""

    def __init__(self, *args, media="dst", answers=None, **more):
        self.media, self.images, self.sent, self.files = media, {}, [], []
        self._read_to, self._cursor, self._chunks = 0, (0, 0), []
        graphics = {b"\x1b[c": b"\x1b[?62;4c", b"\x1b[16t": b"\x1b[6;%d;%dt" % CELL[::-1], b"\x1b_": self._query}
        super().__init__(*args, answers=graphics | (answers or {}), **more)

    @property
    def picture(self):
        width, height = (
            max((at[n] + rgb.shape[1 - n] for _, *at, rgb in self.images.values()), default=1) for n in (0, 1)
        )
        canvas = np.zeros((height, width, 3), np.uint8)
        for _, left, top, rgb in sorted(self.images.values(), key=lambda image: image[0]):
            canvas[top : top + rgb.shape[0], left : left + rgb.shape[1]] = rgb
        return canvas

    @property
    def text(self):
        return read_text(self.picture)

    def receive(self, fresh):
        super().receive(fresh)
        for match in DRAWING.finditer(bytes(self.output), self._read_to):
            if match["row"]:
                self._cursor = (int(match["column"]) - 1) * CELL[0], (int(match["row"]) - 1) * CELL[1]
            elif match["clear"]:
                self.images = {number: image for number, image in self.images.items() if number > 0}
            elif match["sixel"]:
                self._show(-len(self.sent), 0, from_sixel(match["sixel"]), "sixel")
            else:
                self._kitty(dict(pair.split("=") for pair in match["keys"].decode().split(",")), match["payload"])
            self._read_to = match.end()

    def _query(self, command):
        found = re.match(rb"\x1b_Ga=q,i=(\d+).*?t=(.)", command)
        if found and self.media:
            return b"\x1b_Gi=%s;%s\x1b\\" % (found[1], b"OK" if found[2].decode() in self.media else b"EBADF:no")
        return None

    def _kitty(self, keys, payload):
        assert len(payload) <= 4096
        assert not self._chunks or set(keys) <= {"m", "q"}
        self._chunks.append((keys, payload))
        if keys.get("m") == "1":
            return
        keys, data = self._chunks[0][0], base64.b64decode(b"".join(part for _, part in self._chunks), validate=True)
        self._chunks = []
        if keys.get("t", "d") != "d":
            self.files.append(Path("/dev/shm" * (keys["t"] == "s") + data.decode()))
        if keys["a"] == "d":
            assert keys["d"] == "I"
            self.images.pop(int(keys["i"]), None)
        elif keys["a"] == "T":
            assert (keys["C"], keys["q"]) == ("1", "2")
            assert (int(keys["c"]) * CELL[0], int(keys["r"]) * CELL[1]) == (int(keys["s"]), int(keys["v"]))
            if "t" in keys:
                if not self.files[-1].exists():  # The game has ended, and cleared it away.
                    return
                data = self.files[-1].read_bytes()  # Unlike a real terminal, this one leaves it there.
            if keys["f"] == "100":
                rgb = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))
            else:
                data = zlib.decompress(data) if keys.get("o") == "z" else data
                rgb = np.frombuffer(data, np.uint8).reshape(int(keys["v"]), int(keys["s"]), 3)
            self._show(int(keys["i"]), int(keys["z"]), rgb, keys.get("t") or keys.get("o") or "png")

    def _show(self, number, z, rgb, form):
        self.images.pop(number, None)
        self.images[number] = z, *self._cursor, rgb
        self.sent.append((form, *self._cursor, rgb.shape[1], rgb.shape[0]))

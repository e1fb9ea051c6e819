"""One run of the game in a guest, seen only as a player sees it: on the monitor, and in its saved files."""

import re
import tempfile
import time
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np

from cursedcraft import generate, load_world, save_world
from cursedcraft.render import font
from cursedcraft.render.screen import TextGrid
from tests.lab.agent import PLUGINS
from tests.lab.guest import TIMEOUT

START = (48.5, 5.6, 90.5)
QUICK = {"resolution": "160x120", "look": "flat", "render_distance": 16, "frame_cap": 15, "threads": 1}
SETTINGS = QUICK | {"debug": "on", "music": "off", "sound_effects": "off"}
PLAYER = 1000
"""A user who is in no group."""


def meadow():
    """Flat, with a long way to go northward, where the player is looking, a little downward."""
    world = generate((96, 16, 96), terrain="flat")
    world.position, world.yaw, world.pitch = START, 0.0, -35.0
    return world


def until(condition, explain=str):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"it never happened; {explain()}"
        time.sleep(0.05)
    return result


class Game:
    def __init__(self, guest, world=None):
        self.guest, self.home = guest, Path(tempfile.mkdtemp(dir=guest.scratch))
        self.world, self._pixels = world or meadow(), False
        self.catch_ups = 0

    def start(self, *arguments, renderer="fbdev", without=(), env=None, user=0, fresh=False, pty=False, **settings):
        """`fresh` starts a new Python, as the command does, in place of a fork of one that has the game loaded."""
        (self.home / "worlds").mkdir()
        save_world(self.world, self.home / "worlds/meadow.dat")
        (self.home / ".played").touch()
        for path in (self.home, *self.home.rglob("*")):
            path.chmod(0o777)
        self._pixels = renderer == "fbdev"
        off = (entry_points(group="cursedcraft").names - PLUGINS.keys()) | set(without)
        options = [f"--disable={name}" for name in off] + [f"--set={k}={v}" for k, v in (SETTINGS | settings).items()]
        arguments = [f"--home={self.home}", f"--renderer={renderer}", *options, *map(str, arguments)]
        env = {"CURSEDCRAFT_STRICT": "1", **(env or {})}
        self.guest.call(
            "launch", folder=str(self.home), arguments=arguments, env=env, user=user, fresh=fresh, in_pty=pty
        )
        self.until(lambda: self.pid)
        return self

    def play(self, **options):
        self.start("play", "meadow", **options).wait_for(" fps")
        return self

    @property
    def stderr(self):
        return self._read("stderr")

    @property
    def report(self):
        """What `doctor` or `plugins check` printed."""
        return self._read("stdout")

    @property
    def running(self):
        return not self._read("status")

    @property
    def stopped(self):
        return self.guest.sh(f"cat /proc/{self.pid}/stat").split()[2] == "T"

    @property
    def pid(self):
        return int(self._read("pid") or 0)

    @property
    def text(self):
        return read_text(self.guest.screen()) if self._pixels else self.guest.sh("fold -w 80 /dev/vcs1")

    @property
    def position(self):
        return tuple(map(float, self.wait_for(r" X (-?\d+\.\d) Y (-?\d+\.\d) Z (-?\d+\.\d)").groups()))

    @property
    def view(self):
        return tuple(map(int, self.wait_for(r"yaw (\d+) pitch (-?\d+)").groups()))

    @property
    def block(self):
        """The chosen block's number."""
        return int(self.wait_for(r" (\d+) [A-Za-z ]+ .*\n.* X ")[1])

    @property
    def chosen(self):
        """The label of the menu's chosen row."""
        first, second = (re.findall(r"(?m)^\W*> +(?:\[ )?(\w.*?)(?:  | \])", self.text) for _ in range(2))
        return first[0] if first == second and len(first) == 1 else ""  # The monitor can show half a frame.

    def until(self, condition):
        """Wait for it, but not for a game that has ended."""

        def holds():
            running, result = self.running, condition()
            assert result or running, f"the game has ended:\n{self.stderr}"
            return result

        return until(holds, lambda: f"the screen shows:\n{self.text}\n{self.stderr}")

    def wait_for(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def idle(self, frames=5):
        """Let the game's loop go round, as the number of times that it has slept shows."""

        def sleeps():
            return int(self.guest.sh(f"grep ^voluntary /proc/{self.pid}/status").split()[1])

        enough = sleeps() + frames * 4
        self.until(lambda: sleeps() >= enough)

    def catch_up(self):
        """Return once the game has acted on everything so far, and shown it. It goes on to the next block."""
        before = self.block
        self.guest.press("f")
        self.catch_ups += 1
        self.until(lambda: self.block != before)
        self.idle(2)  # In case it was something else that changed the block.

    def stands_still(self):
        """Whether the player is where they were some ticks ago, once the game has caught up."""
        self.catch_up()
        before = self.position
        self.catch_up()
        self.catch_up()
        return self.position == before

    def choose(self, label):
        """Go down a menu to this row."""
        while label not in (chosen := self.until(lambda: self.chosen)):
            self.guest.press("down")
            self.until(lambda: self.chosen not in (chosen, ""))

    def enter(self, *labels):
        """Open these menus, one from another."""
        for label in labels:
            self.choose(label)
            self.guest.press("ret")
            self.until(lambda label=label: label not in (self.chosen or label))

    def signal(self, name):
        self.guest.sh(f"kill -{name} {self.pid}")

    def finish(self):
        """Wait for the end, and return the exit status."""
        return int(self.until(lambda: self._read("status")))

    def quit(self):
        self.guest.press("ctrl", "c")
        assert (self.finish(), self.stderr) == (0, "")

    def changes(self):
        """Each cell that differs in the saved world, with the block that it now has."""
        blocks = load_world(self.home / "worlds/meadow.dat").blocks
        return {(x, y, z): blocks[z, y, x] for z, y, x in np.argwhere(blocks != self.world.blocks).tolist()}

    def _read(self, name):
        path = self.home / name
        return path.read_text() if path.exists() else ""


def read_text(screen):
    """The text in a picture, found by the shapes of the game's own letters."""
    columns, rows, zoom, left, top = TextGrid.of(screen.shape[1], screen.shape[0])
    dots = screen[top::zoom, left::zoom][: rows * font.HEIGHT, : columns * font.WIDTH]
    cells = dots.reshape(rows, font.HEIGHT, columns, font.WIDTH, 3).swapaxes(1, 2)
    inked = (cells != cells[:, :, :1, :1]).any(-1)
    return "\n".join("".join(_letters().get(cell.tobytes(), " ") for cell in row) for row in inked)


@cache
def _letters():
    return {(font.glyph(code) == font.INK).tobytes(): chr(code) for code in range(33, 127)}

"""Reading and writing a world in whichever format its suffix names, with its side file."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from cursedcraft.api import BadFile, Cell, Format, GameError, describe
from cursedcraft.files import replacing
from cursedcraft.host.plugins import Plugins

if TYPE_CHECKING:
    from cursedcraft.world import World

NATIVE = ".dat"
"""The one format that holds the player's position, and that is saved in place wherever it lies."""
LARGEST_SIDE_FILE = 65536


def is_native(path: Path) -> bool:
    return path.suffix.lower() == NATIVE


def side_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.json")


def read_side_file(path: Path) -> dict[str, Any]:
    """Losing this file costs only the view and the selected block, so any fault in it is passed over."""
    with suppress(OSError, ValueError, RecursionError), side_file(path).open("rb") as file:
        found = json.loads(file.read(LARGEST_SIDE_FILE))
        return found if isinstance(found, dict) else {}
    return {}


class Storage:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self.formats: dict[str, Format] = plugins.records("formats")

    def format_of(self, path: Path) -> Format:
        suffix = path.suffix.lower()
        if suffix == ".bak":
            raise BadFile(path, "it is a backup (fix: copy it to a new name that ends as the world's own does)")
        if suffix not in self.formats:
            raise BadFile(path, str(self._plugins.missing("format", suffix or "without a suffix", self.formats)))
        return self.formats[suffix]

    def read(self, path: Path, source: Path | None = None) -> "World":
        """`source` is another file to read in its place, such as its backup."""
        from cursedcraft.world import World

        reader, source = self.format_of(path).read, source or path
        with _reading(source):
            if not isinstance(world := reader(source), World):
                raise TypeError("its reader gave no World")
        _restore_view(world, read_side_file(path), position=not is_native(path))
        return world

    def size_of(self, path: Path) -> Cell:
        """By a quick look, if the format has one."""
        if (quick := self.format_of(path).size) is None:
            return self.read(path).size
        with _reading(path):
            width, height, depth = map(int, quick(path))
        return width, height, depth

    def writer_of(self, path: Path) -> Callable[["World", BinaryIO], Iterable[str]]:
        if (writer := self.format_of(path).write) is None:
            raise GameError(f"{path}: {path.suffix} files can be read but not written")
        return writer

    def write(self, world: "World", path: Path, backup: bool = False) -> list[str]:
        """Write the world and its side file. Return what the format could not keep."""
        writer = self.writer_of(path)
        if (block := world.blocks.max()) >= len(world.materials):
            raise GameError(f"{path}: the world holds block {block}, but its blocks end at {len(world.materials) - 1}")
        with replacing(path, backup) as file:
            notes = list(writer(world, file) or ())
        self.write_view(world, path)
        return notes

    def write_view(self, world: "World", path: Path) -> None:
        view = {"yaw": world.yaw % 360, "pitch": world.pitch, "selected": int(world.selected)}
        view |= {"walking": bool(world.walking), "hour": world.hour % 24}
        place = {} if is_native(path) else {"position": world.position}
        with suppress(OSError), replacing(side_file(path)) as file:
            file.write(json.dumps(view | place, default=float).encode() + b"\n")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """The reader is a plugin's and the file is anybody's, so whatever goes wrong becomes a BadFile."""
    try:
        if path.exists() and not path.is_file():
            raise BadFile(path, "not a file")
        yield
    except BadFile:
        raise
    except Exception as error:
        raise BadFile(path, getattr(error, "strerror", None) or describe(error)) from error


def _restore_view(world: "World", view: dict[str, Any], position: bool) -> None:
    limits = {"yaw": (0, 360), "pitch": (-90, 90), "hour": (0, 24), "selected": (1, len(world.materials) - 1)}
    for name, (least, most) in limits.items():
        if _within(view.get(name), least, most):
            setattr(world, name, int(view[name]) if name == "selected" else float(view[name]))
    world.walking = view.get("walking") is True
    match view.get("position"):
        case [x, y, z] if position and all(_within(value, -30_000, 30_000) for value in (x, y, z)):
            world.position = float(x), float(y), float(z)


def _within(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and least <= value <= most and math.isfinite(value)

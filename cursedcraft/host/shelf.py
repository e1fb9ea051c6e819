"""The player's worlds and the shipped ones: listing, finding, naming, renaming and deleting."""

import itertools
import os
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cursedcraft.api import BadFile, Cell, GameError
from cursedcraft.files import backup_of, real
from cursedcraft.host.context import Context
from cursedcraft.host.paths import expanded, shipped
from cursedcraft.host.spelling import did_you_mean
from cursedcraft.host.storage import NATIVE, Storage, is_native, side_file

if TYPE_CHECKING:
    from cursedcraft.world import World

LONGEST_NAME = 48


class Entry(NamedTuple):
    path: Path
    played: float
    shipped: bool

    @property
    def name(self) -> str:
        return self.path.stem if is_native(self.path) else self.path.name

    @property
    def when(self) -> str:
        return "shipped" if self.shipped else time.strftime("%Y-%m-%d %H:%M", time.localtime(self.played))


class Shelf:
    def __init__(self, host: Context) -> None:
        self.storage = Storage(host.plugins)
        self.folder = host.home / "worlds"
        self._folders = host.folders("worlds")

    def entries(self) -> list[Entry]:
        """The last played first, then those shipped worlds of which the player has no copy."""
        found: dict[str, Entry] = {}
        for folder in self._folders:
            times = _times_in(folder)
            for name, changed in times.items():
                suffix = "." + name.rpartition(".")[2].lower()
                if suffix in self.storage.formats and not name.startswith(".") and name not in found:
                    played = max(changed, times.get(f"{name}.json", 0))
                    found[name] = Entry(folder / name, played, folder != self.folder)
        return sorted(found.values(), key=lambda e: (e.shipped, 0 if e.shipped else -e.played, e.path.name))

    def inspect(self, entry: Entry) -> tuple[Cell | None, str]:
        """A world's size, or what is wrong with it, as far as a quick look can tell."""
        try:
            return self.storage.size_of(entry.path), ""
        except BadFile as error:
            return None, error.cause

    def find(self, name: str) -> Path:
        """A path, or the name of a saved or shipped world."""
        path = expanded(name)
        if path.suffix and os.path.lexists(path):
            return path
        entries = self.entries()
        for fold in (str, _fold):
            for entry in entries:
                if fold(name) in (fold(entry.name), fold(entry.path.name)):
                    return entry.path
        for entry in entries:
            if _fold(name) == _fold(entry.path.stem):
                return entry.path
        advice = did_you_mean(name, (entry.name for entry in entries)) or "`cursedcraft worlds` lists the saved ones"
        raise BadFile(name, f"no such world or file; {advice}")

    def is_shipped(self, path: Path) -> bool:
        return real(path).parent == shipped("worlds")

    def new_path(self, name: str, suffix: str = NATIVE, instead_of: Path | None = None) -> Path:
        """Where a world of this name goes. The name must be safe, and free in any letter case."""
        name = name.strip()
        name = name[: -len(suffix)] if name.lower().endswith(suffix.lower()) else name
        if not name:
            raise GameError("the world needs a name")
        if len(name) > LONGEST_NAME or len(os.fsencode(name)) > 200:
            raise GameError(f"a name has at most {LONGEST_NAME} characters")
        if name.startswith(".") or not name.isprintable() or any(char in name for char in "/\\"):
            raise GameError("a name cannot start with a dot, or hold a slash or a control character")
        for taken in _times_in(self.folder):
            if _fold(taken) == _fold(name + suffix) and self.folder / taken != instead_of:
                raise GameError(f"there is already a world called {Path(taken).stem}")
        return self.folder / f"{name}{suffix}"

    def free_path(self, name: str, suffix: str) -> Path:
        """Like `new_path`, but it mends and numbers the name until it will do."""
        name = "".join(c if c.isprintable() and c != "\\" else "_" for c in name).strip(". ")[: LONGEST_NAME - 8]
        for number in itertools.count(1):
            with suppress(GameError):
                return self.new_path(f"{name or 'world'} {number}".removesuffix(" 1") + suffix, suffix.lower())
        raise AssertionError

    def create(self, path: Path, world: "World") -> list[str]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with locked(path):
            self.new_path(path.name, path.suffix)  # It may have been taken while the world was being made.
            return self.storage.write(world, path)

    def restore(self, path: Path) -> Path:
        """Make a new world out of a damaged one's backup. Both of those stay as they are."""
        world = self.storage.read(path, backup_of(path))
        restored = self.free_path(f"{path.stem} restored", path.suffix)
        self.create(restored, world)
        return restored

    def rename(self, path: Path, name: str) -> None:
        target = self.new_path(name, path.suffix, instead_of=path)
        with locked(path):
            _lock_of(path).unlink(missing_ok=True)
            path.rename(target)
            for companion in (side_file, backup_of):
                with suppress(FileNotFoundError):
                    companion(path).rename(companion(target))

    def delete(self, path: Path) -> None:
        with locked(path):
            for file in (_lock_of(path), path, side_file(path), backup_of(path)):
                file.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the game off a world. The system drops the lock if this one is killed."""
    import filelock  # It brings asyncio, which the menu should not wait for.

    lock = filelock.FileLock(_lock_of(path), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BadFile(path, "it is open in another copy of the game") from None
    except OSError as error:  # In a read-only folder, nobody can save either.
        if isinstance(error, PermissionError) and os.access(real(path).parent, os.W_OK):
            fix = "delete that, unless another user has the world open"
            raise BadFile(path, f"no permission for {lock.lock_file} (fix: {fix})") from None
    try:
        yield
    finally:
        lock.release()


def _lock_of(path: Path) -> Path:
    return real(path).with_name(f".{real(path).name}.lock")


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _times_in(folder: Path) -> dict[str, float]:
    times = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                times[entry.name] = entry.stat().st_mtime
            except OSError:  # A broken link still takes up its name.
                times[entry.name] = 0.0
    return times

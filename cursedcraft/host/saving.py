"""Keeping the open world safe on disk."""

import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from cursedcraft.api import BadFile, GameError, describe
from cursedcraft.files import backup_of
from cursedcraft.host.shelf import Shelf, locked
from cursedcraft.host.storage import NATIVE, read_side_file


class OpenWorld:
    """A world, locked against other copies of the game, and the file that it is saved to."""

    def __init__(self, shelf: Shelf, path: Path, notify: Callable[[str], None]) -> None:
        self._shelf, self._notify, self._locks = shelf, notify, ExitStack()
        self.path = path
        self._writable = shelf.storage.format_of(path).write is not None
        # Shipped worlds and other programs' files are only ever read; their first edit makes a copy.
        made_here = path.resolve().parent == shelf.folder.resolve() and "position" in read_side_file(path)
        self._borrowed = shelf.is_shipped(path) or not (path.suffix.lower() == NATIVE or made_here)
        with ExitStack() as locks:
            if not self._borrowed:
                locks.enter_context(locked(path))
            try:
                self.world = shelf.storage.read(path)
            except BadFile as error:
                if backup_of(path).exists():
                    raise BadFile(path, f"{error.cause}; Load world in the menu offers its backup") from error
                raise
            self._locks = locks.pop_all()
        self._saved = self.world.revision, self.world.position
        self._writer: threading.Thread | None = None
        self._backed_up = False
        self.copy_note = ""
        """Where the edits went, once a borrowed world has a copy."""
        if self._borrowed and self._writable and (copy := shelf.folder / path.name) != path and copy.exists():
            notify(f"This is the original; Load world has your own {path.name}")

    @property
    def needs_copy(self) -> bool:
        return self._borrowed and self.edited and not self._writer

    @property
    def edited(self) -> bool:
        return self._writable and self.world.revision != self._saved[0]

    def autosave(self) -> None:
        """Save any edits on another thread. Those made meanwhile may be in the file, and count as unsaved."""
        if self.edited and not (self._writer and self._writer.is_alive()):
            self._writer = threading.Thread(target=self._save_or_say, name="autosave")
            self._writer.start()

    def save(self) -> None:
        """Raises GameError or OSError, and then the files are as they were."""
        self._wait()
        self._write()

    def rescue(self) -> str:
        """Save wherever it can be done, when the game has to end. Return what the player should know."""
        try:
            self.save()
            return ""
        except (OSError, GameError) as error:
            trouble = f"could not save {describe(error)}"
        if not self.edited:
            return trouble
        for folder in (lambda: self._shelf.folder, lambda: Path(tempfile.mkdtemp(prefix="cursedcraft-"))):
            try:
                path = folder() / self._shelf.free_path(f"{self.path.stem} rescued", self.path.suffix).name
                path.parent.mkdir(parents=True, exist_ok=True)
                self._shelf.storage.write(self.world, path)
                return f"{trouble}; the world was saved as {path}"
            except (OSError, GameError):
                continue
        return f"{trouble}; no other folder would take it either"

    def close(self) -> None:
        self._wait()
        self._locks.close()

    def _wait(self) -> None:
        if self._writer:
            self._writer.join()

    def _save_or_say(self) -> None:
        try:
            self._write()
        except Exception as error:
            self._notify(f"Not saved, but still in memory: {describe(error)}")

    def _write(self) -> None:
        state = self.world.revision, self.world.position
        if self._borrowed:
            if not self.edited:
                return
            self._make_own_path()
        if self.edited or (state != self._saved and self.path.suffix.lower() == NATIVE):
            # The backup is the world as it was opened, not as it was a few seconds ago.
            self._shelf.storage.write(self.world, self.path, backup=not self._backed_up)
            self._saved, self._backed_up = state, True
        self._shelf.storage.write_view(self.world, self.path)

    def _make_own_path(self) -> None:
        self._shelf.folder.mkdir(parents=True, exist_ok=True)
        path = self._shelf.free_path(self.path.stem, self.path.suffix.lower())
        self._locks.enter_context(locked(path))
        self.path, self._borrowed = path, False
        self.copy_note = f"Your edits are in your own copy: {path}"
        self._notify(self.copy_note)

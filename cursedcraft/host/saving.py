"""Keeping the open world safe on disk."""

import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from cursedcraft.api import BadFile, describe
from cursedcraft.files import backup_of, keep_aside, real, stamp_of
from cursedcraft.host.shelf import Shelf, locked
from cursedcraft.host.storage import NATIVE, is_native, read_side_file


class HasBackup(BadFile):
    """A world cannot be read, but there is a backup of it."""

    def __init__(self, path: Path, trouble: str) -> None:
        super().__init__(path, f"{trouble}; Load world in the menu offers its backup")
        self.trouble = trouble


class OpenWorld:
    """A world, locked against other copies of the game, and the file that it is saved to."""

    def __init__(self, shelf: Shelf, path: Path, notify: Callable[[str], None]) -> None:
        self._shelf, self._notify = shelf, notify
        self.path = path
        self._writable = shelf.storage.format_of(path).write is not None
        # Shipped worlds and other programs' files are only ever read; their first edit makes a copy.
        self._borrowed = shelf.is_shipped(path) or not (is_native(path) or self._is_ours(path))
        with ExitStack() as locks:
            if not self._borrowed:
                locks.enter_context(locked(path))
            self._stamp = stamp_of(path)  # The file, as it was last read or written here.
            try:
                self.world = shelf.storage.read(path)
            except BadFile as error:
                if backup_of(path).exists():
                    raise HasBackup(path, error.cause) from error
                raise
            self._locks = locks.pop_all()
        self._opened = self._saved = self.world.revision
        self._saved_position = self.world.position
        self._writer: threading.Thread | None = None
        self.copy_note = ""
        """Where the edits went, once a borrowed world has a copy."""
        copies = (shelf.folder / f"{path.stem}{number}{path.suffix.lower()}" for number in ("", " 2"))
        if self._borrowed and (copy := next(filter(self._is_ours, copies), None)):
            notify(f"This is the original; if you have edited it, see {copy.name} under Load world")

    @property
    def unsaved(self) -> bool:
        """Whether memory holds blocks that would be lost with it."""
        if self.world.revision != self._saved:
            return self._writable
        if self._borrowed:
            return False
        stamp = stamp_of(self.path)
        # Another program has removed the file, or written over our edits.
        return stamp != self._stamp and (stamp is None or self._saved != self._opened)

    @property
    def needs_copy(self) -> bool:
        return self._borrowed and self.unsaved and not self._writer

    def autosave(self) -> None:
        """Save any edits on another thread. Those made meanwhile may be in the file, and count as unsaved."""
        if not (self._writer and self._writer.is_alive()) and self.unsaved:
            self._writer = threading.Thread(target=self._save_or_say, name="autosave")
            self._writer.start()

    def save(self) -> str:
        """Return what went wrong, if anything. The files are then as they were."""
        self._wait()
        return self._try_writing()

    def rescue(self) -> str:
        """Save wherever it can be done, when the game has to end. Return what the player should know."""
        if not (trouble := self.save()):
            return ""
        trouble = f"could not save {trouble}"
        if not self.unsaved:
            return trouble
        for suffix in (self.path.suffix, NATIVE):  # The format's own writer may be what failed.
            for folder in (lambda: self._shelf.folder, lambda: Path(tempfile.mkdtemp(prefix="cursedcraft-"))):
                with suppress(Exception):
                    path = folder() / self._shelf.free_path(f"{self.path.stem} rescued", suffix).name
                    path.parent.mkdir(parents=True, exist_ok=True)
                    notes = self._shelf.storage.write(self.world, path)
                    return "; ".join([trouble, f"the world was saved as {path}", *notes])
        return f"{trouble}; no other folder would take it either"

    def close(self) -> None:
        self._wait()
        self._locks.close()

    def _is_ours(self, path: Path) -> bool:
        """Whether the game has saved this among the player's worlds."""
        at_home = real(path).parent == real(self._shelf.folder)
        return at_home and path.exists() and (is_native(path) or "position" in read_side_file(path))

    def _wait(self) -> None:
        if self._writer:
            self._writer.join()

    def _save_or_say(self) -> None:
        if trouble := self._try_writing():
            self._notify(f"Not saved, but still in memory: {trouble}")

    def _try_writing(self) -> str:
        try:
            if self._borrowed and self.unsaved:
                self._make_own_path()
            if not self._borrowed:
                self._write()
        except Exception as error:  # The writer may be a plugin's.
            return describe(error)
        return ""

    def _write(self) -> None:
        revision, position = self.world.revision, self.world.position
        theirs = stamp_of(self.path) not in (None, self._stamp)
        if self.unsaved or (position != self._saved_position and is_native(self.path) and not theirs):
            if theirs:
                self._notify(f"Another program changed the file; its version is kept as {keep_aside(self.path)}")
            # The backup is the world before this visit's first edit, not as it was a few seconds ago.
            first_edits = self._saved == self._opened and revision != self._opened
            self._shelf.storage.write(self.world, self.path, backup=first_edits)
            self._saved, self._saved_position, self._stamp = revision, position, stamp_of(self.path)
        else:
            self._shelf.storage.write_view(self.world, self.path)

    def _make_own_path(self) -> None:
        self._shelf.folder.mkdir(parents=True, exist_ok=True)
        path = self._shelf.free_path(self.path.stem, self.path.suffix)
        self._locks.enter_context(locked(path))
        self.path, self._borrowed, self._stamp = path, False, None
        self.copy_note = f"Your edits are in your own copy: {path}"
        self._notify(self.copy_note)

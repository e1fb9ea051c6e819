"""Writing a file so that a crash, a kill or a full disk leaves either the old one or the new one."""

import errno
import filecmp
import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def real(path: Path) -> Path:
    """Where links lead. Unlike `Path.resolve` in Python 3.11, it puts up with a loop of them."""
    return Path(os.path.realpath(path))


def stamp_of(path: Path) -> tuple[int, int] | None:
    """Something that changes whenever the file does; None if there is none."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


def keep_aside(path: Path) -> Path:
    """Keep a file's present content under a numbered name, which nothing ever writes over. Return that name."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name) or filecmp.cmp(path, name, shallow=False))
    with replacing(kept) as file, path.open("rb") as source:
        shutil.copyfileobj(source, file)
    return kept


@contextmanager
def replacing(path: Path, backup: bool = False) -> Iterator[BinaryIO]:
    """Yield a hidden file that takes the place of `path` once it is whole and on the disk."""
    target = real(path)  # A symbolic link stays one.
    _remove_leftovers(target)
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):  # Renaming would not ask.
            raise PermissionError(errno.EACCES, "the file is read-only")
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
            if backup:
                _keep(target, backup_of(path))
        temporary.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # Name the file that users know.
    finally:
        with suppress(OSError):
            temporary.unlink()


def _keep(path: Path, backup: Path) -> None:
    spare = path.with_name(f".{path.name}.{os.getpid()}.bak.tmp")
    try:
        os.link(path, spare)
    except OSError:  # FAT and some network disks have no hard links.
        shutil.copy2(path, spare)
    shutil.move(spare, backup)
    spare.unlink(missing_ok=True)  # Renaming one link of a file onto another leaves both.


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Not every file system can.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_leftovers(path: Path) -> None:
    """Remove the temporary files of writers that were killed."""
    prefix = f".{path.name}."
    with suppress(OSError):
        for name in os.listdir(path.parent):  # noqa: PTH208 - a thousand Path objects cost a frame
            writer = name.removeprefix(prefix).partition(".")[0]
            if name.startswith(prefix) and name.endswith(".tmp") and writer.isdecimal():
                try:
                    os.kill(int(writer), 0)
                except ProcessLookupError:
                    path.with_name(name).unlink()

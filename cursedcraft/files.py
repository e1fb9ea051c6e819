"""Writing a file so that a crash, a kill or a full disk leaves either the old one or the new one."""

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


def spare_backup(path: Path) -> None:
    """Give a file's backup a number, so that the next backup does not take its place."""
    backup = backup_of(path)
    if path.exists() and backup.exists() and not filecmp.cmp(path, backup, shallow=False):
        numbered = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
        backup.rename(next(name for name in numbered if not name.exists()))


@contextmanager
def replacing(path: Path, backup: bool = False) -> Iterator[BinaryIO]:
    """Yield a hidden file that takes the place of `path` once it is whole and on the disk."""
    real = path.resolve()  # A symbolic link stays one.
    _remove_leftovers(real)
    temporary = real.with_name(f".{real.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, temporary)
            if backup:
                _keep(real, backup_of(path))
        temporary.replace(real)
        _sync_folder(real.parent)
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

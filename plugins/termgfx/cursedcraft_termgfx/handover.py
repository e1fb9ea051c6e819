"""Pictures left where a terminal on the same machine can pick them up. It removes each one that it reads."""

import os
import secrets
import tempfile
from collections import deque
from pathlib import Path

KEPT = 12  # More than can be on their way; older ones were never read, and would fill the memory.


class Handover:
    def __init__(self, folder: Path, shared_memory: bool) -> None:
        self._folder, self._shared_memory = folder, shared_memory
        self._left: deque[Path] = deque()
        self.medium = b"t=s" if shared_memory else b"t=t"

    def put(self, data: bytes) -> bytes:
        """Return the name to tell the terminal."""
        self._remove(KEPT - 1)
        path = self._folder / f"tty-graphics-protocol-cursedcraft-{secrets.token_hex(8)}"  # The protocol's prefix.
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            self._left.append(path)
            file.write(data)
        return os.fsencode(f"/{path.name}" if self._shared_memory else path)

    def close(self) -> None:
        self._remove(0)

    def _remove(self, keep: int) -> None:
        while len(self._left) > keep:
            self._left.popleft().unlink(missing_ok=True)


def handovers() -> list[Handover]:
    """Best first. Linux's shared memory objects are files, and written as such, a full /dev/shm is no crash."""
    return [Handover(Path("/dev/shm"), True), Handover(Path(tempfile.gettempdir()), False)]

"""Screenshots, written off the loop."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cursedcraft.api import Frame, Viewport, describe
from cursedcraft.host.context import Context
from cursedcraft.render.picture import save_png

SIZE = Viewport(1920, 1080)


class Screenshots:
    def __init__(self, host: Context) -> None:
        self._host, self._writer = host, ThreadPoolExecutor(1, "screenshots")

    def keep(self, frame: Frame) -> None:
        self._writer.submit(self._write, frame)

    def close(self) -> None:
        """All are on the disk when this returns."""
        self._writer.shutdown()

    def _write(self, frame: Frame) -> None:
        folder, stamp = self._host.home / "screenshots", time.strftime("%Y-%m-%d_%H.%M.%S")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(itertools.filterfalse(Path.exists, (folder / f"{stamp}_{n}.png" for n in itertools.count(1))))
            save_png(frame, path)
            self._host.notify(f"Saved {path}")
        except OSError as error:
            self._host.report(f"No screenshot: {describe(error)}")

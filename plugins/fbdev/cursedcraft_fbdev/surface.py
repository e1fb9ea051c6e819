"""The visible part of a framebuffer's memory."""

import mmap
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from cursedcraft_fbdev.mode import Mode
from cursedcraft_fbdev.packing import is_plain, pack, recipe_for


class Surface:
    """Memory is only ever written, since reading a graphics card's is very slow."""

    def __init__(self, memory: mmap.mmap, mode: Mode) -> None:
        self.mode, self._recipe = mode, recipe_for(mode)
        item = np.dtype({2: np.uint16, 3: np.uint8, 4: np.uint32}[mode.depth])
        across, self._stride = mode.width * mode.depth // item.itemsize, mode.stride // item.itemsize
        self._flat = np.frombuffer(memory, item, (mode.height - 1) * self._stride + across, mode.start)
        self._rows = np.lib.stride_tricks.as_strided(self._flat, (mode.height, across), (mode.stride, item.itemsize))
        self._loader = ThreadPoolExecutor(1, "fbdev")
        self._kernel = None if mode.depth == 4 and is_plain(mode) else self._loader.submit(self._load_kernel)

    def write(self, pixels: NDArray[np.uint32]) -> None:
        if pixels.shape != (self.mode.height, self.mode.width):  # The kernels check no bounds.
            raise ValueError("the frame is not of the screen's size")
        if self._kernel is None:
            self._rows[:] = pixels
        elif self._kernel.done():
            self._kernel.result()(np.ascontiguousarray(pixels), self._flat, self._stride, self._recipe)
        else:  # The menu does not wait for numba.
            packed = pack(pixels, self._recipe)
            if self.mode.depth == 3:
                packed = packed[..., None].view(np.uint8)[..., :3].reshape(self._rows.shape)
            self._rows[:] = packed

    def settle(self) -> None:
        """Wait until the kernel is loaded. The interpreter cannot shut down under the compiler."""
        self._loader.shutdown()

    def _load_kernel(self) -> Callable[..., None]:
        from cursedcraft_fbdev.kernels import writer_for

        writer = writer_for(self.mode)
        writer(np.zeros((0, 0), np.uint32), self._flat, self._stride, self._recipe)
        return writer

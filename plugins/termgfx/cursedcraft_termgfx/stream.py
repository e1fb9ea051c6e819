"""What to send, and when. A moving view goes out whole, as coarse as the link needs; a still one tile by tile."""

import math
import time
from typing import Protocol

import numpy as np

from cursedcraft_termgfx.palette import FAIR
from cursedcraft_termgfx.tiles import Layout, Pixels, from_the_middle

LARGE = 0.25  # The share of tiles that makes a change a large one.
STILL = 0.25  # Seconds. Large changes closer together than this are movement; the target's blink is slower.
COARSEST = 12
TILE_SECONDS = 0.008  # The time that one frame may spend on encoding tiles.


class Encoder(Protocol):
    @property
    def instant(self) -> bool:
        """Whether whole pictures are exact, and cost the link nothing."""

    def whole(self, layout: Layout, pixels: Pixels, tolerance: int) -> bytes:
        """Replace everything on the screen, as fast as may be. `tolerance` is for a palette, if it needs one."""

    def tile(self, layout: Layout, pixels: Pixels, row: int, column: int) -> bytes:
        """Replace one tile, as well as may be."""


class Stream:
    def __init__(self, encoder: Encoder, layout: Layout) -> None:
        self.layout, self._encoder = layout, encoder
        self._wanted = np.zeros((layout.height, layout.width), np.uint32)  # A cleared screen is black.
        self._stale = np.zeros(layout.shape, bool)
        self._scale = 1
        self._last_large = -math.inf
        self._moving = self._sharpening = False
        self.wants_frame = False
        """It needs the picture again, at another coarseness."""

    @property
    def coarseness(self) -> int:
        return self._scale if self._moving else 1

    @property
    def unfinished(self) -> bool:
        return not (self._moving or self.wants_frame) and bool(self._stale.any())

    def take(self, pixels: Pixels, now: float, budget: float) -> bytes:
        """What to send for a new frame, within about `budget` bytes."""
        changed = self.layout.differences(self._wanted, pixels)
        np.copyto(self._wanted, pixels)
        self._stale |= changed
        sharpening, self._sharpening, self.wants_frame = self._sharpening, False, False
        if changed.mean() < LARGE or sharpening:
            return self._tiles(budget)
        if self._encoder.instant:
            self._stale[:] = False
            return self._encoder.whole(self.layout, pixels, FAIR)
        following, self._last_large = now - self._last_large < STILL, now
        if not (following or self._moving):
            return self._tiles(budget)
        starting, self._moving = not self._moving, True
        if starting and self._scale > 1:  # This frame is a sharp one, and would hold up the link.
            self.wants_frame = True
            return b""
        return self._whole(budget)

    def distrust(self) -> None:
        """Send every tile again."""
        self._stale[:] = True

    def held_up(self, now: float) -> None:
        """A frame is waiting for the link, so the silence does not mean that the view has stopped."""
        if self._moving or now - self._last_large < STILL / 2:
            self._last_large = now

    def rest(self, now: float, budget: float) -> bytes:
        """What to send when there is no new frame."""
        if self._moving and now - self._last_large > STILL:
            self._moving, self._stale[:] = False, True
            self._sharpening = self.wants_frame = True
        return self._tiles(budget) if self.unfinished else b""

    def _whole(self, budget: float) -> bytes:
        data = self._encoder.whole(self.layout, self._wanted, FAIR * max(self._scale // 2, 1))
        self._stale[:] = False
        # Bytes fall a little more slowly than the count of pixels does.
        fitting = self._scale * (len(data) / budget) ** (2 / 3)
        if fitting > self._scale + 0.4:
            self._scale = min(math.ceil(fitting - 0.4), COARSEST)
        elif fitting < self._scale - 1:
            self._scale = max(self._scale - 1, 1)
        return data

    def _tiles(self, budget: float) -> bytes:
        data, deadline = bytearray(), time.thread_time() + TILE_SECONDS
        for place in from_the_middle(self._stale):
            data += self._encoder.tile(self.layout, self._wanted, *place)
            self._stale[place] = False
            if len(data) >= budget or time.thread_time() > deadline:
                break
        return bytes(data)

"""Reverberation: the sound convolved, a block at a time, with noise that dies away."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from cursedcraft_midi.instruments import RATE, Samples

SECONDS = 1.4
DECAY = 0.26  # Seconds in which the echoes fade to a third.
FIRST_ECHO = 0.02
DULLNESS = 2500  # Hertz above which the walls give little back.
WETNESS = 0.28  # With more, the echoes of a held note can cancel it.


class Room:
    def __init__(self, block: int) -> None:
        parts = round(SECONDS * RATE / block)
        time = np.arange(parts * block) / RATE
        white = np.random.default_rng(1).standard_normal((2, time.size))  # Each ear has its own, which gives width.
        hertz = np.fft.rfftfreq(time.size, 1 / RATE)
        colour = hertz / (hertz + 200) / (1 + (hertz / DULLNESS) ** 2)
        envelope = np.exp(-time / DECAY) * np.clip(time / FIRST_ECHO - 1, 0, 1)
        echoes = np.fft.irfft(np.fft.rfft(white) * colour) * envelope * WETNESS / np.linalg.norm(envelope)
        self._parts = [np.fft.rfft(part, 2 * block) for part in np.split(echoes.astype(np.float32), parts, axis=1)]
        self._heard: deque[NDArray[np.complexfloating]] = deque(maxlen=parts)
        self._overlap: NDArray[np.floating] = np.zeros((2, block), np.float32)

    def echoes(self, sound: Samples) -> Samples:
        """What the room adds to the next [2, block] samples."""
        self._heard.appendleft(np.fft.rfft(sound[0] + sound[1], 2 * sound.shape[1]) / 2)
        spectrum = sum(heard * part for heard, part in zip(self._heard, self._parts, strict=False))
        now, later = np.split(np.fft.irfft(spectrum), 2, axis=1)
        now, self._overlap = now + self._overlap, later
        return np.asarray(now, np.float32)

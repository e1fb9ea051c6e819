"""General MIDI's percussion, each sound a falling tone and a band of noise."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cursedcraft_midi.instruments import RATE, Samples


class Drum(NamedTuple):
    decay: float
    """The seconds in which it fades to a third."""
    tone: float = 0.0
    hertz: float = 0.0
    drop: float = 0.0
    """How far above `hertz` the tone starts, as a share of it."""
    noise: float = 0.0
    band: float = 1000.0
    """The middle of the noise, in hertz."""
    attack: float = 0.001


def _skin(hertz: float, decay: float) -> Drum:
    return Drum(decay, 1.2, hertz, 0.35, 0.06, 4 * hertz)


SHAKER = Drum(0.03, noise=0.4, band=6000, attack=0.012)
_KIT: dict[tuple[int, ...], Drum] = {
    (35, 36): Drum(0.09, 2.0, 52, 1.6),
    (37, 75, 76, 77): Drum(0.016, 1.0, 850, 0.1, 0.3, 2200),
    (38, 40): Drum(0.055, 0.7, 185, 0.3, 0.6, 2600),
    (39,): Drum(0.045, noise=0.7, band=1400, attack=0.004),
    (42, 44): Drum(0.022, noise=0.35, band=8000),
    (46, 54): Drum(0.12, noise=0.25, band=7500),
    (49, 52, 55, 57): Drum(0.45, noise=0.3, band=5500),
    (51, 53, 59): Drum(0.25, 0.05, 3100, noise=0.16, band=7000),
    (56, 67, 68): Drum(0.06, 0.7, 620),
    (80, 81): Drum(0.2, 0.25, 4200),
    **{(key,): _skin(80 * 1.09 ** (key - 41), 0.13) for key in (41, 43, 45, 47, 48, 50)},
    **{(key,): _skin(hertz, 0.06) for key, hertz in enumerate((400, 300, 330, 290, 200, 350, 250), 60)},
}


def drum_of(key: int) -> Samples:
    return _sound(next((drum for keys, drum in _KIT.items() if key in keys), SHAKER))


@cache
def _sound(drum: Drum) -> Samples:
    time = np.arange(1024 * round(5 * drum.decay * RATE / 1024)) / RATE
    cycles = drum.hertz * (time + drum.drop * 0.03 * (1 - np.exp(-time / 0.03)))
    octaves_off = np.log2((np.fft.rfftfreq(time.size, 1 / RATE) + 1) / drum.band)
    white = np.random.default_rng(round(drum.band)).standard_normal(time.size)
    noise = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves_off**2)))
    envelope = np.minimum(time / drum.attack, 1) * (np.exp(-time / drum.decay) - np.exp(-time[-1] / drum.decay))
    sound = drum.tone * np.sin(2 * np.pi * cycles) + drum.noise * noise / noise.std()
    return np.asarray(sound * envelope, np.float32)

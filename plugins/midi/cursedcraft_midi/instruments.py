"""General MIDI's 128 programs, as families of a few harmonics and an envelope."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
TABLE_BITS = 13
HIGHEST_HARMONIC = 9000  # Hertz. It keeps high notes soft, and far from aliasing.
Samples = NDArray[np.float32]
Harmonics = tuple[float, ...]


@dataclass(frozen=True)
class Instrument:
    """Times are in seconds. Those of `decay` and `flash` hold at middle C, and high notes fade sooner."""

    body: Harmonics
    """The strength of each harmonic, from the fundamental up."""
    strike: Harmonics = ()
    """More harmonics, heard as a note starts, and the more the harder it is played."""
    flash: float = 0.3
    """The time in which `strike` fades to a third."""
    decay: float = 0.0
    """The same for `body`. With 0 it holds."""
    attack: float = 0.004
    release: float = 0.25
    vibrato: float = 0.0
    """In cents."""
    chorus: float = 0.0
    """A second, softer oscillator is this many cents sharp."""
    level: float = 1.0


def _falling(count: int, steepness: float, even: float = 1.0) -> Harmonics:
    return tuple(n**-steepness * (even if n % 2 == 0 else 1) for n in range(1, count + 1))


PIANO = Instrument((1, 0.36, 0.13, 0.06, 0.02), (0, 0.4, 0.4, 0.22, 0.17, 0.1, 0.04, 0.05), 0.4, 1.7, release=0.35)
ELECTRIC_PIANO = Instrument((1, 0.16, 0.05), (0, 0.45, 0.16, 0.08, 0, 0, 0.08), 0.3, 1.8, chorus=3)
BELL = Instrument((1, 0.06), (0, 0.1, 0, 0.5, 0, 0, 0.14, 0, 0, 0.05), 0.25, 1.8, 0.002, 0.9)
VIBRAPHONE = Instrument((1, 0, 0, 0.06), (0, 0, 0, 0.45, 0, 0, 0, 0, 0, 0.08), 0.2, 2.4, release=0.6, chorus=9)
MARIMBA = Instrument((1,), (0, 0, 0, 0.6, 0, 0, 0, 0, 0, 0.15), 0.05, 0.4, 0.002, 0.4, level=1.3)
HARP = Instrument((1, 0.25, 0.08), (0, 0.45, 0.3, 0.16, 0.08, 0.04), 0.2, 1.2, release=0.8)
GUITAR = Instrument((1, 0.45, 0.2, 0.08), (0, 0.3, 0.5, 0.35, 0.1, 0.15, 0.12, 0.06), 0.22, 1.1)
TWANG = Instrument(_falling(8, 1.2), (0, *_falling(16, 0.6)[1:]), 0.3, 1.1, 0.003, 0.15, level=0.8)
OVERDRIVE = Instrument(_falling(12, 1.1, 0.6), decay=4, release=0.1, chorus=6, level=0.7)
BASS = Instrument((1, 0.5, 0.2, 0.07), (0, 0.3, 0.35, 0.25, 0.12, 0.06), 0.1, 0.9, 0.008, 0.15, level=1.2)
ORGAN = Instrument((1, 0.45, 0.3, 0.22, 0, 0.1, 0, 0.08), attack=0.015, release=0.1, level=0.65)
BOWED = Instrument(_falling(12, 1.45), attack=0.08, release=0.3, vibrato=9, level=0.7)
STRINGS = Instrument(_falling(10, 1.5), attack=0.2, release=0.6, vibrato=3, chorus=9, level=0.6)
CHOIR = Instrument((1, 0.4, 0.3, 0.06, 0.02), attack=0.25, release=0.7, vibrato=5, chorus=8, level=0.65)
PAD = Instrument(_falling(6, 2), attack=0.45, release=1.0, chorus=7, level=0.7)
BRASS = Instrument(_falling(9, 1.2), (0, 0, 0.2, 0.3, 0.3, 0.2), 0.2, attack=0.035, release=0.14, vibrato=4, level=0.65)
HORN = Instrument((1, 0.45, 0.2, 0.08, 0.03), attack=0.06, release=0.25, vibrato=4, level=0.75)
REED = Instrument((1, 0.6, 0.55, 0.25, 0.2, 0.1, 0.06), attack=0.03, release=0.12, vibrato=7, level=0.65)
CLARINET = Instrument(_falling(9, 1.25, 0.12), attack=0.04, release=0.16, vibrato=4, level=0.7)
FLUTE = Instrument((1, 0.22, 0.1, 0.03), (0, 0.3, 0.2), 0.08, attack=0.06, release=0.2, vibrato=9, level=0.7)
WHISTLE = replace(FLUTE, body=(1, 0.04, 0.05), attack=0.04)
LEAD = Instrument(_falling(10, 1.2, 0.5), attack=0.008, release=0.1, chorus=5, level=0.6)
EFFECT = replace(PAD, level=0.15)  # Seashores and helicopters have no pitch to speak of, so they stay faint.

# Each holds from its program, counted from 0, up to the next one here.
_FAMILIES = {
    0: PIANO, 4: ELECTRIC_PIANO, 6: TWANG, 8: BELL, 11: VIBRAPHONE, 12: MARIMBA, 14: BELL, 15: HARP, 16: ORGAN,
    21: REED, 24: GUITAR, 29: OVERDRIVE, 31: BELL, 32: BASS, 40: BOWED, 44: STRINGS, 45: MARIMBA, 46: HARP, 47: BASS,
    48: STRINGS, 52: CHOIR, 55: BRASS, 60: HORN, 61: BRASS, 64: REED, 71: CLARINET, 72: FLUTE, 76: WHISTLE, 80: LEAD,
    88: PAD, 91: CHOIR, 92: PAD, 98: BELL, 99: PAD, 104: TWANG, 107: HARP, 108: MARIMBA, 109: REED, 110: BOWED,
    111: REED, 112: BELL, 114: MARIMBA, 119: EFFECT,
}  # fmt: skip


def instrument_of(program: int) -> Instrument:
    return _FAMILIES[max(first for first in _FAMILIES if first <= program)]


def hertz_of(key: int) -> float:
    return 440 * 2 ** ((key - 69) / 12)


def wave_table(harmonics: Harmonics, hertz: float) -> Samples:
    """One cycle, without the harmonics that are too high for a note of this pitch."""
    return _cycle(harmonics[: max(int(HIGHEST_HARMONIC / hertz), 1)])


@lru_cache(maxsize=256)
def _cycle(harmonics: Harmonics) -> Samples:
    numbers = np.arange(1, len(harmonics) + 1)
    # Their phases are spread, or they would all peak together.
    spectrum = np.concatenate([[0], np.array(harmonics) * np.exp(0.7j * numbers**2)])
    return (np.fft.irfft(spectrum, 1 << TABLE_BITS) * (1 << TABLE_BITS) / 2).astype(np.float32)

"""Recording through SDL's disk driver, and finding the notes in what it wrote."""

import itertools
import time

import numpy as np

RATE = 48_000


def new_tape(tmp_path, monkeypatch):
    """For a fixture: the file to which SDL writes its sound, in this process and in any that it starts."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "tape.raw"))
    return tmp_path / "tape.raw"


def recording(source):
    """A file or bytes of 16-bit stereo, as mono from -1 to 1."""
    data = source if isinstance(source, bytes) else source.read_bytes() if source.exists() else b""
    return np.frombuffer(data, "<i2", len(data) // 4 * 2).reshape(-1, 2).mean(1) / 32768


def tones_in(sound):
    """The (hertz, seconds) of each steady stretch of a wave that crosses zero twice a cycle."""
    at = np.flatnonzero((sound[:-1] < 0) & (sound[1:] >= 0))
    periods = np.diff(at + sound[at] / (sound[at] - sound[at + 1]))
    changes = np.flatnonzero(abs(np.diff(periods)) > 0.02 * periods[1:]) + 1
    return [(round(RATE / np.median(run)), run.sum() / RATE) for run in np.split(periods, changes) if run.size > 2]


def pitches_in(sound):
    return [hertz for hertz, _ in itertools.groupby(hertz for hertz, _ in tones_in(sound))]


def spectrum(sound):
    """Amplitudes, one for each hertz, of at most a second."""
    return abs(np.fft.rfft(sound * np.hanning(sound.size), RATE)) * 4 / sound.size


def loudest_pitch(sound, start, seconds=0.2):
    return int(spectrum(sound[round(start * RATE) : round((start + seconds) * RATE)]).argmax())


def wait_until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.02)

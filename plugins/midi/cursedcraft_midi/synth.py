"""Turning a Score into sound, a block at a time. Nearly all the work is in numpy, which leaves the GIL free."""

import bisect
import math
from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cursedcraft_midi.drums import drum_of
from cursedcraft_midi.instruments import RATE, TABLE_BITS, Harmonics, Samples, hertz_of, instrument_of, wave_table
from cursedcraft_midi.room import Room
from cursedcraft_midi.score import DRUM_CHANNEL, Curve, Note, Score

BLOCK = 16384
MOST_VOICES = 96  # In one block. Past it the faintest notes are left out.
TAIL = 0.3  # Seconds after the score's end in which everything fades out.
LOUD = 0.13  # The level that a track's loud passages are brought to.
VIBRATO_HERTZ = 5.2
Times = NDArray[np.float64]


class Voice:
    """One note. Its samples depend only on their times, so nothing is carried from block to block."""

    def __init__(self, note: Note, score: Score) -> None:
        self.note, self.first = note, round(note.start * RATE)
        self._instrument, channel = instrument_of(note.program), score.channels[note.channel]
        self._drum = drum_of(note.key) if note.channel == DRUM_CHANNEL else None
        self._clock_at_start = float(_follow(channel.clock, np.array([note.start]))[0])
        self._slowness = 2 ** ((60 - note.key) / 30)
        self._decay = self._instrument.decay * self._slowness or math.inf
        # A note that is let go at once is still heard, and one that has died away is let go.
        self._held = min(max(note.end - note.start, 0.03), 5 * self._decay)
        length = round((self._held + self._instrument.release) * RATE) if self._drum is None else self._drum.size
        self.last = self.first + length

    def strength(self, frame: int) -> float:
        """Roughly how loud it is by then."""
        decay = self._decay if self._drum is None else 0.1
        return self.note.loudness * math.exp(-max(frame - self.first, 0) / RATE / decay)

    def samples(self, first: int, clock: Times) -> Samples:
        """From frame `first` on, given what its channel's clock shows at each."""
        since = first - self.first
        if self._drum is not None:
            return self._drum[since : since + clock.size] * np.float32(self.note.loudness)
        instrument, hertz = self._instrument, hertz_of(self.note.key)
        age = np.arange(since, since + clock.size, dtype=np.float32) / np.float32(RATE)
        cycles = (clock - self._clock_at_start) * hertz
        if instrument.vibrato:  # It comes in as the note goes on.
            depth = hertz * (2 ** (instrument.vibrato / 1200) - 1) / (math.tau * VIBRATO_HERTZ)
            cycles += np.sin(age * (math.tau * VIBRATO_HERTZ)) * np.minimum(age * (2 * depth), depth)
        sound = _oscillate(instrument.body, hertz, cycles)
        if instrument.chorus:
            sound += 0.33 * _oscillate(instrument.body, hertz, cycles * 2 ** (instrument.chorus / 1200) + 0.25)
        flash = instrument.flash * self._slowness
        if instrument.strike and age[0] < 7 * flash:
            force = 0.4 + self.note.loudness
            sound += _oscillate(instrument.strike, hertz, cycles) * np.exp(age / -flash) * force
        sound *= self._envelope(age)
        return sound

    def _envelope(self, age: Samples) -> Samples:
        instrument = self._instrument
        envelope = np.exp(age / -self._decay) * (self.note.loudness * instrument.level)
        attack = min(instrument.attack, self._held)
        if age[0] < attack:
            envelope *= np.minimum(age / attack, 1)
        if age[-1] > self._held:
            envelope *= np.clip((self._held + instrument.release - age) / instrument.release, 0, 1) ** 2
        return np.asarray(envelope, np.float32)


def _oscillate(harmonics: Harmonics, hertz: float, cycles: Times) -> Samples:
    places = (cycles * (1 << TABLE_BITS)).astype(np.int64)
    places &= (1 << TABLE_BITS) - 1
    return wave_table(harmonics, hertz).take(places)


def _follow(curve: Curve, times: Times) -> Times:
    near = slice(bisect.bisect(curve.times, times[0]) - 1, bisect.bisect(curve.times, times[-1]) + 1)
    return np.interp(times, curve.times[near], curve.values[near])


class Synth:
    def __init__(self, score: Score) -> None:
        self._score = score
        self.frames = round((score.seconds + TAIL) * RATE)

    def blocks(self) -> Iterator[bytes]:
        """16-bit stereo, `frames` in all."""
        waiting, voices = deque(self._score.notes), list[Voice]()
        room, gain = Room(BLOCK), LOUD / self._loud_level()
        for first in range(0, self.frames, BLOCK):
            starting = []
            while waiting and waiting[0].start * RATE < first + BLOCK - 1:
                starting.append(waiting.popleft())
            starting.sort(key=lambda note: -note.loudness)
            voices += [Voice(note, self._score) for note in starting[:MOST_VOICES]]
            voices = [voice for voice in voices if voice.last > first]
            voices = sorted(voices, key=lambda voice: -voice.strength(first))[:MOST_VOICES]
            sound = self._mix(voices, first)
            sound += room.echoes(sound)
            sound *= np.clip((self.frames - first - np.arange(BLOCK)) / (TAIL * RATE), 0, 1) * gain
            sound /= np.sqrt(np.sqrt(1 + (sound**2) ** 2))  # It rounds off a peak that would clip, and little else.
            yield (sound[:, : self.frames - first] * 32000).astype("<i2").T.tobytes()

    def _mix(self, voices: list[Voice], first: int) -> Samples:
        times, sound = np.arange(first, first + BLOCK) / RATE, np.zeros((2, BLOCK), np.float32)
        for number in {voice.note.channel for voice in voices}:
            channel, part = self._score.channels[number], np.zeros((2, BLOCK), np.float32)
            clock = _follow(channel.clock, times)
            for voice in voices:
                if voice.note.channel == number:
                    span = slice(max(voice.first - first, 0), min(voice.last - first, BLOCK))
                    samples, angle = voice.samples(first + span.start, clock[span]), voice.note.pan * math.pi / 2
                    part[0, span] += samples * math.cos(angle)
                    part[1, span] += samples * math.sin(angle)
            sound += part * _follow(channel.gain, times).astype(np.float32)
        return sound

    def _loud_level(self) -> float:
        """Judged from the notes alone, so that all tracks are about as loud and none has to be made twice."""
        energy = np.zeros(int(self._score.seconds) + 1)
        notes = self._score.notes
        for number, channel in enumerate(self._score.channels):
            own = [(note.start, note.end, note.loudness) for note in notes if note.channel == number]
            if own:
                start, end, loudness = np.array(own).T
                gain = np.interp(np.minimum(start + 0.2, end), channel.gain.times, channel.gain.values)
                seconds = 0.05 if number == DRUM_CHANNEL else np.clip(end - start, 0.1, 1)
                np.add.at(energy, start.astype(int), (gain * loudness / 2) ** 2 * seconds)
        return max(math.sqrt(np.quantile(energy[energy > 0], 0.9)) if energy.any() else 0, 0.03)

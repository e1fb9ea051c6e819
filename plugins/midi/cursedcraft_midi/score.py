"""What a MIDI file's messages amount to: notes with a start and an end, and each channel's loudness and bend."""

import math
from dataclasses import dataclass
from typing import Any

DRUM_CHANNEL = 9
DATA_ENTRY, VOLUME, PAN, EXPRESSION, PEDAL = 6, 7, 10, 11, 64
NRPN_LOW, NRPN_HIGH, RPN_LOW, RPN_HIGH = 98, 99, 100, 101
ALL_SOUND_OFF, RESET_CONTROLLERS, ALL_NOTES_OFF = 120, 121, 123
RESET = {EXPRESSION: 127, PEDAL: 0, RPN_LOW: 127, RPN_HIGH: 127}
GLIDE = 0.01  # Seconds that a change of loudness takes, so that it does not click.


@dataclass(slots=True)
class Note:
    start: float
    key: int
    loudness: float
    """From 0 to 1."""
    channel: int
    program: int
    pan: float
    """From 0 on the left to 1 on the right."""
    end: float = math.inf


class Curve:
    """A value over time, as the corners of a line."""

    def __init__(self, value: float) -> None:
        self.times, self.values = [0.0], [value]

    def add(self, time: float, value: float) -> None:
        if time > self.times[-1]:
            self.times.append(time)
            self.values.append(value)
        else:
            self.values[-1] = value


class Channel:
    def __init__(self) -> None:
        self.program, self.controls = 0, {VOLUME: 100, PAN: 64} | RESET
        self.gain = Curve(self._gain_now())
        self.clock = Curve(0.0)
        """The time as its oscillators see it, which runs faster while the pitch is bent up."""
        self._speed, self._bend_range = 1.0, 2
        self._down: dict[int, Note] = {}
        self._pedalled: dict[int, Note] = {}

    def press(self, note: Note) -> None:
        for held in (self._down, self._pedalled):
            if note.key in held:
                held.pop(note.key).end = note.start
        self._down[note.key] = note

    def release(self, time: float, key: int) -> None:
        if key in self._down:
            self._pedalled[key] = self._down.pop(key)
            self._damp(time)

    def bend(self, time: float, amount: int) -> None:
        self.clock.add(time, self.clock.values[-1] + (time - self.clock.times[-1]) * self._speed)
        self._speed = 2 ** (amount / 8192 * self._bend_range / 12)

    def control(self, time: float, number: int, value: int) -> None:
        self.controls[number] = value
        if number == DATA_ENTRY and self.controls[RPN_HIGH] == self.controls[RPN_LOW] == 0:
            self._bend_range = min(value, 24)
        elif number in (NRPN_LOW, NRPN_HIGH):
            self.controls |= {RPN_LOW: 127, RPN_HIGH: 127}
        elif number == RESET_CONTROLLERS:
            self.controls |= RESET
            self.bend(time, 0)
        elif number in (ALL_SOUND_OFF, ALL_NOTES_OFF):
            for key in list(self._down):
                self.release(time, key)
        self._damp(time)
        if self._gain_now() != self.gain.values[-1]:
            self.gain.add(time, self.gain.values[-1])
            self.gain.add(time and time + GLIDE, self._gain_now())

    def _damp(self, time: float) -> None:
        while self._pedalled and self.controls[PEDAL] < 64:
            self._pedalled.popitem()[1].end = time

    def _gain_now(self) -> float:
        return (self.controls[VOLUME] * self.controls[EXPRESSION] / 127**2) ** 2


class Score:
    def __init__(self) -> None:
        self.notes: list[Note] = []
        """In order of their starts."""
        self.channels = [Channel() for _ in range(16)]
        self.seconds = 0.0

    def hear(self, time: float, message: Any) -> None:
        """Take in the next message."""
        self.seconds = time
        if message.is_meta or not hasattr(message, "channel"):
            return
        channel = self.channels[message.channel]
        match message.type:
            case "note_on" if message.velocity:
                loudness, pan = (message.velocity / 127) ** 1.6, channel.controls[PAN] / 127
                self.notes.append(Note(time, message.note, loudness, message.channel, channel.program, pan))
                channel.press(self.notes[-1])
            case "note_on" | "note_off":
                channel.release(time, message.note)
            case "program_change":
                channel.program = message.program
            case "control_change":
                channel.control(time, message.control, message.value)
            case "pitchwheel":
                channel.bend(time, message.pitch)

    def finish(self) -> None:
        """Let go of whatever is still held."""
        for channel in self.channels:
            channel.control(self.seconds, PEDAL, 0)
            channel.control(self.seconds, ALL_NOTES_OFF, 0)
            channel.bend(self.seconds + 60, 0)  # Its clock must run on while the last notes die away.

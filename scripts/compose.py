"""Arrange the pieces in compose.toml as music/*.pcsp and music/midis/*.mid: `python scripts/compose.py [FOLDER]`."""

import itertools
import random
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import mido

HERE = Path(__file__).resolve().parent
TICKS = 240  # In an eighth, the unit of every length here.
DRUM_CHANNEL = 9
SLOWING = (1.04, 1.12, 1.25)  # How much longer each of a piece's last bars takes.
FADE = 4  # Eighths of silence in which the last chord dies away.
LONGEST_SOLO = 3  # On one voice, a melody note gives way to the accompaniment after this many eighths.
BREATH = 25  # Milliseconds between two notes on one voice.
Table = dict[str, Any]


class Note(NamedTuple):
    start: float
    length: float
    key: int


class Bar(NamedTuple):
    chord: list[int]
    melody: list[Note]
    parts: list[str]
    swell: float
    """Each section grows toward its middle and falls back."""
    last: bool = False


def key_of(pitch: str) -> int:
    letter, accidental, octave = re.split(r"([#b]?)(?=\d)", pitch, maxsplit=1)
    return "C D EF G A B".index(letter) + {"#": 1, "b": -1, "": 0}[accidental] + 12 * (int(octave) + 1)


def words_in(bar: str, eighths: int) -> Iterator[tuple[int, int, str]]:
    """The start, length and name of everything in a bar but its rests."""
    start = 0
    for word in bar.split():
        name, _, length = word.partition(":")
        if name != "r":
            yield start, int(length or 1), name
        start += int(length or 1)
    if start != eighths:
        raise ValueError(f"the bar '{bar.strip()}' has {start} eighths, not {eighths}")


class Piece:
    def __init__(self, table: Table) -> None:
        self.title, self.metre, self.parts = table["title"], table["metre"], table["parts"]
        self.eighths = self.metre[0] * 8 // self.metre[1]
        self.bars = [bar for entry in table["form"] for bar in self._section(table, *entry.split(":"))]
        self.bars[-1] = self.bars[-1]._replace(last=True)
        paces = [1.0] * (len(self.bars) - len(SLOWING)) + list(SLOWING)
        self.seconds_an_eighth = [30 / table["quarters_a_minute"] * pace for pace in paces]

    def _section(self, table: Table, name: str, parts: str) -> Iterator[Bar]:
        chords, melody = table["sections"][name]["chords"].split(), table["sections"][name]["melody"].split("|")
        for number, (chord, bar) in enumerate(zip(chords, melody, strict=True)):
            notes = [Note(start, length, key_of(pitch)) for start, length, pitch in words_in(bar, self.eighths)]
            swell = 1.06 - 0.3 * abs(number / len(chords) - 0.55)
            yield Bar([key_of(pitch) for pitch in table["chords"][chord].split()], notes, parts.split(), swell)

    def notes(self, part: Table, bar: Bar) -> list[Note]:
        """What a part plays in a bar."""
        notes = bar.melody
        if "figure" in part:
            notes = [
                Note(start, self.eighths - start if part.get("ring") else length, bar.chord[int(place) - 1])
                for start, length, places in words_in(part["figure"], self.eighths)
                for place in places
            ]
            if bar.last:  # The figure's notes as one rolled chord.
                keys = sorted({note.key for note in notes})
                notes = [Note(n / 4, self.eighths - n / 4, key) for n, key in enumerate(keys)]
        return [note._replace(key=part.get("drum", note.key + 12 * part.get("octave", 0))) for note in notes]


def as_midi(piece: Piece) -> mido.MidiFile:
    conductor = [
        (0, mido.MetaMessage("track_name", name=piece.title)),
        (0, mido.MetaMessage("time_signature", numerator=piece.metre[0], denominator=piece.metre[1])),
        ((len(piece.bars) * piece.eighths + FADE) * TICKS, mido.MetaMessage("end_of_track")),
    ]
    for number, seconds in enumerate(piece.seconds_an_eighth):
        if number == 0 or seconds != piece.seconds_an_eighth[number - 1]:
            tempo = mido.MetaMessage("set_tempo", tempo=round(seconds * 2e6))
            conductor.append((number * piece.eighths * TICKS, tempo))
    parts = [list(_performance(piece, name, channel)) for channel, name in enumerate(piece.parts)]
    return mido.MidiFile(ticks_per_beat=2 * TICKS, tracks=[_track(events) for events in (conductor, *parts)])


def _performance(piece: Piece, name: str, channel: int) -> Iterator[tuple[int, Any]]:
    """A part's messages by their tick. It leans on each bar's first note, and is never perfectly even."""
    part, dice = piece.parts[name], random.Random(name)
    channel = DRUM_CHANNEL if "drum" in part else channel
    yield 0, mido.MetaMessage("track_name", name=name)
    yield 0, mido.Message("program_change", channel=channel, program=part.get("program", 0))
    yield 0, mido.Message("control_change", channel=channel, control=10, value=part["pan"])
    for number, bar in enumerate(piece.bars):
        notes = piece.notes(part, bar) if name in bar.parts else []
        for note in notes:
            again = [other.start for other in notes if other.key == note.key and other.start > note.start]
            end = min([note.start + note.length, *again])
            stress = 1.08 if note.start == 0 else 0.94 if note.start % 2 else 1
            velocity = round(part["velocity"] * bar.swell * stress * (0.96 + 0.08 * dice.random()))
            on, off = (round((number * piece.eighths + time) * TICKS) for time in (note.start, end))
            yield (
                on + int(8 * dice.random()),
                mido.Message("note_on", channel=channel, note=note.key, velocity=velocity),
            )
            yield off - 4, mido.Message("note_off", channel=channel, note=note.key)


def _track(events: list[tuple[int, Any]]) -> mido.MidiTrack:
    ordered = sorted(events, key=lambda event: event[0])
    before = [0, *(tick for tick, _ in ordered)]
    return mido.MidiTrack(message.copy(time=tick - was) for (tick, message), was in zip(ordered, before, strict=False))


def as_pcsp(piece: Piece) -> str:
    lines = [f"# {piece.title}", "# hertz milliseconds"]
    for bar, seconds in zip(piece.bars, piece.seconds_an_eighth, strict=True):
        lines.append("")
        for note, steps in itertools.groupby(_solo(piece, bar)):
            length = round(len(list(steps)) * seconds * 1000)
            if note is None:
                lines.append(f"0 {length}")
            else:  # The accompaniment is detached, so that the melody stands out from it.
                gap = BREATH if note in bar.melody else length // 2
                lines += [f"{round(440 * 2 ** ((note.key - 69) / 12))} {length - gap}", f"0 {gap}"]
    return "\n".join(lines) + "\n"


def _solo(piece: Piece, bar: Bar) -> list[Note | None]:
    """For each eighth, what one voice plays: the melody, and the first part's figure wherever that leaves room."""
    steps: list[Note | None] = [None] * piece.eighths
    figure = [] if bar.last else piece.notes(piece.parts[bar.parts[0]], bar)
    for note in figure:
        steps[int(note.start)] = note._replace(key=note.key + 12 * (note.key < key_of("G3")))  # Speakers are small.
    for note in bar.melody:
        held = int(note.length if bar.last else min(note.length, LONGEST_SOLO))
        steps[int(note.start) : int(note.start) + held] = [note] * held
    return steps


def main(folder: Path) -> None:
    (folder / "midis").mkdir(parents=True, exist_ok=True)
    for name, table in tomllib.loads((HERE / "compose.toml").read_text("utf-8")).items():
        piece = Piece(table)
        (folder / f"{name}.pcsp").write_text(as_pcsp(piece), "utf-8")
        as_midi(piece).save(folder / "midis" / f"{name}.mid")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE.parent / "music")

"""Reading a MIDI file into a Score."""

import heapq
import io
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mido

from cursedcraft.api import BadFile
from cursedcraft_midi.score import Score

LARGEST_FILE = 512 * 1024
LONGEST_TRACK = 3600
DEFAULT_TEMPO = 500_000  # Microseconds a beat.
IMPOSSIBLE_KEY = re.compile(rb"\xff\x59\x02(?![\x00-\x07\xf9-\xff][\x00\x01])")


class _Polite(io.BytesIO):
    """mido reads byte by byte in Python. Pausing every few lets the game have the GIL without waiting for it."""

    def read(self, size: int | None = -1) -> bytes:
        _give_way(self.tell(), 64)
        return super().read(size)


def _give_way(count: int, every: int) -> None:
    if count % every == 0:
        time.sleep(0.00001)


def read(path: Path) -> Score:
    score = Score()
    for count, (seconds, message) in enumerate(_timed(path, _parse(path))):
        if seconds > LONGEST_TRACK:
            raise BadFile(path, f"a track lasts at most {LONGEST_TRACK // 60} minutes")
        score.hear(seconds, message)
        _give_way(count, 32)
    score.finish()
    if not score.notes:
        raise BadFile(path, "it has no notes")
    return score


def _parse(path: Path) -> mido.MidiFile:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if not content.startswith(b"MThd"):
        raise BadFile(path, "byte 0: not a MIDI file, which starts with MThd")
    if len(content) > LARGEST_FILE:
        raise BadFile(path, f"a MIDI file has at most {LARGEST_FILE // 1024} kB")
    if endless := re.search(rb"(?<![\x80-\xff])[\x80-\xff]{2048}", content):  # mido would take minutes over it.
        raise BadFile(path, f"byte {endless.start()}: a number that never ends")
    source = _Polite(_mended(content))
    try:
        return mido.MidiFile(file=source, clip=True)
    except EOFError:
        raise BadFile(path, f"cut off at byte {len(content)}") from None
    except (OSError, ValueError, LookupError, TypeError, mido.KeySignatureError) as error:
        cause = "a damaged event" if isinstance(error, LookupError | TypeError) else error
        raise BadFile(path, f"byte {source.tell()}: {cause}") from None


def _mended(content: bytes) -> bytes:
    """Without two things that do the music no harm but stop mido: other programs' chunks, and impossible keys."""
    kept, at = [], 0
    while at < len(content):
        name, end = content[at : at + 4], at + 8 + int.from_bytes(content[at + 4 : at + 8])
        if name in (b"MThd", b"MTrk"):
            kept.append(content[at:end])
        at = end
    return IMPOSSIBLE_KEY.sub(b"\xff\x01\x02", b"".join(kept))  # It becomes a text of the same length.


def _timed(path: Path, file: mido.MidiFile) -> Iterator[tuple[float, Any]]:
    """Every message in order, with its time in seconds. mido's own merge copies each one, which is slow."""
    division = file.ticks_per_beat
    if division == 0 or (division < 0 and division & 0xFF == 0):
        raise BadFile(path, "byte 12: a beat has no ticks")
    # A negative division gives film frames a second and ticks a frame, and then tempo means nothing.
    a_tick = DEFAULT_TEMPO / 1e6 / division if division > 0 else 1 / (-(division >> 8) * (division & 0xFF))
    tracks = [[message for track in file.tracks for message in track]] if file.type == 2 else file.tracks
    seconds, before = 0.0, 0
    for tick, message in heapq.merge(*map(_ticked, tracks), key=lambda event: event[0]):
        seconds, before = seconds + min(tick - before, 1 << 40) * a_tick, tick
        if message.type == "set_tempo" and division > 0:
            a_tick = message.tempo / 1e6 / division
        yield seconds, message


def _ticked(track: list[Any]) -> Iterator[tuple[int, Any]]:
    tick = 0
    for message in track:
        tick += message.time
        yield tick, message

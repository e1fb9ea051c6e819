"""The `.pcsp` format, which is text: on each line a frequency in hertz and a duration in milliseconds."""

import re
from pathlib import Path

from cursedcraft.api import BadFile, Tone, Voice

LARGEST_FILE = 256 * 1024
LONGEST_TUNE = 3600
LOWEST, HIGHEST = 21, 20_000
LONGEST_TONE = 60_000


class TunePlayer:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice

    def play(self, track: Path) -> None:
        self._voice.play(read(track))

    def busy(self) -> bool:
        return self._voice.busy()

    def stop(self) -> None:
        self._voice.stop()

    close = stop


def read(path: Path) -> list[Tone]:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise BadFile(path, f"a tune has at most {LARGEST_FILE // 1024} kB")
    tones, seconds = [], 0.0
    for number, line in enumerate(content.decode("utf-8-sig", "replace").splitlines(), 1):
        if tone := _tone(path, number, line):
            tones.append(tone)
            seconds += tone.seconds
            if seconds > LONGEST_TUNE:
                raise BadFile(path, f"a tune lasts at most {LONGEST_TUNE // 60} minutes", number)
    if not any(tone.hertz for tone in tones):
        raise BadFile(path, "no notes; a line holds a frequency and a duration, such as 440 250")
    return tones


def _tone(path: Path, number: int, line: str) -> Tone | None:
    def fault(at: int, cause: str) -> BadFile:
        return BadFile(path, cause, number, at + 1, line)

    words = list(re.finditer(r"[^\s,;]+", line.partition("#")[0]))
    if not words:
        return None
    for word in words[:2]:
        if not re.fullmatch(r"[0-9]+(\.[0-9]*)?", word[0]):
            raise fault(word.start(), f"expected a number of 0 or more, not '{word[0][:20]}'")
    if len(words) != 2:
        at = words[2].start() if words[2:] else words[0].end()
        raise fault(at, "a line holds a frequency and a duration, such as 440 250")
    hertz, milliseconds = (float(word[0]) for word in words)
    if hertz and not LOWEST <= hertz <= HIGHEST:
        raise fault(words[0].start(), f"a frequency is from {LOWEST} to {HIGHEST} Hz, or 0 for a rest")
    if not 1 <= milliseconds <= LONGEST_TONE:
        raise fault(words[1].start(), f"a duration is from 1 to {LONGEST_TONE} milliseconds")
    return Tone(round(hertz), milliseconds / 1000)

"""Background music: every track in random order, with a break after each."""

import random
from pathlib import Path

from cursedcraft.api import GameError, Host, Music, describe

BREAK = (30, 120)
FIRST_BREAK = (3, 8)


class Jukebox:
    def __init__(self, music: Music, host: Host, now: float, dice: random.Random | None = None) -> None:
        self._music, self._host, self._dice = music, host, dice or random.Random()
        self._queue: list[Path] = []
        self._broken: set[Path] = set()
        self._playing: Path | None = None
        self._last: Path | None = None
        self._next_at = now + self._dice.uniform(*FIRST_BREAK)
        self.status = ""
        """For the debug line."""

    def update(self, now: float) -> None:
        wanted = self._host.settings["music"]
        if self._playing and not (wanted and self._music.busy()):
            self._music.stop()
            self._playing, self._next_at = None, now + self._dice.uniform(*(BREAK if wanted else FIRST_BREAK))
        if wanted and not self._playing and now >= self._next_at:
            self._start_next(now)
        if self._playing:
            self.status = f"music: {self._playing.name}"
        else:
            self.status = f"next track in {max(self._next_at - now, 0):.0f} s" if wanted else "music: off"

    def _start_next(self, now: float) -> None:
        if not self._queue:
            self._queue = [track for track in self._music.tracks() if track not in self._broken]
            self._dice.shuffle(self._queue)
            self._queue.sort(key=lambda track: track != self._last)  # Never the same one twice running.
        if not self._queue:
            self._next_at = now + BREAK[0]
            return
        track = self._queue.pop()
        try:
            self._music.play(track)
            self._playing = self._last = track
        except (GameError, OSError) as error:
            self._broken.add(track)
            self._host.notify(f"Skipped {describe(error)}")

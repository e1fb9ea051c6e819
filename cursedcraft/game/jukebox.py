"""Background music: every track in random order, with a break after each."""

import random
from contextlib import suppress
from pathlib import Path

from cursedcraft.api import GameError, Host, Music, MusicPlayer, describe

BREAK = (30, 120)
FIRST_BREAK = (3, 8)


def tracks_of(player: MusicPlayer, host: Host) -> list[Path]:
    """The player's own files and the shipped ones. Theirs takes the place of a shipped one of the same name."""
    found: dict[str, Path] = {}
    for folder in host.folders(player.folder):
        with suppress(OSError):
            for path in folder.iterdir():
                if path.suffix.lower() in player.suffixes and not path.name.startswith(".") and path.is_file():
                    found.setdefault(path.name, path)
    return [found[name] for name in sorted(found)]


class Jukebox:
    def __init__(self, player: MusicPlayer, music: Music, host: Host, now: float, seed: int | None = None) -> None:
        self._player, self._music, self._host, self._dice = player, music, host, random.Random(seed)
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
            self._queue = [track for track in tracks_of(self._player, self._host) if track not in self._broken]
            self._dice.shuffle(self._queue)
            if self._queue[-1:] == [self._last]:  # Never the same one twice running.
                self._queue.reverse()
        if not self._queue:
            self._next_at = now + BREAK[0]
            return
        track = self._queue.pop()
        try:
            self._music.play(track)
            self._playing = self._last = track
        except (GameError, OSError) as error:
            self._broken.add(track)
            # Without the folder, so that the cause fits on the screen.
            self._host.notify(f"Skipped {describe(error).replace(str(track), track.name)}")

"""Opens the speaker and the music player, and keeps them off the frame loop."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from cursedcraft.api import MusicPlayer, Unavailable, Voice, describe
from cursedcraft.game.jukebox import Jukebox
from cursedcraft.game.tones import EFFECTS, Tones
from cursedcraft.host.context import Context


class Sound:
    def __init__(self, host: Context) -> None:
        self._host = host
        host.voice = self._voice
        self._tones: Tones | None = None
        self._jukebox: Jukebox | None = None
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._trouble = Unavailable("sound is switched off", "cursedcraft config set audio auto")
        self.speaker = "none"
        """The speaker in use, or why there is none."""

    @property
    def status(self) -> str:
        return self._jukebox.status if self._jukebox else "no music"

    @property
    def switched_off(self) -> bool:
        return bool((self._host.flags.audio or self._host.settings["audio"]) == "none")

    def open_speaker(self) -> None:
        """Raises GameError only if `--audio` names one that does not open."""
        demand, wish = self._host.flags.audio, self._host.settings["audio"]
        if self._tones or self.switched_off:
            return
        try:
            backend, speaker = self._host.choose("audio", demand, wish)
        except Unavailable as error:
            if demand not in (None, "auto"):
                raise
            self.speaker, self._trouble = f"none: {error}", error
        else:
            self.speaker = backend.name
            self._tones = Tones(speaker, lambda error: self._host.report(f"{backend.name} failed: {describe(error)}"))

    def start(self, compiling: Callable[[], bool] = lambda: False) -> None:
        """Sound libraries are slow to load, so all of it happens on another thread.

        Music waits for the compiler, whose long holds on the GIL would make it stutter.
        """
        if self._thread is None:
            self._stopping = threading.Event()  # A new one, in case the last thread is still on its way out.
            self._thread = threading.Thread(
                target=self._run, args=(self._stopping, compiling), name="music", daemon=True
            )
            self._thread.start()

    def cue(self, name: str) -> None:
        if self._tones and self._host.settings["sound_effects"] and name in EFFECTS:
            self._tones.effect(EFFECTS[name])

    def close(self) -> None:
        """All is silent when this returns. `start` may be called again."""
        self._stopping.set()
        if self._tones:
            self._tones.stop()  # At once: the other thread may be in the middle of a long file.
        if self._thread:
            self._thread.join(5)
        if self._tones:
            self._tones.close()
        self._tones = self._thread = self._jukebox = None

    def _voice(self) -> Voice:
        if self._tones is None:
            raise Unavailable(f"there is no speaker: {self._trouble.why}", self._trouble.fix)
        return self._tones

    def _run(self, stopping: threading.Event, compiling: Callable[[], bool]) -> None:
        with self._host.guard("sound"), suppress(Unavailable):
            self.open_speaker()
            if not (self.switched_off or stopping.is_set()):
                player, music = self._host.choose("music")
                assert isinstance(player, MusicPlayer)
                with closing(music):
                    self._jukebox = jukebox = Jukebox(player, music, self._host, time.monotonic())
                    while not stopping.wait(0.1):
                        if not compiling():
                            jukebox.update(time.monotonic())

"""Playing a track through SDL2_mixer, with our synthesiser or with the system's instruments."""

import os
import time
import warnings
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from cursedcraft.api import GameError, Host, Unavailable
from cursedcraft_midi.instruments import RATE
from cursedcraft_midi.reader import read
from cursedcraft_midi.stream import WaveStream
from cursedcraft_midi.synth import Synth

warnings.filterwarnings("ignore", "Using SDL2 binaries")
try:
    import sdl2
    from sdl2 import sdlmixer as mixer
except ImportError as error:
    raise Unavailable(f"SDL2_mixer did not load: {error}", "pip install pysdl2-dll") from error

BUFFER = 1024
FADE_MS = 150


class MidiPlayer:
    def __init__(self, host: Host) -> None:
        self._host, self._track, self._device = host, ExitStack(), ExitStack()
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0:
            self._device.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_AUDIO)
            # The mixer counts its users, so a speaker that asks for the same format shares the device.
            if mixer.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_S16SYS, 2, BUFFER, None, 0) == 0:
                self._device.callback(mixer.Mix_CloseAudio)
                self._device.callback(self.stop)
                return
        with self._device:
            fix = "start PipeWire or PulseAudio, or join the audio group"
            raise Unavailable(f"no sound device ({_sdl_error()})", fix)

    def play(self, track: Path) -> None:
        score = read(track)  # Also for the system's instruments, which say nothing useful about a bad file.
        self.stop()
        music = self._on_system_instruments(track) if self._host.settings["midi_instruments"] == "system" else None
        if not music:
            synth = Synth(score)
            stream = self._track.enter_context(closing(WaveStream(synth.blocks(), synth.frames)))
            self._source = sdl2.rw_from_object(stream)  # SDL's pointer alone would not keep it alive.
            music = mixer.Mix_LoadMUSType_RW(self._source, mixer.MUS_WAV, 0)
        if not music:
            raise GameError(f"{track}: {_sdl_error()}")
        self._track.callback(mixer.Mix_FreeMusic, music)
        self._track.callback(_fade_out)
        self._follow_volume()
        mixer.Mix_PlayMusic(music, 1)

    def busy(self) -> bool:
        self._follow_volume()  # The core keeps asking for as long as the track plays.
        return bool(mixer.Mix_PlayingMusic())

    def stop(self) -> None:
        self._track.close()

    def close(self) -> None:
        self._device.close()

    def _on_system_instruments(self, track: Path) -> Any:
        music = mixer.Mix_LoadMUS(os.fsencode(track))
        if not music:
            self._host.notify(f"The system has no instruments ({_sdl_error()}); using the built-in ones")
        return music

    def _follow_volume(self) -> None:
        settings = self._host.settings
        share = settings["midi_volume"] * settings.get("volume", 100) / 100**2  # `volume` comes with sdl-audio.
        mixer.Mix_VolumeMusic(round(mixer.MIX_MAX_VOLUME * share**2))


def _fade_out() -> None:
    mixer.Mix_FadeOutMusic(FADE_MS)
    deadline = time.monotonic() + 3 * FADE_MS / 1000
    while mixer.Mix_PlayingMusic() and time.monotonic() < deadline:
        time.sleep(0.01)
    mixer.Mix_HaltMusic()


def _sdl_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))

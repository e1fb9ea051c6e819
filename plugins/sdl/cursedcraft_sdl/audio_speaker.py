"""The speaker, as a channel of SDL2_mixer, so that it shares one open device with any music."""

import ctypes
import os
import time
from array import array
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from cursedcraft.api import Unavailable
from cursedcraft_sdl.audio_wave import LONGEST_LAG, RATE, SquareWave
from cursedcraft_sdl.video import sdl2

try:
    from sdl2 import sdlmixer as mixer
except ImportError as error:
    raise Unavailable(f"SDL2_mixer did not load: {error}", "pip install pysdl2-dll") from error

BUFFER = 1024
CHANNEL = 0
LINGER_MS = round(LONGEST_LAG * 1000) + 350


class MixerSpeaker:
    """The channel loops over silence, and an effect on it writes the wave. At rest no Python runs."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings, self._wave = settings, SquareWave()
        self._effect, self._no_callback = mixer.Mix_EffectFunc_t(self._fill), mixer.Mix_EffectDone_t()
        self._blank = (ctypes.c_uint8 * (4 * BUFFER))()
        self._hertz = 0
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        with ExitStack() as undo:
            _check(sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO))
            undo.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_AUDIO)
            _check(mixer.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_S16SYS, 2, BUFFER, None, 0))
            undo.callback(mixer.Mix_CloseAudio)
            self._chunk = mixer.Mix_QuickLoad_RAW(self._blank, len(self._blank))
            undo.callback(mixer.Mix_FreeChunk, self._chunk)
            undo.callback(self._fall_silent)
            self._undo = undo.pop_all()

    def tone(self, hertz: int) -> None:
        if hertz == self._hertz:
            return
        self._hertz = hertz
        self._wave.change(hertz, time.monotonic())
        mixer.Mix_ExpireChannel(CHANNEL, -1 if hertz else LINGER_MS)
        if hertz and not mixer.Mix_Playing(CHANNEL):
            mixer.Mix_PlayChannel(CHANNEL, self._chunk, -1)
            mixer.Mix_RegisterEffect(CHANNEL, self._effect, self._no_callback, None)

    def close(self) -> None:
        self._undo.close()

    def _fall_silent(self) -> None:
        self.tone(0)
        deadline = time.monotonic() + LINGER_MS / 1000
        while not self._wave.at_rest and time.monotonic() < deadline:
            time.sleep(0.005)
        mixer.Mix_HaltChannel(CHANNEL)

    def _fill(self, channel: int, stream: int, length: int, data: object) -> None:
        """On SDL's thread."""
        mono = self._wave.samples(length // 4, time.monotonic(), (self._settings["volume"] / 100) ** 2)
        stereo = array("h", bytes(length))
        stereo[0::2] = stereo[1::2] = mono
        memoryview((ctypes.c_char * length).from_address(stream)).cast("B")[:] = stereo.tobytes()


def _check(status: int) -> None:
    if status < 0:
        why = sdl2.SDL_GetError().decode(errors="replace")
        raise Unavailable(f"no sound device ({why})", "start PipeWire or PulseAudio, or join the audio group")

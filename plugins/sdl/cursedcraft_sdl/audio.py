"""A speaker on the sound card."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Setting, Speaker, hookimpl

API_VERSION = 1


def open_speaker(host: Host) -> Speaker:
    from cursedcraft_sdl.audio_speaker import MixerSpeaker

    return MixerSpeaker(host.settings)


@hookimpl
def cursedcraft_audio() -> Iterator[Backend[Speaker]]:
    yield Backend("sdl-audio", "square waves on the sound card", open_speaker, 60)


@hookimpl
def cursedcraft_settings() -> Iterator[Setting]:
    steps = tuple(range(0, 101, 10))
    yield Setting("volume", "Volume", 80, steps, tuple(f"{step}%" for step in steps), (0, 100), page="Sound")

"""The PC speaker."""

from collections.abc import Iterator

from cursedcraft.api import Backend, Host, Speaker, hookimpl

API_VERSION = 1


def open_pcspeaker(host: Host) -> Speaker:
    from cursedcraft_sound.pcspeaker_device import PcSpeaker, find_speaker

    return PcSpeaker(find_speaker())


@hookimpl
def cursedcraft_audio() -> Iterator[Backend[Speaker]]:
    yield Backend("pcspeaker", "the beeper on the motherboard", open_pcspeaker, priority=30)

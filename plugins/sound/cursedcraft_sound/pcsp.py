"""Music of single tones, for whichever speaker is in use."""

from collections.abc import Iterator

from cursedcraft.api import Host, Music, MusicPlayer, hookimpl

API_VERSION = 1


def open_player(host: Host) -> Music:
    from cursedcraft_sound.tunes import TunePlayer

    return TunePlayer(host.voice())


@hookimpl
def cursedcraft_music() -> Iterator[MusicPlayer]:
    yield MusicPlayer("pcsp", ".pcsp tunes through the speaker", open_player, 40, suffixes=(".pcsp",))

"""MIDI music."""

from collections.abc import Iterator

from cursedcraft.api import Host, Music, MusicPlayer, Setting, hookimpl

API_VERSION = 1


def open_player(host: Host) -> Music:
    from cursedcraft_midi.player import MidiPlayer

    return MidiPlayer(host)


@hookimpl
def cursedcraft_music() -> Iterator[MusicPlayer]:
    suffixes = (".mid", ".midi")
    yield MusicPlayer("midi", "MIDI files on the sound card", open_player, 60, folder="music/midis", suffixes=suffixes)


@hookimpl
def cursedcraft_settings() -> Iterator[Setting]:
    yield Setting("midi_instruments", "MIDI instruments", "built-in", ("built-in", "system"), page="Sound")
    levels = (25, 50, 75, 100)
    names = tuple(f"{level}%" for level in levels)
    yield Setting("midi_volume", "MIDI volume", 100, levels, names, (0, 100), page="Sound")

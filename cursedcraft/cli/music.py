"""`cursedcraft music`."""

import time
from contextlib import closing
from pathlib import Path

import click

from cursedcraft.api import BadFile, GameError, MusicPlayer
from cursedcraft.cli.common import Run, say, say_table
from cursedcraft.game.jukebox import tracks_of
from cursedcraft.host.process import Signals, stderr_to_log
from cursedcraft.sound import Sound


@click.group()
def music() -> None:
    """List and play background music."""


@music.command("list")
@click.pass_obj
def list_(run: Run) -> None:
    """Show the tracks of each installed player."""
    players: dict[str, MusicPlayer] = run.host.plugins.records("music")
    if not players:
        raise run.host.plugins.missing("music player", "pcsp", [])
    say_table((name, track.name, track) for name, player in players.items() for track in tracks_of(player, run.host))


@music.command()
@click.argument("file")
@click.pass_obj
def play(run: Run, file: str) -> None:
    """Play a file, or a listed track, to its end."""
    player, track = _find(run, file)
    signals, sound = Signals(), Sound(run.host)
    if sound.switched_off:
        raise GameError("sound is switched off (fix: add --audio auto)")
    with signals.listening(), stderr_to_log(run.host.log), closing(sound):
        sound.open_speaker()
        with closing(run.host.open(player)) as playing:
            run.host.notices.clear()  # Any so far are problems, which are printed at the end.
            playing.play(track)
            for line in (*run.host.notices, f"Playing {track}"):
                say(line)
            while playing.busy() and not signals.take():  # Ctrl+Z ends it too, or the speaker would drone on.
                time.sleep(0.02)


def _find(run: Run, name: str) -> tuple[MusicPlayer, Path]:
    """A track that comes in several forms is played in the one that the game would choose."""
    players: list[MusicPlayer] = sorted(run.host.plugins.records("music").values(), key=lambda p: -(p.priority or 0))
    listed = (track for player in players for track in tracks_of(player, run.host) if name in (track.name, track.stem))
    track = Path(name) if Path(name).is_file() else next(listed, None)
    if track is None:
        raise BadFile(name, "no such file or track; `cursedcraft music list` shows the tracks")
    for player in players:
        if track.suffix.lower() in player.suffixes:
            return player, track
    known = [suffix for player in players for suffix in player.suffixes]
    raise BadFile(track, str(run.host.plugins.missing("music format", track.suffix.lower(), known)))

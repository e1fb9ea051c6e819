"""Sound, on SDL's dummy driver."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import mido
import numpy as np
from cursedcraft_midi.reader import read
from cursedcraft_midi.synth import Synth

from benchmarks.report import Row
from cursedcraft import generate
from cursedcraft.api import Viewport
from cursedcraft.host.paths import shipped
from cursedcraft.testing import Pilot

FPS = 60
FRAMES = 90  # Each turn of the race takes the player once round.
ROUNDS = 12
PLUGINS = ("sdl-audio", "pcsp", "midi")


def rows() -> Iterator[Row]:
    track = shipped("music/midis") / "the_long_way_home.mid"
    started = time.process_time()
    score = read(track)
    blocks = Synth(score).blocks()
    next(blocks)
    yield Row("From a MIDI file to its first sound", f"{(time.process_time() - started) * 1000:.0f} ms of CPU")
    for _ in blocks:
        pass
    yield Row("Synthesis", f"{(time.process_time() - started) / score.seconds:.1%} of a core")

    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SDL_AUDIODRIVER="dummy"):
        home, world = Path(folder), generate((128, 64, 128), 1)
        tracks = {"pcsp": shipped("music") / "the_long_way_home.pcsp", "midi": _ensemble(home / "ensemble.mid")}
        with Pilot(home, world, PLUGINS, {"music": "off", "frame_cap": 240}, audio="sdl-audio") as game:
            game.resize(Viewport(200, 100, 200, 50))
            times = _race(game, tracks)
    for name in tracks:
        median, mean = (average(times[name]) / average(times["silence"]) for average in (np.median, np.mean))
        measured = f"median {median - 1:+.1%}, mean {mean - 1:+.1%} on {np.mean(times['silence']) * 1000:.2f} ms"
        yield Row(f"A 200x50 frame while {name} music plays", measured, "within 5%", max(median, mean) <= 1.05)


def _ensemble(path: Path) -> Path:
    """Twelve instruments that all play from the first beat, since the shipped pieces begin thinly."""
    file = mido.MidiFile()
    for channel in range(12):
        track = file.add_track()
        track.append(mido.Message("program_change", channel=channel, program=8 * channel))
        for beat in range(16):
            key = 40 + 3 * channel + beat % 5
            track.append(mido.Message("note_on", channel=channel, note=key))
            track.append(mido.Message("note_off", channel=channel, note=key, time=file.ticks_per_beat))
    file.save(path)
    return path


def _race(game: Pilot, tracks: dict[str, Path]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in ("silence", *tracks)}
    list(_frames(game))
    for _ in range(ROUNDS):
        times["silence"] += _frames(game)
        for name, track in tracks.items():
            with closing(game.host.open(game.host.named("music", name))) as music:
                music.play(track)
                time.sleep(0.1)  # Filling the buffers comes once a track, and would count here as once a turn.
                times[name] += _frames(game)
    return times


def _frames(game: Pilot) -> Iterator[float]:
    """The seconds that each takes by the wall clock, so that any wait for the GIL counts."""
    for frame in range(FRAMES):
        game.game.yaw = frame * 360 / FRAMES
        started = time.perf_counter()
        game.wait(0)
        yield (taken := time.perf_counter() - started)
        time.sleep(max(1 / FPS - taken, 0))

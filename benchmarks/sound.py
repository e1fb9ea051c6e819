"""Sound, on SDL's dummy driver."""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import mido
from cursedcraft_midi.reader import read
from cursedcraft_midi.synth import Synth

from benchmarks.report import Row
from cursedcraft import generate
from cursedcraft.api import Viewport
from cursedcraft.host.paths import shipped
from cursedcraft.testing import Pilot

FPS = 60
FRAMES = 90  # Each turn of the race takes the player once round.
ROUNDS = 5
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
            ratios, quiet = _race(game, tracks)
    for name, ratio in ratios.items():
        measured = f"{ratio - 1:+.1%} on {quiet * 1000:.2f} ms"
        yield Row(f"A 200x50 frame while {name} music plays", measured, "within 5%", ratio <= 1.05)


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


def _race(game: Pilot, tracks: dict[str, Path]) -> tuple[dict[str, float], float]:
    """For each player, the median over the rounds of its frame time against the silence just before."""
    ratios: dict[str, list[float]] = {name: [] for name in tracks}
    silences = [_mean_frame(game)]
    for _ in range(ROUNDS):
        silences.append(_mean_frame(game))
        for name, track in tracks.items():
            with closing(game.host.open(game.host.named("music", name))) as music:
                music.play(track)
                ratios[name].append(_mean_frame(game) / silences[-1])
    return {name: statistics.median(some) for name, some in ratios.items()}, statistics.median(silences)


def _mean_frame(game: Pilot) -> float:
    """By the wall clock, so that any wait for the GIL counts."""
    spent = 0.0
    for frame in range(FRAMES):
        game.game.yaw = frame * 360 / FRAMES
        started = time.perf_counter()
        game.wait(0)
        taken = time.perf_counter() - started
        spent += taken
        time.sleep(max(1 / FPS - taken, 0))
    return spent / FRAMES

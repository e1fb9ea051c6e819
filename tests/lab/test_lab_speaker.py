"""The PC speaker, as the emulated machine records it."""

import itertools

import numpy as np
import pytest

from cursedcraft.game.tones import EFFECTS
from cursedcraft.host.paths import shipped
from tests.lab.guest import SAMPLE_RATE

pytestmark = pytest.mark.slow

DRONE = "300 50000\n"


def pitches(samples, among):
    """Which of these pitches the square wave has, in order. One counts once it has kept up for four cycles."""
    periods = np.diff(np.flatnonzero((samples[:-1] <= 0) & (samples[1:] > 0)))
    heard = (next((hertz for hertz in among if abs(SAMPLE_RATE / hertz - period) < 1.5), 0) for period in periods)
    steady = (hertz for hertz, cycles in itertools.groupby(heard) if hertz and len(list(cycles)) >= 4)
    return [hertz for hertz, _ in itertools.groupby(steady)]


def drone(game):
    """Start the game with a long note in the place of every track."""
    (game.home / "music").mkdir()
    for track in shipped("music").glob("*.pcsp"):
        (game.home / "music" / track.name).write_text(DRONE)
    return game.start("play", "meadow", music="on", sound_effects="on")


def test_a_tune_has_its_pitches(guest, game):
    tune, start = [262, 440, 1000, 330], len(guest.recording())
    (game.home / "tune.pcsp").write_text("".join(f"{hertz} 500\n" for hertz in tune))
    assert game.start("music", "play", game.home / "tune.pcsp", "--audio=pcspeaker").finish() == 0
    assert pitches(guest.recording()[start:], tune) == tune
    assert not guest.sounding()


def test_an_effect_interrupts_the_music_and_every_pause_is_silent(guest, game):
    drone(game).until(guest.sounding)
    game.wait_for(" fps")
    start, effect = len(guest.recording()), [tone.hertz for tone in EFFECTS["place"]]

    def interrupted():  # The emulator can miss so short a note altogether, on a busy machine.
        guest.press("e")
        guest.press("u")
        game.catch_up()
        heard = pitches(guest.recording()[start:], [300, *effect])
        return any(heard[at : at + len(effect) + 2] == [300, *effect, 300] for at in range(len(heard)))

    game.until(interrupted)
    guest.press("ctrl", "z")
    game.until(lambda: game.stopped)
    assert not guest.sounding()


def test_switching_music_off_silences_it(guest, game):
    drone(game).until(guest.sounding)
    game.wait_for(" fps")
    guest.press("esc")
    game.enter("Settings")
    game.choose("Music")
    guest.press("ret")
    game.wait_for("Music +< off >")
    game.until(lambda: not guest.sounding())


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
def test_no_ending_leaves_it_sounding(guest, game, signal):
    (game.home / "drone.pcsp").write_text(DRONE)
    game.start("music", "play", game.home / "drone.pcsp").until(guest.sounding)
    (watcher,) = guest.sh(f"cat /proc/{game.pid}/task/*/children").split()
    game.signal(signal)
    game.finish()
    guest.sh(f"while [ -e /proc/{watcher}/fd/1 ]; do sleep 0.05; done")
    assert not guest.sounding()

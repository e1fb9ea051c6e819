"""The square wave on a clock of its own, and the speaker through SDL's disk driver."""

from contextlib import closing

import numpy as np
import pytest
from cursedcraft_sdl.audio_wave import FULL_LEVEL, RAMP, RATE, SquareWave

from cursedcraft.testing import assert_conforms
from tests.listening import new_tape, pitches_in, recording, spectrum, tones_in, wait_until

BUFFER = 1024


def render(changes, seconds, volume=1.0, jitter=0.0):
    """What a sound card gets that asks for each buffer up to `jitter` seconds late."""
    wave, changes, out, dice = SquareWave(), list(changes), [], np.random.default_rng(1)
    for number in range(1, int(seconds * RATE / BUFFER)):
        now = number * BUFFER / RATE + (jitter * dice.random() if out else 0)
        while changes and changes[0][0] <= now:
            time, hertz = changes.pop(0)
            wave.change(hertz, time)
        out += wave.samples(BUFFER, now, volume)
    return np.array(out, float)


tape = pytest.fixture(new_tape, name="tape")


def test_it_conforms(tape):
    assert_conforms("sdl-audio")


def test_tones_have_their_pitch_and_length_even_when_shorter_than_a_buffer():
    heard = tones_in(render([(0.1, 880), (0.115, 1320), (0.315, 0), (0.4, 440), (0.9, 0)], 1.1))
    assert [hertz for hertz, _ in heard] == [880, 1320, 440]
    assert [seconds for _, seconds in heard] == pytest.approx([0.015, 0.2, 0.5], abs=0.005)


def test_an_unsteady_sound_card_loses_no_tone():
    tune = [(0.1 + n * 0.03, 600 + 100 * n) for n in range(10)]
    assert pitches_in(render([*tune, (0.4, 0)], 0.6, jitter=0.02)) == [hertz for _, hertz in tune]


def test_the_wave_is_square():
    levels = spectrum(render([(0, 200)], 1)[RAMP:])
    assert levels[[400, 600, 800, 1000]] / levels[200] == pytest.approx([0, 1 / 3, 0, 1 / 5], abs=0.02)


@pytest.mark.parametrize("hertz", [55, 440, 1760])
def test_nothing_clicks(hertz):
    sound = render([(0.1, hertz), (0.2013, hertz + 70), (0.3007, 0), (0.3017, hertz), (0.4003, 0)], 0.6)
    heard = np.flatnonzero(sound)
    assert abs(np.diff(sound)).max() < FULL_LEVEL / 2.5  # A bare square wave jumps five times as far.
    assert abs(sound[heard[:20]]).max() < FULL_LEVEL / 8 > abs(sound[heard[-20:]]).max()


def test_volume_scales_it_and_pitches_too_high_to_play_are_silent():
    assert render([(0, 440)], 0.2, volume=0.25).max() == pytest.approx(FULL_LEVEL / 4, rel=0.01)
    assert not render([(0, 440)], 0.2, volume=0).any()
    assert not render([(0, 32766)], 0.2).any()


def test_the_speaker_follows_the_volume_and_sounds_again_after_a_rest(tape):
    from cursedcraft_sdl.audio_speaker import CHANNEL, MixerSpeaker, mixer

    settings = {"volume": 100}
    with closing(MixerSpeaker(settings)) as speaker:
        speaker.tone(440)
        wait_until(lambda: 440 in pitches_in(recording(tape)))
        settings["volume"] = 0
        wait_until(lambda: not recording(tape)[-4096:].any())
        speaker.tone(0)
        wait_until(lambda: not mixer.Mix_Playing(CHANNEL))
        settings["volume"] = 50
        speaker.tone(660)
        wait_until(lambda: 660 in pitches_in(recording(tape)))
    assert pitches_in(recording(tape)) == [440, 660]

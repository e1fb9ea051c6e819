"""The .pcsp format, and its tunes through SDL's disk driver."""

import pytest
from cursedcraft_sound.tunes import LARGEST_FILE, read
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft.api import BadFile, Tone
from cursedcraft.host.context import Context, Flags
from cursedcraft.testing import check_plugin
from tests.listening import new_tape, pitches_in, recording

TUNE = [Tone(440, 0.25), Tone(0, 0.1), Tone(262, 1.5)]
tape = pytest.fixture(new_tape, name="tape")


@pytest.fixture
def tune(tmp_path):
    def save(content):
        (tmp_path / "tune.pcsp").write_bytes(content)
        return tmp_path / "tune.pcsp"

    return save


def test_it_conforms(home, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    results = check_plugin(Context(Flags(home, audio="sdl-audio")), "pcsp")
    assert [result.verdict for result in results] == ["ok"]


@pytest.mark.parametrize(
    "content",
    [
        b"440 250\n0 100\n262 1500\n",
        b"\xef\xbb\xbf440 250\r\n0 100\r\n262 1500",
        b"# Caf\xe9\r\r  440\t250  # A\r0,100\r261.63; 1500.0\r\r",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tune, content):
    assert read(tune(content)) == TUNE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"440 250\nA4 250\n", "2:1: expected a number"),
        (b"440 -5\n", "1:5: expected a number"),
        (b"440 nan\n", "1:5: expected a number"),
        (b"440\n", "1:4: a line holds a frequency and a duration"),
        (b"261,63 250\n", "1:8: a line holds a frequency and a duration"),
        (b"5 250\n", "1:1: a frequency is from 21 to 20000"),
        (b"9" * 400 + b" 250\n", "1:1: a frequency is from 21 to 20000"),
        (b"440 0.25\n", "1:5: a duration is from 1 to 60000 milliseconds"),
        (b"440 60000\n" * 61, "61: a tune lasts at most 60 minutes"),
        (b"# nothing\n0 100\n", " no notes"),
        (b"\n" * (LARGEST_FILE + 1), " a tune has at most 256 kB"),
    ],
    ids=range(11),
)
def test_a_fault_is_named_with_its_place(tune, content, message):
    with pytest.raises(BadFile, match=f"tune.pcsp:{message}"):
        read(tune(content))


@given(st.lists(st.sampled_from([b"440", b"0", b"1e9", b".", b"-", b" ", b"\n", b"#", b"440 25\n"]) | st.binary()))
def test_any_bytes_are_a_playable_tune_or_a_bad_file(tune, pieces):
    try:
        tones = read(tune(b"".join(pieces)))
    except BadFile as error:
        assert "tune.pcsp" in str(error)
    else:
        assert all(0 <= hertz <= 20_000 and 0 < seconds <= 60 for hertz, seconds in tones)


def test_the_command_plays_a_tune_at_its_pitches_and_ends_in_silence(cli, tune, tape):
    track = tune(b"440 600\n0 200\n660 600\n330 600\n")
    done = cli("music", "play", track, "--enable", "sdl-audio")
    assert done.returncode == 0, done.stderr
    sound = recording(tape)
    assert pitches_in(sound) == [440, 660, 330]
    assert abs(sound[-5:]).max() < 0.01


def test_control_codes_in_a_file_do_not_reach_the_terminal(cli, tune):
    done = cli("music", "play", tune(b"\x1b[2J 5\n"), "--enable", "sdl-audio", env={"SDL_AUDIODRIVER": "dummy"})
    assert done.returncode == 1
    assert "tune.pcsp:1:1: expected a number" in done.stderr
    assert "\x1b" not in done.stderr

"""Reading MIDI files, the synthesiser's sound, and both through SDL's disk driver."""

import itertools
import random
import threading
import tracemalloc
from contextlib import closing
from pathlib import Path

import mido
import numpy as np
import pytest
from cursedcraft_midi.instruments import hertz_of
from cursedcraft_midi.reader import LARGEST_FILE, read
from cursedcraft_midi.synth import TAIL, Synth
from mido import Message, MetaMessage

from cursedcraft.api import BadFile
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.paths import shipped
from cursedcraft.sound import Sound
from cursedcraft.testing import assert_conforms
from tests.listening import RATE, loudest_pitch, new_tape, recording, spectrum, wait_until

SECOND = 960  # Ticks, at the default tempo.
ORGAN = Message("program_change", program=16)
HEADER = b"MThd\0\0\0\6\0\0\0\1\0\x60"


def note(key, ticks=SECOND // 2, **more):
    return [Message("note_on", note=key, velocity=90, **more), Message("note_off", note=key, time=ticks, **more)]


def control(number, value, time=0):
    return Message("control_change", control=number, value=value, time=time)


def raw(events):
    return HEADER + b"MTrk" + len(events).to_bytes(4) + events


def sound_of(path, seconds=None):
    return recording(b"".join(itertools.islice(Synth(read(path)).blocks(), seconds and seconds * 3)))


def level(sound, start, end):
    return sound[round(start * RATE) : round(end * RATE)].std()


@pytest.fixture
def song(tmp_path):
    def save(*tracks, **more):
        path = tmp_path / "song.mid"
        if isinstance(tracks[0], bytes):
            path.write_bytes(tracks[0])
        else:
            mido.MidiFile(tracks=list(map(mido.MidiTrack, tracks)), **more).save(path)
        return path

    return save


tape = pytest.fixture(new_tape, name="tape")


def test_it_conforms(tape):
    assert_conforms("midi")


def test_a_tempo_change_applies_to_every_track(song):
    score = read(song([MetaMessage("set_tempo", tempo=1_000_000, time=480)], note(60) + note(62) + note(64)))
    assert [each.end for each in score.notes] == pytest.approx([0.5, 1.5, 2.5])


def test_running_status_outlives_a_meta_event_and_velocity_0_is_a_release(song):
    score = read(song(raw(b"\0\x90\x3c\x40\x60\x3c\0" + b"\0\xff\1\2hi" + b"\0\x3e\x40\x60\x3e\0\0\xff\x2f\0")))
    assert [(each.key, each.start, each.end) for each in score.notes] == [(60, 0, 0.5), (62, 0.5, 1)]


def test_another_programs_chunk_and_an_impossible_key_are_passed_over(song):
    content = raw(b"\0\xff\x59\2\x10\xff" + b"\0\x90\x3c\x40\x60\x3c\0").replace(b"MTrk", b"XFIH\0\0\0\2hiMTrk")
    assert [each.key for each in read(song(content)).notes] == [60]


def test_type_2_tracks_follow_each_other_and_film_time_ignores_tempo(song):
    assert read(song(note(60), note(62), type=2)).seconds == pytest.approx(1)
    slow = MetaMessage("set_tempo", tempo=9_000_000)
    assert read(song([slow, *note(60, 2000)], ticks_per_beat=-25 << 8 | 40)).seconds == pytest.approx(2)


def test_the_pedal_holds_notes_and_the_end_lets_go_of_them(song):
    stuck = [Message("note_on", note=64), MetaMessage("end_of_track", time=SECOND)]
    score = read(song([control(64, 127), *note(60), control(64, 0, SECOND), *stuck]))
    assert [each.end for each in score.notes] == pytest.approx([1.5, 2.5])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"RIFF....", "byte 0: not a MIDI file"),
        (raw(b"\0\x90\x3c\x40\x60\x3c\0")[:-2], "cut off at byte 27"),
        (raw(b"\0\x3c\x40"), "byte 24: running status without"),
        (raw(b"\0\xff\x51\1\5"), "byte 27: a damaged event"),
        (raw(b"\0\xff\x2f\0"), "it has no notes"),
        (raw(b"\0\x90\x3c\x40\xff\xff\xff\x7f\x3c\0"), "a track lasts at most 60 minutes"),
        (raw(b"\0\x90\x3c\x40" + b"\xff" * 2000 + b"\x7f\x3c\0"), "a track lasts at most 60 minutes"),
        (raw(b"\xff" * 500_000), "byte 22: a number that never ends"),
        (raw(b"\0\x90\x3c\x40").replace(b"\0\x60", b"\0\0"), "byte 12: a beat has no ticks"),
        (HEADER + bytes(LARGEST_FILE), "a MIDI file has at most 512 kB"),
    ],
    ids=range(10),
)
def test_a_fault_is_named(song, content, message):
    with pytest.raises(BadFile, match=f"song.mid: {message}"):
        read(song(content))


def test_a_damaged_file_plays_or_is_refused(song):
    bend, tempo = Message("pitchwheel", pitch=3000, time=9), MetaMessage("set_tempo", tempo=400_000)
    other = [MetaMessage("key_signature", key="D"), Message("sysex", data=[1, 2]), *note(38, 40, channel=9)]
    whole = song([tempo, ORGAN, control(7, 90), *note(60, 40), bend, *note(67, 40)], other).read_bytes()
    dice, verdicts = random.Random(1), set()
    for _ in range(400):
        damaged = bytearray(whole[: dice.randrange(9, len(whole))] if dice.random() < 0.1 else whole)
        for _ in range(dice.randint(1, 3)):
            damaged[dice.randrange(len(damaged))] = dice.choice([0, 0x7F, 0xFF, dice.randrange(256)])
        try:
            verdicts.add(sound_of(song(bytes(damaged)), 1).size > 0)
        except BadFile:
            verdicts.add("refused")
    assert verdicts == {True, "refused"}


def test_every_program_is_heard_in_tune(song):
    for program in range(128):
        sound = sound_of(song([Message("program_change", program=program), *note(69, SECOND // 3)]))
        assert loudest_pitch(sound, 0.02, 0.3) == pytest.approx(440, abs=3), program
        assert abs(sound).max() > 0.01, program


def test_the_whole_keyboard_is_in_tune(song):
    keys = range(33, 110, 4)
    sound = sound_of(song([ORGAN, *(message for key in keys for message in note(key, SECOND))]))
    heard = [loudest_pitch(sound, second + 0.5, 0.5) for second in range(len(keys))]
    assert heard == pytest.approx([hertz_of(key) for key in keys], rel=0.004, abs=1)


@pytest.mark.parametrize(("semitones", "hertz"), [(2, 494), (12, 880)])
def test_a_bend_follows_its_range(song, semitones, hertz):
    on, off = note(69, SECOND)
    bend = Message("pitchwheel", pitch=8191, time=SECOND)
    sound = sound_of(song([ORGAN, control(101, 0), control(100, 0), control(6, semitones), on, bend, off]))
    assert (loudest_pitch(sound, 0.5), loudest_pitch(sound, 1.7)) == pytest.approx((440, hertz), abs=2)


def test_a_piano_fades_an_organ_holds_and_volume_acts_on_a_held_note(song):
    piano = sound_of(song(note(60, 4 * SECOND)))
    on, off = note(60, 2 * SECOND)
    organ = sound_of(song([ORGAN, on, control(7, 0, 4 * SECOND), off]))
    assert level(piano, 3, 4) < level(piano, 0, 1) / 3
    assert level(organ, 3, 4) > level(organ, 0, 1) / 2
    assert level(organ, 5.5, 6) < 1e-4


def test_channel_10_is_drums(song):
    sound = sound_of(song(note(36, SECOND, channel=9) + note(42, SECOND, channel=9)))
    assert loudest_pitch(sound, 0) < 90
    assert loudest_pitch(sound, 0.97, 0.1) > 4000


def test_pan_moves_a_note(song):
    data = b"".join(Synth(read(song([control(10, 0), *note(60)]))).blocks())
    left, right = np.frombuffer(data, "<i2").reshape(-1, 2).std(0)
    assert left > 2 * right


def test_starts_ends_and_the_seams_between_blocks_do_not_click(song):
    sound = sound_of(song([ORGAN, *note(45, 777), control(7, 60), *note(52, 1000), *note(48, 1234)]))
    assert abs(np.diff(sound, 2)).max() < 0.005 * abs(sound).max()


def test_thousands_of_notes_at_once_do_not_clip(song):
    chord = [Message("note_on", channel=channel, note=key, velocity=127) for channel in range(16) for key in range(128)]
    assert 0.01 < abs(sound_of(song([*chord, MetaMessage("end_of_track", time=SECOND)]))).max() < 0.98


def test_a_long_track_needs_little_memory(song):
    path = song([ORGAN, *note(60, 3000 * SECOND)])
    tracemalloc.start()
    for _ in itertools.islice(Synth(read(path)).blocks(), 200):
        pass
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 16e6


@pytest.mark.parametrize("track", sorted(shipped("music/midis").glob("*.mid")), ids=lambda track: track.stem)
def test_a_shipped_track_is_whole_and_neither_faint_nor_clipped(track):
    sound = sound_of(track)
    assert sound.size / RATE == pytest.approx(mido.MidiFile(track).length + TAIL, abs=0.001)
    assert sound.std() > 0.05 and abs(sound).max() < 0.7


@pytest.mark.parametrize("speaker", [["--enable", "sdl-audio", "--set", "volume=100"], ["--disable", "sdl"]])
def test_the_command_plays_exactly_what_the_synthesiser_makes(cli, song, tape, speaker):
    track = song([ORGAN, *note(69), *note(76), *note(60)])
    done = cli("music", "play", track, "--enable", "midi", *speaker)
    assert done.returncode == 0, done.stderr
    sound = np.trim_zeros(recording(tape))
    assert [loudest_pitch(sound, start) for start in (0.3, 0.8, 1.3)] == pytest.approx([440, 659, 262], abs=2)
    assert np.array_equal(sound, np.trim_zeros(sound_of(track)))


def test_effects_sound_over_the_music_and_stop_silences_it(home, song, tape):
    host = Context(Flags(home, audio="sdl-audio"))
    with closing(Sound(host)) as sound:
        sound.open_speaker()
        player, music = host.choose("music")
        assert player.name == "midi"
        with closing(music):
            music.play(song([ORGAN, *note(84, 600 * SECOND)]))
            wait_until(lambda: recording(tape).size > RATE)
            wait_until(lambda: spectrum(recording(tape)[-4096:])[[131, 1047]].min() > 0.02, lambda: sound.cue("refuse"))
            music.stop()
            assert not music.busy()
            wait_until(lambda: not recording(tape)[-4096:].any())
    assert "synth" not in [thread.name for thread in threading.enumerate()]


def test_the_systems_instruments_play_in_tune(cli, song, tape, needs):
    needs(missing="" if Path("/etc/timidity/freepats.cfg").exists() else "freepats is not installed")
    track = song(note(69, SECOND))
    done = cli("music", "play", track, "--enable", "midi", "--set", "midi_instruments=system")
    assert (done.returncode, done.stdout) == (0, f"Playing {track}\n")
    sound = np.trim_zeros(recording(tape))
    assert loudest_pitch(sound, 0.1, 0.5) == pytest.approx(440, abs=3)
    assert not np.array_equal(sound, np.trim_zeros(sound_of(track)))


def test_without_instruments_on_the_system_the_built_in_ones_play(cli, song, tape, tmp_path):
    env = {"TIMIDITY_CFG": str(tmp_path / "absent.cfg")}
    done = cli("music", "play", song(note(69)), "--enable", "midi", "--set", "midi_instruments=system", env=env)
    assert "using the built-in ones" in done.stdout
    assert loudest_pitch(np.trim_zeros(recording(tape)), 0.1) == pytest.approx(440, abs=2)

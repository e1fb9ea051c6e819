"""Sharing the speaker, choosing tracks, the shipped music, and the real game's sound through SDL's disk driver."""

import itertools
import runpy
import shlex
import signal
from contextlib import closing
from pathlib import Path

import pytest
from cursedcraft_sound.tunes import TunePlayer, read

from cursedcraft.api import MusicPlayer, Tone
from cursedcraft.game.jukebox import Jukebox, tracks_of
from cursedcraft.game.tones import EFFECTS, Tones
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.paths import shipped
from cursedcraft.sound import Sound
from tests.listening import new_tape, pitches_in, recording, wait_until
from tests.support import command

ROOT = Path(__file__).resolve().parent.parent
FOREVER = 600
NO_DEVICE = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-card"}
PLAYER = MusicPlayer("pcsp", "", None, folder="tunes", suffixes=(".pcsp",))


class Ear:
    """A speaker that keeps what it was told."""

    def __init__(self):
        self.heard = []

    def tone(self, hertz):
        if self.heard[-1:] != [hertz] and (hertz or self.heard):
            self.heard.append(hertz)

    def close(self):
        self.heard.append("closed")


class Deck:
    """A Voice whose tune goes on until it is stopped."""

    def __init__(self):
        self.tune = ()

    def play(self, tones):
        self.tune = tones

    def busy(self):
        return bool(self.tune)

    def stop(self):
        self.tune = ()


tape = pytest.fixture(new_tape, name="tape")


@pytest.fixture
def drone(home):
    """Every shipped tune is replaced by one that stays on 523 Hz."""
    (home / "music").mkdir(parents=True)
    for track in shipped("music").glob("*.pcsp"):
        (home / "music" / track.name).write_text("523 60000\n" * 10)


@pytest.fixture
def host(home):
    (home / "tunes").mkdir(parents=True)
    for name, hertz in (("a.pcsp", 100), ("b.pcsp", 200), ("C.PCSP", 300), (".hidden.pcsp", 400), ("d.txt", 500)):
        (home / "tunes" / name).write_text(f"{hertz} 100")
    return Context(Flags(home), {})


def test_an_effect_pauses_the_tune_which_then_goes_on():
    ear = Ear()
    with closing(Tones(ear, pytest.fail)) as tones:
        tones.play([Tone(100, 0.01), Tone(200, FOREVER)])
        wait_until(lambda: 200 in ear.heard)
        tones.effect(EFFECTS["place"])
        wait_until(lambda: ear.heard.count(200) == 2)
        assert tones.busy()
    assert ear.heard == [100, 200, 392, 587, 200, 0, "closed"]


def test_a_speaker_that_fails_is_closed_and_reported():
    ear, failures = Ear(), []
    ear.tone = lambda hertz: 1 / 0
    with closing(Tones(ear, failures.append)) as tones:
        wait_until(lambda: failures)
        tones.play([Tone(100, FOREVER)])
        assert not tones.busy()
    assert ear.heard == ["closed"]


def test_every_track_plays_before_any_repeats_with_breaks_of_30_to_120_seconds(host):
    deck, played, ended, breaks = Deck(), [], None, []
    jukebox = Jukebox(PLAYER, TunePlayer(deck), host, 0, seed=1)
    for now in range(4000):
        jukebox.update(now)
        if deck.busy():
            assert jukebox.status.lower().endswith(".pcsp")
            played.append(deck.tune[0].hertz)
            breaks += [now - ended] if ended else []
            deck.stop()
            ended = now + 1
        else:
            assert jukebox.status.startswith("next track in ")
    rounds = [tuple(played[at : at + 3]) for at in range(0, 30, 3)]
    assert all(sorted(each) == [100, 200, 300] for each in rounds) and len(set(rounds)) > 2
    assert all(one != other for one, other in itertools.pairwise(played))
    assert 30 <= min(breaks) < 50 and 100 < max(breaks) <= 120


def test_a_broken_track_is_skipped_with_one_notice(host, home):
    for name in ("a.pcsp", "b.pcsp"):
        (home / "tunes" / name).write_text("440 soon")
    deck, played = Deck(), set()
    jukebox = Jukebox(PLAYER, TunePlayer(deck), host, 0, seed=1)
    for now in range(600):
        jukebox.update(now)
        played.update(tone.hertz for tone in deck.tune)
        deck.stop()
    assert played == {300}
    cause = "1:5: expected a number of 0 or more, not 'soon'"
    assert sorted(host.notices) == [f"Skipped {name}.pcsp:{cause}" for name in "ab"]


def test_the_players_track_takes_the_place_of_a_shipped_one(home, drone):
    tracks = tracks_of(MusicPlayer("pcsp", "", None, suffixes=(".pcsp",)), Context(Flags(home), {}))
    assert {track.parent for track in tracks} == {home / "music"}


def test_the_shipped_music_is_what_the_script_makes_and_lasts_over_a_minute(tmp_path):
    runpy.run_path(str(ROOT / "scripts/compose.py"))["main"](tmp_path / "made")

    def files(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert files(tmp_path / "made") == files(ROOT / "music")
    tunes = list((ROOT / "music").glob("*.pcsp"))
    assert len(tunes) >= 4
    for tune in tunes:
        assert sum(tone.seconds for tone in read(tune)) > 60
        assert (ROOT / "music/midis" / f"{tune.stem}.mid").exists()


def test_music_list_shows_both_forms_and_play_names_what_is_missing(cli):
    listed = cli("music", "list", "--enable", "midi").stdout
    assert "first_light.pcsp" in listed and "first_light.mid" in listed
    assert "no such file or track" in cli("music", "play", "nothing").stderr
    assert "plugins enable midi" in cli("music", "play", ROOT / "music/midis/first_light.mid").stderr
    assert "switched off" in cli("music", "play", "first_light", "--enable", "midi", "--audio", "none").stderr


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_heard_at_its_pitches(home, tape, name):
    with closing(Sound(Context(Flags(home, audio="sdl-audio")))) as sound:
        sound.open_speaker()
        sound.cue(name)
        wait_until(lambda: recording(tape).any() and not recording(tape)[-4096:].any())
    assert pitches_in(recording(tape)) == pytest.approx([tone.hertz for tone in EFFECTS[name]], rel=0.01)


def test_muting_silences_music_and_effects(home, tape, drone, monkeypatch):
    monkeypatch.setattr("cursedcraft.game.jukebox.FIRST_BREAK", (0, 0))
    host = Context(Flags(home, audio="sdl-audio", disable=["midi"]))
    with closing(Sound(host)) as sound:
        sound.start()
        wait_until(lambda: 523 in pitches_in(recording(tape)))
        host.settings.save({"music": False, "sound_effects": False})
        wait_until(lambda: sound.status == "music: off" and not recording(tape)[-4096:].any())
        muted = recording(tape).size
        wait_until(lambda: recording(tape).size > muted + 20_000, lambda: sound.cue("select"))
    assert not recording(tape)[muted:].any()


def test_music_waits_for_the_compiler(home, tape, drone, monkeypatch):
    monkeypatch.setattr("cursedcraft.game.jukebox.FIRST_BREAK", (0, 0))
    heard_meanwhile = []

    def compiling():
        heard_meanwhile.append(recording(tape).any())
        return len(heard_meanwhile) < 6

    with closing(Sound(Context(Flags(home, audio="sdl-audio", disable=["midi"])))) as sound:
        sound.start(compiling)
        wait_until(lambda: 523 in pitches_in(recording(tape)))
    assert heard_meanwhile[:6] == [False] * 6


def test_sigterm_in_the_middle_of_a_tone_ends_in_silence(terminal, tape, drone):
    game = terminal("music", "play", "first_light", "--enable", "sdl-audio")
    game.wait_for(lambda: 523 in pitches_in(recording(tape)))
    game.process.send_signal(signal.SIGTERM)
    game.finish()
    assert abs(recording(tape)[-5:]).max() < 0.01


def test_ctrl_z_is_silent_and_fg_brings_the_sound_back(terminal, tape, drone):
    shell = terminal(program=["sh", "-i"], env={"PS1": "ready> ", "ENV": ""})
    shell.send(shlex.join(command("--enable", "sdl-audio")) + "\n")
    shell.wait_for(lambda: 523 in pitches_in(recording(tape)))
    shell.output = b""
    shell.send("\x1a")
    shell.wait_for(lambda: b"ready> " in shell.output)
    assert abs(recording(tape)[-5:]).max() < 0.01
    tape.unlink()
    shell.send("fg\n")
    shell.wait_for(lambda: 523 in pitches_in(recording(tape)))
    shell.send("\x1b[B")
    shell.wait_for(lambda: EFFECTS["move"][0].hertz in pitches_in(recording(tape)))
    shell.output = b""
    shell.send("\x03")
    shell.wait_for(lambda: b"ready> " in shell.output)
    assert abs(recording(tape)[-5:]).max() < 0.01


def test_with_no_sound_device_the_game_goes_on_and_alsa_stays_off_the_screen(terminal, home):
    game = terminal("--enable", "sdl-audio", "--enable", "midi", env=NO_DEVICE)
    game.wait_for("New world")
    game.wait_for(lambda: b"ALSA lib" in (home / "log.txt").read_bytes())
    game.send("\x03")
    assert game.finish() == 0
    assert b"ALSA" not in game.output


def test_doctor_says_why_there_is_no_sound(terminal):
    doctor = terminal("doctor", "--enable", "sdl-audio", "--enable", "midi", env=NO_DEVICE, size=(250, 70))
    assert doctor.finish() == 0
    for name in ("sdl-audio", "midi", "pcsp"):
        row = next(line for line in doctor.text.splitlines() if line.split()[:2] == [name, "no"])
        assert "no sound device" in row and "fix:" in row
    assert b"ALSA lib" not in doctor.output

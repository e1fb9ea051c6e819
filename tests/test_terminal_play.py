"""The real command in a real pty: what it sends, and how it leaves the terminal."""

import fcntl
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from cursedcraft import Block, load_world
from tests.emulator import picture_on
from tests.support import command

START = "X 16.5 Y 5.6 Z 16.5"
CRASH = """
from cursedcraft.cli import main
from cursedcraft.ui.scene import Scene
Scene.toggle_map = lambda self: 1 / 0
main()
"""


@pytest.fixture
def playing(terminal, saved):
    def start(*args, **more):
        game = terminal("play", "plot", *args, **more)
        game.wait_for(START)
        return game

    return start


def place_a_block(game):
    game.send("e4")
    game.wait_for("4 water")


def was_saved(path):
    return load_world(path).get((16, 4, 14)) == Block.BRICK


def frames(game):
    return game.output.count(b"\x1b[6n")


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
def test_a_broken_block_is_gone_from_the_file(playing, saved, plot, renderer):
    game = playing("--renderer", renderer)
    game.send("q\x1b")
    game.wait_for("New world")
    game.send("\x1b[A\r")
    assert game.finish() == 0
    assert game.restored
    assert np.argwhere(load_world(saved).blocks != plot.blocks).tolist() == [[14, 3, 16]]


def test_from_the_menu_to_a_world_with_sky_above_and_grass_below(terminal, home):
    game = terminal()
    game.wait_for("New world")
    game.send("\rmine\x1b[A\x1b[C\x1b[F\r")
    game.wait_for("flying")
    game.wait_for(lambda: game.position)
    picture = picture_on(game.screen)
    assert (picture[6].mean(0).argmax(), picture[40].mean(0).argmax()) == (2, 1)
    assert (home / "worlds/mine.dat").exists()


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
@pytest.mark.parametrize("end", ["\x03", "\x04", signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_every_way_out_saves_and_restores(playing, saved, end, renderer):
    game = playing("--renderer", renderer, kitty=True)
    place_a_block(game)
    assert game.keyboard == [31]
    game.send(end) if isinstance(end, str) else game.process.send_signal(end)
    assert game.finish() == 0
    assert game.restored
    assert was_saved(saved)


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
def test_a_closed_terminal_saves_and_ends(playing, saved, renderer):
    game = playing("--renderer", renderer)
    place_a_block(game)
    game.hang_up()
    game.process.wait(60)
    assert was_saved(saved)


def test_a_crash_saves_restores_and_says_one_line(terminal, saved, home):
    game = terminal(program=[sys.executable, "-c", CRASH, *command("play", "plot")[3:]], env={"CURSEDCRAFT_STRICT": ""})
    game.wait_for(START)
    game.send("em")
    assert (game.finish(), game.restored, was_saved(saved)) == (1, True, True)
    assert "internal error: ZeroDivisionError" in game.text
    assert b"Traceback" not in game.output
    assert "Traceback" in (home / "log.txt").read_text()


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
def test_ctrl_z_and_fg(terminal, saved, renderer):
    shell = terminal(
        program=["bash", "--norc", "--noediting", "-i"], env={"PS1": "ready> ", "HISTFILE": ""}, kitty=True
    )
    shell.wait_for("ready>")
    shell.send(shlex.join(command("play", "plot", "--renderer", renderer)) + "\n")
    shell.wait_for(START)
    place_a_block(shell)
    shell.send("\x1a")
    shell.wait_for("Stopped")
    assert (shell.restored, was_saved(saved)) == (True, True)
    shell.screen.reset()
    shell.send("fg\n")
    shell.wait_for(START)
    shell.wait_for(lambda: shell.keyboard and {1049, 25, 1003} <= shell.modes)
    shell.send("\x03")
    shell.wait_for("ready>")
    assert shell.restored


def test_late_replies_never_reach_the_shell(playing):
    game = playing(kitty=True)
    game.answers[b"\x1b[c"] = lambda query: time.sleep(0.4) or b"\x1b[99;5:3u\x1b[5;5R\x1b[?62c"
    game.send("\x1b[99;5u")
    assert game.finish() == 0
    assert b"5;5R" not in game.output
    assert not fcntl.fcntl(game.tty, fcntl.F_GETFL) & os.O_NONBLOCK


@pytest.mark.parametrize("renderer", ["terminal", "ncurses"])
def test_resizing_repaints(playing, renderer):
    game = playing("--renderer", renderer, env={"LINES": "24", "COLUMNS": "80"})
    for size in ((1, 1), (0, 0), (3, 60), (40, 12), (120, 40)):
        game.resize(*size)
        game.run_for(0.15)
    game.wait_for(lambda: game.screen.display[39].rstrip().endswith(START))


def test_real_releases_stop_the_player(playing):
    game = playing(kitty=True)
    game.wait_for(lambda: game.keyboard)
    game.run_for(0.2)
    game.send("\x1b[122::119u")  # W's place, on AZERTY.
    game.wait_for(lambda: game.position and game.position[2] < 10)
    game.send("\x1b[122::119;1:3u\x1b[52u")
    game.wait_for("4 water")
    game.run_for(0.2)
    stopped = game.position
    game.run_for(0.3)
    assert game.position == stopped
    assert stopped[:2] == (16.5, 5.6)


def test_the_mouse_builds(playing, saved):
    game = playing()
    game.send("\x1b[<2;40;12M\x1b[<2;40;12m\x1b[<64;40;12M")
    game.wait_for("10 leaves")
    game.send("\x03"), game.finish()
    assert was_saved(saved)


def test_frames_wait_for_the_terminal_and_the_game_does_not(playing, saved):
    game = playing()
    game.answers[b"\x1b[6n"] = None
    before = frames(game)
    for _ in range(30):
        game.send("w"), game.run_for(0.03)
    assert frames(game) - before <= 10
    game.send("\x03"), game.finish()
    assert load_world(saved).position[2] < 15


def test_a_terminal_that_never_answers_still_gets_frames(playing):
    game = playing(answers={b"\x1b[6n": None, b"\x1b[c": None})
    game.wait_for(lambda: game.send("l") or frames(game) > 40)
    game.send("\x03")
    assert (game.finish(), game.restored) == (0, True)


def test_a_terminal_that_stops_reading_does_not_stop_the_save(playing, saved):
    game = playing(size=(200, 60), answers={b"\x1b[6n": None})
    game.send("e")
    for _ in range(20):
        game.send("l"), time.sleep(0.03)
    game.process.terminate()
    assert game.process.wait(60) == 0
    assert was_saved(saved)


def test_frames_are_synchronised_where_that_is_known_and_never_cleared(playing):
    game = playing(answers={b"\x1b[?2026$p": b"\x1b[?2026;2$y"})
    game.output = bytearray()
    game.wait_for(lambda: game.send("l") or frames(game) > 5)
    assert all(
        re.fullmatch(rb"\x1b\[\?2026h.*\x1b\[\?2026l", part, re.S) for part in game.output.split(b"\x1b[6n")[1:-1]
    )
    assert b"\x1b[2J" not in game.output
    assert {25, 7} <= game.modes


def test_a_still_view_sends_nothing(playing, saved, home):
    (home / ".played").touch()
    game = playing("--set", "frame_cap=1")  # So that the frame counter holds still on a busy machine.
    game.send("/tp 16 99 16\r")
    game.wait_for("Now at")
    game.wait_for(lambda: "Now at" not in game.text)
    game.run_for(0.5)
    game.output = bytearray()
    game.run_for(1.5)
    assert game.output == b""


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"NO_COLOR": "1"}, rb"\x1b\[\d[\d;]*m"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
        ({"LANG": "C"}, rb"[\x80-\xff]"),
        ({"COLORTERM": ""}, rb"[\[;][34]8;2;\d+;\d+;\d+m"),
        ({"TERM": "linux"}, rb"[\[;]([34]8;|10\dm)|\$p|\[>0q"),
        ({"TERM_PROGRAM": "Apple_Terminal"}, rb"\$p|\[>0q"),
    ],
)
def test_a_plainer_terminal_gets_only_what_it_knows(playing, env, forbidden):
    game = playing(env=env)
    assert len({game.screen.buffer[y][x][:3] for y in range(2, 20) for x in range(80)}) > 2
    game.send("\x1b")
    game.wait_for("New world")
    assert not re.search(forbidden, game.output)


@pytest.mark.parametrize("term", ["vt100", "vt52", "wy60"])
def test_ncurses_draws_on_any_terminfo_terminal(terminal, saved, needs, term):
    needs(
        missing="ncurses-term is not installed"
        * bool(subprocess.run(["tput", "-T", term, "cols"], capture_output=True).returncode)
    )
    game = terminal("play", "plot", "--renderer", "ncurses", env={"TERM": term, "COLORTERM": ""})
    game.wait_for(lambda: b"flying" in game.output)
    game.send("e\x03")
    assert (game.finish(), game.restored, was_saved(saved)) == (0, True, True)


def test_stderr_goes_to_the_log_while_playing(playing, home):
    assert os.path.realpath(f"/proc/{playing().process.pid}/fd/2") == str(home / "log.txt")


def test_without_a_tty_there_is_one_clear_line(cli):
    result = cli()
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "not a terminal" in result.stderr


def test_it_plays_inside_tmux(terminal, saved, needs, tmp_path):
    needs("tmux")
    tmux = ["tmux", "-u", "-S", str(tmp_path / "s"), "-f", os.devnull]
    try:
        outer = terminal(program=[*tmux, "new", shlex.join(command("play", "plot"))])
        outer.wait_for(START)
        outer.send("\x1b[<2;40;12M\x1b[<2;40;12m4")
        outer.wait_for("4 water")
        assert "▀" in outer.text
        outer.send("\x03"), outer.finish()
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)
    assert was_saved(saved)


def test_leaving_during_the_first_compilation_leaves_no_compiler_behind(terminal, tmp_path, needs):
    needs(missing="/proc lists no children here" * (not Path("/proc/thread-self/children").exists()))

    def children():
        return [pid for task in Path(f"/proc/{game.process.pid}/task").glob("*/children") for pid in read(task).split()]

    def read(path):
        with suppress(OSError):
            return path.read_text()
        return ""

    game = terminal(env={"NUMBA_CACHE_DIR": str(tmp_path / "cache")})
    game.wait_for(lambda: len(children()) == 2)
    compilers = children()
    game.send("\x03")
    assert (game.finish(), game.restored) == (0, True)
    deadline = time.monotonic() + 60
    while any(read(Path(f"/proc/{pid}/cmdline")) for pid in compilers):
        assert time.monotonic() < deadline
    assert not list(tmp_path.rglob("*draw_rows*"))


def test_doctor_describes_the_terminal(terminal):
    game = terminal("doctor", size=(160, 70), kitty=True, answers={b"\x1b[>0q": b"\x1bP>|foot(1.20)\x1b\\"})
    assert (game.finish(), game.restored) == (0, True)
    for fact in (
        r"foot\(1.20\)",
        "picture +sextant",
        "key releases +yes",
        "whole frames +no .*fix",
        "terminal +in use",
    ):
        assert re.search(fact, game.text)

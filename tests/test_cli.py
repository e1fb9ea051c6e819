"""The commands, as a user runs them."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from cursedcraft import Camera, Raycaster, generate, load_world
from cursedcraft.world import unpack
from tests.support import command


def test_new_worlds_info_and_convert(cli, home, tmp_path):
    assert cli("new", "Hill top", "--size", "30X20x10", "--seed", "-5", "--steepness", "2").returncode == 0
    world = generate((30, 20, 10), -5, 2)
    (listed,) = [each for each in json.loads(cli("worlds", "--json").stdout) if not each["shipped"]]
    assert (listed["name"], listed["size"]) == ("Hill top", [30, 20, 10])
    assert json.loads(cli("info", "hill TOP", "--json").stdout) == {
        "size": [30, 20, 10],
        "position": list(world.position),
        "yaw": world.yaw,
        "blocks": np.count_nonzero(world.blocks),
    }
    assert cli("convert", "Hill top", tmp_path / "copy.DAT").returncode == 0
    assert (tmp_path / "copy.DAT").read_bytes() == (home / "worlds/Hill top.dat").read_bytes()


def test_converting_over_a_world_again_and_again_loses_none(cli, saved):
    mine = saved.read_bytes()
    for source in ("castle", "harbour", "harbour", "harbour"):
        assert "the file that was there is now plot.dat." in cli("convert", source, saved).stdout
    assert sorted(path.name[9:] for path in saved.parent.glob("*.bak")) == ["1.bak", "2.bak", "3.bak"]
    assert saved.with_name("plot.dat.1.bak").read_bytes() == mine


def test_links_that_loop_and_pipes_are_listed_as_damaged(cli, saved):
    saved.with_name("loop.dat").symlink_to("loop.dat")
    os.mkfifo(saved.with_name("pipe.dat"))
    assert {each["name"] for each in json.loads(cli("worlds", "--json").stdout) if each["damaged"]} == {"loop", "pipe"}
    assert "levels of symbolic links" in cli("play", "loop", "--renderer", "headless").stderr


def test_shot_is_what_the_ray_caster_draws(cli, saved, tmp_path):
    pose = ["--pos", "-3,9.5,4", "--yaw", "100", "--pitch", "-20"]
    assert cli("--set", "look=textured", "shot", "plot", tmp_path / "a.png", "--size", "90x50", *pose).returncode == 0
    frame = Raycaster(load_world(saved)).render(Camera(-3, 9.5, 4, 100, -20), 90, 50)
    assert np.array_equal(Image.open(tmp_path / "a.png"), unpack(frame.pixels))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("new plot", "already a world"),
        ("new ../x", "cannot start with a dot"),
        ("new x --size 99999x9x9", "outside 1x1x1"),
        ("new x --size 64", "not of the form 64x64x64"),
        ("new x --steepness nan", "outside 0.1"),
        ("info \x1b[31mred", "?[31mred: no such world"),
        ("shot plot a.png --size 0x0", "outside 1x1"),
        ("shot plot a.png --pos 1,inf,1", "camera"),
        ("shot plot nowhere/a.png --size 8x8", "nowhere/a.png: No such file"),
        ("shot plot plot.dat", "must end in .png"),
        ("convert plot a.xyz", "no format .xyz"),
        ("play plot --renderer nonesuch", "no renderer nonesuch"),
        ("play plot --renderer caca --disable caca", "fix: cursedcraft plugins enable caca"),
        ("config set fov 9", "use 0.5, 0.66, 0.85, 1.0"),
        ("config set renderer nonesuch", "no renderer nonesuch"),
        ("config get colour", "no setting colour"),
        ("worlds --set fov", "KEY=VALUE"),
        ("plugins disable nonesuch", "no plugin nonesuch"),
        ("plugins disable sixel", "sixel is a part of the termgfx plugin"),
        ("info harbor", "did you mean harbour?"),
        ("info ~nobody-here/x.dat", "no such world"),
        ("convert plot nowhere/a.dat", "nowhere/a.dat: No such file"),
        ("dance", "No such command"),
    ],
)
def test_an_error_is_one_line(cli, saved, tmp_path, args, cause):
    before = set(tmp_path.rglob("[!.]*"))
    result = cli(*args.split(), cwd=tmp_path)
    assert result.returncode in (1, 2)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert cause in result.stderr
    assert set(tmp_path.rglob("[!.]*")) == before


def test_config(cli, home, tmp_path):
    cli("config", "set", "render_distance", "60")
    assert (home / "options.txt").read_text() == "render_distance=60\n"
    assert cli("config", "get", "render_distance", "--set", "render_distance=world").stdout == "world\n"
    assert cli("--home", tmp_path, "config", "get", "render_distance").stdout == "80\n"
    assert "render_distance=60 " in cli("config", "list").stdout
    cli("--set", "fov=1", "config", "set", "debug", "yes")
    assert "fov" not in (home / "options.txt").read_text()
    cli("config", "reset")
    assert cli("config", "get", "render_distance").stdout == "80\n"


def test_plugins_are_switched_for_good_or_for_a_run(cli):
    def physics(*flags):
        return next(p for p in json.loads(cli("plugins", "list", "--json", *flags).stdout) if p["name"] == "physics")

    assert physics()["provides"] == {"physics": ["walking"]}
    assert not physics("--disable", "physics")["enabled"]
    cli("plugins", "disable", "physics")
    assert (physics()["enabled"], physics("--enable", "physics")["enabled"]) == (False, True)
    cli("plugins", "enable", "physics")
    assert physics()["enabled"]


@pytest.mark.parametrize("args", ["--help", "--version", "plugins list", "config list", "music list"])
def test_quick_commands_import_nothing_heavy(args):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cursedcraft", *args.split()], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert (run.returncode, "click" in imported) == (0, True)
    assert not imported & {"numpy", "numba", "sdl2", "evdev", "mido", "PIL"}


def test_the_menu_is_shown_before_numba_is_imported(terminal):
    spy = "import sys, cursedcraft.ui.warmup as w; w.Warmup.start = lambda _: sys.exit(3 + ('numba' in sys.modules))"
    game = terminal(program=[sys.executable, "-c", f"{spy}; from cursedcraft.cli import main; main()", *command()[3:]])
    assert game.finish() == 3
    assert b"Quit" in game.output


def test_shell_completion_knows_the_worlds(cli, saved):
    env = {"_CURSEDCRAFT_COMPLETE": "bash_complete", "COMP_WORDS": "cursedcraft play pl", "COMP_CWORD": "2"}
    assert cli(env=env).stdout == "plain,plot\n"


def test_bench_reports_every_look(cli):
    results = json.loads(cli("bench", "--json").stdout)
    assert {each["look"] for each in results} == {"flat", "textured", "lit"}
    assert all(each["ms"] > 0 for each in results)


def test_a_closed_pipe_is_no_error_to_speak_of():
    reading, writing = os.pipe()
    os.close(reading)
    assert subprocess.run(command("config", "list"), stdout=writing, stderr=subprocess.PIPE).stderr == b""
    os.close(writing)

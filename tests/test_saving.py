"""Nothing is ever lost."""

import os
import random
import resource
import signal
import time
from contextlib import contextmanager

import numpy as np
import pytest

from cursedcraft import Block, World, load_world, save_world
from cursedcraft.api import BadFile, GameError
from cursedcraft.host.context import Flags
from cursedcraft.host.paths import shipped
from cursedcraft.host.saving import OpenWorld
from cursedcraft.host.shelf import Shelf
from cursedcraft.testing.pilot import strict_host
from tests.test_menus import choose


def bricks(path):
    return np.count_nonzero(load_world(path).blocks == Block.BRICK)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def full_disk():
    """The kernel itself refuses to let any file grow past a kilobyte."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_everything_is_found_again(pilot, saved):
    game = pilot("plot", ["physics"])
    game.press("e", "f", "v"), game.hold("s", "left", seconds=0.3), game.command("time 15")
    before = game.game.position, game.game.yaw, game.game.pitch
    game.press("esc")
    again = pilot("plot", ["physics"]).game
    assert (again.position, again.yaw, again.pitch) == before
    assert (again.world.selected, again.walking, again.world.hour, bricks(saved)) == (10, True, 15, 1)


def test_a_visit_changes_no_byte(pilot, saved):
    before = saved.read_bytes()
    pilot("plot").press("esc")
    assert saved.read_bytes() == before


def test_autosave_keeps_the_world_as_it_was_opened_for_a_backup(pilot, saved):
    game, before = pilot("plot"), saved.read_bytes()
    game.press("e"), game.wait(16, fps=2)
    wait_until(lambda: bricks(saved) == 1)
    game.press("e", "esc")
    assert bricks(saved) == 2
    assert saved.with_name("plot.dat.bak").read_bytes() == before


def test_looking_round_leaves_the_backup_alone(pilot, saved):
    before = saved.read_bytes()
    pilot("plot").press("e", "esc")
    game = pilot("plot")
    game.hold("s", seconds=0.2), game.press("esc")
    assert load_world(saved).position[2] > 17
    assert saved.with_name("plot.dat.bak").read_bytes() == before


def test_a_file_that_is_removed_during_play_is_written_again(pilot, saved):
    game = pilot("plot")
    saved.unlink()
    game.press("esc")
    assert load_world(saved).size == (32, 24, 32)


@pytest.mark.parametrize("built", [False, True])
def test_what_another_program_writes_during_play_is_kept(pilot, saved, built):
    game = pilot("plot")
    if built:
        game.press("e"), game.app.shell.screens[-1].suspend()
    save_world(World.empty((2, 2, 2)), saved)
    game.hold("s", seconds=0.2), game.press("esc")
    assert load_world(saved).size == ((32, 24, 32) if built else (2, 2, 2))
    assert [path.stat().st_size for path in saved.parent.glob("*.1.bak")] == [18 + 8] * built


def test_a_bad_block_deep_in_a_file_also_leads_to_the_backup(pilot, saved):
    saved.with_name("plot.dat.bak").write_bytes(whole := saved.read_bytes())
    saved.write_bytes(whole[:-1] + b"c")
    game = pilot()
    choose(game, "Load world", "plot", "Open its backup")
    assert game.game.world.size == (32, 24, 32)


def test_saving_refuses_a_block_that_could_not_be_read_and_survives_any_view(plot, saved):
    plot.position, plot.yaw = (float("nan"), 1e9, 0), np.float32(-90)
    assert "position" in save_world(plot, saved)[0]
    plot.blocks[0, 0, 0] = 16
    with pytest.raises(GameError, match="holds block 16"):
        save_world(plot, saved)
    assert load_world(saved).yaw == 270


def test_a_second_copy_is_locked_out(pilot, saved, cli):
    game = pilot("plot")
    for args in (["play", "plot", "--renderer", "headless"], ["convert", "castle", saved]):
        assert "open in another copy" in cli(*args).stderr
    game.close()
    assert pilot("plot").running


def test_a_full_disk_keeps_the_world_in_memory(pilot, saved):
    game, before = pilot("plot"), saved.read_bytes()
    game.press("e")
    with full_disk():
        game.wait(16, fps=2)
        wait_until(lambda: game.wait(0) or "Not saved, but still in memory" in game.text)
        game.press("esc")
        assert "[ Try again ]" in game.text
    assert saved.read_bytes() == before
    assert not list(saved.parent.glob("*.tmp"))
    choose(game, "Try again")
    assert bricks(saved) == 1


def test_a_world_whose_folder_is_gone_is_rescued(pilot, plot, tmp_path, home):
    (tmp_path / "stick").mkdir()
    save_world(plot, tmp_path / "stick/plot.dat")
    game = pilot(tmp_path / "stick/plot.dat")
    game.press("e")
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    game.close()
    assert bricks(home / "worlds/plot rescued.dat") == 1
    assert "plot rescued.dat" in game.host.problems[0]


def test_a_damaged_world_is_listed_and_its_backup_offered(pilot, saved):
    pilot("plot").press("e", "esc")
    saved.write_bytes(damaged := saved.read_bytes()[:100])
    with pytest.raises(BadFile, match="offers its backup"):
        pilot("plot")
    game = pilot()
    choose(game, "Load world")
    assert "damaged" in game.text
    assert "cut off at byte 100" in game.text
    choose(game, "plot", "Open its backup")
    game.press("e", "esc")
    assert (saved.read_bytes(), bricks(saved.with_name("plot restored.dat"))) == (damaged, 1)


def test_a_shipped_world_is_copied_on_its_first_save(pilot, home):
    before = {path: path.stat().st_mtime_ns for path in shipped("worlds").iterdir()}
    game = pilot("castle")
    game.command("sphere ice 2"), game.press("esc")
    assert (load_world(home / "worlds/castle.dat").blocks != load_world(shipped("worlds") / "castle.dat").blocks).any()
    assert {path: path.stat().st_mtime_ns for path in shipped("worlds").iterdir()} == before


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_player_is_told_of_the_copy_at_once_at_the_end_and_next_time(pilot, home):
    game = pilot(shipped("worlds") / "castle.dat")
    game.command("sphere ice 2")
    wait_until((home / "worlds/castle.dat").exists)  # The game's clock stands still, so this is no ordinary autosave.
    game.wait(0)
    assert "Your edits are in your own copy" in game.text
    game.close()
    assert game.host.problems == [f"Your edits are in your own copy: {home / 'worlds/castle.dat'}"]
    assert "This is the original" in pilot(shipped("worlds") / "castle.dat").text


def test_two_hundred_kills_while_saving_lose_nothing(home):
    shelf, dice, seen, interrupted = Shelf(strict_host(Flags(home), [])), random.Random(1), set(), 0
    shelf.create(path := shelf.new_path("hit"), World(np.ones((128, 64, 128), np.uint8)))
    for _ in range(200):
        listen, tell = os.pipe()
        if not (child := os.fork()):
            try:
                opened = OpenWorld(shelf, path, print)
                os.write(tell, b"!")
                while True:
                    opened.world.fill(opened.world.box, opened.world.get((0, 0, 0)) % 15 + 1)
                    opened.save()
            finally:
                os._exit(1)
        os.close(tell)
        assert os.read(listen, 1)
        time.sleep(dice.uniform(0, 0.015))
        os.kill(child, signal.SIGKILL), os.waitpid(child, 0), os.close(listen)
        interrupted += bool(list(path.parent.glob(".*.tmp")))
        for file in path.parent.glob("hit.dat*"):
            if file.suffix != ".json":
                blocks = shelf.storage.read(path, file).blocks
                assert blocks.min() == blocks.max()
                seen.add(int(blocks.max()))
        assert [entry.name for entry in shelf.entries() if not entry.shipped] == ["hit"]
    assert interrupted > 10
    assert len(seen) > 1
    save_world(load_world(path), path)
    assert not list(path.parent.glob(".*.tmp"))

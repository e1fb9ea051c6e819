"""The builder's tools."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cursedcraft import Block, Box, Camera, Raycaster, World, generate, save_world
from cursedcraft.game.history import History
from cursedcraft.host.context import Flags
from cursedcraft.testing.pilot import strict_host
from cursedcraft.ui.sessions import start_session


@pytest.fixture
def game(pilot, plot):
    return pilot(plot)


def run(game, script):
    for line in script.split(";"):
        game.command(line.strip())


def cells_of(game, block):
    return {tuple(cell[::-1]) for cell in np.argwhere(game.game.world.blocks == block).tolist()}


@pytest.mark.parametrize(
    ("line", "count"),
    [("fill", 125), ("FILL Brick", 125), ("box 9", 98), ("line", 5), ("sphere", 81), ("replace air", 125)],
)
def test_shapes(game, line, count):
    run(game, f"mark 2 10 2; mark 6 14 6; {line}")
    assert len(cells_of(game, Block.BRICK)) == count
    assert f"{count} blocks of brick" in game.text
    game.press("u")
    assert not cells_of(game, Block.BRICK)
    game.press("r")
    assert len(cells_of(game, Block.BRICK)) == count


def test_the_selection_is_visible_until_cleared(game):
    game.hold("i", seconds=0.8)
    before = game.frame.pixels
    run(game, "mark 14 8 6; mark 18 12 9")
    assert (before != game.frame.pixels).mean() > 0.03
    game.press("x")
    assert np.array_equal(before, game.frame.pixels)


@pytest.mark.parametrize(("keys", "foot"), [("", (1, 0, 0)), ("o", (0, 0, 1)), ("o o", (-1, 0, 0)), ("n", (-1, 0, 0))])
def test_a_copy_is_previewed_turned_and_pasted(game, keys, foot):
    run(game, "mark 2 10 2; mark 2 10 2; fill ice; mark 3 10 2; mark 3 10 2; fill sand; mark 2 10 2; mark 3 10 2")
    game.press("c", "x")
    plain, revision = game.frame.pixels, game.game.world.revision
    game.press("t", *keys.split())
    assert (plain != game.frame.pixels).mean() > 0.05
    assert game.game.world.revision == revision
    game.press("e")
    (ice,), (sand,) = (cells_of(game, block) - {(2, 10, 2), (3, 10, 2)} for block in (Block.ICE, Block.SAND))
    assert (ice[1], tuple(np.subtract(sand, ice))) == (4, foot)


def test_a_file_can_be_pasted_and_escape_drops_the_preview(game, tmp_path):
    save_world(World(np.full((2, 2, 2), Block.ICE, np.uint8)), tmp_path / "an ice cube.dat")
    run(game, f"paste '{tmp_path}/an ice cube.dat'")
    game.press("esc")
    assert not game.game.pasting
    game.press("t", "t")
    assert len(cells_of(game, Block.ICE)) == 8


def test_teleport_and_time(game):
    run(game, "tp 3 ~2 ~-1.5; time sunset")
    assert (game.game.position, game.game.world.hour) == ((3, 7.625, 15), 17.6)
    run(game, "time 18:20")
    assert "It is 18:20" in game.text


def test_a_number_alone_is_a_spheres_radius_whatever_is_marked(game):
    run(game, "tp 16 12 16; mark 2 10 2; mark 3 11 3; sphere 2")
    assert len(cells_of(game, Block.BRICK)) == 81


def test_the_day_moves_on_only_if_asked(pilot, plot):
    game = pilot(plot, settings={"day_cycle": "on"})
    game.wait(50, fps=2)
    assert game.game.world.hour == pytest.approx(11, abs=0.03)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("fill", "Mark two corners first"),
        ("dance", "There is no command dance"),
        ("tp 1 2", "Usage: /tp X Y Z"),
        ("tp nan 1 1", "not a number"),
        ("sphere ice 9999", "not a number from 0 to 128"),
        ("sphere lava 2", "No block is called lava"),
        ("paste", "Nothing has been copied"),
        ("paste nowhere.dat", "no such world"),
        ("undo", "Nothing to undo"),
        ("help", "/replace BLOCK [BLOCK]"),
    ],
)
def test_a_mistake_gets_a_line_and_changes_nothing(game, line, answer):
    game.command(line)
    assert answer in game.text
    assert game.game.world.revision == 0


def test_completion_and_history(game):
    game.type("/"), game.type("sp"), game.press("tab"), game.type("am"), game.press("tab"), game.type("1")
    assert "/sphere amethyst 1_" in game.text
    game.press("enter"), game.type("/"), game.press("up")
    assert "/sphere amethyst 1_" in game.text
    assert cells_of(game, Block.AMETHYST)


def test_a_screenshot_is_full_hd_whatever_the_renderer(game, home):
    game.press("f2", "f2")
    game.close()
    assert [Image.open(path).size for path in (home / "screenshots").iterdir()] == [(1920, 1080)] * 2


place = st.tuples(*[st.integers(-3, 26)] * 3).map(lambda cell: "{} {} {}".format(*cell))
lines = st.sampled_from(
    [
        "fill",
        "fill air",
        "box ice",
        "line",
        "sphere",
        "sphere air 4",
        "replace dirt snow",
        "copy",
        "paste",
        "rotate",
        "mirror",
        "mirror y",
        "undo",
        "redo",
    ]
)


@given(st.lists(lines | place.map("mark {}".format) | place.map("tp {}".format), min_size=5, max_size=25))
def test_any_edits_undone_restore_the_world_and_its_picture(home, script):
    world, camera = generate((24, 24, 24), 1), Camera(-6.3, 25.2, -5.1, 135, -30)
    session, caster = start_session(world, strict_host(Flags(home), [])), Raycaster(world, look="lit")
    blocks, picture = world.blocks.copy(), caster.render(camera, 96, 64).pixels
    for line in ["mark 3 3 3", "mark 14 18 9", "fill tile", *script]:
        session.run(line)
        caster.render(camera, 8, 8)
    session.run("undo 99")
    assert np.array_equal(world.blocks, blocks)
    assert np.array_equal(caster.render(camera, 96, 64).pixels, picture)


def test_history_forgets_the_oldest_edits_to_stay_in_its_budget():
    world, rng = World.empty((32, 32, 32)), np.random.default_rng(1)
    history, states = History(world, budget=100_000), []
    for _ in range(30):
        states.append(world.blocks.copy())
        history.edit(Box.at((0, 0, 0), world.size), rng.integers(0, 16, world.size, np.uint8))
        assert history.size <= 100_000
    while history.undo():
        assert np.array_equal(world.blocks, states.pop())
    assert 0 < len(states) < 28

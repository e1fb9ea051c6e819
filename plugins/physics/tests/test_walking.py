import numpy as np
import pytest
from cursedcraft_physics.walking import Walking
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft import Block, Box, World
from cursedcraft.api import Body, Intent
from cursedcraft.testing import Pilot, assert_conforms
from cursedcraft.world import ONE, fits, fixed

GROUND = 5.62


@pytest.fixture
def walker(pilot, plot):
    def start(*boxes, position=plot.position):
        for corner, size in boxes:
            plot.fill(Box.at(corner, size), Block.STONE)
        plot.position = position
        game = pilot(plot, ["physics"])
        game.press("v")
        return game

    return start


def test_it_keeps_the_contract():
    assert_conforms("physics")


def test_a_jump_clears_one_block_and_not_two(walker):
    game, heights = walker(), []
    game.wait(0.2), game.press("space")
    for _ in range(60):
        game.wait(0)
        heights.append(game.game.position[1] - GROUND)
    assert 1 < max(heights) < 2
    assert heights[-1] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("boxes", "climbs"), [([(4, 1)], True), ([(4, 2)], False), ([(4, 1), (6, 1)], False), ([(4, 1), (7, 1)], True)]
)
def test_a_ledge_is_climbed_if_it_is_one_high_with_headroom(walker, boxes, climbs):
    game = walker(*(((0, y, 0), (32, height, 14)) for y, height in boxes))
    game.hold("w", seconds=2)
    _, y, z = game.game.position
    assert (y, z < 14) == (pytest.approx(GROUND + climbs, abs=0.01), climbs)


def test_a_long_fall_stops_at_a_thin_floor(walker):
    game = walker(((0, 20, 0), (32, 1, 32)), position=(16.5, 270, 16.5))
    game.wait(10, fps=2)
    assert game.game.position[1] == pytest.approx(22.62, abs=0.01)


def test_nobody_is_walled_in_by_their_own_block(walker):
    game = walker()
    game.hold("k", seconds=1), game.press("e")
    assert not (game.game.world.blocks == Block.BRICK).any()


def test_v_inside_rock_finds_room_and_v_again_flies(walker):
    game = walker(((10, 4, 10), (12, 9, 12)))
    assert game.game.position[1] == pytest.approx(14.62, abs=0.01)
    game.press("v"), game.hold("z", seconds=1)
    assert game.game.position[1] < 8


def test_the_path_is_the_same_at_any_frame_rate_and_across_a_pause(tmp_path, plot):
    plot.walking = True
    plot.fill(Box.at((0, 4, 0), (32, 1, 12)), Block.STONE)
    ends = set()
    for number, (fps, pause) in enumerate([(2, False), (10, False), (240, False), (60, True)]):
        with Pilot(tmp_path / str(number), plot, ["physics"], {"frame_cap": 1}) as game:
            for keys in (["w"], ["w", "right"], ["w", "space"], ["a", "space", "left"]):
                game.hold(*keys, seconds=1, fps=fps)
                game.wait(10, fps=0.1) if pause else game.wait(1, fps=fps)
                game.wait(1)
            ends.add((game.game.position, game.game.yaw))
    assert len(ends) == 1
    assert ends.pop()[0] != plot.position


amounts = st.floats(-1, 1) | st.sampled_from([-1, 0, 1])


@given(
    st.tuples(*[st.integers(1, 9)] * 3),
    st.sampled_from([0, 0.1, 0.4, 1]),
    st.tuples(*[st.floats(-20, 30)] * 3),
    st.lists(st.builds(Intent, amounts, amounts, amounts, st.floats(0, 360)), max_size=12),
)
def test_the_body_is_never_in_a_block_or_outside_the_world(size, share, start, intents):
    world = World((np.random.default_rng(1).random(size) < share).astype(np.uint8))
    body, walking = Body(*map(fixed, start)), Walking()
    walking.step(body, Intent(), world)
    for intent in intents:
        for _ in range(20):
            before = body.x, body.z
            walking.step(body, intent, world)
            assert fits(world, body.x, body.y, body.z)
            assert np.abs(np.subtract(before, (body.x, body.z))).max() < ONE / 4

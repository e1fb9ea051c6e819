"""Keys, taps, the mouse and a pad, in the real game on a fake clock."""

import numpy as np
import pytest

from cursedcraft import Block, World, load_world
from cursedcraft.api import Axis, Button, Motion, Pointer, Signal, State, Text


def tap(game, name):
    game.send(Button(f"key:{name}", State.TAP))


def keep_tapping(game, name, seconds):
    """As a plain terminal reports a held key: a tap, half a second, then thirty a second. Yield every frame."""
    for frame in range(round(seconds * 60)):
        game.send(*[Button(f"key:{name}", State.TAP)] * (frame == 0 or (frame >= 30 and frame % 2 == 0)))
        yield game.game.position


@pytest.mark.parametrize(
    ("key", "way"),
    [
        ("w", (0, 0, -1)),
        ("s", (0, 0, 1)),
        ("a", (-1, 0, 0)),
        ("d", (1, 0, 0)),
        ("space", (0, 1, 0)),
        *((key, (0, -1, 0)) for key in ("y", "z", "shift")),
    ],
)
def test_a_held_key_moves_until_it_is_released(pilot, plot, key, way):
    game = pilot(plot)
    game.hold(key, seconds=0.5)
    game.wait(1)
    assert np.subtract(game.game.position, plot.position) == pytest.approx(np.multiply(way, 4), abs=0.15)


@pytest.mark.parametrize(
    ("keys", "way"), [("up i", (0, 1)), ("down k", (0, -1)), ("left j", (-1, 0)), ("right l", (1, 0))]
)
def test_looking(pilot, plot, keys, way):
    plot.yaw, plot.pitch = 180, 0
    game = pilot(plot)
    for key in keys.split():
        before = game.game.yaw, game.game.pitch
        game.hold(key, seconds=0.3)
        assert tuple(np.sign(np.subtract((game.game.yaw, game.game.pitch), before))) == way


def test_building_and_choosing_blocks(pilot, plot, home):
    game = pilot(plot)
    game.press("f", "f", "g", "e")
    assert game.game.world.get((16, 4, 14)) == Block.LEAVES
    game.press("q", "mouse:left", "mouse:wheel_down", "mouse:right", "p", "esc")
    world = load_world(home / "worlds/world.dat")
    assert [world.get((16, y, 14)) for y in (3, 4)].count(Block.GRASS) == 0
    assert np.count_nonzero(world.blocks == Block.BRICK) == 1
    assert "New world" in game.text


def test_number_keys_and_pick(pilot, plot):
    game = pilot(plot)
    for keys, block in (("4", Block.WATER), ("4", Block.ICE), ("0", Block.LEAVES), ("p", Block.GRASS)):
        game.press(keys)
        assert f"{block} {block.name.lower()}" in game.text


def test_a_held_button_repeats_every_200_ms(pilot, plot):
    plot.position, plot.pitch = (16.5, 20, 16.5), -90
    game = pilot(plot)
    game.hold("e", seconds=0.9)
    assert np.count_nonzero(game.game.world.blocks == Block.BRICK) == 5


def test_a_press_is_delivered_once_at_any_frame_rate(pilot, plot):
    game = pilot(plot, settings={"frame_cap": 1000})
    for number, fps in enumerate((2, 1000), 10):
        game.hold("f", seconds=0, fps=fps)
        game.wait(0.1)
        assert game.game.world.selected == number


def test_a_tap_is_a_small_step(pilot, plot):
    game = pilot(plot)
    tap(game, "w"), game.wait(2), tap(game, "right"), game.wait(2)
    assert 0.3 < plot.position[2] - game.game.position[2] < 1.6
    assert 1 < game.game.yaw < 8


def test_a_held_key_on_a_plain_terminal_never_stalls(pilot, plot):
    game = pilot(plot)
    path = [z for _, _, z in keep_tapping(game, "w", 1.5)]
    assert (np.diff(path) < 0).all()
    game.wait(1)
    assert path[-1] - game.game.position[2] < 1


def test_walking_outlives_other_keys_until_the_opposite_one(pilot, plot):
    game = pilot(plot)
    list(keep_tapping(game, "w", 1))
    path = list(keep_tapping(game, "right", 1))
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).min() > 0.1
    assert game.game.yaw > 30
    tap(game, "s"), game.wait(0.7)
    stopped = game.game.position
    game.wait(1)
    assert game.game.position == stopped


@pytest.mark.parametrize(("held", "least", "most"), [(2.0, 6, 20), (0.02, 0.5, 2.5)])
def test_a_key_soon_after_a_step_means_walking_only_if_it_is_held(pilot, plot, held, least, most):
    game = pilot(plot)
    tap(game, "w"), game.wait(0.25)
    list(keep_tapping(game, "f", held))
    game.wait(2)
    assert least < plot.position[2] - game.game.position[2] < most


@pytest.mark.parametrize(("key", "goes_on"), [("space", True), ("w", False)])
def test_turning_outlives_a_jump_and_nothing_else(pilot, plot, key, goes_on):
    game = pilot(plot)
    list(keep_tapping(game, "right", 1))
    tap(game, key), game.wait(0.2)
    yaw = game.game.yaw
    game.wait(0.3)
    assert (game.game.yaw > yaw) == goes_on


def test_shift_for_a_question_mark_costs_no_height(pilot, plot):
    game = pilot(plot)
    game.send(Button("key:shift", State.DOWN)), game.wait(0.25)
    assert "Inside a block: Space rises" in game.text
    game.send(Text("?"), Button("key:/", State.DOWN)), game.press("esc")
    assert game.game.position == plot.position
    assert not any(hint in game.text for hint in ("Inside", "Press ?"))


def test_a_flying_player_is_never_walled_in_by_holding_place(pilot, plot):
    game = pilot(plot)
    game.hold("e", seconds=3)
    assert game.game.world.get((16, 5, 16)) == 0
    assert game.game.target().before == (16, 5, 16)


def test_a_held_one_shot_key_fires_once(pilot, plot):
    game = pilot(plot)
    list(keep_tapping(game, "f", 2))
    assert game.game.world.selected == 10
    for frame in range(120):
        game.send(*[Button("key:esc", State.TAP)] * (frame == 0 or (frame >= 30 and frame % 2 == 0)))
    assert game.running
    assert "New world" in game.text


@pytest.mark.parametrize(
    "interruption", [[Signal.FOCUS_LOST], [Button("key:f1", State.TAP), Button("key:esc", State.TAP)]]
)
def test_losing_focus_or_changing_screen_releases_keys(pilot, plot, interruption):
    game = pilot(plot)
    game.send(Button("key:w", State.DOWN))
    game.send(*interruption)
    stopped = game.game.position
    game.wait(1)
    game.send(Button("key:w", State.UP))
    assert game.game.position == stopped


@pytest.mark.parametrize("sensitivity", [0.4, 2.0])
def test_the_mouse_looks_by_its_sensitivity(pilot, plot, sensitivity):
    game = pilot(plot, settings={"mouse_sensitivity": sensitivity})
    game.send(Motion(100, -20))
    assert (game.game.yaw, game.game.pitch + 35) == pytest.approx((15 * sensitivity, 3 * sensitivity))


def test_a_pointer_looks_and_turns_on_at_the_edge(pilot, plot):
    game = pilot(plot)
    game.send(Pointer(0.9, 0.5))
    assert game.game.yaw == 0
    game.send(Pointer(0.95, 0.5)), game.wait(0.5)
    assert game.game.yaw == pytest.approx(10)
    game.send(Pointer(1, 0.5)), game.wait(1)
    assert game.game.yaw > 90


def test_a_stick_does_nothing_until_bound_and_is_then_analogue(pilot, plot):
    game = pilot(plot, settings={"bind.forward": "joy:axis1-"})
    game.send(Axis("joy:axis0", 1), Axis("joy:axis1", -0.25))
    game.wait(1)
    assert game.game.position == pytest.approx((16.5, 5.625, 14.5), abs=0.1)


def test_nothing_is_drawn_while_nothing_changes(pilot, plot, home):
    home.mkdir(), (home / ".played").touch()
    plot.pitch = 40
    game = pilot(plot)
    game.wait(1.5)
    frame = game.frame
    game.wait(5)
    assert game.frame is frame


def test_only_the_targeted_block_blinks(pilot, plot):
    plot.position = (16.5, 9, 16.5)
    game = pilot(plot)
    before = game.frame.pixels
    game.wait(0.4)
    changed = before != game.frame.pixels
    assert changed[23:25, 39:41].any()
    assert changed.mean() < 0.02


def test_building_can_start_in_an_empty_world(pilot):
    world = World.empty((8, 8, 8))
    world.position, world.pitch = (4.5, 3, 4.5), -90
    game = pilot(world)
    game.press("e")
    assert game.game.world.get((4, 0, 4)) == Block.BRICK


def test_a_wild_position_is_repaired(pilot, plot):
    plot.position = (32000, -32000, 5)
    assert pilot(plot).game.position[1] == pytest.approx(5.62, abs=0.01)

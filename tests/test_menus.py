"""The menus, in the real game on a fake clock."""

import os

import numpy as np
import pytest

from cursedcraft import generate, load_world
from cursedcraft.api import Axis, Button, Pointer, State, Viewport


def chosen(game):
    return next(line for line in game.text.splitlines() if "│>" in line or " > " in line or ">[" in line)


def go_to(game, label):
    for _ in range(80):
        if label in chosen(game):
            return
        game.press("down")
    raise AssertionError(f"no row says {label}:\n{game.text}")


def choose(game, *labels):
    for label in labels:
        go_to(game, label)
        game.press("enter")


def click(game, text):
    row, line = next(pair for pair in enumerate(game.text.splitlines()) if text in pair[1])
    game.send(Pointer((line.index(text) + 1.5) / 80, (row + 0.5) / 24))
    game.press("mouse:left")


def fill_in(game, *answers):
    for answer in answers:
        game.type(answer), game.press("enter")


def test_the_title_is_animated_and_takes_the_players_marquee(pilot, home):
    home.mkdir()
    (home / "splash_scroller.txt").write_bytes(b"\xef\xbb\xbfMine \x1b[2J alone\r\n\r\n")
    game = pilot()
    before = game.frame.cells
    game.wait(0.5)
    assert "Mine ?[2J alone" in game.text
    assert game.frame.cells.lines() != before.lines()
    logo = game.frame.cells.fg[1:3, 7:73]
    assert not np.array_equal(logo, before.fg[1:3, 7:73])
    both = (logo[0, 2:] > 0) & (logo[1, :-2] > 0)
    assert both.any()
    assert np.array_equal(logo[0, 2:][both], logo[1, :-2][both]), "the rainbow runs diagonally"


@pytest.mark.parametrize("keys", ["down down enter", "k k k i space", "up up enter"])
def test_keys_reach_the_settings_and_escape_leads_out(pilot, keys):
    game = pilot()
    game.press(*keys.split())
    assert "Field of view" in game.text
    game.press("esc")
    assert "Quit game" in game.text
    game.press("esc")
    assert not game.running


def test_the_mouse_works_every_menu(pilot):
    game = pilot()
    for label in ("New world", "Load world", "Settings"):
        click(game, label)
        assert "Quit game" not in game.text
        click(game, "[ Back ]")
    click(game, "Quit game")
    assert not game.running


def test_menus_raise_sound_cues(pilot):
    game, cues = pilot(), []
    game.app.sound.cue = cues.append
    game.press("down", "up", "enter", "enter")
    assert cues == ["move", "move", "select", "refuse"]


def test_a_new_world_is_generated_saved_and_played(pilot, home):
    game = pilot()
    choose(game, "New world")
    game.type("kiln i"), game.press("k", "space", "backspace")
    fill_in(game, "2", "20", "", "24", "7", "1,5")
    assert "fps" in game.text
    assert np.array_equal(load_world(home / "worlds/kiln 2.dat").blocks, generate((20, 64, 24), 7, 1.5).blocks)
    game.press("esc")
    assert "Quit game" in game.text


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ([""], "needs a name"),
        (["../out"], "cannot start with a dot"),
        (["a/b"], "slash"),
        (["PLOT"], "already a world called plot"),
        (["a", "0"], "from 1 to 1024"),
        (["a", "", "257"], "from 1 to 256"),
        (["a", "", "", "", "x"], "whole number"),
        (["a", "", "", "", "", "nan"], "from 0.1 to 3.0"),
    ],
)
def test_a_bad_answer_is_refused(pilot, saved, answers, complaint):
    game, before = pilot(), set(saved.parent.parent.rglob("*"))
    choose(game, "New world")
    fill_in(game, *answers)
    assert complaint in game.text
    game.press("esc")
    assert set(saved.parent.parent.rglob("*")) == before


def test_a_thousand_worlds_scroll(pilot, saved):
    for number in range(1000):
        os.link(saved, saved.with_name(f"w{number:03}.dat"))
    game = pilot()
    choose(game, "Load world")
    assert ("v More v" in game.text, "^ More ^" in game.text, "32x24x32" in game.text) == (True, False, True)
    game.press("pagedown", "pagedown")
    assert "^ More ^" in game.text
    game.press("end")
    assert ("v More v" in game.text, "shipped" in game.text, "[ Back ]" in game.text) == (False, True, True)


def test_renaming_and_deleting(pilot, saved):
    game = pilot()
    choose(game, "Load world")
    game.press("right", "enter")
    fill_in(game, "garden")
    assert load_world(saved.with_name("garden.dat")).pitch == -35
    game.press("right", "right", "enter", "enter")  # A stray Enter is Back.
    assert "garden" in game.text
    game.press("enter")
    choose(game, "[ Delete ]")
    assert [path.name for path in saved.parent.iterdir() if not path.name.startswith(".")] == []


def test_a_setting_is_saved_at_once_and_takes_effect(pilot, saved, home):
    game = pilot()
    choose(game, "Settings", "Field of view", "Debug line")
    go_to(game, "Render distance")
    game.press("left")
    assert (home / "options.txt").read_text().split() == ["fov=0.85", "debug=on", "render_distance=60"]
    game.press("esc")
    choose(game, "Load world", "plot")
    assert "no music" in game.text


def test_a_plugin_is_switched_off_in_the_menu(pilot, home):
    choose(pilot(plugins=["physics"]), "Settings", "Plugins", "physics")
    assert (home / "options.txt").read_text() == "disabled_plugins=physics\n"


@pytest.mark.parametrize(
    ("press", "release", "shown"),
    [
        (Button("key:h", State.TAP), Button("key:h", State.UP), "W, H"),
        (Button("mouse:back", State.DOWN), Button("mouse:back", State.UP), "W, Back click"),
        (Button("joy:button3", State.DOWN), Button("joy:button3", State.UP), "W, Pad 3"),
        (Axis("joy:axis1", -1), Axis("joy:axis1", 0), "W, Pad axis1-"),
    ],
)
def test_a_binding_is_added_and_moves_the_player(pilot, saved, press, release, shown):
    game = pilot()
    choose(game, "Settings", "Input")
    go_to(game, "Move forward")
    game.press("right", "enter")
    game.send(press, release)
    assert shown in chosen(game)
    game.close()
    game = pilot("plot")
    game.send(press), game.wait(0.2)
    assert game.game.position[2] < 16.2


def test_taking_a_key_from_another_action_says_so(pilot):
    game = pilot()
    choose(game, "Settings", "Input")
    go_to(game, "Move left")
    game.press("right", "enter", "q")
    assert "Q no longer does Remove block" in game.text


@pytest.mark.parametrize(("world", "listed", "left_out"), [("castle", "Undo", "door"), ("crypt", "door", "Undo")])
def test_the_keys_listed_are_those_that_work_here(pilot, world, listed, left_out):
    game = pilot(world, ["cub"])
    game.type("?")
    assert (listed in game.text, left_out in game.text, ".." in game.text) == (True, False, False)


def test_a_capture_ends_after_a_second_and_reset_clears(pilot, home):
    game = pilot()
    choose(game, "Settings", "Input", "Standard gamepad")
    assert "bind.forward=joy:axis1-" in (home / "options.txt").read_text()
    game.send(Axis("joy:axis1", 1), Axis("joy:axis1", 0))  # The pad now works the menu.
    game.press("right", "enter"), game.wait(1.1), game.press("h")
    assert "W, Pad axis1-  " in chosen(game).replace(">", " ")
    game.press("right", "enter")
    assert "bind.forward" not in (home / "options.txt").read_text()


def test_the_first_game_hints_at_the_list_of_keys(pilot, saved):
    game = pilot("plot", settings={"bind.place": "key:h"})
    assert "Press ? for the keys" in game.text
    game.type("?")
    assert "E, Right click, H" in game.text
    assert "More" not in game.text
    game.close()
    assert "Press ?" not in pilot("plot").text


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (1, 1), (2, 30), (200, 2), (7, 5)])
@pytest.mark.parametrize("pixels", [False, True])
def test_every_screen_survives_any_size(pilot, saved, size, pixels):
    game, shown = pilot(), []
    game.resize(Viewport(size[0] * 6, size[1] * 12) if pixels else Viewport(size[0], size[1] * 2, *size))
    tour = "enter esc down enter right enter esc right enter esc esc down enter end home down down down down down down"
    for key in [*tour.split(), *["enter", "end", "right", "esc", "esc", "up", "enter", "enter", "m", "f1", "esc"]]:
        game.press(key)
        shown.append(game.text)
    game.type("/"), game.type("fill "), game.press("esc")
    assert game.game.position == (16.5, 5.625, 16.5)
    if size[0] >= 40 <= size[1] * 4 and not pixels:
        labels = "Quit game|Steepness|plot|New name|[ Delete ]|Field of view|[SET]|[RESET]|9 brick|Z 16.5|Move forward"
        assert [label for label in labels.split("|") if label not in "".join(shown)] == []

"""Maps in the real game."""

import re
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from cursedcraft_cub.grid import flood
from PIL import Image

from cursedcraft import Camera, Raycaster, load_world
from cursedcraft.api import Viewport
from cursedcraft.testing import assert_conforms
from cursedcraft.world import unpack

ROOT = Path(__file__).parents[3]
CORRIDOR = "1111111\n1E0D001\n1111111"


def hue(pixel):
    return "".join(name for name, level in zip("rgb", unpack(pixel), strict=True) if level > 100)


def picture(game, wide=160, tall=160):
    game.resize(Viewport(wide, tall, wide, tall // 2))
    return game.frame.pixels


@pytest.mark.parametrize(("start", "colour"), [("N", "r"), ("S", "g"), ("W", "b"), ("E", "rg")])
def test_each_heading_sees_its_own_texture_unmirrored(cub, cli, tmp_path, start, colour):
    path = cub(f"11111\n10001\n10{start}01\n10001\n11111")
    assert cli("shot", path, tmp_path / "shot.png", "--size", "200x200").returncode == 0
    pixels = np.array(Image.open(tmp_path / "shot.png")) @ [1 << 16, 1 << 8, 1]
    assert [hue(pixels[y, x]) for y in (70, 130) for x in (70, 130)] == ["rgb", colour, colour, colour]
    assert (pixels[0, 100], pixels[-1, 100]) == (0x1E3C5A, 0x5A3C1E)
    # At 60 degrees across, a wall 1.5 away is 200 / (2 * tan 30) / 1.5 pixels high; and so in every column.
    assert set((unpack(pixels).max(-1) > 100).sum(0)) == {116}


def test_a_texture_of_any_shape_covers_the_wall_once(cub, keys, tmp_path):
    bands = np.zeros((7, 300, 3), np.uint8)
    bands[:, :100, 0] = bands[:, 100:200, 1] = bands[:, 200:, 2] = 255
    Image.fromarray(bands).save(tmp_path / "bands.png")
    world = load_world(cub("111\n1N1\n111", keys.replace("north.xpm", "bands.png")))
    row = Raycaster(world).render(Camera(1.5, 0.5, 1.5, fov=1), 90, 90).pixels[45]
    assert [hue(row[x]) for x in (1, 28, 32, 58, 62, 88)] == list("rrggbb")


@pytest.mark.parametrize("plugins", [["cub"], ["cub", "physics"]])
def test_walls_stop_the_player_who_slides_along_them(cub, pilot, plugins):
    game = pilot(cub(), plugins)
    game.game.turn(20, 0)
    game.press("v", "q", "e")
    game.hold("w", "space", seconds=3)
    assert game.game.position == pytest.approx((3.78, 0.5, 1.22), abs=0.001)
    assert np.count_nonzero(game.game.world.blocks) == 16


@pytest.mark.parametrize("key", ["e", "space", "mouse:left"])
def test_a_door_stops_the_player_until_it_is_opened(cub, pilot, key):
    game = pilot(cub(CORRIDOR), ["cub"])
    game.hold("w", seconds=2)
    assert game.game.position[0] == pytest.approx(2.78, abs=0.001)
    assert "E: open the door" in game.text
    game.press(key)
    game.hold("w", seconds=2)
    assert game.game.position[0] == pytest.approx(5.78, abs=0.001)
    assert "door" not in game.text


def test_a_door_slides_and_is_not_mirrored_from_either_side(cub, pilot):
    game = pilot(cub(CORRIDOR, extra="DO east.xpm\n"), ["cub"])
    for x, yaw in ((1.5, 0), (5.5, 180)):
        game.game.teleport((x, 0.5, 1.5))
        game.game.turn(yaw, 0)
        assert [hue(picture(game)[60, column]) for column in (60, 100)] == ["rgb", "rg"]
    game.press("e")
    widths = []
    for _ in range(4):
        widths.append([hue(pixel) for pixel in picture(game)[90, 46:114]].count("rg"))
        game.wait(0.16)
    assert widths == sorted(set(widths), reverse=True)
    assert widths[0] > 60 and widths[-1] < 6


def test_a_door_never_shuts_on_the_player(cub, pilot):
    game = pilot(cub(CORRIDOR.replace("D", "d"), extra="D south.xpm\n"), ["cub"])
    for x in (2.8, 3.5):
        game.game.teleport((x, 0.5, 1.5))
        game.press("e")
        game.wait(1)
        assert game.game.world.get((3, 0, 1)) == 0
        assert "Step out of the doorway" in game.text
    game.game.teleport((2.7, 0.5, 1.5))
    game.press("e")
    game.hold("w", seconds=1)  # A dash for the gap comes too late.
    assert game.game.position[0] == pytest.approx(2.78, abs=0.001)


def test_a_door_can_be_sent_back_at_any_moment(cub, pilot):
    game = pilot(cub("1111111\n10ED001\n1111111"), ["cub"])
    for ticks in range(1, 34, 4):
        game.press("e")
        game.wait(ticks / 60)
        game.press("e")
        game.wait(0.6)
        assert game.game.world.get((3, 0, 1))
        assert game.game.sprites()[1].position == (3.5, 0, 1.5)


def test_a_door_with_no_wall_beside_it_stays_in_its_cell(cub, pilot):
    game = pilot(cub("11111\n10001\n10D01\n10N01\n11111"), ["cub"])
    game.press("e")
    game.wait(1)
    door = game.game.sprites()[1]
    assert door.width < 0.1 and abs(door.position[0] - 2.5) + door.width / 2 <= 0.5001


def test_a_door_cannot_be_used_through_a_wall(cub, pilot):
    game = pilot(cub("11111\n1E1D1\n11111"), ["cub"])
    game.press("e")
    game.wait(1)
    assert game.game.world.get((3, 0, 1))


def test_treasures_are_collected_once_and_scenery_is_not(cub, pilot):
    game = pilot(cub("1111111\n1E23201\n1111111", extra="3 west.xpm\n"), ["cub"])
    assert "Collected 0/2" in game.text
    game.hold("w", seconds=0.3)
    assert "Collected 1/2" in game.text
    game.hold("w", seconds=2)
    game.hold("s", seconds=2)
    assert "Collected 2/2" in game.text
    assert [sprite.position for sprite in game.game.sprites() if not sprite.held] == [(3.5, 0, 1.5)]


def test_a_sprite_shows_its_frames_in_turn(cub, pilot):
    game, seen = pilot(cub("111111\n1E0201\n111111", extra="S north.xpm west.xpm south.xpm\n"), ["cub"]), ""
    for _ in range(60):
        seen += hue(picture(game)[90, 90])
    assert "rbgrbg" in re.sub(r"(.)\1+", r"\1", seen)


def test_the_hand_is_animated_and_sways_only_while_walking(cub, pilot):
    game = pilot(cub(), ["cub"])
    before, rest = picture(game), game.game.sprites()[0].position
    game.wait(0.15)
    changed = np.argwhere(picture(game) != before)
    assert len(changed) > 20 and changed.min(0).tolist() > [70, 100]
    assert game.game.sprites()[0].position == rest
    game.hold("w", seconds=0.2)
    assert game.game.sprites()[0].position != rest


def test_a_crowded_map_draws_the_nearest_sprites(cub, pilot):
    rows = ["1" * 102, *["1" + "2" * 100 + "1"] * 100, "1" * 102]
    rows[100] = "1N" + rows[100][2:]
    game = pilot(cub("\n".join(rows)), ["cub"])
    game.game.teleport((90.5, 0.5, 10.5))
    places = [sprite.position for sprite in game.game.sprites() if not sprite.held]
    assert len(places) == 200
    assert max(abs(x - 90.5) + abs(z - 10.5) for x, _, z in places) < 13


def test_playing_writes_nothing_beside_the_map(cub, terminal):
    path = cub(CORRIDOR, name="maps/map.cub")
    before = path.read_bytes(), path.stat().st_mtime_ns, path.parent.stat().st_mtime_ns
    game = terminal("play", path)
    game.wait_for("E: open the door")
    game.send("e")
    game.wait_for("E: shut the door")
    game.wait_for(lambda: game.send("w") or (game.position or (0,))[0] > 4)
    game.send("\x1b")
    game.wait_for("New world")
    game.send("\x03")
    assert game.finish() == 0
    assert (path.read_bytes(), path.stat().st_mtime_ns, path.parent.stat().st_mtime_ns) == before


def test_a_converted_map_can_be_walked_and_built_in(cub, cli, pilot, tmp_path):
    done = cli("convert", cub(CORRIDOR), tmp_path / "maze.dat")
    assert "doors became doorways" in done.stdout
    game = pilot(tmp_path / "maze.dat", ["physics"])
    assert game.game.walking
    assert game.game.position == pytest.approx((1.5, 2.62, 1.5), abs=0.001)
    game.hold("w", "space", seconds=4)
    game.wait(1)
    assert game.game.position == pytest.approx((5.7, 2.62, 1.5), abs=0.001)
    assert game.game.world.get((6, 2, 1))
    game.press("q")
    assert game.game.world.get((6, 2, 1)) == 0


@pytest.mark.parametrize("name", ["crypt.cub", "station.cub"])
def test_a_shipped_map_is_whole_listed_and_winnable(pilot, cli, name):
    world = pilot(name, ["cub"]).game.world
    level = world.extras["cub"]
    assert all("mandatory subject" in note.cause for note in world.notes)
    assert level.doors.any() and max(map(len, level.sprite_frames.values())) > 1
    reached = flood(world.blocks[:, 0] != 1, (int(world.position[2]), int(world.position[0])))
    assert reached[level.treasures].all() and level.treasures.any()
    assert name in cli("worlds").stdout


def test_the_portals_in_the_docs(pilot, tmp_path, monkeypatch):
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/cub.md").read_text(), re.DOTALL | re.MULTILINE))
    (tmp_path / "portals.cub").write_text(blocks["text"])
    portals = ModuleType("portals")
    exec(blocks["python"], vars(portals))
    assert_conforms(portals)
    monkeypatch.chdir(ROOT)
    game = pilot(tmp_path / "portals.cub", ["cub", portals])
    game.hold("w", seconds=2)
    assert game.game.position == pytest.approx((11.78, 0.5, 1.5), abs=0.001)
    assert "Collected 1/2" in game.text and "Trips 1" in game.text

"""The map in the corner."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft import Block, Box, Camera, World
from cursedcraft.api import Frame, Sprite, Viewport
from cursedcraft.render.minimap import EMPTY, NEEDLE, PLAYER, WALL, Minimap
from cursedcraft.terminal.kernels import TEXT
from cursedcraft.terminal.style import Style
from cursedcraft.world import AIR, Material, Rules

UNTOUCHED = 0x123456
FULL_HD, HALF_BLOCKS = Viewport(1920, 1080), Viewport(80, 48, 80, 24)
LETTERS = Style("ascii", 16, False)


def maze(*rows):
    blocks = np.array([[" #D".index(char) for char in row] for row in rows], np.uint8)[:, None]
    materials = AIR, Material("wall", 0x050505), Material("door", 0x3080FF, drawn=False)
    return World(blocks, materials, rules=Rules(sandbox=False))


def draw(minimap, camera, viewport, sprites=()):
    pixels = np.full((viewport.height, viewport.width), UNTOUCHED, np.uint32)
    minimap.draw(pixels, camera, viewport, sprites)
    return pixels


def middle(pixels, colour):
    return np.argwhere(pixels == colour & 0xFFFFFF).mean(0)


def test_a_maze_can_be_read_in_letters_at_80x24():
    world, viewport = maze("######", "#    #", "# #  #", "#D####"), LETTERS.viewport(80, 24)
    gem = Sprite(np.full((1, 1), 0xFF00FF00, np.uint32), (4.5, 0, 2.5))
    pixels = draw(Minimap(world), Camera(1.5, 0.5, 1.5, yaw=90), viewport, [gem])
    screen = np.zeros((3, 80 * 24), np.int32)
    LETTERS.fit(Frame(pixels), screen)
    lines = ["".join(chr(max(code - TEXT, 32)) for code in row[-13:-1]) for row in screen[0].reshape(24, 80)[1:5]]
    assert lines == ["############", "## @**    ##", "##  ##   o##", "##==########"]


@pytest.mark.parametrize("viewport", [HALF_BLOCKS, Viewport(200, 100, 200, 50), Viewport(640, 480), FULL_HD])
@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_the_pointer_shows_the_heading(viewport, yaw):
    pixels = draw(Minimap(maze(*[" " * 99] * 99)), Camera(50, 0.5, 50, yaw), viewport)
    pointer = np.argwhere(pixels == NEEDLE & 0xFFFFFF) - middle(pixels != UNTOUCHED, 1)
    ahead = pointer @ (-np.cos(np.radians(yaw)), np.sin(np.radians(yaw)))
    assert ahead.max() >= 2 and ahead.max() > -ahead.min()
    assert np.abs(pointer.mean(0) @ (np.sin(np.radians(yaw)), np.cos(np.radians(yaw)))) < 0.5


@pytest.mark.parametrize("viewport", [HALF_BLOCKS, FULL_HD])
def test_walls_keep_their_size_and_stand_out_as_the_map_scrolls(viewport):
    world = maze(*[" " * 99] * 99)
    world.set((52, 0, 48), 1)
    minimap = Minimap(world)
    maps = [draw(minimap, Camera(50 + step / 7, 0.5, 50 - step / 9, 180), viewport) for step in range(9)]
    assert len({np.count_nonzero(pixels == WALL & 0xFFFFFF) for pixels in maps}) == 1
    (north, east), (south, west) = middle(maps[0], WALL), middle(maps[0], PLAYER)
    assert north < south and east > west


def test_a_voxel_world_is_seen_from_above_and_follows_edits(plot):
    minimap, camera = Minimap(plot), Camera(*plot.position)
    grass, brick = (plot.materials[block].colour for block in (Block.GRASS, Block.BRICK))
    before = draw(minimap, camera, FULL_HD)
    assert (before == grass).any() and not (before == brick).any()
    plot.fill(Box((2, 20, 24), (6, 21, 28)), Block.BRICK)
    after = draw(minimap, camera, FULL_HD)
    (south, west), (north, east) = middle(after, brick), middle(after, NEEDLE)
    assert north < south and east > west


def test_inks_are_there_only_when_asked_for(plot):
    camera = Camera(*plot.position)
    assert draw(Minimap(plot), camera, HALF_BLOCKS).max() <= 0xFFFFFF
    inked = draw(Minimap(plot), camera, Style("half", 16, True).viewport(80, 24))
    assert inked[2, -3] >> 24 == 0xA0 | Block.GRASS
    assert (draw(Minimap(World.empty((9, 9, 9))), camera, LETTERS.viewport(80, 24)) == EMPTY).any()


@given(
    st.integers(1, 700),
    st.integers(1, 400),
    st.sampled_from([0.4, 0.5, 0.75, 1.0, 1.2, 2.0]),
    st.tuples(st.integers(1, 90), st.integers(1, 3), st.integers(1, 90)),
    st.floats(-300, 300),
    st.floats(-300, 300),
    st.booleans(),
)
def test_it_stays_in_its_corner_and_shows_the_player_wherever_they_are(width, height, aspect, size, x, z, sandbox):
    world = World(np.ones(size[::-1], np.uint8), rules=Rules(sandbox))
    pixels = draw(Minimap(world), Camera(x, 1, z), Viewport(width, height, pixel_aspect=aspect))
    drawn = pixels != UNTOUCHED
    assert not drawn[height // 2 :].any() and not drawn[:, : width // 2].any()
    assert np.isin(pixels, [PLAYER & 0xFFFFFF, NEEDLE & 0xFFFFFF]).any() == drawn.any()


def test_m_shows_and_hides_it(pilot, plot):
    game, shown = pilot(plot), []
    for _ in range(3):
        shown.append(bool((game.frame.pixels == PLAYER & 0xFFFFFF).any()))
        game.press("m")
    assert shown == [False, True, False]

"""Sprites and highlighted boxes, drawn over the ray caster's picture."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft import Box, Camera, Raycaster, World
from cursedcraft.api import Sprite
from cursedcraft.render.cutouts import MOST_KEPT, Cutouts
from cursedcraft.render.marks import Marks

RED, GREEN, BLUE, WHITE, OPAQUE = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0xFF000000
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint32) | OPAQUE
EYE = Camera(8, 4, 12, fov=1)


def plain(colour):
    return np.full((1, 1), colour | OPAQUE, np.uint32)


def draw(*sprites, camera=EYE, world=None, size=(100, 100), **options):
    """The frame, and which of its pixels the sprites changed."""
    caster = Raycaster(world or World.empty((16, 8, 16)), 40, "flat", threads=1)
    frame = caster.render(camera, *size, **options)
    before, marks = frame.pixels.copy(), Marks(caster, camera, frame, options.get("pixel_aspect", 1.0))
    for sprite in sprites:
        marks.sprite(sprite)
    return frame, frame.pixels != before


def extent(changed):
    rows, columns = np.nonzero(changed)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_a_sprite_stands_upright_at_its_place_and_depth():
    frame, changed = draw(Sprite(QUARTERS, (8, 3, 7), 4, 2))
    assert extent(changed) == (30, 40, 70, 60)
    assert frame.pixels[[45, 45, 55, 55], [40, 60, 40, 60]].tolist() == [RED, GREEN, BLUE, WHITE]
    assert frame.depth[changed] == pytest.approx(5, abs=0.001)


def test_narrow_pixels_do_not_change_its_shape():
    assert extent(draw(Sprite(QUARTERS, (8, 3, 7), 2, 2), pixel_aspect=0.5)[1]) == (30, 40, 70, 60)


def test_holes_show_what_is_behind_and_black_is_no_hole():
    texture = np.array([[0x7FFF0000, OPAQUE, 0x80FF0000, 0]], np.uint32)
    frame, changed = draw(Sprite(texture, (8, 3, 7), 4, 2))
    assert extent(changed) == (40, 40, 60, 60)
    assert frame.pixels[50, [45, 55]].tolist() == [0, RED]
    assert frame.depth[50, 35] >= 40


def test_a_wall_hides_the_part_behind_it_and_only_that():
    world = World.empty((16, 8, 16))
    world.fill(Box((0, 0, 8), (8, 8, 9)), 8)
    assert extent(draw(Sprite(QUARTERS, (8, 3, 7), 4, 2), world=world)[1]) == (50, 40, 70, 60)
    assert extent(draw(Sprite(QUARTERS, (8, 3, 10), 2, 2), world=world)[1]) == (25, 25, 75, 75)


def test_the_nearer_sprite_wins_in_either_order():
    near, far = Sprite(plain(RED), (8, 3, 9)), Sprite(plain(BLUE), (8, 2, 6), 4, 4)
    first, second = draw(near, far)[0].pixels, draw(far, near)[0].pixels
    assert np.array_equal(first, second)
    assert first[[55, 45], 50].tolist() == [RED, BLUE]


@pytest.mark.parametrize(("yaw", "left"), [(None, RED), (180, RED), (0, GREEN)])
def test_a_sprite_with_a_yaw_is_mirrored_from_behind(yaw, left):
    frame, _ = draw(Sprite(QUARTERS, (8, 3, 7), 4, 2, yaw), camera=Camera(8, 4, 2, yaw=180, fov=1))
    assert frame.pixels[45, 40] == left


@given(st.floats(5, 11), st.floats(1, 6), st.floats(9, 15), st.floats(0, 360), st.floats(-80, 80), st.floats(0, 360))
def test_a_panel_covers_just_the_rays_that_meet_it(x, y, z, yaw, pitch, turn):
    """Also when it is half off the screen or reaches behind the eye, where the short cuts could go wrong."""
    camera = Camera(8, 4, 12, yaw, pitch, fov=1)
    _, changed = draw(Sprite(plain(RED), (x, y, z), 3, 2, turn), camera=camera, size=(50, 30))
    (ahead, right, down), (rows, columns) = np.array(camera.axes()), np.mgrid[:30, :50, :1][:2]
    rays = ahead + right * (columns - 24.5) / 15 + down * (rows - 14.5) / 15
    along, foot = np.array([np.cos(np.radians(turn)), 0, np.sin(np.radians(turn))]), np.array([x - 8, y - 4, z - 12])
    normal = np.cross(along, (0, 1, 0))
    if abs(foot @ normal) > 0.05:
        depth = (foot @ normal) / (rays @ normal + 1e-12)
        hit = rays * depth[..., None] - foot
        outside = np.where(depth > 0, np.maximum(abs(hit @ along) - 1.5, abs(hit[..., 1] - 1) - 1), 1)
        assert changed[outside < -0.02].all() and not changed[outside > 0.02].any()


@pytest.mark.parametrize("camera", [EYE, Camera(3, 2, 1, yaw=123, pitch=-60, fov=0.3)])
def test_a_held_sprite_keeps_its_place_on_the_screen(camera):
    _, changed = draw(Sprite(QUARTERS, (0.3, 0.1, 0), 0.2, 0.4, held=True), camera=camera, size=(200, 100))
    assert extent(changed) == (120, 50, 140, 90)


def test_a_held_sprite_shrinks_to_stay_on_a_narrow_screen():
    _, changed = draw(Sprite(QUARTERS, (0.45, 0, 0), 0.5, 0.5, held=True), size=(100, 100))
    left, top, right, bottom = extent(changed)
    assert (right < 100, bottom) == (True, 100)
    assert right - left == pytest.approx(bottom - top, abs=1)


def test_a_far_sprite_blends_its_texels_and_holes_do_not_darken_it():
    texture = np.tile(np.array([[0xFFFE0000, 0xFF0000FE], [0, 0]], np.uint32), (64, 64))
    frame, changed = draw(Sprite(texture, (8, 3, 2), 2, 2))
    assert set(frame.pixels[changed].tolist()) == {0x7F007F}


def test_sprites_carry_inks_for_terminals_with_few_colours():
    frame, changed = draw(Sprite(plain(0x00A000), (8, 3, 7), 2, 2), inks=True)
    assert set((frame.pixels[changed] >> 24 & 15).tolist()) == {2}
    assert (frame.pixels[changed] >> 28).min() > 9


@pytest.mark.parametrize(
    "sprite",
    [
        Sprite(QUARTERS, (8, 3, 14)),
        Sprite(QUARTERS, (8, 3.5, 12)),
        Sprite(QUARTERS, (8, 3, 7), 0, 0),
        Sprite(QUARTERS, (8, 3, 7), yaw=90),
        Sprite(QUARTERS, (8, 3, -90), 50, 50),
        Sprite(np.zeros((3, 3), np.uint32), (8, 3, 7)),
        Sprite(np.zeros((0, 0), np.uint32), (8, 3, 7)),
    ],
    ids=["behind", "at the eye", "no size", "edge on", "beyond the view", "all holes", "no texels"],
)
def test_nothing_is_drawn_of_a_sprite_that_cannot_be_seen(sprite):
    assert not draw(sprite)[1].any()


def test_cutouts_are_reused_but_not_kept_for_ever():
    cutouts = Cutouts()
    first = cutouts.of(QUARTERS)
    assert cutouts.of(QUARTERS) is first
    for colour in range(MOST_KEPT):
        cutouts.of(plain(colour))
    assert cutouts.of(QUARTERS) is not first


def test_a_box_tints_only_the_block_in_it():
    world = World.empty((16, 8, 16))
    world.fill(Box((0, 0, 6), (16, 8, 7)), 8)
    caster = Raycaster(world, 40, "flat", threads=1)
    frame = caster.render(EYE, 100, 100)
    before = frame.pixels.copy()
    Marks(caster, EYE, frame).box(Box.at((8, 4, 6)), WHITE, 0.5, 0.5)
    assert extent(frame.pixels != before) == (50, 40, 60, 50)

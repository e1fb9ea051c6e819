"""The tile ray caster, against the single-ray DDA and the C baseline."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks import stages
from benchmarks.yardstick import Baseline, Ours, agreement
from cursedcraft import Block, Box, Camera, Raycaster, World, generate
from cursedcraft.api import GameError, Sprite
from cursedcraft.render.horizon import surroundings
from cursedcraft.render.marks import Marks
from cursedcraft.world import AIR, ONE, Face, Material, cast, fixed, standard_materials, unpack

LOOKS = ("flat", "textured", "lit")


@st.composite
def worlds(draw):
    size, rng = draw(st.tuples(*[st.integers(1, 40)] * 3)), np.random.default_rng(draw(st.integers(0, 999)))
    solid = rng.random(size) < draw(st.sampled_from([0.003, 0.05, 0.4, 0, 1]))
    world = World((solid * rng.integers(1, 16, size)).astype(np.uint8))
    world.hour = draw(st.floats(0, 24))
    return world


def cameras(reach, fov):
    place = st.floats(-reach, 40 + reach) | st.integers(0, 40) | st.floats(0, 12)
    yaw, pitch = st.floats(-720, 720) | st.sampled_from([0, 45, 90]), st.floats(-90, 90) | st.sampled_from([0, -90])
    return st.builds(Camera, place, place, place, yaw, pitch, fov)


def single_ray(world, camera, size, column, row, distance):
    ahead, right, down = map(np.array, camera.axes())
    pixel = 2 * camera.fov / size[1]
    ray = ahead + right * pixel * (column - (size[0] - 1) / 2) + down * pixel * (row - (size[1] - 1) / 2)
    eye, reach = [fixed(value) for value in (camera.x, camera.y, camera.z)], distance / np.linalg.norm(ray)
    hit = cast(world, eye, [fixed(part) for part in ray], fixed(reach))
    return hit.distance / ONE if hit else distance


@given(worlds(), cameras(15, st.floats(0.3, 1.5)), st.tuples(st.integers(1, 150), st.integers(1, 90)))
def test_depths_match_the_single_ray(world, camera, size):
    camera = replace(camera, x=camera.x + 0.013, y=camera.y + 0.027, z=camera.z + 0.019)  # Off exact ties.
    depths, rng = Raycaster(world, 60, threads=1).render(camera, *size).depth, np.random.default_rng(0)
    pixels = {(int(column), int(row)) for column, row in rng.integers(0, size, (150, 2))}
    wrong = [
        (column, row)
        for column, row in pixels
        if depths[row, column] != pytest.approx(single_ray(world, camera, size, column, row, 60), rel=0.01, abs=0.002)
    ]
    lines = min(len({pixel[axis] for pixel in wrong}) for axis in (0, 1))
    assert lines <= 1 + len(pixels) // 60  # A row or a column of rays may graze one edge.


@given(
    worlds(),
    cameras(30, st.floats(0.05, 3)) | cameras(30_000, st.floats(0.001, 1000)),
    st.tuples(st.integers(1, 300), st.integers(1, 140)),
    st.sampled_from(LOOKS),
    st.none() | st.floats(0.01, 1e6),
    st.booleans(),
)
def test_any_camera_gives_a_whole_frame(world, camera, size, look, distance, inks):
    caster = Raycaster(world, distance, look)
    frame = caster.render(camera, *size)
    frame.depth.fill(np.nan)
    caster.render(camera, *size, 0.75, inks, into=frame)
    marks = Marks(caster, camera, frame, 0.75)
    marks.box(Box.at((3, 2, 1), (9, 9, 9)), 0xFFFFFF, 0.3, 0.5)
    marks.sprite(Sprite(np.full((5, 3), 0xFF102030, np.uint32), (5, 5, 5), 4, 4))
    assert (frame.depth >= 0).all()
    assert inks or frame.pixels.max() <= 0xFFFFFF


@pytest.mark.slow
def test_no_kernel_reads_out_of_range(tmp_path):
    """The property tests again, with numba checking every index."""
    chosen = "any_camera or single_ray or an_edit or shows_the_frame"
    run = [sys.executable, "-m", "pytest", "-q", "-k", chosen, __file__, __file__.replace("raycaster", "painter")]
    result = subprocess.run(run, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:]


def test_depths_match_the_c_baseline(needs):
    needs("cc")
    world, views, _ = stages.forest()
    assert agreement(Baseline(world, 320, 240), Ours(Raycaster(world), 320, 240), views) >= 0.999


@given(worlds(), st.lists(st.tuples(*[st.integers(-2, 40)] * 3, st.integers(1, 9), st.integers(0, 2)), max_size=5))
def test_an_edit_draws_as_a_fresh_caster_would(world, edits):
    caster, camera = Raycaster(world, look="lit"), Camera(-8.3, 30.1, -9.2, 135, -25)
    caster.render(camera, 96, 64)
    horizon = surroundings(world)
    for *corner, side, block in edits:
        world.fill(Box.at(tuple(corner), (side, side, side)), block)
        caster.render(camera, 8, 8)
    assume(surroundings(world) == horizon)  # A caster keeps its horizon, so that digging never moves the sea.
    assert np.array_equal(
        caster.render(camera, 96, 64).pixels, Raycaster(world, look="lit").render(camera, 96, 64).pixels
    )


def test_a_model_with_every_colour_casts_its_shadow_on_paving():
    colours = [AIR, *(Material(f"red{n}", n << 16) for n in range(1, 256))]
    world, shades = World(np.zeros((9, 9, 9), np.uint8), colours, hour=12), []
    caster = Raycaster(world, look="lit")
    for block in (0, 255):
        world.fill(Box.at((1, 2, 2), (7, 1, 6)), block)
        frame = caster.render(Camera(4.5, 1, 3.5, 0, -90), 8, 8)
        shades.append(unpack(frame.pixels).mean())
        assert np.ptp(unpack(frame.pixels)[4, 4]) < 50  # Grey, and neither red nor the sky.
        assert (frame.depth >= 80).all()
    assert shades[1] < 0.85 * shades[0]


@pytest.mark.parametrize("yaw", [0, 60, 90, 315])
def test_an_eye_on_the_grid_sees_nothing_edge_on(yaw):
    world = generate(seed=2)
    assert Raycaster(world, None).render(Camera(10, 60, 70, yaw, -25), 200, 100).depth.min() > 5


def test_threads_draw_the_same_picture():
    world = generate(seed=2)
    one, many = (Raycaster(world, look="lit", threads=n).render(Camera(*world.position), 641, 479) for n in (1, 4))
    assert np.array_equal(one.pixels, many.pixels)
    assert np.array_equal(one.depth, many.depth)


@pytest.mark.parametrize(
    ("face", "camera"),
    [
        (Face.SOUTH, Camera(0.5, 0.5, 2, 0, fov=0.5)),
        (Face.WEST, Camera(-1, 0.5, 0.5, 90, fov=0.5)),
        (Face.NORTH, Camera(0.5, 0.5, -1, 180, fov=0.5)),
        (Face.EAST, Camera(2, 0.5, 0.5, 270, fov=0.5)),
    ],
)
def test_a_wall_shows_its_own_texture_upright_and_unmirrored(face, camera):
    textures = [np.zeros((2, 2), np.uint32)] * 6
    textures[face] = np.array([[0xFF0000, 0x00FF00], [0x0000FF, 0]], np.uint32)
    world = World(np.ones((1, 1, 1), np.uint8), [standard_materials()[0], Material("wall", 0, textures)])
    rgb = unpack(Raycaster(world).render(camera, 40, 40).pixels)
    assert [int(rgb[at].argmax()) for at in ((10, 10), (10, 30), (30, 10))] == [0, 1, 2]


def brightness(world, camera):
    return unpack(Raycaster(world, look="lit").render(camera, 16, 16).pixels).mean()


def test_a_roof_casts_a_shadow_and_night_falls(plot):
    plot.hour, down = 12, Camera(16.5, 6, 16.5, 0, -90, 0.3)
    sunny = brightness(plot, down)
    plot.fill(Box.at((14, 12, 21), (5, 1, 5)), Block.STONE)  # Toward the noon sun, and not overhead.
    shaded = brightness(plot, down)
    plot.hour = 0
    assert 0 < brightness(plot, down) < shaded < 0.8 * sunny


def test_the_sun_can_be_hidden(plot):
    plot.hour, at_the_sun = 12, Camera(16, 6, 16, 180, 53, 0.01)
    shown, hidden = (Raycaster(plot, look="lit", sun=sun).render(at_the_sun, 8, 8).pixels for sun in (True, False))
    assert unpack(shown)[..., 0].mean() > unpack(hidden)[..., 0].mean()


@pytest.mark.parametrize(
    ("camera", "size"),
    [
        (Camera(0, 0, 0), (0, 5)),
        (Camera(0, 0, 0), (10**6, 10**6)),
        (Camera(np.nan, 0, 0), (5, 5)),
        (Camera(0, 0, 0, np.inf), (5, 5)),
        (Camera(0, 0, 0, fov=0), (5, 5)),
    ],
)
def test_nonsense_is_refused(plot, camera, size):
    with pytest.raises(GameError):
        Raycaster(plot).render(camera, *size)

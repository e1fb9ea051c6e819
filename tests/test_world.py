"""Worlds, terrain and the .dat file."""

import hashlib
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cursedcraft import Block, Box, World, generate, load_world, save_world
from cursedcraft.api import BadFile, GameError
from cursedcraft.world import ANSI, ONE, cast, fits, fixed, heading, standard_materials, surface, unpack

sizes = st.tuples(*[st.integers(1, 12)] * 3)
words = st.integers(-(2**31), 2**31 - 1)


def dat(size, position=(0, 0, 0), blocks=None):
    return struct.pack(">3H3i", *size, *position) + (bytes(int(np.prod(size))) if blocks is None else blocks)


@given(sizes, st.tuples(words, words, words), st.integers(0, 99))
def test_loading_and_saving_gives_the_same_bytes(tmp_path, size, position, seed):
    content = dat(size, position, np.random.default_rng(seed).integers(0, 16, np.prod(size), np.uint8).tobytes())
    (tmp_path / "a.dat").write_bytes(content)
    save_world(load_world(tmp_path / "a.dat"), tmp_path / "b.dat")
    assert (tmp_path / "b.dat").read_bytes() == content


def test_blocks_are_stored_z_then_y_then_x(tmp_path):
    (tmp_path / "a.dat").write_bytes(dat((2, 3, 2), (ONE // 2, ONE, -ONE), bytes(range(12))))
    world = load_world(tmp_path / "a.dat")
    assert [world.get(cell) for cell in ((1, 0, 0), (0, 1, 0), (0, 0, 1))] == [1, 2, 6]
    assert world.position == (0.5, 1, -1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "cut off at byte 0"),
        (dat((2, 2, 2))[:-1], "cut off at byte 25"),
        (dat((2, 2, 2)) + b"\0", "runs on to byte 27"),
        (dat((0, 2, 2)), "outside 1x1x1"),
        (dat((65535, 65535, 65535), blocks=b""), "outside 1x1x1 to 1024x256x1024"),
        (dat((2, 1, 2), blocks=b"\0\0\0\x10"), "byte 21: block 16"),
    ],
)
def test_a_damaged_file_gives_its_cause(tmp_path, content, cause):
    (tmp_path / "a.dat").write_bytes(content)
    with pytest.raises(BadFile, match=f"a.dat: .*{cause}"):
        load_world(tmp_path / "a.dat")


@given(sizes, st.lists(st.tuples(st.integers(0, 40), st.integers(0, 255)), max_size=4), st.integers(0, 2000))
def test_a_garbled_file_loads_or_is_refused(tmp_path, size, changes, length):
    content = bytearray(dat(size))
    for place, value in changes:
        content[place % len(content)] = value
    (tmp_path / "a.dat").write_bytes(content[:length])
    try:
        assert load_world(tmp_path / "a.dat").blocks.max() <= 15
    except BadFile as error:
        assert "byte" in error.cause


@pytest.mark.parametrize("side_file", [None, b"", b"[1]", b'{"yaw": "x", "pitch": NaN, "selected": 99}', b"[" * 9999])
def test_a_lost_side_file_costs_only_the_view(saved, plot, side_file):
    assert load_world(saved).pitch == -35
    path = saved.with_name("plot.dat.json")
    path.unlink() if side_file is None else path.write_bytes(side_file)
    world = load_world(saved)
    assert (world.pitch, world.position) == (0, plot.position)
    assert np.array_equal(world.blocks, plot.blocks)


def test_a_world_too_large_for_the_c_game_says_so(tmp_path):
    assert save_world(World.empty((256, 1, 1)), tmp_path / "a.dat") == []
    assert "C game" in save_world(World.empty((257, 1, 1)), tmp_path / "a.dat")[0]


@pytest.mark.parametrize("size", [(0, 1, 1), (1025, 1, 1), (1, 257, 1), (10**6, 10**6, 10**6)])
def test_sizes_past_the_limit_are_refused(size):
    with pytest.raises(GameError, match="outside"):
        generate(size)


def test_a_seed_gives_the_same_world_everywhere():
    assert hashlib.sha256(generate(seed=42).blocks).hexdigest()[:16] == "552232882438d5ed"
    assert not np.array_equal(generate(seed=42).blocks, generate(seed=43).blocks)


def test_terrain_has_beaches_soil_caves_and_trees():
    blocks = generate((128, 64, 128), 1).blocks
    below, above = blocks[:, :-1], blocks[:, 1:]
    for upper, lower in map(str.split, ("WATER SAND", "GRASS DIRT", "DIRT STONE", "WOOD GRASS", "STONE AIR")):
        assert ((above == Block[upper]) & (below == Block[lower])).sum() > 20, (upper, lower)
    open_sky = np.flip(np.cumsum(np.flip(blocks, 1), 1, int), 1)[:, 1:] == 0
    assert (open_sky & (below == Block.STONE)).any(), "no cave breaks the surface"


def test_steeper_is_higher():
    def peak(steepness):
        return np.argwhere(generate(seed=3, steepness=steepness).blocks == Block.DIRT)[:, 1].max(initial=0)

    assert peak(0.1) < peak(1) < peak(3)


@given(st.tuples(*[st.integers(1, 40)] * 3), st.integers(-(2**63), 2**64), st.floats(0.1, 3))
def test_the_player_starts_on_the_surface(size, seed, steepness):
    world = generate(size, seed, steepness)
    x, y, z = world.position
    assert y == pytest.approx(surface(world, int(x), int(z)) + 1.62, abs=1e-4)
    assert fits(world, *map(fixed, world.position))


@pytest.mark.parametrize("seed", range(6))
def test_the_player_starts_facing_a_view(seed):
    world = generate(seed=seed)
    assert cast(world, list(map(fixed, world.position)), heading(world.yaw, 0), 4 * ONE) is None


def test_each_block_keeps_its_ansi_hue():
    for block, material in list(enumerate(standard_materials()))[1:]:
        ours, theirs = (rgb - rgb.mean() for rgb in unpack([material.colour, ANSI[block]]).astype(float))
        if theirs.any():
            assert ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs) > 0.8, material.name
        else:
            assert np.abs(ours).max() < 8, material.name


def test_fill_is_clipped_to_the_world():
    world = World.empty((4, 4, 4))
    world.fill(Box.between((-5, 2, 3), (1, 2, 9)), Block.ICE)
    assert np.argwhere(world.blocks).tolist() == [[3, 2, 0], [3, 2, 1]]
    with pytest.raises(GameError):
        world.set((0, 0, 0), 16)

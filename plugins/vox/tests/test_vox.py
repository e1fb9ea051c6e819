"""Reading and writing MagicaVoxel files. The files are put together here, with none of the plugin's code."""

import io
import itertools
import random
import re
import struct
from dataclasses import replace

import numpy as np
import pytest
from cursedcraft_vox import read, size, write

from cursedcraft import Camera, Raycaster, World, generate, load_world, save_world
from cursedcraft.api import BadFile
from cursedcraft.testing import assert_conforms
from cursedcraft.world import standard_materials

PALETTE = b"".join(bytes([n, 255 - n, n * 7 % 256, 255]) for n in range(256))
CORNER = [(0, 0, 0, 1), (1, 0, 0, 2), (0, 2, 0, 3), (0, 0, 3, 4)]


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def chunk(name, content=b"", children=b""):
    return name + ints(len(content), len(children)) + content + children


def vox(*chunks, version=150):
    return b"VOX " + ints(version) + chunk(b"MAIN", children=b"".join(chunks))


def model(sides=(2, 3, 4), voxels=CORNER):
    return chunk(b"SIZE", ints(*sides)) + chunk(b"XYZI", ints(len(voxels)) + b"".join(map(bytes, voxels)))


def transform(node, child, **frame):
    texts = b"".join(ints(len(text)) + text.encode() for pair in frame.items() for text in pair)
    return chunk(b"nTRN", ints(node, 0, child, -1, 0, 1, len(frame)) + texts)


def group(node, *children):
    return chunk(b"nGRP", ints(node, 0, len(children), *children))


def shape(node, number=0):
    return chunk(b"nSHP", ints(node, 0, 1, number, 0))


def cells_of(world):
    """Its blocks in the file's axes."""
    return {(x, world.size[2] - 1 - z, y, world.blocks[z, y, x]) for z, y, x in np.argwhere(world.blocks)}


def written(world):
    file = io.BytesIO()
    return write(world, file), file.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "model.vox").write_bytes(content)
        return tmp_path / "model.vox"

    return save


@pytest.fixture
def statue(saved):
    voxels = [(x, y, z, 20 + x + 6 * z) for x, y, z in itertools.product(range(6), range(5), range(7))]
    return saved(vox(model((8, 5, 9), voxels), chunk(b"RGBA", PALETTE)))


def test_it_conforms():
    assert_conforms("vox")


@pytest.mark.parametrize("version", [150, 200])
def test_a_model_stands_upright_in_its_declared_box_with_its_own_colours(saved, version):
    unknown = chunk(b"MATL", b"anything", chunk(b"SIZE", ints(9, 9, 9)))
    path = saved(vox(unknown, model((5, 3, 4)), chunk(b"RGBA", PALETTE), unknown, version=version))
    world = read(path)
    assert world.size == size(path) == (5, 4, 3)
    assert [world.get(cell) for cell in ((0, 0, 2), (1, 0, 2), (0, 0, 0), (0, 3, 2))] == [1, 2, 3, 4]
    assert [world.materials[number].colour for number in (1, 2, 255)] == [0x00FF00, 0x01FE07, 0xFE01F2]


def test_a_file_with_no_palette_has_the_default_one_and_each_colour_a_word_of_its_own(saved):
    materials = read(saved(vox(model()))).materials
    colours = [materials[number].colour for number in (1, 2, 7, 215, 216, 226, 255)]
    assert colours == [0xFFFFFF, 0xFFFFCC, 0xFFCCFF, 0x000033, 0xEE0000, 0x00EE00, 0x111111]
    assert [materials[number].name for number in (1, 216, 226)] == ["white1", "red216", "green226"]
    assert len({material.name for material in materials if re.fullmatch("[a-z0-9]+", material.name)}) == 256


def test_an_animation_gives_its_first_frame(saved):
    assert cells_of(read(saved(vox(chunk(b"PACK", ints(2)), model(), model((9, 9, 9), [(5, 5, 5, 5)]))))) == set(CORNER)


def test_every_rotation_composes_with_its_parents(saved):
    def matrix(bits):
        columns = [bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)]
        return np.eye(3)[columns] * [[-1 if bits >> bit & 1 else 1] for bit in (4, 5, 6)]

    rotations = [bits for bits in range(128) if len({bits & 3, bits >> 2 & 3, 3}) == 3]
    for outer, inner in zip(rotations, rotations[::-1][5:] + rotations[:5], strict=True):
        graph = transform(0, 1, _r=str(outer), _t="3 -9 1"), group(1, 2, 3), transform(2, 3, _r=str(inner), _t="7 6 -8")
        world = read(saved(vox(model(), *graph, shape(3))))
        every = np.array(list(np.ndindex(2, 3, 4))) + 0.5 - (1, 1, 2)
        placed = np.floor(np.array([every @ matrix(inner).T + (7, 6, -8), every]) @ matrix(outer).T)
        placed = (placed - placed.min((0, 1))).reshape(2, 2, 3, 4, 3)
        assert cells_of(world) == {(*copy[x, y, z], colour) for copy in placed for x, y, z, colour in CORNER}


def test_stray_voxels_are_left_out_with_a_note(saved):
    world = read(saved(vox(model(voxels=[*CORNER, (2, 0, 0, 9), (1, 1, 1, 0)]))))
    assert cells_of(world) == set(CORNER)
    assert "left out" in str(world.notes[0])


def test_an_empty_model_is_an_empty_world(saved):
    assert not read(saved(vox(model(voxels=[])))).blocks.any()


DOUBLING = [group(node, node + 1, node + 1) for node in range(60)]
CHAIN = [group(node, node + 1) for node in range(2000)]
HEAVY = model((1, 1, 1), [(0, 0, 0, 1)] * 100_000)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\3\4", "byte 0: not a MagicaVoxel file"),
        (vox(model())[:-3], "byte 8: MAIN chunk: cut off at byte 73; it should run to byte 76"),
        (vox(), "it holds no model"),
        (vox(model()[24:]), "byte 20: XYZI chunk: no SIZE chunk"),
        (vox(model()[:24], chunk(b"XYZI", ints(2**31 - 1))), "byte 44: XYZI chunk: a count of 2147483647 does not fit"),
        (vox(model((-1, 1, 1))), "a side cannot be -1"),
        (vox(model((2**31 - 1,) * 3)), "is outside 1x1x1 to 1024x256x1024"),
        (vox(model(), group(0, 1, 2), transform(1, 2, _t="0 0 300"), shape(2)), "size 2x304x3 is outside"),
        (vox(model(), chunk(b"RGBA", bytes(40))), "RGBA chunk: what it holds does not fit"),
        (vox(model(), transform(0, 1), group(1, 0)), "node 0 contains itself"),
        (vox(model(), transform(0, 7)), "node 7 is missing"),
        (vox(model(), shape(0, -1)), "model -1 is missing"),
        (vox(model(), transform(0, 1, _r="0"), shape(1)), "0 is not a rotation"),
        (vox(model(), transform(0, 1, _t="1 x"), shape(1)), "a translation is three whole numbers"),
        (vox(model(), *DOUBLING, shape(60)), "at most 50000 nodes"),
        (vox(model(), *CHAIN, shape(2000)), "at most 256 nodes deep"),
        (vox(HEAVY, *DOUBLING[:12], shape(12)), "places 409600000 voxels"),
        (vox(chunk(b"NOTE") * 100_001), "at most 100000 chunks"),
    ],
    ids=range(18),
)
@pytest.mark.parametrize("reader", [read, size])
def test_a_fault_is_named(saved, reader, content, message):
    with pytest.raises(BadFile, match=f"model.vox: .*{message}"):
        reader(saved(content))


def test_a_cut_off_file_is_refused_and_a_damaged_one_is_read_or_refused(saved):
    graph = transform(0, 1), group(1, 2, 4), transform(2, 3, _t="5 1 0", _r="17"), shape(3), shape(4, 1)
    whole, dice, verdicts = vox(model(), model(), *graph), random.Random(1), set()
    for length in range(len(whole)):
        with pytest.raises(BadFile):
            read(saved(whole[:length]))
    for _ in range(1500):
        damaged = bytearray(whole)
        for _ in range(dice.randint(1, 3)):
            damaged[dice.randrange(len(damaged))] = dice.choice([0, 1, 2, 0x7F, 0xFF, dice.randrange(256)])
        try:
            verdicts.add(type(read(saved(damaged))))
        except BadFile:
            verdicts.add(BadFile)
    assert verdicts == {World, BadFile}


def test_a_written_model_has_the_bytes_that_the_format_asks_for(saved):
    voxels = sorted(CORNER, key=lambda voxel: (voxel[1], voxel[2], voxel[0]))
    content = vox(model(voxels=voxels), chunk(b"RGBA", PALETTE[:-4] + b"\0\0\0\xff"))
    assert written(read(saved(content))) == ([], content)


@pytest.mark.parametrize("sides", [(1, 1, 1), (256, 3, 256), (257, 5, 3), (513, 2, 300), (2, 256, 1024)])
def test_any_size_comes_back_the_same_in_models_of_at_most_256(saved, sides):
    world = World(np.random.default_rng(1).integers(0, 16, sides[::-1], np.uint8))
    world.blocks[:, :, 256:] = 0
    _, content = written(world)
    back = read(saved(content))
    assert np.array_equal(back.blocks, world.blocks)
    assert back.materials is standard_materials()
    models = [struct.unpack("<3i", sides) for sides in re.findall(rb"SIZE\x0c\0{7}(.{12})", content, re.S)]
    assert len(models) == -(-sides[0] // 256) * -(-sides[2] // 256) and np.max(models) <= 256


def test_colours_added_beside_the_standard_blocks_leave_those_their_textures(saved):
    _, content = written(World(np.full((1, 1, 2), 3, np.uint8)))
    world = read(saved(content.replace(bytes([1, 0, 0, 3]), bytes([1, 0, 0, 200]))))
    assert world.materials[3] is standard_materials()[3] and world.get((1, 0, 0)) == 200


def test_writing_says_what_it_cannot_keep(saved):
    air, wood, grass, *_ = standard_materials()
    world = World(np.array([[[1, 2]]], np.uint8), [air, replace(wood), replace(grass, drawn=False)])
    lost, content = written(world)
    assert lost == ["textures became plain colours", "unseen barriers, such as doors, became air"]
    assert read(saved(content)).blocks.tolist() == [[[1, 0]]]


def test_blocks_may_change_while_they_are_written(saved):
    world, dice = World.empty((300, 4, 9)), np.random.default_rng(1)

    class Meddling(io.BytesIO):
        def write(self, data):
            world.blocks[:] = dice.integers(0, 2, world.blocks.shape)
            world.blocks[:, 0] = 7
            return super().write(data)

    write(world, file := Meddling())
    back = read(saved(file.getvalue()))
    assert (back.blocks[:, 0] == 7).all() and not back.notes


@pytest.mark.parametrize("sides", [(1, 1, 1), (8, 5, 9), (200, 200, 1), (2, 2, 250), (90, 90, 60)])
def test_the_player_starts_in_the_open_and_sees_the_model(saved, sides):
    cells = np.argwhere(np.ones(sides))
    world = read(saved(vox(model(sides, np.c_[cells, np.full(len(cells), 9)].astype(np.uint8)))))
    frame = Raycaster(world, threads=1).render(Camera(*world.position, world.yaw, world.pitch), 160, 100)
    assert frame.depth.min() > 1
    assert (frame.depth < 80).mean() > 0.01
    assert not world.rules.fog
    assert world.selected == 9


def test_edits_go_to_a_new_world_with_nothing_lost(pilot, statue, home):
    original, before = statue.read_bytes(), read(statue)
    game = pilot(statue, plugins=["vox"])
    for line in ("mark 7 8 0", "mark 6 8 4", f"fill {before.materials[250].name}", "tp 3.5 20 12"):
        game.command(line)
    edited = game.game.world
    assert (edited.blocks == 250).sum() == 10
    game.close()
    assert statue.read_bytes() == original and sorted(statue.parent.glob("model*")) == [statue]

    game = pilot("model", plugins=["vox"])
    assert np.array_equal(game.game.world.blocks, edited.blocks)
    assert [m.colour for m in game.game.world.materials] == [m.colour for m in before.materials]
    assert game.game.position == (3.5, 20, 12)
    for line in ("mark 0 0 0", "mark 0 0 0", "fill air"):
        game.command(line)
    game.close()
    assert [path.name for path in (home / "worlds").glob("*.vox")] == ["model.vox"]
    assert load_world(home / "worlds/model.vox").get((0, 0, 0)) == 0


def test_a_model_is_pasted_from_its_file(pilot, plot, statue):
    game = pilot(plot, plugins=["vox"])
    before = np.count_nonzero(game.game.world.blocks)
    game.command(f"paste {statue}")
    game.command("paste")
    assert np.count_nonzero(game.game.world.blocks) == before + 6 * 5 * 7


def test_dat_to_vox_and_back_is_the_same_file(cli, tmp_path):
    save_world(generate((300, 40, 70), 5), tmp_path / "a.dat")
    for source, target in (("a.dat", "b.vox"), ("b.vox", "c.dat")):
        done = cli("convert", source, target, cwd=tmp_path)
        assert done.returncode == 0 and "colours" not in done.stdout
    assert (tmp_path / "c.dat").read_bytes() == (tmp_path / "a.dat").read_bytes()


def test_converting_a_model_to_dat_says_that_colours_changed(cli, statue, tmp_path):
    assert "nearest of the 15" in cli("convert", statue, tmp_path / "out.dat").stdout
    assert np.array_equal(load_world(tmp_path / "out.dat").blocks > 0, read(statue).blocks > 0)

"""The forms that maps come in, right and wrong."""

import json
import os

import numpy as np
import pytest
from cursedcraft_cub import read, size
from cursedcraft_cub.grid import flood
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from benchmarks.cub_maps import maze_text
from cursedcraft.api import BadFile
from cursedcraft.testing import assert_conforms
from cursedcraft.world import Face


def facts(world):
    textures = [texture.tolist() for texture in world.materials[1].textures]
    return world.blocks.tolist(), world.position, world.yaw, world.rules, textures, world.notes


def failure(path):
    with pytest.raises(BadFile) as caught:
        read(path)
    return caught.value


def plan(world):
    return "/".join("".join(".#D"[block] for block in row) for row in world.blocks[:, 0])


def test_it_conforms():
    assert_conforms("cub")


@pytest.mark.parametrize(("start", "yaw"), [("N", 0), ("E", 90), ("S", 180), ("W", 270)])
def test_ragged_rows_keep_their_indentation(cub, start, yaw):
    path = cub(f"  1111\n11100111   \n1000{start}001\n11111111\n11 1")
    world = read(path)
    assert (world.size, world.position, world.yaw, world.notes) == ((8, 1, 5), (4.5, 0.5, 2.5), yaw, [])
    assert plan(world) == "..####../###..###/#......#/########/##.#...."
    assert world.rules.indoors == (0x1E3C5A, 0x5A3C1E)
    assert size(path) == world.size


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "blank lines round it": lambda text: f"\n \n{text}\n\t\n\n",
    "no blank line before the map": lambda text: text.replace("\n\n", "\n"),
    "trailing space": lambda text: text.replace("\n", " \t\n"),
    "indented keys": lambda text: text.replace("SO ", "  \tSO\t    "),
    "spaces in a colour": lambda text: text.replace("90,60,30", "90 ,  060,\t30"),
    "another order": lambda text: "C 30,60,90\n" + text.replace("C 30,60,90\n", ""),
    "dotted paths": lambda text: text.replace("NO ", "NO ./"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_form_reads_like_the_clean_file(cub, form):
    path = cub()
    clean = facts(read(path))
    path.write_bytes(SAVED_AS[form](path.read_text()).encode())
    assert facts(read(path)) == clean


def test_paths_are_tried_from_the_map_then_above_it_then_from_the_current_folder(cub, keys, tmp_path, monkeypatch):
    path = cub(keys=keys.replace("north.xpm", "my wall.png").replace("south.xpm", "../near.png"), name="a/b/map.cub")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    Image.new("RGB", (3, 5)).save(tmp_path / "a/near.png")
    for shade, folder in enumerate(("elsewhere", ".", "a", "a/b")):
        Image.new("RGB", (1, 1), (0, 0, shade)).save(tmp_path / folder / "my wall.png")
        textures = read(path).materials[1].textures
        assert (textures[Face.SOUTH].item(), textures[Face.NORTH].shape) == (0xFF000000 + shade, (5, 3))


def test_a_wall_may_lack_its_corners(cub):
    assert read(cub(" 1\n1N1\n 1")).notes == []


@pytest.mark.parametrize(
    ("extra", "grid", "expected", "note"),
    [
        ("R 640 480\n", "111/1N1/111", "###/#.#/###", "7:1: R is not a key of the mandatory"),
        ("S north.xpm\n", "1111/1N21/1111", "####/#..#/####", "7:1: S is not a key of the mandatory"),
        *((f"{key} west.xpm\n", "1111/1ND1/1111", "####/#.D#/####", key) for key in ("D", "DO", "DOOR", "DR")),
        ("DO west.xpm\n", "1111/1N21/1111", "####/#.D#/####", "DO"),
        ("DO west.xpm\nS east.xpm\n", "1111/1N21/1111", "####/#..#/####", "DO"),
        ("", "11111/1NDd1/11111", "#####/#.D.#/#####", "9:3: 'D' (a door)"),
        ("", "11111/1N231/11111", "#####/#...#/#####", "9:3: '2' (a sprite)"),
        ("", "1 1 1 1/1 N 0 1/1 1 1 1", "####/#..#/####", "spaces between"),
        ("", "11111/1N100/11111", "#####/#.#../#####", "9:5: this cell is not closed in"),
        ("SKYBOX a.xpm\n", "11X111/1NMco1/111111", "######/#..D.#/######", "SKYBOX is not a known key"),
        ("7 north.xpm west.xpm\n", "1111/1N71/1111", "####/#..#/####", "7 is not a key of the mandatory"),
        ("# my map\n", "111/1N1/111", "###/#.#/###", "no comments"),
    ],
)
def test_what_goes_beyond_the_subject_plays_with_a_note(cub, extra, grid, expected, note):
    world = read(cub(grid.replace("/", "\n"), extra=extra))
    assert plan(world) == expected
    assert note in str(world.notes[0])


@pytest.mark.parametrize(
    ("line", "floor"), [("F north.xpm", 0xFF4040), ("FT west.xpm", 0x4040FF), ("F ./gone.xpm", 0x707070)]
)
def test_a_textured_floor_gives_its_mean_colour(cub, keys, line, floor):
    world = read(cub(keys=keys.replace("F 90,60,30", line)))
    assert world.rules.indoors[1] == floor
    assert any("mean colour" in note.cause for note in world.notes)


def test_animated_walls_show_their_first_frame(cub, keys):
    world = read(
        cub(keys=keys.replace("\n", "\n{}").format(*(f"{k} b.xpm\n" for k in ("NO", "SO", "WE", "EA")), "", ""))
    )
    assert facts(world)[:-1] == facts(read(cub()))[:-1]
    assert len(world.notes) == 4


def test_a_missing_sprite_is_only_a_note(cub):
    world = read(cub("1111\n1N21\n1111", extra="S north.xpm gone.xpm\n"))
    assert world.extras["cub"].sprite_frames == {"2": []}
    assert "7:13: S texture gone.xpm: not found" in str(world.notes[1])


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("10N01", "10N00", (10, 5), "not closed"),
        ("10N01", "10N", (9, 4), "not closed"),
        ("10N01", "10N0D", (10, 5), "not closed"),
        ("10N01", "1 N01", (9, 2), "not closed"),
        ("10N01", "N0001", (10, 1), "not closed"),
        ("10N01", "10001", (8, 1), "no player"),
        ("10N01", "10NW1", (10, 4), "the first is on line 10, column 3"),
        *(("10N01", f"10N{char}1", (10, 4), "not a map character") for char in "xYo3é\x1b\0"),
        ("10N01", "1\tN01", (10, 2), "tab"),
        ("10N01", "\n10N01", (11, 1), "blank line (line 10)"),
        ("10N01", "10N01\nF 1,2,3", (11, 1), "must be last"),
        ("90,60,30", "90,256,30", (5, 6), "256 is outside"),
        ("90,60,30", "90, -1,30", (5, 7), "-1 is outside"),
        ("90,60,30", "9" * 5000 + ",0,0", (5, 3), "is outside"),
        ("90,60,30", "90,60", (5, 8), "this has 2"),
        ("90,60,30", "90,60,30,", (5, 11), "this has more"),
        *(("90,60,30", f"90,60,{end}", (5, 9), "whole numbers") for end in ("", "3 0", "3.5", "x", "30 a/b.xpm")),
        ("90,60,30", "90/60/30", (5, 3), "whole numbers"),
        ("F 90,60,30", "F", (5, 2), "needs a colour"),
        ("F 90,60,30", "", (8, 1), "F, the floor colour, is missing"),
        ("F 90,60,30", "nonsense", (5, 1), "neither a key"),
        ("F 90,60,30", "F 90,60,30\n F 1,1,1", (6, 2), "already given on line 5"),
        ("SO south.xpm", "SO south.xpm\nSO west.xpm", (3, 1), "already given on line 2"),
        ("SO south.xpm", "so south.xpm", (2, 1), "write SO, not so"),
        ("SO south.xpm", "SO ", (2, 3), "needs a path"),
        *(("south.xpm", name, (2, 4), "not found") for name in ("gone.xpm", "a\0b", "x" * 5000)),
        ("south.xpm", ".", (2, 4), "not a file"),
        ("south.xpm", "map.cub", (2, 4), "not a picture"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_fault_is_named_and_placed(cub, old, new, place, cause):
    path = cub()
    path.write_text(path.read_text().replace(old, new))
    error = failure(path)
    assert (error.line, error.column) == place
    assert cause in error.cause
    assert error.source == path.read_text().split("\n")[error.line - 1].rstrip()


def test_an_empty_file_and_one_with_no_map(cub):
    assert "empty" in failure(cub("", " \n")).cause
    assert "no map" in failure(cub("")).cause


def test_a_place_among_spaced_cells_is_the_files_own(cub):
    error = failure(cub("1 1 1 1\n1 N 0 0\n1 1 1 1"))
    assert (error.line, error.column) == (9, 7)


def test_a_pipe_a_device_and_a_huge_file_are_refused_unread(cub, keys, tmp_path):
    os.mkfifo(tmp_path / "pipe.xpm")
    with (tmp_path / "huge.xpm").open("wb") as file:
        file.truncate(1 << 30)
    for name, cause in {"pipe.xpm": "not a file", os.devnull: "not a file", "huge.xpm": "64 MiB"}.items():
        assert cause in failure(cub(keys=keys.replace("east.xpm", name))).cause


def test_the_limits_of_a_map(cub):
    assert read(cub("1" * 1024 + "\n1N1\n111")).size == (1024, 1, 3)
    assert "1024 a side" in failure(cub("1" * 1025 + "\n1N1\n111")).cause
    assert "1024 a side" in failure(cub("111\n1N1\n" + "111\n" * 1023)).cause
    assert "4 MiB" in failure(cub("1" * (5 << 20))).cause
    assert "500 lines" in failure(cub(extra="KEY 1\n" * 600)).cause
    assert "256 textures" in read(cub(extra="S" + " north.xpm" * 300)).notes[-1].cause


def test_a_large_maze_is_flooded_to_its_far_corner(tmp_path):
    path, text = tmp_path / "large.cub", maze_text(leak=True)
    path.write_text(text)
    assert read(path).size == (1000, 1, 1000)
    *rows, wall, _ = text.split("\n")
    path.write_text("\n".join([*rows, wall[:997] + "011"]))
    error = failure(path)
    assert (error.line, error.column) == (1005, 998)


@given(arrays(np.bool_, array_shapes(min_dims=2, max_dims=2, max_side=14), fill=st.nothing()), st.randoms())
def test_the_flood_agrees_with_a_plain_one(floor, random):
    start = tuple(random.randrange(side) for side in floor.shape)
    floor[start] = True
    unseen, waiting = set(map(tuple, np.argwhere(floor).tolist())) - {start}, [start]
    for row, column in waiting:
        near = unseen & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        unseen -= near
        waiting += near
    assert sorted(waiting) == list(map(tuple, np.argwhere(flood(floor, start)).tolist()))


def test_a_mangled_map_is_read_or_refused_at_a_real_place(cub):
    path = cub("111111\n1N02D1\n100001\n111111", extra="S north.xpm\n")
    clean, random, verdicts = path.read_bytes(), np.random.default_rng(6), set()
    pieces = [bytes([byte]) for byte in b"01 2DNSFC\t\r\n,./-#\0\xff\x85"] + [
        b"",
        b"\n\n",
        b"XX y\n",
        "\u2028".encode(),
    ]
    for _ in range(1500):
        data = clean
        for _ in range(random.integers(1, 5)):
            at = random.integers(len(data))
            data = data[:at] + pieces[random.integers(len(pieces))] + data[at + random.integers(3) :]
        path.write_bytes(data)
        try:
            world = read(path)
            assert world.get(tuple(map(int, world.position))) == 0
            verdicts.add("read")
        except BadFile as error:
            assert error.line >= 1 and 1 <= error.column <= len(error.source) + 1, data
            verdicts.add("refused")
    assert verdicts == {"read", "refused"}


def test_info_describes_a_map_and_strict_holds_it_to_the_subject(cub, cli):
    path = cub("11111\n1D0W1\n11111")
    found = json.loads(cli("info", path, "--json").stdout)
    assert found == {"size": [5, 1, 3], "position": [3.5, 0.5, 1.5], "yaw": 270, "blocks": 13}
    strict = cli("info", path, "--strict")
    assert strict.returncode == 1
    assert strict.stderr.splitlines()[1:] == ["  1D0W1", "   ^"]
    assert f"{path}:9:2: " in strict.stderr
    assert cli("info", cub(), "--strict").returncode == 0


def test_an_error_never_sends_control_codes(cub, keys, cli):
    done = cli("info", cub(keys=keys.replace("north.xpm", "\x1b[2J.xpm")))
    assert (done.returncode, "\x1b" in done.stderr, "?[2J.xpm" in done.stderr) == (1, False, True)

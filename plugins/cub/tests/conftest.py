"""Small maps and textures, written where each test needs them."""

import pytest

KEYS = "NO north.xpm\nSO south.xpm\nWE west.xpm\nEA east.xpm\nF 90,60,30\nC 30,60,90\n"
ROOM = "11111\n10001\n10N01\n10001\n11111\n"


@pytest.fixture(scope="module")
def keys():
    return KEYS


@pytest.fixture
def cub(tmp_path):
    """`cub(grid, keys)` writes a map. Each wall is one colour, apart from a white top left quarter."""
    for name, colour in {"north": "red", "south": "green", "west": "blue", "east": "yellow"}.items():
        strings = f'"2 2 2 1", "w c white", ". c {colour}", "w.", ".."'
        (tmp_path / f"{name}.xpm").write_text(f"/* XPM */\nstatic char *wall[] = {{{strings}}};\n")

    def write(grid=ROOM, keys=KEYS, extra="", name="map.cub"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"{keys}{extra}\n{grid}".encode())
        return path

    return write

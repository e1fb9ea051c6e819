"""The standard blocks' textures, drawn from noise and a few rules. Row 0 is a side's top."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cursedcraft.world.colours import pack, unpack
from cursedcraft.world.noise import chance

SIDE = 16
Shades = NDArray[np.float64]
Texture = NDArray[np.uint32]


def _grid() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    rows, columns = np.indices((SIDE, SIDE))
    return rows, columns


def _grain(seed: int, tall: int = 1, wide: int = 1) -> Shades:
    """Patches of random shade, from -1 to 1."""
    y, x = _grid()
    shift = (chance(seed, y // tall) * wide).astype(int)
    return chance(seed + 1, y // tall, (x + shift) % SIDE // wide) * 2 - 1


def _pebbles(seed: int, count: int) -> tuple[Shades, Shades]:
    """Cells that tile: a shade for each, and each texel's distance from a border."""
    y, x = _grid()
    index = np.arange(count)
    cy = (index + chance(seed, index)) * SIDE / count
    cx = (index * 0.382 + chance(seed + 1, index) * 0.2) * SIDE
    dy, dx = ((a[..., None] - c + SIDE / 2) % SIDE - SIDE / 2 for a, c in ((y, cy), (x, cx)))
    distances = np.sqrt(dy * dy + dx * dx)
    ranked = np.sort(distances)
    return chance(seed + 2, distances.argmin(-1)) * 2 - 1, ranked[..., 1] - ranked[..., 0]


def _courses(seed: int, tall: int, wide: int, stagger: int) -> tuple[Shades, NDArray[np.bool_]]:
    """Laid bricks, each with its own shade and a lit top edge, and the joints between them."""
    y, x = _grid()
    x = (x + y // tall % 2 * stagger) % SIDE
    shades = chance(seed, y // tall, x // wide) - 0.5 + 0.4 * (y % tall == 0) + 0.2 * _grain(seed + 1)
    return shades, (y % tall == tall - 1) | (x % wide == wide - 1)


def _tint(shades: Shades, dark: int, light: int) -> Texture:
    part = np.clip(shades[..., None] / 2 + 0.5, 0, 1)
    return pack(unpack(dark) * (1 - part) + unpack(light) * part)


def _wood() -> tuple[Texture, Texture]:
    y, x = _grid()
    ring = np.maximum(abs(y - 7.5), abs(x - 7.5)).astype(int)
    bark = _tint(0.7 * _grain(1, 1, 8).T + 0.3 * _grain(2) - 0.5 * (x % 4 == 0), 0x6A2C1E, 0xAE5436)
    return np.where(ring == 7, bark, _tint(ring % 2 - 0.5 + 0.3 * _grain(3), 0x8F4630, 0xC06E4A)), bark


def _dirt() -> Texture:
    return _tint(0.5 * _grain(4, 2, 2) + 0.5 * _grain(5), 0x77522B, 0xA57A42)


def _grass() -> tuple[Texture, Texture]:
    y, x = _grid()
    turf = _tint(0.4 * _grain(6, 2, 3) + 0.5 * _grain(7), 0x3E8428, 0x5EA636)
    edge = 7 + (chance(8, x) * 4).astype(int)
    return turf, np.where(y < edge, turf, np.where(y == edge, np.uint32(0x3A5A22), _dirt()))


def _water() -> Texture:
    return _tint(0.6 * _grain(9, 1, 6) + 0.3 * _grain(10, 2, 8), 0x174CA8, 0x246CCB)


def _amethyst() -> Texture:
    shades, border = _pebbles(11, 7)
    return _tint(0.7 * shades + 0.9 * (border < 0.7) - 0.1, 0x63227F, 0xAE54C8)


def _copper() -> Texture:
    y, x = _grid()
    shades, seams = _courses(12, 8, 16, 0)
    rivets = (y % 8 == 3) & (x % 8 == 3)
    return _tint(0.5 * shades + 0.4 * _grain(13, 2, 3) - 0.9 * seams + 1.2 * rivets, 0x17756F, 0x3DB8A8)


def _masonry() -> Texture:
    shades, joints = _courses(14, 8, 16, 8)
    return _tint(0.6 * shades + 0.2 * _grain(15, 2, 2) - 1.2 * joints + 0.2, 0x9A9998, 0xD2D0C8)


def _stone() -> Texture:
    shades, border = _pebbles(16, 6)
    return _tint(0.4 * shades + 0.25 * _grain(17) - 0.6 * (border < 0.8) + 0.15, 0x585A61, 0x8A8C93)


def _brick() -> Texture:
    shades, joints = _courses(18, 4, 8, 4)
    return np.where(joints, np.uint32(0xD39A88), _tint(shades, 0xB93A30, 0xE85F4A))


def _foliage(seed: int, dark: int, light: int) -> Texture:
    return _tint(0.6 * _grain(seed, 2, 2) + 0.3 * _grain(seed + 2) - 0.9 * (_grain(seed + 4) > 0.8), dark, light)


def _sand() -> Texture:
    return _tint(0.5 * _grain(22) + 0.4 * _grain(23, 1, 5), 0xDCC97E, 0xF3E5A1)


def _tile() -> Texture:
    shades, joints = _courses(24, 4, 4, 2)
    return _tint(0.7 * shades - 0.9 * joints + 0.25, 0x4C5BD0, 0x8196FF)


def _ice() -> Texture:
    y, x = _grid()
    glints = ((x + y) % 8 == 2) & (_grain(27, 4, 4) > 0)
    return _tint(0.3 * _grain(28, 4, 4) + 1.1 * glints + 0.6 * ((x == 0) | (y == 0)) - 0.3, 0x6FD9EC, 0xC4F8FF)


def _snow() -> Texture:
    return _tint(0.5 * _grain(29, 2, 3) + 0.4 * _grain(30) + 0.3, 0xE0E6F0, 0xFFFFFF)


def paint(name: str) -> tuple[Texture, Texture]:
    """The top and the side of the block of this name."""
    painters: dict[str, Callable[[], Texture | tuple[Texture, Texture]]] = {
        "wood": _wood,
        "grass": _grass,
        "dirt": _dirt,
        "water": _water,
        "amethyst": _amethyst,
        "copper": _copper,
        "masonry": _masonry,
        "stone": _stone,
        "brick": _brick,
        "leaves": lambda: _foliage(40, 0x58B446, 0x9AE86A),
        "sand": _sand,
        "tile": _tile,
        "blossom": lambda: _foliage(50, 0xE878CC, 0xFFB6EE),
        "ice": _ice,
        "snow": _snow,
    }
    painted = painters[name]()
    return painted if isinstance(painted, tuple) else (painted, painted)

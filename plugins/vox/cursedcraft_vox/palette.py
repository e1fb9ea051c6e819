"""A file's 255 colours as materials, and back. Colour i of the file is block i of the world."""

import colorsys
import itertools
from collections.abc import Sequence

from cursedcraft.world import AIR, Material, standard_materials

COLOURS = 255
# Each name holds up to this many degrees round the colour wheel.
_HUES = {15: "red", 45: "orange", 70: "yellow", 160: "green", 195: "cyan", 255: "blue", 290: "purple", 345: "pink"}


def default_colours() -> list[int]:
    """MagicaVoxel's own palette: a colour cube without its black, then ramps of red, green, blue and grey."""
    cube = [r << 16 | g << 8 | b for r, g, b in itertools.product(range(0xFF, -1, -0x33), repeat=3)]
    ramp = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    return cube[:-1] + [level * unit for unit in (0x010000, 0x000100, 0x000001, 0x010101) for level in ramp]


def materials_of(rgba: bytes | None, highest_used: int) -> Sequence[Material]:
    """A palette that starts with the standard blocks' colours was written by us, and gets their textures back."""
    colours = [int.from_bytes(rgba[at : at + 3]) for at in range(0, 4 * COLOURS, 4)] if rgba else default_colours()
    first = standard_materials()
    if colours[: len(first) - 1] != [material.colour for material in first[1:]]:
        first = (AIR,)
    elif highest_used < len(first):
        return first
    plain = (Material(f"{_hue_of(colour)}{number}", colour) for number, colour in enumerate(colours, 1))
    return (*first, *itertools.islice(plain, len(first) - 1, None))


def rgba_of(materials: Sequence[Material]) -> bytes:
    colours = [material.colour for material in materials[1:]]
    colours += [*default_colours()[len(colours) :], 0]  # The file has room for one more than can be used.
    return b"".join((colour & 0xFFFFFF).to_bytes(3) + b"\xff" for colour in colours)


def _hue_of(colour: int) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in colour.to_bytes(3)))
    if value < 0.12:
        return "black"
    if saturation < 0.12:
        return "white" if value > 0.88 else "grey"
    name = next((name for limit, name in _HUES.items() if hue * 360 < limit), "red")
    return "brown" if name == "orange" and value < 0.7 else name

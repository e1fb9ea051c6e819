"""Paint the textures of the shipped maps, and the cub plugin's stock door, gem and torch.

Run it from anywhere: `python scripts/cub_textures.py`. Pictures here are float [y, x, RGBA] arrays, 0 to 255.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
MAPS, STOCK = ROOT / "worlds/textures", ROOT / "plugins/cub/cursedcraft_cub/textures"
SIDE, FRAMES = 128, 8
Y, X = np.mgrid[:SIDE, :SIDE] + 0.5
Field: TypeAlias = Any  # A float array; numpy's types lose track of it through arithmetic.
Mask = NDArray[np.bool_]
FIRE = (0xB02008, 0xF06010, 0xFFA820, 0xFFE060, 0xFFFCD8)


def noise(seed: int, wide: float, tall: float | None = None) -> Field:
    """Blotches about this many texels across, mostly within -2 to 2. They tile."""
    down, across = np.meshgrid(*[np.fft.fftfreq(SIDE)] * 2, indexing="ij")
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    field = np.fft.ifft2(white * np.exp(-((across * wide) ** 2) - (down * (tall or wide)) ** 2)).real
    return field / field.std()


def rgba(colour: int) -> Field:
    return np.array([colour >> 16, colour >> 8 & 255, colour & 255, 255], float)


def blank() -> Field:
    return np.zeros((SIDE, SIDE, 4))


def paint(picture: Field, where: Mask | Field, colour: int, light: Field | float = 1.0) -> None:
    """Lay a colour on, fully where `where` is 1 and not at all where it is 0."""
    coat = rgba(colour) * np.ones_like(picture)
    coat[..., :3] *= np.asarray(light)[..., None]
    picture += (coat - picture) * np.clip(where, 0, 1)[..., None]


def inset(left: float, top: float, right: float, bottom: float) -> Field:
    """How far each texel is inside a rectangle; outside it is negative."""
    return np.minimum(np.minimum(X - left, right - X), np.minimum(Y - top, bottom - Y))


def within(x: float, y: float, wide: float, tall: float | None = None) -> Field:
    """1 at an ellipse's middle, 0 on its edge."""
    return 1 - np.hypot((X - x) / wide, (Y - y) / (tall or wide))


def polygon(*corners: tuple[float, float]) -> Mask:
    image = Image.new("1", (SIDE, SIDE))
    ImageDraw.Draw(image).polygon(corners, fill=1)
    return np.array(image)


def relief(height: Field) -> Field:
    """The light on a surface with these heights, from the upper left."""
    down, across = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
    return np.clip(1 + down * 0.17 + across * 0.1, 0.45, 1.5)


def rounded(middle: float | Field, radius: float | Field) -> Field:
    """The light on an upright cylinder."""
    return np.clip(1.15 - ((X - middle) / radius + 0.35) ** 2 * 0.42, 0.35, 1.15)


def grounded(picture: Field) -> Field:
    """Walls darken toward the floor and the ceiling, which sets them into the room."""
    picture[..., :3] *= (1 - 0.45 * np.exp((Y - SIDE) / 9) - 0.4 * np.exp(-Y / 12))[..., None]
    return picture


def masonry(seed: int, wide: int, tall: int, stone: int, mortar: int) -> Field:
    row = Y // tall
    along = (X + row % 2 * wide / 2) % SIDE
    edge = np.minimum(np.minimum(along % wide, -along % wide), np.minimum(Y % tall, -Y % tall))
    edge += noise(seed, 9) * 0.4
    tone = np.random.default_rng(seed).uniform(0.8, 1.12, (SIDE, SIDE))[row.astype(int), (along // wide).astype(int)]
    picture = blank() + rgba(mortar)
    height = np.clip(edge, 0.8, 3.2) + noise(seed + 1, 8) * 0.3 + noise(seed + 2, 2) * 0.12
    paint(picture, edge > 1, stone, tone * relief(height) * (1 + noise(seed + 3, 30) * 0.05))
    return picture


def mossy_stone() -> Field:
    picture = masonry(1, 64, 32, 0x8E929C, 0x33343C)
    growth = noise(5, 34, 22) * 0.45 + noise(6, 4) * 0.3 + (Y - 104) / 26
    paint(picture, np.clip(growth * 2, 0, 0.85), 0x557A34, 1 + noise(7, 3) * 0.16)
    return grounded(picture)


def arcade() -> Field:
    """A brick wall with a blind stone arch, and a candle in it."""
    picture = masonry(11, 32, 16, 0xA8543A, 0x4A3C36)
    out = np.hypot(X - 64, np.minimum(Y - 54, 0))  # From the arch's middle line.
    along = np.where(Y < 54, np.arctan2(Y - 54, X - 64) / math.pi * 7, (Y - 54) / 16) % 1
    edge = np.minimum(6 - abs(out - 32), np.minimum(along, 1 - along) * 14)
    niche = (out < 26) & (Y < 102)
    picture[niche] = masonry(12, 32, 16, 0x54424A, 0x241C20)[niche]
    picture[..., :3] *= np.where(niche, np.clip((29 - out) / 16, 0, 1), 1)[..., None]
    paint(picture, niche * np.clip(within(64, 78, 30), 0, 1) ** 2 * 0.9, 0xFFA040)
    paint(picture, (abs(out - 32) < 6) & (Y < 102), 0xB4AA98, relief(np.clip(edge, 0, 2.4) + noise(13, 6) * 0.25))
    sill = inset(22, 100, 106, 109)
    paint(picture, sill > 0, 0xB4AA98, relief(np.clip(sill, 0, 2.4) + noise(13, 6) * 0.25))
    paint(picture, inset(61, 85, 67, 100) > 0, 0xF0E0B8, rounded(64, 3))
    for size, colour in ((1, FIRE[2]), (0.6, FIRE[4])):
        paint(picture, within(64, 85 - 6 * size, 3 * size, 6 * size) > 0, colour)
    return grounded(picture)


def rivets(picture: Field, places: Sequence[tuple[float, float]], colour: int) -> None:
    for x, y in places:
        paint(picture, (within(x + 1, y + 1, 2.6) > 0) * 0.5, 0)
        paint(picture, within(x, y, 2.4) > 0, colour, 0.8 + within(x - 1, y - 1, 3) * 0.7)


def wooden_door() -> Field:
    picture, plank = blank(), SIDE / 6
    grain = 1 + noise(21, 3, 60) * 0.09 + np.sin(X // plank * 12.9) * 0.08
    paint(picture, X > 0, 0x96602E, grain * relief(np.minimum(np.minimum(X % plank, -X % plank), 2.5) * 2))
    frame = 6 - inset(0, 0, SIDE, SIDE)
    for iron in (inset(0, 26, SIDE, 37), inset(0, 91, SIDE, 102), frame):
        paint(picture, (np.roll(iron, 2, 0) > 0) * 0.4, 0)
        paint(picture, iron > 0, 0x4A4E5A, relief(np.clip(iron, 0, 2) * 1.5 + noise(22, 4) * 0.2))
    rivets(picture, [(plank * (n + 0.5), y) for n in range(6) for y in (31.5, 96.5)], 0x9098A8)
    ring = 2.2 - abs(np.hypot(X - 24, Y - 68) - 8)
    paint(picture, ring > 0, 0xD8A840, relief(np.maximum(ring, 0) * 2))
    rivets(picture, [(24, 59)], 0xD8A840)
    return grounded(picture)


def plating(*plates: tuple[int, int, int, int]) -> Field:
    """The station's wall: these plates, between a strip of light and a skirting."""
    picture = blank() + rgba(0x232A38)
    for plate in plates:
        edge = inset(*plate)
        paint(picture, edge > 0, 0xC2CAD6, relief(np.clip(edge, 0, 2) * 1.6) * (1 + noise(31, 50, 2) * 0.015))
    paint(picture, inset(0, 98, SIDE, 103) > 0, 0xF08828)
    paint(picture, Y > 110, 0x48546C, relief(np.minimum(abs(X % 8 - 4), 2) * (abs(Y - 119) < 5) * 2))
    grounded(picture)
    paint(picture, np.exp(-abs(Y - 9) / 6) * 0.55, 0x40D8FF)
    paint(picture, inset(8, 7, 120, 11) > 0, 0xE0FCFF)
    return picture


def bulkhead() -> Field:
    picture = plating((1, 18, 63, 109), (65, 18, 127, 56), (65, 58, 127, 109))
    rivets(picture, [(x, y) for x in (8, 56) for y in (25, 91)], 0x8894A8)
    for y in range(26, 50, 6):
        paint(picture, inset(76, y, 116, y + 3) > 0, 0x38425A)
    return picture


def console() -> Field:
    picture = plating((1, 18, 127, 109))
    paint(picture, inset(22, 28, 106, 90) > 0, 0x38425A, relief(np.clip(inset(22, 28, 106, 90), 0, 2) * 2))
    screen = inset(27, 33, 101, 74) > 0
    paint(picture, screen, 0x0A3038, 1 + ((X % 8 < 1) | (Y % 8 < 1)) * 0.7)
    trace = abs(Y - 54 - 12 * np.sin(X / 5) * np.sin(X / 17))
    paint(picture, screen * np.exp(-trace / 2) * 1.4, 0x60FFB0)
    for number, colour in enumerate((0xFF5048, 0xFFC838, 0x50E878, 0x48B0FF, 0x48B0FF, 0xE0E8F0)):
        paint(picture, inset(29 + number * 12, 79, 38 + number * 12, 85) > 0, colour)
    return picture


def porthole() -> Field:
    picture, space = plating((1, 18, 127, 109)), blank() + rgba(0x060818)
    paint(space, np.clip(noise(41, 55) * 0.22 + noise(42, 12) * 0.06 + 0.25, 0, 0.7), 0x6838B8)
    paint(space, np.clip(noise(43, 45) * 0.2, 0, 0.5), 0x2088D0)
    paint(space, np.random.default_rng(44).random((SIDE, SIDE)) ** 130, 0xFFFFFF)
    glass = 13 - np.hypot(np.maximum(abs(X - 64) - 35, 0), np.maximum(abs(Y - 58) - 16, 0))
    paint(picture, glass > -5, 0x68748C, relief(np.clip(2.5 - abs(glass + 2.5), 0, 2) * 2))
    picture[glass > 0] = space[glass > 0]
    return picture


def airlock() -> Field:
    picture, edge = blank() + rgba(0x232A38), inset(3, 3, 125, 125)
    paint(picture, edge > 0, 0x71809C, relief(np.clip(edge, 0, 3) * 1.5 - np.clip(inset(16, 14, 112, 84), 0, 2) * 1.5))
    stripes = inset(6, 94, 122, 112) > 0
    paint(picture, stripes, 0x1C1C22)
    paint(picture, stripes & ((X + Y) % 24 < 12), 0xFFC828)
    ring = 3.5 - abs(np.hypot(X - 64, Y - 49) - 21)
    paint(picture, within(64, 49, 20) > 0, 0x1890C8, 0.7 + within(58, 42, 28))
    paint(picture, ring > 0, 0xC2CAD6, relief(np.maximum(ring, 0) * 1.5))
    spokes = np.minimum(2.5 - np.minimum(abs(X - 64), abs(Y - 49)), within(64, 49, 19) * 19)
    paint(picture, spokes > 0, 0xC2CAD6, relief(np.maximum(spokes, 0) * 1.5))
    paint(picture, within(64, 49, 6) > 0, 0xF08828, 0.7 + within(62, 47, 8) * 0.6)
    return grounded(picture)


def flame(picture: Field, x: float, base: float, wide: float, tall: float, phase: float) -> None:
    """Noise that scrolls once round in a cycle makes the tongues, so the animation has no seam."""
    rise = (base - Y) / tall
    licks = np.roll(noise(51, 12, 26), -round(phase * SIDE), 0)
    aside = (X - x + np.sin(rise * 5 - phase * math.tau) * rise * wide * 0.2) / wide
    heat = 1 - aside**2 * (1 + 2.5 * np.maximum(rise, 0)) - abs(rise - 0.12) * 1.1 + licks * 0.17 * np.clip(rise, 0, 1)
    for step, colour in enumerate(FIRE):
        paint(picture, (heat > 0.08 + step * 0.17) & (rise > -0.1), colour)


def turned(picture: Field, top: float, radii: Sequence[float], bottom: float, colour: int, x: float = 64) -> None:
    """Something made on a lathe: `radii` are evenly spaced from its top to its bottom."""
    radius = np.interp(Y, np.linspace(top, bottom, len(radii)), radii)
    shape = (abs(X - x) < radius) & (top < Y) & (bottom > Y)
    paint(picture, shape, colour, rounded(x, radius) * (1 + noise(61, 4, 9) * 0.035))


def brazier(phase: float) -> Field:
    picture = blank()
    flame(picture, 64, 80, 20, 52, phase)
    turned(picture, 94, (5, 3, 6, 3, 3, 4, 9, 16), 128, 0x585460)
    turned(picture, 81, (21, 19, 15, 5), 96, 0x8A6238)
    turned(picture, 78, (23, 23), 82, 0xD8A048)
    return picture


def column() -> Field:
    picture = blank()
    turned(picture, 0, (12, 13, 14), 128, 0xB4AA98)
    picture[..., :3] *= (1 - 0.16 * (np.cos(np.arcsin(np.clip((X - 64) / 14, -1, 1)) * 11) > 0.4))[..., None]
    turned(picture, 0, (21, 21, 21, 16, 17, 13), 15, 0xB4AA98)
    turned(picture, 113, (14, 18, 17, 22, 22, 22), 128, 0xB4AA98)
    return grounded(picture)


def coin(phase: float) -> Field:
    picture, y = blank(), 92 + 2 * math.sin(phase * math.tau)
    wide = max(15 * abs(math.cos(phase * math.pi)), 1.5)
    thick = 3 * math.sin(phase * math.pi) * (1 if phase < 0.5 else -1)
    for part in (1, 0.5):
        paint(picture, within(64 + thick * part, y, wide, 15) > 0, 0xA86810)
    face = within(64, y, wide, 15)
    star = abs((X - 64) / wide) ** 0.7 + abs((Y - y) / 15) ** 0.7 < 0.75
    paint(picture, face > 0, 0xFFC830, relief(((face < 0.2) | star) * 2.0) * (1 - (Y - y) / 90))
    return picture


def gem(phase: float) -> Field:
    """A cut stone with six sides, which turns by one of them in a cycle."""
    picture, y = blank(), 84 + 2.5 * math.sin(phase * math.tau)
    for side in range(-2, 3):
        left, right = (np.clip((side + phase + end) * math.pi / 3, -math.pi / 2, math.pi / 2) for end in (-1, 0))
        a, b, light = 17 * math.sin(left), 17 * math.sin(right), 0.5 + 0.55 * math.cos((left + right) / 2 + 0.6) ** 2
        if b > a:
            paint(picture, polygon((64 + a, y), (64 + b, y), (64, y + 23)), 0x20D890, light)
            crown = polygon((64 + a, y), (64 + b, y), (64 + b * 0.55, y - 10), (64 + a * 0.55, y - 10))
            paint(picture, crown, 0x90FFD0, light)
    glint = abs(X - 57) ** 0.5 + abs(Y - y + 6) ** 0.5 < 3.2 * math.sin(phase * math.tau)
    paint(picture, glint, 0xFFFFFF)
    return picture


def reactor(phase: float) -> Field:
    picture = blank()
    turned(picture, 16, (10, 10), 110, 0x1878D8)
    pulse = np.sin(Y / 5 + phase * math.tau) * 0.3 + 0.9 - abs(X - 64 + 2 * np.sin(Y / 9 - phase * math.tau)) / 8
    paint(picture, (inset(54, 16, 74, 110) > 0) * pulse, 0xD0FCFF)
    turned(picture, 0, (19, 19, 14, 14, 12), 20, 0x8894AC)
    turned(picture, 104, (12, 14, 14, 20, 20), 128, 0x8894AC)
    for y in (19, 102):
        turned(picture, y, (13, 13), y + 3, 0xF08828)
    return picture


def fern() -> Field:
    picture = blank()
    for number, lean in enumerate((-1.0, 1.0, -0.3, 0.35, -0.7, 0.65, 0.0)):
        for step in np.linspace(0, 1, 40):
            x, y = 64 + lean * 30 * step**1.4, 104 - 56 * step + abs(lean) * 38 * step**2.5
            leaf = within(x, y, 0.8 + 4 * math.sin(step * math.pi))
            paint(picture, leaf > 0, 0x48B850, 0.55 + number * 0.06 + step * 0.25)
    turned(picture, 104, (14, 13, 10), 128, 0xDCE2EC)
    turned(picture, 102, (15, 15), 107, 0xF08828)
    return picture


def fist(picture: Field, top: float, skin: int, sleeve: int) -> None:
    """A right hand round an upright grip in the middle of the picture."""
    arm = 17 - abs(X - 76 - (Y - top - 22) * 0.62)
    paint(picture, (arm > 3) & (top + 14 < Y), skin, 0.62 + arm / 55)
    paint(picture, (arm > 0) & (top + 40 < Y + (X - 76) * 0.45), sleeve, 0.55 + arm / 36)
    for finger in (3, 2, 1, 0):
        shape = within(61 + finger * 0.6, top + 7 + finger * 7, 12 - finger * 0.7, 4.6)
        paint(picture, shape > 0, skin, 0.66 + np.clip(shape, 0, 0.5) * 0.7)
    for x, y, wide, tall in ((76, top + 17, 12, 16), (69, top + 4, 11, 5.5)):
        shape = within(x, y, wide, tall)
        paint(picture, shape > 0, skin, 0.72 + np.clip(shape, 0, 0.5) * 0.62)


def torch(phase: float) -> Field:
    picture = blank()
    flame(picture, 64, 48, 17, 41, phase)
    turned(picture, 58, (6.5, 5, 4.5), 122, 0x80502A)
    turned(picture, 47, (11, 10, 11, 9, 10, 7), 63, 0x54484A)
    turned(picture, 46, (12, 12), 49, 0xD8A048)
    fist(picture, 78, 0xE8A878, 0x3C5888)
    return picture


def scanner(phase: float) -> Field:
    picture, body = blank(), inset(38, 28, 90, 76)
    turned(picture, 8, (1, 1.5), 30, 0xC2CAD6, x=82)
    paint(picture, within(82, 8, 3) > 0, 0xFF5048 if phase < 0.5 else 0x702020)
    turned(picture, 70, (8, 6, 6), 118, 0x38425A)
    paint(picture, body > 0, 0x68748C, relief(np.clip(body, 0, 3) * 1.6))
    dial, behind = within(64, 51, 19), (phase - np.arctan2(Y - 51, X - 64) / math.tau) % 1
    paint(picture, dial > -0.1, 0x232A38)
    paint(picture, dial > 0, 0x0A3830, 1 + (dial * 3 % 1 < 0.16) * 1.2)
    paint(picture, (dial > 0) * np.exp(-behind * 7), 0x60FFB0)
    rivets(picture, [(x, y) for x in (44, 84) for y in (34, 70)], 0xF08828)
    fist(picture, 80, 0xE4E8F0, 0xF08828)
    return picture


def to_image(picture: Field) -> Image.Image:
    pixels = np.clip(picture, 0, 255).round().astype(np.uint8)
    pixels[pixels[..., 3] < 128] = 0
    return Image.fromarray(pixels)


def save_xpm(picture: Field, path: Path) -> None:
    """Walls are XPM, so that any cub3D can use them."""
    keys = [chr(code) for code in range(35, 127) if chr(code) not in "\\?/"]
    image = to_image(picture).convert("RGB").quantize(len(keys), Image.Quantize.MAXCOVERAGE, kmeans=4)
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    strings = [f"{SIDE} {SIDE} {len(palette)} 1"]
    strings += [f"{key} c #{r:02X}{g:02X}{b:02X}" for key, (r, g, b) in zip(keys, palette, strict=False)]
    strings += ["".join(keys[index] for index in row) for row in np.array(image)]
    body = ",\n".join(f'"{string}"' for string in strings)
    path.write_text(f"/* XPM */\nstatic char *{path.stem}[] = {{\n{body}\n}};\n")


def main() -> None:
    for wall in (mossy_stone, arcade, bulkhead, console, porthole, airlock):
        save_xpm(wall(), MAPS / f"{wall.__name__}.xpm")
    for still, path in ((column, MAPS / "column.png"), (fern, MAPS / "fern.png"), (wooden_door, STOCK / "door.png")):
        to_image(still()).save(path, optimize=True)
    for folder, animations in ((MAPS, (brazier, coin, reactor, scanner)), (STOCK, (gem, torch))):
        for animation in animations:
            for frame in range(FRAMES):
                to_image(animation(frame / FRAMES)).save(folder / f"{animation.__name__}{frame}.png", optimize=True)


if __name__ == "__main__":
    main()

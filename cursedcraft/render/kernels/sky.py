"""What a ray sees when it hits nothing. Directions here have length 1."""

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import Lanes, floor, gather, to_bits, where, whole
from cursedcraft.render.kernels.layout import CLOUD_SIDE, LIT, Array, Record, Triple
from cursedcraft.render.kernels.pixels import clamp, dot, mix, scale, triple

CLOUD_SCALE = 0.22  # Texels of the cloud map to a block.


@inline
def dimness(depth: Lanes) -> Lanes:
    """Indoors, the share of light that is left at this depth."""
    return 0.3 + 0.7 / (1.0 + max(depth - 3.0, 0.0) * 0.12)


@inline
def room(view: Record, light: Record, rays: Triple) -> Triple:
    """An endless floor at height 0 and ceiling at height 1."""
    above, height = rays[1] > 0, view.origin[1]
    colour = mix(triple(light.ground), triple(light.zenith), where(above, 1.0, 0.0))
    return scale(colour, dimness(abs(where(above, 1.0 - height, height) / rays[1])) + 1e-4)


@inline
def gradient(light: Record, rise: Lanes) -> Triple:
    """The clear sky, this far above the horizon."""
    low = 1.0 - rise
    return mix(triple(light.zenith), triple(light.haze), low * low * low)


@inline
def air(light: Record, ray: Triple) -> Triple:
    """The colour that distance fades things into."""
    colour = gradient(light, max(ray[1], 0.0))
    if light.look == LIT:
        glow = max(dot(ray, triple(light.sun)), 0.0)
        glow = glow * glow
        colour = mix(colour, triple(light.glow), glow * glow * (0.75 - abs(ray[1]) * 0.7))
    sunk = max(ray[1] * -14.0, 0.0)
    return mix(colour, triple(light.ground), sunk / (sunk + 1.0))


@inline
def four_texels(image: Array, side: int, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes, Lanes, Lanes]:
    """The texels round a point of a uint16 map that wraps at `side`, and the point's place among them."""
    left, top = floor(x), floor(y)
    column, row, width = whole(left) & side - 1, whole(top), image.shape[1]
    upper = gather(image, (row & side - 1) * width + column)
    lower = gather(image, (row + 1 & side - 1) * width + column)
    return upper & 0xFFFF, upper >> 16 & 0xFFFF, lower & 0xFFFF, lower >> 16 & 0xFFFF, x - left, y - top


@inline
def blend(a: Lanes, b: Lanes, c: Lanes, d: Lanes, across: Lanes, down: Lanes) -> Lanes:
    upper = a + (b - a) * across
    return upper + (c + (d - c) * across - upper) * down


@inline
def with_clouds(view: Record, light: Record, clouds: Array, ray: Triple, colour: Triple) -> Triple:
    reach = light.cloud_height * CLOUD_SCALE / max(ray[1], 0.02)
    x = ray[0] * reach + (view.origin[0] + light.cloud_drift) * CLOUD_SCALE
    z = ray[2] * reach + view.origin[2] * CLOUD_SCALE
    a, b, c, d, across, down = four_texels(clouds, CLOUD_SIDE, x, z)
    density = blend(a, b, c, d, across, down) * (1 / 65535) - 0.54
    shaded = mix(triple(light.cloud), gradient(light, ray[1] * 0.3), clamp(density * 2.4 - 0.2))
    return mix(colour, shaded, clamp(density * 11.0) * clamp(ray[1] * 7.0 - 0.3) * 0.92)


@inline
def with_stars(view: Record, light: Record, ray: Triple, colour: Triple) -> Triple:
    fineness = min(1.3 / view.pixel, 300.0)
    code = whole(ray[0] * fineness + 512.0) * 73856093 ^ whole(ray[1] * fineness) * 19349663
    code = (code ^ whole(ray[2] * fineness + 512.0) * 83492791) * 0x2C1B3C6D
    code = (code ^ code >> 15) * 0x297A2D39
    shine = where((code >> 20 & 4095) < int(3600 / fineness) + 1, (code >> 8 & 255) * (1 / 340) + 0.25, 0.0)
    return mix(colour, (255.0, 250.0, 235.0), shine * clamp(ray[1] * 5.0) * light.stars)


@inline
def heavens(view: Record, light: Record, clouds: Array, ray: Triple, colour: Triple) -> Triple:
    """Add the stars, the sun and the clouds to the colour of the air."""
    if to_bits(ray[1] > 0) == 0:
        return colour
    if light.stars > 0:
        colour = with_stars(view, light, ray, colour)
    off = 1.0 - dot(ray, triple(light.sun))
    if to_bits(off < light.disc_size * 20):
        halo = clamp(1.0 - off / (light.disc_size * 20))
        shine = max(clamp((1.0 - off / light.disc_size) * 6.0), halo * halo * halo * 0.45)
        colour = mix(colour, triple(light.disc), where(ray[1] > 0, shine, 0.0))
    return with_clouds(view, light, clouds, ray, colour) if light.look == LIT else colour

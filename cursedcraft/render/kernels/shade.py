"""What shading works out for 16 hits: texel, occlusion, shadow and reflection."""

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import Lanes, floor, recast, where, whole
from cursedcraft.render.kernels.layout import (
    AXIS_SHIFT,
    ODD_SHIFT,
    SLOT_SHIFT,
    SUN_HEIGHTS,
    SUN_SIDE,
    SUN_TEXELS,
    Record,
    Scene,
    Triple,
)
from cursedcraft.render.kernels.pixels import clamp, dot, mix, triple
from cursedcraft.render.kernels.sky import blend, four_texels, gradient

OCCLUSION = 0.15  # The light that each crowding block takes from a corner.
SHARPNESS = 0.85  # Lower keeps finer mipmaps for longer, at the price of shimmer and terminal bytes.
CLEARANCE = 0.27  # Shadows are sampled this far off a wall, just over one texel of the sun map.


@inline
def by_axis(surfaces: Lanes, x: Lanes, y: Lanes, z: Lanes) -> Lanes:
    return where(surfaces & 1 << AXIS_SHIFT != 0, y, where(surfaces & 2 << AXIS_SHIFT != 0, z, x))


@inline
def within_cell(position: Lanes, odd: Lanes) -> Lanes:
    """Where a hit lies in its cell, from 0 to just under 1.

    Knowing whether the cell is odd keeps a hit that rounding put past one edge from wrapping to the other.
    """
    position = where(odd != 0, position - 1.0, position)
    return min(max(position - floor(position * 0.5 + 0.25) * 2.0, 0.0), 0.999)


@inline
def texel_index(light: Record, surfaces: Lanes, u: Lanes, v: Lanes, pixel_squared: Lanes) -> Lanes:
    """Places in the mipmap that is about as coarse as the pixel. The level of side s starts at s * s."""
    finest = light.texture_side
    # Halving a float's exponent takes a square root; dropping its other bits leaves a power of two.
    side = recast((0x3F800000 + 0x1FC00000 - (recast(pixel_squared) >> 1)) & 0x7F800000)
    side = min(max(side, 1.0), finest)
    start = (surfaces >> SLOT_SHIFT & 2047) << light.slot_bits
    return start + whole((side + floor(v * side)) * side + floor(u * side))


@inline
def openness(surfaces: Lanes, u: Lanes, v: Lanes) -> Lanes:
    """Ambient occlusion: 1 in the open, less toward crowded corners."""
    crowd = blend(surfaces & 3, surfaces >> 2 & 3, surfaces >> 4 & 3, surfaces >> 6 & 3, u, v)
    return 1.0 - crowd * OCCLUSION


@inline
def sunshine(view: Record, scene: Scene, rays: Triple, depth: Lanes, surfaces: Lanes) -> Lanes:
    """1 in the sun and 0 in shadow. The map holds the height at which each ray from the sun is stopped."""
    off_x = by_axis(surfaces, where(rays[0] > 0, -CLEARANCE, CLEARANCE), 0.0, 0.0)
    off_z = by_axis(surfaces, 0.0, 0.0, where(rays[2] > 0, -CLEARANCE, CLEARANCE))
    y, shear = rays[1] * depth + view.origin[1], scene.light.shear
    x = (rays[0] * depth + view.origin[0] + off_x - y * shear[0]) * SUN_TEXELS - 0.5
    z = (rays[2] * depth + view.origin[2] + off_z - y * shear[1]) * SUN_TEXELS - 0.5
    mapped = (x >= view.sunlit[0]) & (z >= view.sunlit[1]) & (x < view.sunlit[2]) & (z < view.sunlit[3])
    a, b, c, d, across, down = four_texels(scene.sun_map, SUN_SIDE, x, z)
    level = where(mapped, whole(max(y, 0.0) * SUN_HEIGHTS) + 4, 1 << 16)
    a, b = where(a > level, 0.0, 1.0), where(b > level, 0.0, 1.0)
    return blend(a, b, where(c > level, 0.0, 1.0), where(d > level, 0.0, 1.0), across, down)


@inline
def water(light: Record, ray: Triple, texels: Lanes, sun: Lanes, colour: Triple) -> Triple:
    """Water mirrors the sky, more so at a glancing angle. Its texture stands in for ripples."""
    ripple = (texels >> 28 & 15) * 0.016 - 0.175
    rise = clamp(abs(ray[1]) + ripple)
    glance = 1.0 - rise
    colour = mix(colour, gradient(light, rise * 0.8 + 0.04), 0.12 + glance * glance * glance * 0.55)
    glint = clamp(dot((ray[0], rise, ray[2]), triple(light.sun)) * 18.0 - 17.0)
    return mix(colour, triple(light.disc), glint * glint * sun * 0.7)


@inline
def locate(view: Record, light: Record, rays: Triple, depth: Lanes, surfaces: Lanes) -> tuple[Lanes, Lanes]:
    """Each hit's place in the atlas, and how open to the sky it is."""
    x, y, z = (rays[0] * depth + view.phase[0], rays[1] * depth + view.phase[1], rays[2] * depth + view.phase[2])
    u = within_cell(by_axis(surfaces, z, x, x), surfaces & 1 << ODD_SHIFT)
    v = within_cell(by_axis(surfaces, y, z, y), surfaces & 2 << ODD_SHIFT)
    pixel, incidence = depth * view.pixel * SHARPNESS, abs(by_axis(surfaces, rays[0], rays[1], rays[2]))
    return texel_index(light, surfaces, u, v, pixel * pixel / incidence), openness(surfaces, u, v)


@inline
def sunward(light: Record, rays: Triple, surfaces: Lanes) -> Lanes:
    """How squarely each face meets the sunlight."""
    x = where(rays[0] > 0, light.direct[0], light.direct[1])
    y = where(rays[1] > 0, light.direct[2], light.direct[3])
    return by_axis(surfaces, x, y, where(rays[2] > 0, light.direct[4], light.direct[5]))


@inline
def lantern(surfaces: Lanes, rise: Lanes, depth: Lanes, ambient: Lanes) -> Lanes:
    """Near the player, a warm light makes up for the sky light that a cave keeps out.

    It favours some faces over others, since among plain stone nothing else shows the shapes.
    """
    missing = max(by_axis(surfaces, 0.9, 0.98, 0.78) - depth * 0.028 - ambient, 0.0)
    return missing * by_axis(surfaces, 1.7, where(rise < 0, 2.4, 0.5), 0.7)


@inline
def in_daylight(light: Record, colour: Triple, ambient: Lanes, direct: Lanes, lamp: Lanes) -> Triple:
    red = ambient * light.ambient_colour[0] + direct * light.direct_colour[0] + lamp
    green = ambient * light.ambient_colour[1] + direct * light.direct_colour[1] + lamp * 0.86
    blue = ambient * light.ambient_colour[2] + direct * light.direct_colour[2] + lamp * 0.6
    return colour[0] * red, colour[1] * green, colour[2] * blue

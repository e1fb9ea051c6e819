"""Shading a tile, as a few short passes over its rows.

One long pass would leave the processor waiting on each row's chain of results; short ones overlap.
"""

from typing import Any, NamedTuple

import numpy as np

from cursedcraft.jit import inline
from cursedcraft.jit.lanes import Lanes, floor, gather, highest, lowest, spread, sqrt, to_bits, where, whole
from cursedcraft.render.kernels.faces import Tile, surface_of
from cursedcraft.render.kernels.layout import (
    AMBIENT_SHIFT,
    FLAT,
    LIQUID,
    LIT,
    ODD_SHIFT,
    PLAIN,
    TOP,
    Record,
    Scene,
    Triple,
)
from cursedcraft.render.kernels.pixels import channels, clamp, dot, mix, packed, scale
from cursedcraft.render.kernels.shade import in_daylight, lantern, locate, sunshine, sunward, water
from cursedcraft.render.kernels.sky import air, dimness, heavens, room

FOG_START = 0.6  # The share of the view distance at which fog begins to close in.


class Shading(NamedTuple):
    """What the passes hand on, for each row. All of it is on the stack."""

    depth: Any
    shrink: Any  # One over the ray's length.
    texels: Any
    opening: Any
    sun: Any
    colours: Any


@inline
def rays_of(view: Record, tile: Tile, row: int) -> Triple:
    steps = spread(np.float32(row))
    return (
        tile.rays[0] + steps * view.down[0],
        tile.rays[1] + steps * view.down[1],
        tile.rays[2] + steps * view.down[2],
    )


@inline
def with_plain(view: Record, scene: Scene, rays: Triple, nearness: Lanes, surfaces: Lanes) -> tuple[Lanes, Lanes]:
    """Let rays land on the plain or the sea round the world."""
    near, size = rays[1] / (scene.light.plain_height - view.origin[1]), scene.grid.size
    x, z = rays[0] / near + view.origin[0], rays[2] / near + view.origin[2]
    outside = (min(x, z) <= 0.01) | (x >= size[0] - 0.01) | (z >= size[2] - 0.01)
    lands = (rays[1] < 0) & (near > nearness) & (outside | (surfaces == 0))
    odd = (whole(floor(x)) & 1 | (whole(floor(z)) & 1) << 1) << ODD_SHIFT
    plain = odd | surface_of(scene, scene.light.plain, TOP, 1.0) | PLAIN
    return where(lands, near, nearness), where(lands, plain, surfaces)


@inline
def fog(share: Lanes) -> Lanes:
    """How much of a hit is lost in the air, at this share of the view distance."""
    closing = clamp((share - FOG_START) * (1 / (1 - FOG_START)))
    return share * 0.16 + closing * closing * (2.52 - 1.68 * closing)


@inline
def measure(view: Record, scene: Scene, tile: Tile, shading: Shading, rows: int) -> tuple[int, int]:
    """Find the depths, and drop hits beyond the view distance. Return the rows that still have any."""
    hit_rows = 0
    for row in range(rows):
        rays, nearness, surfaces = rays_of(view, tile, row), tile.nearness[row], tile.surfaces[row]
        if scene.light.plain:
            nearness, surfaces = with_plain(view, scene, rays, nearness, surfaces)
        shading.shrink[row] = shrink = 1.0 / sqrt(dot(rays, rays))
        hit = nearness * view.distance * shrink > 1
        shading.depth[row], tile.surfaces[row] = (where(hit, 1.0 / nearness, view.distance), where(hit, surfaces, 0))
        hit_rows |= int(to_bits(hit) != 0) << row
    return lowest(hit_rows | 1 << 32), highest(hit_rows << 1 | 1)


@inline
def paint_sky(view: Record, scene: Scene, tile: Tile, shading: Shading, rows: int) -> None:
    light = scene.light
    for row in range(rows):
        if to_bits(tile.surfaces[row] == 0):
            rays = rays_of(view, tile, row)
            ray = scale(rays, shading.shrink[row])
            sky = room(view, light, rays) if light.indoors else heavens(view, light, scene.clouds, ray, air(light, ray))
            pixels = packed(sky)
            if view.inks:  # No ink, but a brightness; a ceiling or floor gets the least that is not "untagged".
                pixels = pixels | max((pixels >> 12 & 15) * int(not light.indoors), 1) << 28
            shading.colours[row] = pixels


@inline
def fetch_texels(view: Record, scene: Scene, tile: Tile, shading: Shading, first: int, end: int) -> None:
    for row in range(first, end):
        rays = rays_of(view, tile, row)
        shading.texels[row], shading.opening[row] = locate(
            view, scene.light, rays, shading.depth[row], tile.surfaces[row]
        )
    for row in range(first, end):
        shading.texels[row] = gather(scene.atlas, shading.texels[row])


@inline
def find_sun(view: Record, scene: Scene, tile: Tile, shading: Shading, first: int, end: int) -> None:
    for row in range(first, end):
        rays = rays_of(view, tile, row)
        sun = sunward(scene.light, rays, tile.surfaces[row])
        if to_bits(sun > 0):
            sun = sun * sunshine(view, scene, rays, shading.depth[row], tile.surfaces[row])
        shading.sun[row] = sun


@inline
def paint_hits(view: Record, scene: Scene, tile: Tile, shading: Shading, first: int, end: int) -> None:
    light = scene.light
    for row in range(first, end):
        surfaces, texels, depth, opening = (
            tile.surfaces[row],
            shading.texels[row],
            shading.depth[row],
            shading.opening[row],
        )
        ray, share = (
            scale(rays_of(view, tile, row), shading.shrink[row]),
            depth / (shading.shrink[row] * view.distance),
        )
        colour, lost, ambient = channels(texels), fog(share), (surfaces >> AMBIENT_SHIFT & 63) * (1 / 63)
        if light.look == LIT:
            lamp, ambient = lantern(surfaces, ray[1], depth, ambient) * opening, ambient * opening
            direct, wet = shading.sun[row] * (0.4 + 0.6 * opening), surfaces & LIQUID != 0
            colour = in_daylight(light, colour, ambient, direct, lamp)
            brightness = ambient * 0.7 + direct * 0.4 + lamp * 0.7
            if to_bits(wet):
                colour = mix(colour, water(light, ray, texels, direct, colour), where(wet, 1.0, 0.0))
        else:
            falloff = 1.0 - share * 0.5 if light.look == FLAT else dimness(depth) if light.indoors else opening
            brightness = ambient * falloff
            colour = scale(colour, brightness)
        pixels = packed(colour if light.look == FLAT or light.indoors else mix(colour, air(light, ray), lost))
        if view.inks:
            grain = (texels >> 28 & 15) * 1.0
            grain = grain if light.indoors else grain * 0.3 + 7.7  # In so few shades, a block's grain hides its shape.
            level = whole(min(max(grain * brightness * (1.35 - lost * 0.9), 1.0), 15.0))
            pixels = pixels | texels & 15 << 24 | level << 28
        shading.colours[row] = where(surfaces == 0, shading.colours[row], pixels)

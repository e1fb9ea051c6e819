"""Passes over a finished picture that respect its depths: sprites and doors, and highlighted boxes."""

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import COUNT, Lanes, gather, load, spread, store, to_bits, where, whole
from cursedcraft.render.kernels.layout import Array, Record, Triple
from cursedcraft.render.kernels.pixels import aim, channels, dot, mix, packed, scale, triple
from cursedcraft.render.kernels.sky import dimness

Area = tuple[int, int, int, int]  # left, top, right, bottom
BAND = 8  # Rows that share the work of aiming their rays.


@inline
def lit(view: Record, texels: Lanes, light: Lanes) -> Lanes:
    pixels = packed(scale(channels(texels), light))
    if view.inks:
        pixels = pixels | texels & 15 << 24 | whole(min((texels >> 28 & 15) * (light * 0.6 + 0.7), 15.0)) << 28
    return pixels


@kernel
def draw_quad(views: Array, area: Area, plane: Triple, dim: bool, texture: Array, pixels: Array, depths: Array) -> None:
    """Draw a flat picture, in which 0 is a hole. A ray's products with `plane` are u, v and 1 over its depth there."""
    view, (height, width) = views[0], texture.shape
    down = triple(view.down)
    u_step, v_step, near_step = dot(down, plane[0]), dot(down, plane[1]), dot(down, plane[2])
    for top in range(area[1], area[3], BAND):
        for left in range(area[0], area[2], COUNT):
            rays, count = aim(view, left, top), min(COUNT, area[2] - left)
            top_u, top_v, top_near = dot(rays, plane[0]), dot(rays, plane[1]), dot(rays, plane[2])
            for step in range(min(BAND, area[3] - top)):
                at = (top + step) * pixels.shape[1] + left
                u, v, near = top_u + u_step * step, top_v + v_step * step, top_near + near_step * step
                old = load(depths, at, count)
                seen = (near * old > 1) & (min(u, v) >= 0) & (max(u, v) < near)
                if to_bits(seen):
                    depth = where(seen, 1.0 / near, 0.0)
                    y, x = min(whole(v * depth * height), height - 1), min(whole(u * depth * width), width - 1)
                    texels = gather(texture, where(seen, y * width + x, 0))
                    seen = seen & (texels != 0)
                    colour = lit(view, texels, dimness(depth) if dim else spread(1.0))
                    store(pixels, at, count, where(seen, colour, load(pixels, at, count)))
                    store(depths, at, count, where(seen, depth, old))


@inline
def on_edge(view: Record, rays: Triple, depth: Lanes, low: Triple, high: Triple) -> Lanes:
    """Whether a point on a box's surface is close to a second side as well."""
    x, y, z = scale(rays, depth)
    x, y, z = min(x - low[0], high[0] - x), min(y - low[1], high[1] - y), min(z - low[2], high[2] - z)
    return (max(min(x, y), min(max(x, y), z)) < max(depth * view.pixel * 0.7, 0.025)) & (depth > 0)


@kernel
def draw_box(
    views: Array, area: Area, low: Triple, high: Triple, tint: Triple, strengths: Triple, pixels: Array, depths: Array
) -> None:
    """Tint a box whose corners are given from the eye. `strengths` are for contents, edges and hidden edges."""
    view = views[0]
    for row in range(area[1], area[3]):
        for left in range(area[0], area[2], COUNT):
            rays, at, count = aim(view, left, row), row * pixels.shape[1] + left, min(COUNT, area[2] - left)
            x0, y0, z0 = low[0] / rays[0], low[1] / rays[1], low[2] / rays[2]
            x1, y1, z1 = high[0] / rays[0], high[1] / rays[1], high[2] / rays[2]
            enter = max(min(x0, x1), max(min(y0, y1), min(z0, z1)))
            leave = min(max(x0, x1), min(max(y0, y1), max(z0, z1)))
            crossing = (enter < leave) & (leave > 0)
            if to_bits(crossing):
                depth, old = load(depths, at, count), load(pixels, at, count)
                part = where((depth >= enter) & (depth <= leave), strengths[0], 0.0)
                for wall in (leave, enter):
                    edge = where(wall <= depth, strengths[1], strengths[2])
                    part = max(part, where(on_edge(view, rays, wall, low, high), edge, 0.0))
                ink = where(part > 0.25, 0xFF << 24, old & 0xFF << 24) & -int(view.inks)
                store(
                    pixels, at, count, where(crossing & (part > 0), packed(mix(channels(old), tint, part)) | ink, old)
                )

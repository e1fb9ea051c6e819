"""A whole picture, tile by tile: walk each beam, then shade the tile while it is in the cache."""

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import COUNT, prefetch, scratch, spread, store, take_ticket, where
from cursedcraft.render.kernels.faces import Beam, Tile
from cursedcraft.render.kernels.layout import LIT, PLAIN, Array, Record, Scene
from cursedcraft.render.kernels.passes import Shading, fetch_texels, find_sun, measure, paint_hits, paint_sky
from cursedcraft.render.kernels.pixels import aim
from cursedcraft.render.kernels.walk import walk

RUN = 32 * COUNT  # The pixels across that a thread takes at a time. With more, threads would finish far apart.


@inline
def draw_tile(view: Record, scene: Scene, tile: Tile, shading: Shading, pixels: Array, depths: Array) -> None:
    height, width = pixels.shape
    rows, columns = min(view.tile_rows, height - tile.top), min(COUNT, width - tile.left)
    tile.rays[0], tile.rays[1], tile.rays[2] = aim(view, tile.left, tile.top)
    for row in range(rows):
        tile.nearness[row], tile.surfaces[row] = spread(0.0), spread(0)
        prefetch(pixels, (tile.top + row) * width + tile.left)
        prefetch(depths, (tile.top + row) * width + tile.left)
    for start in range(0, columns, view.beam_columns):
        walk(view, scene, tile, Beam((1 << min(view.beam_columns, columns - start)) - 1 << start, 0, rows))
    first, end = measure(view, scene, tile, shading, rows)
    paint_sky(view, scene, tile, shading, rows)
    fetch_texels(view, scene, tile, shading, first, end)
    if scene.light.look == LIT:
        find_sun(view, scene, tile, shading, first, end)
    paint_hits(view, scene, tile, shading, first, end)
    for row in range(rows):
        at = (tile.top + row) * width + tile.left
        store(pixels, at, columns, shading.colours[row])
        store(depths, at, columns, where(tile.surfaces[row] < PLAIN, shading.depth[row], view.distance))


@kernel
def draw_rows(
    views: Array,
    grids: Array,
    lights: Array,
    next_run: Array,
    pixels: Array,
    depths: Array,
    blocks: Array,
    drawn: Array,
    surface_table: Array,
    faces: Array,
    gaps: Array,
    skyline: Array,
    atlas: Array,
    sun_map: Array,
    clouds: Array,
) -> None:
    """Draw runs of tiles until none is left. Threads share the work by sharing `next_run`."""
    view, scene = (
        views[0],
        Scene(grids[0], lights[0], blocks, drawn, surface_table, faces, gaps, skyline, atlas, sun_map, clouds),
    )
    floats, ints = spread(0.0), spread(0)
    rays, nearness, surfaces = scratch(floats), scratch(floats), scratch(ints)
    shading = Shading(scratch(floats), scratch(floats), scratch(ints), scratch(floats), scratch(floats), scratch(ints))
    runs = -(-pixels.shape[1] // RUN)
    while True:
        row, run = divmod(take_ticket(next_run), runs)
        top = row * view.tile_rows
        if top >= pixels.shape[0]:
            return
        for left in range(run * RUN, min((run + 1) * RUN, pixels.shape[1]), COUNT):
            draw_tile(view, scene, Tile(left, top, rays, nearness, surfaces), shading, pixels, depths)

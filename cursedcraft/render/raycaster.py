"""The ray caster as its users see it."""

import math
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Frame, GameError
from cursedcraft.render.atlas import build_atlas
from cursedcraft.render.camera import Camera
from cursedcraft.render.daylight import cloud_map, lighting
from cursedcraft.render.horizon import paving, surroundings
from cursedcraft.render.index import BrickIndex
from cursedcraft.render.kernels.frame import draw_rows
from cursedcraft.render.kernels.layout import FLAT, LIT, TEXTURED, VIEW
from cursedcraft.render.shadows import Shadows
from cursedcraft.world import World, fixed, pack, unpack

LOOKS = {"flat": FLAT, "textured": TEXTURED, "lit": LIT}
TALLEST_BEAM = 0.22  # Radians. Larger beams walk less often but meet more faces.
WIDEST_BEAM = 0.25
LONGEST_SIDE = 16384
PIXELS_A_THREAD = 30_000  # With less to do than this, waking a thread costs more than it saves.


class Raycaster:
    """Draws one world, and follows its edits.

    `distance` is the radius of sight in blocks; None takes in the whole world. `threads` None uses up to
    eight cores. `distance` and `sun` may be changed between frames.
    """

    def __init__(
        self,
        world: World,
        distance: float | None = 80,
        look: str = "textured",
        threads: int | None = None,
        sun: bool = True,
    ) -> None:
        if look not in LOOKS:
            raise GameError(f"look must be one of {', '.join(LOOKS)}")
        self.world, self.distance, self.sun = world, distance, sun
        self._look = min(LOOKS[look], TEXTURED if world.rules.indoors else LIT)
        height, block = surroundings(world) if self._look == LIT else (0, 0)
        self._paved = self._look == LIT and not block
        self._materials = (*world.materials, paving()) if self._paved else tuple(world.materials)
        self._plain = height, len(world.materials) if self._paved else block
        self._atlas = build_atlas(self._materials, self._look == FLAT)
        self._revision = world.revision
        self._index = BrickIndex(world, self._atlas.drawn)
        self._shadows = Shadows(world, self._index) if self._look == LIT else None
        self._lit_for: tuple[float, bool, bool] | None = None
        self._threads = threads or min(_cores(), 8)
        self._pool = ThreadPoolExecutor(self._threads, "raycaster")  # Its threads end when it is dropped.
        self._next_run = np.zeros(1, np.int64)
        self.view = np.zeros(1, VIEW)
        """The last frame's camera, for the passes that draw over it."""

    def render(
        self,
        camera: Camera,
        width: int,
        height: int,
        pixel_aspect: float = 1.0,
        inks: bool = False,
        into: Frame | None = None,
    ) -> Frame:
        """Draw a new frame, or draw over `into` if it has the right size."""
        if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
            raise GameError(f"picture size {width}x{height} is outside 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}")
        if into is None or into.depth is None or into.pixels.shape != (height, width):
            into = _blank_frame(width, height)
        assert into.depth is not None
        self._catch_up(inks)
        self._aim(camera, width, height, pixel_aspect, inks)
        cell = fixed(camera.x) >> 16, fixed(camera.y) >> 16, fixed(camera.z) >> 16
        if self._atlas.drawn[block := self.world.get(cell)]:  # Every ray ends where it starts.
            into.pixels.fill(pack(unpack(self.world.materials[block].colour) * 0.45))
            into.depth.fill(0)
        else:
            self._draw(into.pixels, into.depth)
        return into

    def reach(self, camera: Camera) -> float:
        """`distance`, or for the whole world, so far that fog has hardly begun at the furthest corner."""
        if self.distance is not None:
            return self.distance
        sides = zip((camera.x, camera.y, camera.z), self.world.size, strict=True)
        return 1.6 * math.hypot(*(max(at, side - at) for at, side in sides)) + 40

    def _catch_up(self, inks: bool) -> None:
        for box in self.world.changes_since(self._revision):
            if box.volume:
                self._index.repair(box)
                if self._shadows:
                    self._shadows.repair(box)
        self._revision = self.world.revision
        if self._lit_for != (self.world.hour, self.sun, inks):
            self._lit_for = self.world.hour, self.sun, inks
            self._relight(inks)

    def _relight(self, inks: bool) -> None:
        self._lights = lighting(self.world, self._look, self.world.hour, self.sun)
        light = self._lights[0]
        light["texture_side"], light["slot_bits"] = self._atlas.side, 2 * self._atlas.side.bit_length() - 1
        if not (inks and self._paved):  # In sixteen colours, a model stands out better against nothing.
            light["plain_height"], light["plain"] = self._plain
        self._shear = float(light["shear"][0]), float(light["shear"][1])
        if light["plain"]:
            daylight = light["ambient_colour"] + light["direct_colour"] * light["direct"][3]
            far = unpack(self._materials[light["plain"]].colour) * daylight
            light["ground"] = 0.62 * far + 0.38 * light["haze"]

    def _aim(self, camera: Camera, width: int, height: int, pixel_aspect: float, inks: bool) -> None:
        eye = camera.x, camera.y, camera.z
        if not (all(abs(value) <= 32768 for value in eye) and math.isfinite(camera.yaw + camera.pitch)):
            raise GameError("the camera must be within 32768 blocks of the origin, with finite angles")
        distance = self.reach(camera)
        if not (0.001 <= camera.fov <= 1000 and 0 < distance <= 1e6):
            raise GameError("fov must be from 0.001 to 1000, and distance over 0 and at most a million")
        ahead, right, down = camera.axes()
        tall = 2 * camera.fov / height
        wide = tall * pixel_aspect
        left, top = wide * (width - 1) / 2, tall * (height - 1) / 2
        self.view[0] = (
            [fixed(value) for value in eye],
            eye,
            [value % 2 for value in eye],
            [a - r * left - d * top for a, r, d in zip(ahead, right, down, strict=True)],
            [value * wide for value in right],
            [value * tall for value in down],
            ahead,
            [(r + a * left) / wide for a, r in zip(ahead, right, strict=True)],
            [(d + a * top) / tall for a, d in zip(ahead, down, strict=True)],
            max(wide, tall),
            distance,
            _pixels_within(TALLEST_BEAM, tall, 32),
            _pixels_within(WIDEST_BEAM, wide, 16),
            inks,
            self._shadows.prepare(camera, distance, self._shear) if self._shadows else (0, 0, 0, 0),
        )

    def _draw(self, pixels: NDArray[np.uint32], depths: NDArray[np.float32]) -> None:
        if self._shadows:
            skyline, sun_map, clouds = self._shadows.skyline, self._shadows.sun_map, cloud_map()
        else:
            skyline, sun_map, clouds = np.empty((0, 0), np.int16), *[np.empty((0, 0), np.uint16)] * 2
        self._next_run[0] = 0
        job = (
            *(self.view, self._index.grid, self._lights, self._next_run, pixels, depths),
            *(self.world.blocks, self._atlas.drawn, self._atlas.surfaces, self._index.faces, self._index.gaps),
            *(skyline, self._atlas.texels, sun_map, clouds),
        )
        helpers = min(self._threads, pixels.size // PIXELS_A_THREAD) - 1
        helping = [self._pool.submit(draw_rows, *job) for _ in range(helpers)]
        draw_rows(*job)
        for helper in helping:
            helper.result()


def _blank_frame(width: int, height: int) -> Frame:
    """Both arrays start on a cache line, since a row of a tile fills exactly one."""
    count, room = width * height, (width * height + 15) // 16 * 16
    memory = np.empty(2 * room + 16, np.uint32)
    start = -memory.ctypes.data % 64 // 4
    pixels, depths = memory[start : start + count], memory[start + room : start + room + count]
    return Frame(pixels.reshape(height, width), depths.view(np.float32).reshape(height, width))


def _pixels_within(angle: float, pixel: float, most: int) -> int:
    """The largest power of two, up to `most`, of pixels that span no more than `angle`."""
    return min(1 << max(int(angle / pixel).bit_length() - 1, 0), most)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

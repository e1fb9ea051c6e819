"""Things drawn into a frame after its blocks: sprites, highlighted boxes and the paste preview."""

import itertools
import math
from collections.abc import Iterable

import numpy as np

from cursedcraft.api import Frame, Point, Sprite
from cursedcraft.render.camera import Camera
from cursedcraft.render.cutouts import Cutout, Cutouts
from cursedcraft.render.kernels.marks import Area, draw_box, draw_quad
from cursedcraft.render.raycaster import Raycaster
from cursedcraft.world import Box

HAND_DEPTH = 0.02
HAND_SHAPE = 1.45  # On a screen narrower than this, what is held shrinks so as to stay in view.
HAIR = 0.004  # Boxes grow by this, so that the faces on their surface count as inside.


class Marks:
    """Draws over the frame that `caster` has just made with `camera`."""

    def __init__(
        self, caster: Raycaster, camera: Camera, frame: Frame, pixel_aspect: float = 1.0, cutouts: Cutouts | None = None
    ) -> None:
        assert frame.depth is not None
        self._view, self._indoors = caster.view, bool(caster.world.rules.indoors)
        self._camera, self._pixels, self._depths = camera, frame.pixels, frame.depth
        self._axes, self._aspect = camera.axes(), pixel_aspect
        self._cutouts, self._inks = cutouts or Cutouts(), bool(caster.view["inks"][0])
        height, width = frame.pixels.shape
        self._zoom = height / 2 / camera.fov  # Pixels down the screen for a block at depth 1.
        self._spread = width / 2 * pixel_aspect / self._zoom  # The tangent of half the horizontal angle.

    def box(self, box: Box, colour: int, contents: float, edges: float, hidden_edges: float = 0.0) -> None:
        """Tint what is in the box, and its edges, by these shares."""
        low, high = self._from_eye(box.low, -HAIR), self._from_eye(box.high, HAIR)
        if area := self._area(itertools.product(*zip(low, high, strict=True))):
            tint = float(colour >> 16), float(colour >> 8 & 255), float(colour & 255)
            draw_box(self._view, area, low, high, tint, (contents, edges, hidden_edges), self._pixels, self._depths)

    def sprite(self, sprite: Sprite) -> None:
        """Draw the nearest first: it makes no difference to the picture, but it is quicker."""
        ahead, right, down = self._axes
        if sprite.held:
            depth, screen = HAND_DEPTH, 2 * self._camera.fov * HAND_DEPTH
            unit = min(screen, 2 * self._spread * HAND_DEPTH / HAND_SHAPE)
            across, below = sprite.position[0] * unit, screen / 2 - sprite.position[1] * unit
            foot = _sum((depth, ahead), (across, right), (below, down))
        else:
            unit, foot, down = 1.0, self._from_eye(sprite.position), (0.0, -1.0, 0.0)
            depth, size = _dot(foot, ahead), sprite.width / 2 + sprite.height * abs(ahead[1])
            if depth < -size or abs(_dot(foot, right)) - sprite.width / 2 > (depth + size) * self._spread:
                return
            if sprite.yaw is not None:
                right = math.cos(math.radians(sprite.yaw)), 0.0, math.sin(math.radians(sprite.yaw))
        width, height = sprite.width * unit, sprite.height * unit
        if width > 0 and height > 0 and sprite.texture.size:
            corner = _sum((1, foot), (-width / 2, right), (-height, down))
            per_pixel = max(depth, 0) / self._zoom * sprite.texture.shape[0] / height
            self._quad(self._cutouts.of(sprite.texture), per_pixel, corner, _sum((width, right)), _sum((height, down)))

    def ghost(self, other: Frame, distance: float) -> None:
        """Show another picture of the same view faintly, wherever it has something nearer."""
        assert other.depth is not None
        nearer = (other.depth < np.minimum(self._depths, np.float32(distance))) & (other.depth > 0)
        ours, theirs = self._pixels[nearer], other.pixels[nearer]
        quarter = (ours >> 2 & 0x3F3F3F) - (theirs >> 2 & 0x3F3F3F)
        self._pixels[nearer] = theirs + quarter

    def _quad(self, cutout: Cutout, per_pixel: float, corner: Point, u: Point, v: Point) -> None:
        """`corner` is the picture's top left, from the eye; `u` and `v` are its upper and left edges."""
        normal = u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
        away = _dot(normal, corner)
        if not away:
            return
        if area := self._area([_sum((1, corner), (a, u), (b, v)) for a in cutout.columns for b in cutout.rows]):
            nearness = _sum((1 / away, normal))
            along, down = [_sum((1 / _dot(e, e), e), (-_dot(corner, e) / _dot(e, e), nearness)) for e in (u, v)]
            texels = cutout.texels(per_pixel, self._inks)
            draw_quad(self._view, area, (along, down, nearness), self._indoors, texels, self._pixels, self._depths)

    def _from_eye(self, point: Point, extra: float = 0.0) -> Point:
        return (point[0] - self._camera.x + extra, point[1] - self._camera.y + extra, point[2] - self._camera.z + extra)

    def _area(self, corners: Iterable[tuple[float, ...]]) -> Area | None:
        """The pixels that a shape with these corners may cover."""
        height, width = self._pixels.shape
        (ax, ay, az), (rx, _, rz), (dx, dy, dz) = self._axes
        zoom, columns, rows = self._zoom, [], []
        for x, y, z in corners:
            depth = x * ax + y * ay + z * az
            if depth < 1e-3:
                columns.append(math.inf)
            else:
                columns.append(width / 2 + (x * rx + z * rz) / depth * zoom / self._aspect)
                rows.append(height / 2 + (x * dx + y * dy + z * dz) / depth * zoom)
        if len(rows) < len(columns):  # It reaches behind the eye.
            return (0, 0, width, height) if rows else None
        left, top = max(int(min(columns)), 0), max(int(min(rows)), 0)
        right, bottom = min(int(max(columns)) + 1, width), min(int(max(rows)) + 1, height)
        return (left, top, right, bottom) if left < right and top < bottom else None


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _sum(*terms: tuple[float, Point]) -> Point:
    x = y = z = 0.0
    for weight, vector in terms:
        x, y, z = x + weight * vector[0], y + weight * vector[1], z + weight * vector[2]
    return x, y, z

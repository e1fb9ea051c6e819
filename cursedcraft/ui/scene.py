"""The picture of a world in play: its blocks, then sprites, highlights, the paste preview and the map."""

import math
from collections.abc import Hashable
from dataclasses import replace

from cursedcraft.api import Frame, Sprite, Viewport
from cursedcraft.builtin.tools import landing
from cursedcraft.game.session import Session
from cursedcraft.host.context import Context
from cursedcraft.render.camera import Camera
from cursedcraft.render.cutouts import Cutouts
from cursedcraft.render.marks import Marks
from cursedcraft.render.minimap import Minimap
from cursedcraft.render.raycaster import Raycaster
from cursedcraft.render.screen import Pixels
from cursedcraft.ui import theme
from cursedcraft.world import Box

BLINK = 0.4
LIGHT_GREEN = 150  # The green channel stands in for brightness.
TARGET, SELECTION, PREVIEW = 0xFFFFFF, 0xFFD24A, 0x70E0FF

Pose = tuple[float, float, float, float, float]


class Scene:
    def __init__(self, session: Session, host: Context) -> None:
        self._session, self._host = session, host
        world, settings = session.world, host.settings
        whole = settings["render_distance"] == "world" or not world.rules.fog
        distance, threads = None if whole else settings["render_distance"], settings["threads"] or None
        self._caster = Raycaster(world, distance, settings["look"], threads, settings["show_sun"])
        self._cutouts = Cutouts()
        self._map = None if world.rules.sandbox else Minimap(world, self._cutouts)
        self._frame: Frame | None = None
        self._ghost: Raycaster | None = None
        self._pose, self._blink = session.pose(1), False
        self._sprites: list[Sprite] = []
        self.crosshair = "+", theme.TEXT
        """The text and colour that show on the last picture."""

    def toggle_map(self) -> None:
        self._map = None if self._map else Minimap(self._session.world, self._cutouts)

    def update(self, progress: float, now: float) -> Hashable:
        session, world = self._session, self._session.world
        self._pose, self._sprites = session.pose(progress), session.sprites()
        self._blink = world.rules.sandbox and session.target() is not None and now % (2 * BLINK) < BLINK
        sprites = tuple((id(s.texture), s.position, s.width, s.height, s.yaw) for s in self._sprites)
        tools = tuple(session.marks), session.pasting and session.clipboard
        return self._pose, self._blink, world.revision, world.hour, sprites, tools, self._map

    def draw(self, viewport: Viewport) -> Pixels:
        camera = self._camera(self._pose, viewport)
        self._frame, marks = self._cast(camera, viewport, self._sprites, self._frame)
        if self._session.world.rules.sandbox:
            self._draw_tools(marks, camera, viewport)
        self.crosshair = _crosshair(self._frame.pixels, viewport)
        if self._map:
            self._map.draw(self._frame.pixels, camera, viewport, self._sprites)
        return self._frame.pixels

    def still(self, viewport: Viewport, pose: Pose | None = None) -> Frame:
        """The world alone: nothing that is highlighted, held or mapped. A `pose` takes the player there."""
        if pose and all(map(math.isfinite, pose)):  # Features choose their sprites by where the player is.
            self._session.teleport(pose[:3])
        sprites = [sprite for sprite in self._session.sprites() if not sprite.held]
        return self._cast(self._camera(pose or self._pose, viewport), viewport, sprites, None)[0]

    def _camera(self, pose: Pose, viewport: Viewport) -> Camera:
        fov = self._host.settings["fov"]
        if across := self._session.world.rules.horizontal_fov:
            shape = viewport.height / (max(viewport.width, 1) * viewport.pixel_aspect)
            fov = max(math.tan(math.radians(across / 2)) * shape, 0.001)
        return Camera(*pose, fov)

    def _cast(
        self, camera: Camera, viewport: Viewport, sprites: list[Sprite], into: Frame | None
    ) -> tuple[Frame, Marks]:
        aspect = viewport.pixel_aspect
        frame = self._caster.render(camera, viewport.width, viewport.height, aspect, viewport.inks, into)
        marks = Marks(self._caster, camera, frame, aspect, self._cutouts)
        for sprite in sprites:
            marks.sprite(sprite)
        return frame, marks

    def _draw_tools(self, marks: Marks, camera: Camera, viewport: Viewport) -> None:
        session, hit = self._session, self._session.target()
        if hit and hit.distance:
            marks.box(Box.at(hit.cell), TARGET, 0.3 * self._blink, 0.45 if self._blink else 0.2)
        if session.marks:
            other = session.marks[1] if session.marks[1:] else hit.cell if hit else session.marks[0]
            marks.box(Box.between(session.marks[0], other), SELECTION, 0.18, 0.95, 0.4)
        if session.pasting and session.clipboard:
            if self._ghost is None or self._ghost.world is not session.clipboard:
                self._ghost = Raycaster(session.clipboard, None, threads=1)
            area = landing(session)
            moved = replace(camera, x=camera.x - area.low[0], y=camera.y - area.low[1], z=camera.z - area.low[2])
            ghost = self._ghost.render(moved, viewport.width, viewport.height, viewport.pixel_aspect, viewport.inks)
            marks.ghost(ghost, self._ghost.reach(moved))
            marks.box(area, PREVIEW, 0.0, 0.8, 0.3)


def _crosshair(pixels: Pixels, viewport: Viewport) -> tuple[str, int]:
    if viewport.height == viewport.rows:  # Among letters, it needs room.
        return " + ", theme.TEXT
    middle = pixels.item(viewport.height // 2, viewport.width // 2)
    light = middle >> 8 & 255 > LIGHT_GREEN or middle >> 24 == 0xFF  # A blink is the brightest white ink.
    return "+", theme.PANEL if light and viewport.rows else theme.TEXT  # Pixel renderers outline their letters.

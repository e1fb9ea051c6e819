"""Where the eye is and which way it looks."""

from dataclasses import dataclass

from cursedcraft.api import Point
from cursedcraft.world.fixed import ONE, cosine, sine


@dataclass(frozen=True)
class Camera:
    """Axes are right-handed with y up. Yaw 0 faces -z and grows toward +x; pitch grows upward."""

    x: float
    y: float
    z: float
    yaw: float = 0.0
    pitch: float = 0.0
    fov: float = 0.66
    """The tangent of half the vertical angle."""

    def axes(self) -> tuple[Point, Point, Point]:
        """Unit vectors: ahead, to the right, and down the screen."""
        sin, cos = sine(self.yaw) / ONE, cosine(self.yaw) / ONE
        rise, level = sine(self.pitch) / ONE, cosine(self.pitch) / ONE
        return (sin * level, rise, -cos * level), (cos, 0.0, sin), (sin * rise, -level, -cos * rise)

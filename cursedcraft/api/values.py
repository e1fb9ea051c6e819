"""The plain values that pass between the core and its back ends."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cursedcraft.render.cells import Cells

TICKS_PER_SECOND = 60

Cell = tuple[int, int, int]
Point = tuple[float, float, float]


@dataclass(frozen=True)
class Viewport:
    """What a renderer wants next.

    A pixel renderer gives only `width` and `height`, and gets a finished picture of that size.
    A text renderer also gives `columns` and `rows`, and gets the text apart from the picture.
    """

    width: int
    height: int
    columns: int = 0
    rows: int = 0
    pixel_aspect: float = 1.0
    """A pixel's width over its height."""
    inks: bool = False
    """Put each pixel's ANSI colour in bits 24-27 and its brightness in bits 28-31."""
    coarseness: int = 1
    """The least scale that `resolution=auto` may pick; a slow link raises it."""


@dataclass(frozen=True)
class Frame:
    """One picture. A renderer must copy what it keeps, since the core draws into these arrays again."""

    pixels: NDArray[np.uint32]
    """[height, width] of 0xRRGGBB. It is empty for a text renderer while a menu is up."""
    depth: NDArray[np.float32] | None = None
    """[height, width] of blocks along the view axis, from `Raycaster.render`."""
    cells: Cells | None = None
    """For a text renderer, the menu or HUD to lay over the picture."""
    playing: bool = False
    """The mouse steers the view, so a window should capture it."""


@dataclass
class Body:
    """The player's eye and vertical speed, in 16.16 blocks and 16.16 blocks a tick."""

    x: int
    y: int
    z: int
    rise: int = 0
    grounded: bool = False


@dataclass(frozen=True)
class Intent:
    """What the player wants during one tick. The amounts run from -1 to 1."""

    forward: float = 0.0
    right: float = 0.0
    up: float = 0.0
    yaw: float = 0.0
    """The heading, in degrees, that `forward` is measured along."""
    actions: tuple[str, ...] = ()
    """The names of the actions that fire in this tick."""


class Tone(NamedTuple):
    hertz: int
    """0 is a rest."""
    seconds: float


@dataclass(frozen=True)
class Sprite:
    """An upright picture in the world, hidden by whatever is nearer."""

    texture: NDArray[np.uint32]
    """[height, width] of 0xAARRGGBB; a texel with alpha under 128 is a hole."""
    position: Point
    """The middle of its lower edge."""
    width: float = 1.0
    height: float = 1.0
    yaw: float | None = None
    """The heading from which it looks flat and unmirrored; None always faces the player."""
    held: bool = False
    """Draw it in the hand: `position` is then right and up from the middle of the screen's lower edge,
    and every length is in screen heights. On a narrow screen it all shrinks, so as to stay in view."""

    def __post_init__(self) -> None:
        if self.texture.ndim != 2 or self.texture.dtype.char != "I":
            raise ValueError("a sprite's texture must be uint32 [height, width]")
        x, y, z = self.position
        if not math.isfinite(x + y + z + self.width + self.height + (self.yaw or 0)):
            raise ValueError("a sprite's place and size must be finite")
        object.__setattr__(self, "position", (x, y, z))

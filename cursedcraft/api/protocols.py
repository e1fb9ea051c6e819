"""The objects that plugins open, and the two that the core lends to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from cursedcraft.api.events import Event
from cursedcraft.api.values import Body, Cell, Frame, Intent, Point, Sprite, Tone, Viewport

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cursedcraft.world import Box, Hit, World


class Closeable(Protocol):
    def close(self) -> None:
        """Leave the device as it was found. It must be safe to call twice."""


class InputSource(Closeable, Protocol):
    def poll(self) -> Iterable[Event]:
        """Everything that happened since the last call. It never blocks."""


class Renderer(InputSource, Protocol):
    def viewport(self) -> Viewport | None:
        """The frame that the device wants, or None while it cannot take one."""

    def present(self, frame: Frame) -> None:
        """Show a frame made for the last `viewport()`."""


class Speaker(Closeable, Protocol):
    def tone(self, hertz: int) -> None:
        """Sound this pitch until the next call; 0 is silence."""


class Music(Closeable, Protocol):
    def play(self, track: Path) -> None:
        """Start a track, or raise BadFile. It runs off the frame loop, so it may take its time."""

    def busy(self) -> bool:
        """Whether the track is still playing."""

    def stop(self) -> None: ...


class Physics(Closeable, Protocol):
    def step(self, body: Body, intent: Intent, world: World) -> None:
        """Move `body` through one tick."""


class Behaviour(Closeable, Protocol):
    """What a feature adds to one world."""

    def tick(self, game: Game, intent: Intent) -> None: ...

    def sprites(self) -> Sequence[Sprite]: ...

    def status(self) -> str:
        """A few words for the HUD, or none. `{name}` is shown as the key of the action of that name."""


class Voice(Protocol):
    """The game's speaker, for music made of tones. Sound effects pause it."""

    def play(self, tones: Sequence[Tone]) -> None: ...

    def busy(self) -> bool: ...

    def stop(self) -> None: ...


class Host(Protocol):
    """What a back end gets when it is opened."""

    @property
    def settings(self) -> Mapping[str, Any]:
        """Every declared setting by key. It is live, so read a value when it is needed."""

    @property
    def now(self) -> float:
        """Seconds on the game's clock, which stands still during a frame. Under a Pilot it is the Pilot's."""

    def folders(self, name: str) -> Sequence[Path]:
        """The player's folder of that name, such as `music/midis`, then the shipped one."""

    def notify(self, text: str) -> None:
        """Show the player one line."""

    def voice(self) -> Voice:
        """The speaker. Raises Unavailable when there is none."""


class Game(Protocol):
    """The world in play, as features and commands see it."""

    world: World
    body: Body
    yaw: float
    pitch: float
    marks: list[Cell]
    """The corners that the player has marked: none, one or two."""
    clipboard: World | None
    pasting: bool
    """The clipboard is shown where it would go."""

    @property
    def position(self) -> Point:
        """The eye, in blocks."""

    def target(self) -> Hit | None:
        """The block under the crosshair."""

    def teleport(self, position: Point) -> None: ...

    def edit(self, box: Box, blocks: int | NDArray[np.uint8], where: NDArray[np.bool_] | None = None) -> None:
        """Change blocks as `World.fill` does, in one step that the player can undo."""

    def undo(self) -> bool: ...

    def redo(self) -> bool: ...

    def read_world(self, name: str) -> World:
        """Another world, by its name or its path."""

    def notify(self, text: str) -> None: ...

    def cue(self, name: str) -> None:
        """Sound an effect: `place`, `remove`, `move`, `select` or `refuse`."""

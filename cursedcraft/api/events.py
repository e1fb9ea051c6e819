"""What input sources report. They pass on what the device said; the core does all the guessing."""

import math
from dataclasses import dataclass
from enum import Enum, auto


def _require(condition: bool, event: object) -> None:
    """A faulty event fails where it is made, so that its source is blamed and the game goes on."""
    if not condition:
        raise ValueError(f"{event!r} has a field that is not of its type, or not finite")


class State(Enum):
    DOWN = auto()
    UP = auto()
    REPEAT = auto()
    TAP = auto()
    """A press that no release will follow: a key on a plain terminal, or a notch of the wheel."""


@dataclass(frozen=True)
class Button:
    """A key or button, such as `key:w`, `key:space`, `mouse:left`, `mouse:wheel_up` or `joy:button0`.

    A key is named after its place on a US keyboard wherever the device tells its place.
    """

    code: str
    state: State

    def __post_init__(self) -> None:
        _require(isinstance(self.code, str) and isinstance(self.state, State), self)


@dataclass(frozen=True)
class Text:
    """A character typed in the player's own layout. It comes before the Button of the same press."""

    char: str

    def __post_init__(self) -> None:
        _require(isinstance(self.char, str), self)


@dataclass(frozen=True)
class Axis:
    """A stick or trigger, such as `joy:axis1`: -1 to 1, and exactly 0 at rest."""

    code: str
    value: float

    def __post_init__(self) -> None:
        _require(isinstance(self.code, str) and math.isfinite(self.value), self)


@dataclass(frozen=True)
class Motion:
    """Relative mouse movement in device counts; positive is right and down."""

    dx: float
    dy: float

    def __post_init__(self) -> None:
        _require(math.isfinite(self.dx + self.dy), self)


@dataclass(frozen=True)
class Pointer:
    """Where the mouse points, from (0, 0) at the viewport's top left to (1, 1)."""

    x: float
    y: float

    def __post_init__(self) -> None:
        _require(math.isfinite(self.x + self.y), self)


@dataclass(frozen=True)
class Claim:
    """The source takes, or gives back, the `key` or `mouse` device: other sources' copies are dropped."""

    device: str
    held: bool = True


class Signal(Enum):
    FOCUS_LOST = auto()
    """Whatever is held counts as released."""
    REDRAW = auto()
    """The device lost its picture, or changed its size."""
    SUSPEND = auto()
    QUIT = auto()


Event = Button | Text | Axis | Motion | Pointer | Claim | Signal

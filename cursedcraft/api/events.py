"""What input sources report. They pass on what the device said; the core does all the guessing."""

from dataclasses import dataclass
from enum import Enum, auto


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


@dataclass(frozen=True)
class Text:
    """A character typed in the player's own layout. It comes before the Button of the same press."""

    char: str


@dataclass(frozen=True)
class Axis:
    """A stick or trigger, such as `joy:axis1`: -1 to 1, and exactly 0 at rest."""

    code: str
    value: float


@dataclass(frozen=True)
class Motion:
    """Relative mouse movement in device counts; positive is right and down."""

    dx: float
    dy: float


@dataclass(frozen=True)
class Pointer:
    """Where the mouse points, from (0, 0) at the viewport's top left to (1, 1)."""

    x: float
    y: float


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

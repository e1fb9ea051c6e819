"""Everything that a plugin's entry module needs, and nothing that is slow to import."""

from cursedcraft.api.errors import BadFile, GameError, Unavailable, describe, printable
from cursedcraft.api.events import Axis, Button, Claim, Event, Motion, Pointer, Signal, State, Text
from cursedcraft.api.hooks import API_VERSION, hookimpl
from cursedcraft.api.protocols import (
    Behaviour,
    Closeable,
    Game,
    Host,
    InputSource,
    Music,
    Physics,
    Renderer,
    Speaker,
    Voice,
)
from cursedcraft.api.records import (
    Action,
    Backend,
    Command,
    Feature,
    Format,
    MusicPlayer,
    Setting,
    Trigger,
    Value,
    spell,
)
from cursedcraft.api.values import TICKS_PER_SECOND, Body, Cell, Frame, Intent, Point, Sprite, Tone, Viewport

__all__ = [
    "API_VERSION", "TICKS_PER_SECOND", "Action", "Axis", "Backend", "BadFile", "Behaviour", "Body", "Button",
    "Cell", "Claim", "Closeable", "Command", "Event", "Feature", "Format", "Frame", "Game", "GameError", "Host",
    "InputSource", "Intent", "Motion", "Music", "MusicPlayer",
    "Physics", "Point", "Pointer", "Renderer", "Setting", "Signal",
    "Speaker", "Sprite", "State", "Text", "Tone", "Trigger", "Unavailable", "Value", "Viewport", "Voice",
    "describe", "hookimpl", "printable", "spell",
]  # fmt: skip

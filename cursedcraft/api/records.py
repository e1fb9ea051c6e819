"""What hooks yield: frozen declarations that cost nothing until the core opens one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Generic, TypeVar

from cursedcraft.api.protocols import Behaviour, Game, Host, Music

if TYPE_CHECKING:
    from cursedcraft.world import World

T_co = TypeVar("T_co", covariant=True)
Value = bool | int | float | str


@dataclass(frozen=True)
class Backend(Generic[T_co]):
    """A renderer, input source, speaker or physics."""

    name: str
    summary: str
    open: Callable[[Host], T_co]
    """Return the working object or raise Unavailable. Heavy imports belong in here."""
    priority: int | None = 50
    """The highest that opens is used. None is used only when the player names it."""
    windowed: bool = False
    """A renderer that opens with the world, and leaves the menus in the terminal if there is one."""


@dataclass(frozen=True)
class MusicPlayer(Backend[Music]):
    """A back end for music. The core finds its tracks, and decides what plays when."""

    folder: str = "music"
    """Where they are, in the player's home and among the shipped files."""
    suffixes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Feature:
    """Behaviour that a world may have, such as doors."""

    name: str
    attach: Callable[[World], Behaviour | None]
    """Called as a world opens; None means that the feature has nothing to do there."""


@dataclass(frozen=True)
class Format:
    """A kind of world file, found by its suffix."""

    suffix: str
    summary: str
    read: Callable[[Path], World]
    """Return the world or raise BadFile."""
    write: Callable[[World, BinaryIO], Iterable[str]] | None = None
    """Write the world and return what was lost, a line each. During an autosave the blocks may change."""
    size: Callable[[Path], tuple[int, int, int]] | None = None
    """A quick look for world lists: return the size or raise BadFile."""
    sandbox: Callable[[World], tuple[World, list[str]]] | None = None
    """For `convert`, if the format's worlds are mazes: return a sandbox like this one, and what was lost."""


@dataclass(frozen=True)
class Setting:
    """A row in the menu, a line in options.txt and a key for `--set`. The default fixes its type.

    A number needs `choices` or `limits`. Text with neither `choices` nor a `pattern` is kept as typed, as a path is.
    """

    key: str
    label: str
    default: Value
    choices: tuple[Value, ...] = ()
    """What the menu steps through. A setting with none, unless it is a bool, has no row."""
    names: tuple[str, ...] = ()
    """What the menu calls each choice."""
    limits: tuple[float, float] | None = None
    """Also accept any number in this range."""
    pattern: str = ""
    """Also accept any text that matches this, once it is in lower case."""
    page: str = "Game"
    """Its menu: `Game`, `Display`, `Sound` or `Input`."""

    @property
    def options(self) -> tuple[Value, ...]:
        return (True, False) if isinstance(self.default, bool) else self.choices

    def parse(self, text: str) -> Value:
        """The value that `text` spells, or a ValueError that says what is allowed."""
        word = text.strip().lower()
        if self._free and word.isprintable():
            return text.strip()
        if isinstance(self.default, bool):
            word = {"1": "on", "true": "on", "yes": "on", "0": "off", "false": "off", "no": "off"}.get(word, word)
        for index, choice in enumerate(self.options):
            if word in (spell(choice).lower(), self.name(index).lower()):
                return choice
        if re.fullmatch(r"[+-]?(\d{1,9}[.,]?\d*|[.,]\d+)", word) and not isinstance(self.default, bool):
            number = float(word.replace(",", "."))
            whole = isinstance(self.default, int)
            known = number in self.choices or (self.limits and self.limits[0] <= number <= self.limits[1])
            if known and (number.is_integer() or not whole):
                return int(number) if whole else number
        if self.pattern and re.fullmatch(self.pattern, word):
            return word
        raise ValueError(f"{self.key} cannot be '{text.strip()[:40]}': use {self.allowed}")

    @property
    def allowed(self) -> str:
        ranges = [f"{self.limits[0]:g} to {self.limits[1]:g}"] if self.limits else []
        described = "one line of text" if self._free else self.label[:1].lower() + self.label[1:]
        return ", ".join([*map(spell, self.options), *ranges]) or described

    @property
    def _free(self) -> bool:
        return isinstance(self.default, str) and not (self.choices or self.limits or self.pattern)

    def name(self, index: int) -> str:
        return self.names[index] if self.names else spell(self.options[index])


def spell(value: Value) -> str:
    """A setting's value as options.txt has it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Trigger(Enum):
    ONCE = auto()
    HELD = auto()
    REPEAT = auto()
    """Once when pressed, then every 200 ms."""


@dataclass(frozen=True)
class Action:
    """Something that the player does: its default binding, its rebinding row and its help line."""

    name: str
    label: str
    keys: tuple[str, ...] = ()
    """Button codes, or `text:?` for a character wherever the layout has it."""
    trigger: Trigger = Trigger.ONCE
    pad: tuple[str, ...] = ()
    """Its place in the standard gamepad layout, such as `joy:button0` or `joy:axis1-`."""
    sandbox: bool | None = None
    """The help lists it only in sandboxes if this is True, and only in mazes if it is False."""


@dataclass(frozen=True)
class Command:
    """A word on the game's `/` command line."""

    name: str
    usage: str
    summary: str
    run: Callable[[Game, Sequence[str]], str]
    """Do it and return a line for the player, or raise GameError."""
    complete: Callable[[Game, str], Iterable[str]] | None = None
    """What could be meant by the word being typed."""

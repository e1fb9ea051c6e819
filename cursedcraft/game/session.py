"""One world in play: its rules, a tick at a time."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Behaviour, Body, Cell, Command, GameError, Intent, Physics, Point, Sprite
from cursedcraft.game.history import History
from cursedcraft.world import MARGIN, ONE, Box, Hit, World, cast, cells_of, fixed, heading, make_room, spawn

T = TypeVar("T")

REACH = 24
STEP_EASING = 0.78  # The share of a climbed step that the view still lags by, a tick later.


@dataclass(frozen=True)
class Services:
    """What a session needs from outside."""

    flight: Physics
    commands: Mapping[str, Command]
    notify: Callable[[str], None]
    cue: Callable[[str], None]
    read_world: Callable[[str], World]
    guard: Callable[[str, Callable[[], object]], AbstractContextManager[None]]


class Session:
    """The Game that features and commands see."""

    def __init__(
        self, world: World, services: Services, physics: Physics | None, features: dict[str, Behaviour]
    ) -> None:
        self.world, self._services, self._physics, self._features = world, services, physics, features
        self.notify, self.cue, self.read_world = services.notify, services.cue, services.read_world
        if any(not -MARGIN <= at <= side + MARGIN for at, side in zip(world.position, world.size, strict=True)):
            spawn(world)
        x, y, z = map(fixed, world.position)
        self.body = Body(x, y, z)
        self.yaw, self.pitch = world.yaw, world.pitch
        self.marks: list[Cell] = []
        self.clipboard: World | None = None
        self.pasting = False
        self._history = History(world)
        self.undo, self.redo = self._history.undo, self._history.redo
        self._before, self._turned, self._lag = self.position, (0.0, 0.0), 0.0
        self._targeted: tuple[object, Hit | None] = None, None

    @property
    def position(self) -> Point:
        return self.body.x / ONE, self.body.y / ONE, self.body.z / ONE

    @property
    def walking(self) -> bool:
        return self.world.walking and self.world.rules.sandbox and self._physics is not None

    def tick(self, intent: Intent, turn: tuple[float, float] = (0.0, 0.0)) -> None:
        self._before = self._eye()
        self._turned = self.turn(*turn)
        intent = Intent(intent.forward, intent.right, intent.up, self.yaw, intent.actions)
        for action in intent.actions:
            self._act(action)
        self._move(intent)
        self._each_feature(lambda feature: feature.tick(self, intent))
        self.world.position = self.position

    def turn(self, yaw: float, pitch: float) -> tuple[float, float]:
        """Look round by these degrees. Return how far the view really went."""
        pitch = min(max(pitch, -90 - self.pitch), 90 - self.pitch)
        self.world.yaw = self.yaw = (self.yaw + yaw) % 360
        self.world.pitch = self.pitch = self.pitch + pitch
        return yaw, pitch

    def pose(self, progress: float) -> tuple[float, float, float, float, float]:
        """The eye and its angles, this far from the last tick but one to the last."""
        behind = 1 - progress
        x, y, z = (now - (now - then) * behind for then, now in zip(self._before, self._eye(), strict=True))
        return x, y, z, self.yaw - self._turned[0] * behind, self.pitch - self._turned[1] * behind

    def target(self) -> Hit | None:
        eye = self.body.x, self.body.y, self.body.z
        state = eye, self.yaw, self.pitch, self.world.revision
        if state != self._targeted[0]:
            self._targeted = state, cast(self.world, eye, heading(self.yaw, self.pitch), REACH * ONE)
        return self._targeted[1]

    def teleport(self, position: Point) -> None:
        self._place(*map(fixed, position))
        self.body.rise, self._lag = 0, 0.0
        if self.walking:
            make_room(self.body, self.world)
        self.world.position = self._before = self.position

    def edit(self, box: Box, blocks: int | NDArray[np.uint8], where: NDArray[np.bool_] | None = None) -> None:
        self._history.edit(box, blocks, where)
        self.cue("remove" if isinstance(blocks, int) and not blocks else "place")

    def run(self, line: str) -> None:
        """Carry out a line from the command line."""
        words = shlex.shlex(line, posix=True)
        words.whitespace_split, words.commenters = True, ""
        try:
            name, *arguments = list(words) or [""]
        except ValueError:
            name, *arguments = line.split()  # An apostrophe that opens no quotation.
        if name.lower() in self._services.commands:
            self._command(name.lower(), arguments)
        elif name:
            self.notify(f"There is no command {name}; /help lists them")

    def sprites(self) -> list[Sprite]:
        return [sprite for some in self._each_feature(_sprites_of) for sprite in some]

    def status(self) -> str:
        return "  ".join(filter(None, self._each_feature(lambda feature: str(feature.status() or ""))))

    def close(self) -> None:
        for name in list(self._features):
            self._drop(name)
        self._drop_physics()

    def _each_feature(self, call: Callable[[Behaviour], T]) -> list[T]:
        """The answers of those that do not fail. One that does is dropped."""
        answers = []
        for name, feature in list(self._features.items()):
            with self._services.guard(name, partial(self._drop, name)):
                answers.append(call(feature))
        return answers

    def _place(self, x: float, y: float, z: float) -> None:
        """Put the eye here, in 16.16, or as near as the player may go."""
        self.body.x, self.body.y, self.body.z = (
            min(max(round(at), -MARGIN * ONE), (side + MARGIN) * ONE)
            for at, side in zip((x, y, z), self.world.size, strict=True)
        )

    def _eye(self) -> Point:
        x, y, z = self.position
        return x, y - self._lag, z

    def _move(self, intent: Intent) -> None:
        body = self.body
        before = body.x, body.y, body.z

        def undo_step() -> None:
            self._place(*before)
            self._drop_physics()

        with self._services.guard("physics", undo_step):
            (self._physics if self._physics and self.walking else self._services.flight).step(body, intent, self.world)
            self._place(body.x, body.y, body.z)
        if 0.5 < (climbed := (body.y - before[1]) / ONE) <= 1:
            self._lag = min(self._lag + climbed, 1.2)
        self._lag = self._lag * STEP_EASING if self._lag > 0.0025 else 0.0

    def _act(self, action: str) -> None:
        world, count = self.world, len(self.world.materials) - 1
        if action in self._services.commands:
            self._command(action, [])
        elif not world.rules.sandbox:
            return
        elif action == "place" and self.pasting:
            self._command("paste", [])
        elif action in ("place", "remove", "pick"):
            self._use(action)
        elif action in ("next_block", "previous_block"):
            world.selected = (world.selected - 1 + (1 if action == "next_block" else -1)) % count + 1
        elif action.startswith("block_") and action[6:].isdecimal():
            number = int(action[6:])  # A second press reaches the block ten further on.
            again = world.selected == number and number + 10 <= count
            world.selected = number + 10 if again else min(number, count)
        elif action == "physics":
            self._toggle_physics()

    def _use(self, action: str) -> None:
        world, hit = self.world, self.target()
        if action == "place":
            cell = hit.before if hit else self._on_the_floor()
            x, y, z = self.body.x, self.body.y, self.body.z
            own = cells_of(world, x, y, z) if self.walking else Box.at((x >> 16, y >> 16, z >> 16))
            if not cell or not world.holds(cell) or world.get(cell) or Box.at(cell).within(own).volume:
                self.cue("refuse")
            else:
                self.edit(Box.at(cell), world.selected)
        elif hit and action == "remove":
            self.edit(Box.at(hit.cell), 0)
        elif hit:
            world.selected = world.get(hit.cell)

    def _on_the_floor(self) -> Cell | None:
        """Where the crosshair meets the world's floor, so that building can start from nothing."""
        x, y, z = heading(self.yaw, self.pitch)
        if y >= 0 or not 0 < self.body.y <= -y * REACH:
            return None
        return self.body.x - x * self.body.y // y >> 16, 0, self.body.z - z * self.body.y // y >> 16

    def _toggle_physics(self) -> None:
        if self._physics is None:
            self.notify('Walking needs the physics plugin: pip install ".[physics]"')
            return
        self.world.walking = not self.world.walking
        self.teleport(self.position)

    def _command(self, name: str, arguments: Sequence[str]) -> None:
        with self._services.guard(f"/{name}", lambda: None):
            try:
                answer = self._services.commands[name].run(self, arguments)
            except GameError as error:
                answer = str(error)
                self.cue("refuse")
            if answer:
                self.notify(answer)

    def _drop(self, name: str) -> None:
        with self._services.guard(name, lambda: None):
            self._features.pop(name).close()

    def _drop_physics(self) -> None:
        physics, self._physics = self._physics, None
        if physics:
            with self._services.guard("physics", lambda: None):
                physics.close()


def _sprites_of(feature: Behaviour) -> list[Sprite]:
    sprites = list(feature.sprites())
    if not all(isinstance(sprite, Sprite) for sprite in sprites):
        raise TypeError("sprites() must give Sprites")
    return sprites

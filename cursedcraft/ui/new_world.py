"""The form for a new world."""

import random
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cursedcraft.api import GameError
from cursedcraft.builtin.dat import C_GAME_SIDE
from cursedcraft.ui.line import Line
from cursedcraft.ui.menu import Menu
from cursedcraft.ui.rows import Row
from cursedcraft.ui.shell import Screen, Shell
from cursedcraft.ui.task import Report, Task, enter
from cursedcraft.world import MAX_SIZE, generate
from cursedcraft.world.terrain import STEEPNESS, TERRAINS

Number = TypeVar("Number", int, float)

SIDES = ("X (width)", "Y (height)", "Z (depth)")
LARGEST_SEED = 2**63 - 1


class NewWorld(Menu):
    """Enter checks a field and goes on to the next; on the last it creates the world."""

    def __init__(self, shell: Shell) -> None:
        self._terrain = 0
        self._name, self._seed, self._steepness = Line(), Line(blank="random"), Line(blank="1.0")
        self._size = [Line(blank="64") for _ in SIDES]
        sides = [
            self._field(label, line, partial(self._side, n), f"1 to {most}; the C game opens up to {C_GAME_SIDE}")
            for n, (label, line, most) in enumerate(zip(SIDES, self._size, MAX_SIZE, strict=True))
        ]
        rows = [
            Row("Terrain", lambda: self._next_terrain(1), lambda: TERRAINS[self._terrain], step=self._next_terrain),
            self._field("Name", self._name, lambda: shell.shelf.new_path(self._name.text), "Type a name, then Enter"),
            *sides,
            self._field("Seed", self._seed, self._read_seed, "The same seed makes the same world"),
            Row("Steepness", self._create, line=self._steepness, hint=lambda: "0.1 to 3.0; Enter creates the world"),
            Row("Create", self._create),
        ]
        super().__init__(shell, "New world", rows)
        self.chosen = 2

    def _field(self, label: str, line: Line, check: Callable[[], object], hint: str) -> Row:
        def accept() -> None:
            check()
            self.chosen += 1

        return Row(label, accept, line=line, hint=lambda: hint)

    def _next_terrain(self, way: int) -> None:
        self._terrain = (self._terrain + way) % len(TERRAINS)

    def _side(self, axis: int) -> int:
        return _number(SIDES[axis], self._size[axis].text, 64, 1, MAX_SIZE[axis])

    def _read_seed(self) -> int:
        return _number("The seed", self._seed.text, random.getrandbits(32), -LARGEST_SEED, LARGEST_SEED)

    def _create(self) -> None:
        shell, path = self.shell, self.shell.shelf.new_path(self._name.text)
        size, seed, terrain = (
            (self._side(0), self._side(1), self._side(2)),
            self._read_seed(),
            TERRAINS[self._terrain],
        )
        steepness = _number("Steepness", self._steepness.text, 1.0, *STEEPNESS)

        def work(report: Report) -> Screen:
            world = generate(size, seed, steepness, terrain, lambda done: report("Generating terrain", done))
            report("Saving", 1.0)
            for note in shell.shelf.create(path, world):
                shell.host.notify(note[0].upper() + note[1:])
            return enter(shell, path, report)

        shell.push(Task(shell, path.stem, work))


def _number(label: str, text: str, blank: Number, least: Number, most: Number) -> Number:
    try:
        number = type(blank)(text.replace(",", ".")) if text.strip() else blank
        if least <= number <= most:
            return number
    except ValueError:
        pass
    kind = "a whole number" if isinstance(blank, int) else "a number"
    raise GameError(f"{label} must be {kind}" + f" from {least} to {most}" * (most < LARGEST_SEED))

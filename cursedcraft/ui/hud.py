"""The text over the world."""

import re
from collections.abc import Hashable
from contextlib import suppress

from cursedcraft.game.bindings import Bindings
from cursedcraft.game.session import Session
from cursedcraft.render.cells import CLEAR, Cells, inked
from cursedcraft.ui import theme
from cursedcraft.ui.shell import Shell

SLOTS = 15
HINT_SECONDS = 12
BURIED = " Inside a block: {up} rises "


class Hud:
    def __init__(self, shell: Shell, session: Session, bindings: Bindings) -> None:
        self._shell, self._session, self._bindings = shell, session, bindings
        self._top: tuple[str, ...] = ()
        self._position, self._buried = "", False
        self._bar: tuple[tuple[int, int], Cells] | None = None
        seen = shell.host.home / ".played"
        self._hint = "" if seen.exists() else f" Press {bindings.first('help')} for the keys "
        self._hint_ends: float | None = None
        with suppress(OSError):
            seen.parent.mkdir(parents=True, exist_ok=True)
            seen.touch()

    def update(self, now: float) -> Hashable:
        shell, session = self._shell, self._session
        self._hint_ends = self._hint_ends or now + HINT_SECONDS
        if now > self._hint_ends:
            self.drop_hint()
        self._buried = session.world.rules.sandbox and (hit := session.target()) is not None and not hit.distance
        mode = ("walking" if session.walking else "flying") if session.world.rules.sandbox else ""
        self._top = ("  ".join(filter(None, (f"{shell.fps} fps", mode, self._with_keys(session.status())))),)
        if shell.host.settings["debug"]:
            view = f"yaw {session.yaw:.0f} pitch {session.pitch:.0f}"
            self._top += (f"{shell.sound.status}  {shell.devices.name}  {view}",)
        self._position = " X {:.1f} Y {:.1f} Z {:.1f} ".format(*session.position)
        return self._top, self._position, session.world.selected, self._hint, self._buried

    def drop_hint(self) -> None:
        self._hint = ""

    def paint(self, cells: Cells, crosshair: str, colour: int) -> None:
        cells.write(cells.columns // 2 - len(crosshair) // 2, cells.rows // 2, crosshair, colour, CLEAR)
        for row, line in enumerate(self._top):
            cells.write(0, row, f" {line} ", theme.TEXT, theme.PANEL)
        if hint := self._with_keys(BURIED) if self._buried else self._hint:
            cells.centre(cells.rows // 4, hint, theme.ACCENT, theme.PANEL)
        cells.write(cells.columns - len(self._position), cells.rows - 1, self._position, theme.TEXT, theme.PANEL)
        if self._session.world.rules.sandbox:
            bar = self._block_bar(3 if cells.columns >= 76 else 2)
            free = cells.columns - len(self._position) - bar.columns
            left = (cells.columns - bar.columns) // 2
            cells.lay(bar, min(left, free) if free >= 0 else left, cells.rows - 2 - (free < 0))

    def _with_keys(self, status: str) -> str:
        keys = self._bindings
        return re.sub(r"{(\w+)}", lambda name: keys.first(name[1]) if name[1] in keys.actions else name[0], status)

    def _block_bar(self, wide: int) -> Cells:
        """The chosen block stands taller than the rest, under its name."""
        world = self._session.world
        if self._bar is None or self._bar[0] != (world.selected, wide):
            first = max(min(world.selected - SLOTS // 2, len(world.materials) - SLOTS), 1)
            materials = world.materials[first : first + SLOTS]
            bar = Cells(max(len(materials) * wide + 2, 20), 2)
            bar.write(0, 1, " " * bar.columns, theme.TEXT, theme.PANEL)
            for slot, material in enumerate(materials):
                shape = "█" if slot + first == world.selected else "▄"
                bar.write(1 + slot * wide, 1, shape * wide, inked(material.colour, material.ink), theme.PANEL)
            name = f" {world.selected} {world.materials[world.selected].name} "
            middle = 1 + (world.selected - first) * wide + wide // 2
            bar.write(max(min(middle - len(name) // 2, bar.columns - len(name)), 0), 0, name, theme.ACCENT, theme.PANEL)
            self._bar = (world.selected, wide), bar
        return self._bar[1]

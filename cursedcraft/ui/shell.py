"""The stack of screens, and what they share."""

import threading
from collections.abc import Hashable
from typing import TYPE_CHECKING

from cursedcraft.api import Event, Pointer, Signal, Viewport
from cursedcraft.game.bindings import Bindings
from cursedcraft.host.context import Context
from cursedcraft.host.devices import Devices
from cursedcraft.host.shelf import Shelf
from cursedcraft.render.cells import Cells
from cursedcraft.sound import Sound
from cursedcraft.ui.notices import Notices
from cursedcraft.ui.warmup import Warmup

if TYPE_CHECKING:
    from cursedcraft.render.screen import Pixels


class Screen:
    """A menu, the world, or a panel over the world."""

    overlay = False
    """The screen below stays in view."""
    in_world = False
    """A windowed renderer has its window open."""
    playing = False
    """The mouse steers the view."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def handle(self, event: Event, now: float) -> None:
        pass

    def matters(self, code: str) -> bool:
        """Whether a held key's first repeat, if taken for a new press, would do harm."""
        return code in ("key:esc", "key:enter", "key:space")

    def update(self, now: float) -> Hashable:
        """Move on to `now`. Return something that changes whenever time has changed what is shown."""
        return None

    def picture(self, viewport: Viewport) -> "Pixels | None":
        return None

    def paint(self, cells: Cells) -> None:
        pass

    def suspend(self) -> None:
        """The process is about to be stopped, and may never be continued."""

    def close(self) -> None:
        pass


class Shell:
    def __init__(self, host: Context, devices: Devices, sound: Sound) -> None:
        self.host, self.devices, self.sound = host, devices, sound
        self.shelf, self.notices, self.warmup = Shelf(host), Notices(host), Warmup()
        self.screens: list[Screen] = []
        self.pointer = Pointer(0, 0)
        """The last place of the mouse, in cells."""
        self.fps = 0
        self.working = threading.Lock()
        """Held by the Task that is running."""
        self._changes = 0

    def bindings(self) -> Bindings:
        return Bindings(self.host.plugins.records("actions").values(), self.host.settings)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].handle(Signal.FOCUS_LOST, 0)
        self.screens.append(screen)
        self._changes += 1

    def pop(self, count: int = 1) -> None:
        for _ in range(count):
            self.screens.pop().close()
        self._changes += 1

    def close(self) -> None:
        self.pop(len(self.screens))
        if self.working.acquire(timeout=10):  # A new world may be half written.
            self.working.release()

    def visible(self) -> list[Screen]:
        count = next((n for n, screen in enumerate(reversed(self.screens), 1) if not screen.overlay), 0)
        return self.screens[len(self.screens) - count :]

    def matters(self, code: str) -> bool:
        return bool(self.screens) and self.screens[-1].matters(code)

    def handle(self, event: Event, now: float) -> None:
        if self.screens:
            self._changes += event is Signal.REDRAW or not self.screens[-1].playing
            self.screens[-1].handle(event, now)

    def update(self, now: float) -> Hashable:
        """Return something that changes whenever a new frame would look different."""
        changes, states = None, tuple[Hashable, ...]()
        while changes != self._changes:  # A screen may give way to another, which must not be shown unready.
            changes, states = self._changes, tuple(screen.update(now) for screen in self.visible())
        return states, self.notices.update(now), self._changes

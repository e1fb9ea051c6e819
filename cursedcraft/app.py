"""The one loop."""

import time
from collections.abc import Hashable
from functools import partial
from pathlib import Path

from cursedcraft.api import TICKS_PER_SECOND, Event, Pointer, Signal
from cursedcraft.game.presses import Presses
from cursedcraft.host.context import Context
from cursedcraft.host.devices import Devices
from cursedcraft.host.pace import Pace
from cursedcraft.host.process import Signals, stderr_to_log
from cursedcraft.host.saving import OpenWorld
from cursedcraft.sound import Sound
from cursedcraft.ui.display import Display
from cursedcraft.ui.shell import Shell
from cursedcraft.ui.task import Task, enter
from cursedcraft.ui.title import Title

RETRY = 0.002  # Seconds after which a renderer that could not take a frame is asked again.


class App:
    def __init__(self, host: Context) -> None:
        self.host, self.devices, self.sound = host, Devices(host), Sound(host)
        self.shell = Shell(host, self.devices, self.sound)
        self._presses, self._display, self._signals = Presses(host.settings), Display(self.shell), Signals()
        self._shown: Hashable = None
        self._pace = Pace(host.settings)

    def run(self, world: Path | None = None) -> None:
        """Play until the player leaves. However it ends, the world is saved and the devices are given back."""
        with self._signals.listening(), stderr_to_log(self.host.log):
            try:
                self.open(world)
                while self.shell.screens:
                    self._pace.wait(self.step(time.monotonic()))
            finally:
                self.close()

    def open(self, world: Path | None = None) -> None:
        shell = self.shell
        shell.push(Title(shell))
        if world:  # It is read before the screen is taken, so that a bad file is an ordinary error.
            shell.warmup.start()
            task = Task(shell, world.name, partial(enter, shell, OpenWorld(shell.shelf, world, self.host.notify)))
            task.in_world = True
            shell.push(task)
        if self.host.flags.audio:
            self.sound.open_speaker()
        self.devices.open(shell.visible()[0].in_world)

    def step(self, now: float) -> float:
        """Take input, run the ticks that are due, and draw if anything changed. Return when to call again."""
        self.host.now = now
        for event in self._presses.sift([*self.devices.poll(), *self._signals.take()], now, self.shell.matters):
            self._handle(event, now)
        state = self.shell.update(now)
        if not self.shell.screens:
            return now
        self.devices.show_world(self.shell.visible()[0].in_world)
        if now >= self._pace.due - RETRY / 2:
            if changed := state != self._shown:
                if (viewport := self.devices.viewport()) is None:
                    return now + RETRY
                self._display.show(viewport)
                self._shown = state
                self.shell.warmup.start()  # Only once there is something to look at.
                self.sound.start(lambda: self.shell.warmup.busy)
            self._pace.count(now, may_doze=not (changed or self.devices.in_window))
            self.shell.fps = self._pace.fps
        return min(self._pace.due, now + 1 / TICKS_PER_SECOND)

    def close(self) -> None:
        try:
            self.shell.close()  # Saving comes first: the terminal may be gone.
        finally:
            self.shell.warmup.close()
            self._close_devices()

    def _handle(self, event: Event, now: float) -> None:
        self._pace.last_input = now
        if isinstance(event, Pointer):
            self.shell.pointer = self._display.cell_under(event)
        if event is Signal.QUIT:
            self.shell.close()
        elif event is Signal.SUSPEND:
            self._suspend()
        else:
            self.shell.handle(event, now)

    def _suspend(self) -> None:
        for screen in self.shell.screens:
            screen.suspend()
        self._close_devices()
        self._signals.stop_process()
        if self.shell.screens and not self._signals.ending:
            self.devices.open(self.shell.visible()[0].in_world)

    def _close_devices(self) -> None:
        try:
            self.sound.close()
        finally:
            self.devices.close()

"""The screen on which a world is played."""

from collections.abc import Hashable

from cursedcraft.api import TICKS_PER_SECOND, Button, Event, GameError, State, Text, Trigger, Viewport
from cursedcraft.game.controls import Controls
from cursedcraft.host.saving import OpenWorld
from cursedcraft.render.cells import Cells
from cursedcraft.render.screen import Pixels
from cursedcraft.ui import screenshots
from cursedcraft.ui.help import Help, key_lines
from cursedcraft.ui.hud import Hud
from cursedcraft.ui.menu import Question
from cursedcraft.ui.prompt import Prompt
from cursedcraft.ui.scene import Scene
from cursedcraft.ui.sessions import start_session
from cursedcraft.ui.shell import Screen, Shell

TICK = 1 / TICKS_PER_SECOND
LONGEST_CATCH_UP = 0.6  # Seconds. After a longer pause the game goes on from where it was.
LONGEST_SHIFT = 1.5  # Seconds. Shift held for longer was meant to descend.
HOUR_STEP = 0.02  # The day cycle moves on by this each second, so a day lasts twenty minutes.


class Play(Screen):
    in_world = playing = True

    def __init__(self, shell: Shell, opened: OpenWorld) -> None:
        super().__init__(shell)
        self._opened, self._settings = opened, shell.host.settings
        self._controls = Controls(shell.bindings(), self._settings)
        self.session = start_session(opened.world, shell.host, shell.sound.cue)
        self._scene = Scene(self.session, shell.host)
        self._scene.still(Viewport(8, 8))  # The first frame casts the shadows, which play should not wait for.
        self._hud = Hud(shell, self.session, self._controls.bindings)
        self._screenshots = screenshots.Screenshots(shell.host)
        self._history: list[str] = []
        self._clock: float | None = None
        self._ticks = 0
        self._kept = False
        self._shifted: tuple[float, float] | None = None  # When Shift went down, and the eye's height then.
        self._own_actions = {
            "quit": self._leave,
            "help": self._show_keys,
            "command": lambda: shell.push(Prompt(shell, self.session, self._history)),
            "minimap": self._scene.toggle_map,
            "screenshot": lambda: self._screenshots.keep(self._scene.still(screenshots.SIZE)),
        }

    def matters(self, code: str) -> bool:
        return any(action.trigger is Trigger.ONCE for action in self._controls.bindings.bound_to(code))

    def handle(self, event: Event, now: float) -> None:
        self._controls.handle(event, now)
        self._mind_shift(event, now)
        if not isinstance(event, Text):  # Its Button follows, and must not reach a screen that it opened.
            self._act(now)

    def update(self, now: float) -> Hashable:
        self._act(now)
        self.session.turn(*self._controls.mouse_turn())  # At once, even in a frame that has no tick.
        self._clock = max(now - TICK if self._clock is None else self._clock, now - LONGEST_CATCH_UP)
        while self._clock + TICK <= now + 1e-9:
            self._clock += TICK
            self._tick(self._clock)
        return self._scene.update(max(now - self._clock, 0) / TICK, now), self._hud.update(now)

    def picture(self, viewport: Viewport) -> Pixels:
        return self._scene.draw(viewport)

    def paint(self, cells: Cells) -> None:
        self._hud.paint(cells, *self._scene.crosshair)

    def suspend(self) -> None:
        if trouble := self._opened.save():
            self.shell.host.report(f"Not saved on Ctrl+Z: {trouble}")

    def close(self) -> None:
        try:
            self._finish(self._clock or 0)
        finally:
            if not self._kept and (trouble := self._opened.rescue()):
                self.shell.host.report(trouble)
            self._opened.close()
            if self._opened.copy_note and not self._opened.unsaved:
                self.shell.host.report(self._opened.copy_note)
            self.session.close()
            self._screenshots.close()

    def _mind_shift(self, event: Event, now: float) -> None:
        """Shift descends, but it also types `?`. Once it turns out to have been for typing, go back up."""
        x, y, z = self.session.position
        if isinstance(event, Button) and event.code == "key:shift" and event.state is not State.REPEAT:
            self._shifted = (now, y) if event.state is State.DOWN else None
        elif isinstance(event, Text) and self._shifted and self._controls.bindings.bound_to(f"text:{event.char}"):
            (since, height), self._shifted = self._shifted, None
            if now - since < LONGEST_SHIFT and not self.session.walking:
                self.session.teleport((x, height, z))

    def _show_keys(self) -> None:
        self._hud.drop_hint()
        lines = key_lines(self._controls.bindings, self.session.world.rules.sandbox)
        self.shell.push(Help(self.shell, "Keys", lines))

    def _finish(self, now: float) -> None:
        """Let the presses that no tick has seen yet take effect, before whatever follows them."""
        if self._controls.pending:
            self.session.turn(*self._controls.mouse_turn())
            self._tick(now)

    def _act(self, now: float) -> None:
        for name in self._controls.take(tuple(self._own_actions)):
            self._finish(now)
            if self.shell.screens[-1:] == [self]:
                self._own_actions[name]()

    def _tick(self, now: float) -> None:
        self.session.tick(*self._controls.tick(now))
        self._ticks += 1
        world = self.session.world
        if self._settings["day_cycle"] and self._ticks % TICKS_PER_SECOND == 0:
            world.hour = (world.hour + HOUR_STEP) % 24
        if self._ticks % (self._settings["autosave"] * TICKS_PER_SECOND) == 0 or self._opened.needs_copy:
            self._opened.autosave()

    def _leave(self) -> None:
        def go(screens: int) -> None:
            self._kept = True
            self.shell.pop(screens)

        def retry() -> None:
            if trouble := self._opened.save():
                raise GameError(trouble)
            go(2)

        if self.session.pasting:
            self.session.pasting = False
        elif (trouble := self._opened.save()) and self._opened.unsaved:
            text = f"{trouble}. The world is still in memory, and Back returns to it."
            answers = {"Try again": retry, "Save elsewhere": lambda: self.shell.pop(2), "Drop the edits": lambda: go(2)}
            question = Question(self.shell, "Not saved", text, answers)
            question.overlay = True
            self.shell.push(question)
        else:
            if trouble:
                self.shell.host.notify(f"Your position was not saved: {trouble}")
            go(1)

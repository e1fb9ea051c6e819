"""The `/` command line."""

from cursedcraft.api import Command, Event
from cursedcraft.game.session import Session
from cursedcraft.render.cells import Cells
from cursedcraft.ui import theme
from cursedcraft.ui.help import Help, command_lines
from cursedcraft.ui.line import Line, pressed
from cursedcraft.ui.notices import wrap
from cursedcraft.ui.panel import shorten
from cursedcraft.ui.shell import Screen, Shell

REMEMBERED = 50


class Prompt(Screen):
    overlay = True

    def __init__(self, shell: Shell, session: Session, history: list[str]) -> None:
        super().__init__(shell)
        self._session, self._history = session, history
        self._commands: dict[str, Command] = shell.host.plugins.records("commands")
        self._line, self._back = Line(), 0

    def handle(self, event: Event, now: float) -> None:
        line, code = self._line, pressed(event)
        line.handle(event)
        line.text = line.text.lstrip("/ ")
        if code == "key:tab":
            self._complete()
        elif code in ("key:up", "key:down"):
            self._back = min(max(self._back + (1 if code == "key:up" else -1), 0), len(self._history))
            line.text = self._history[-self._back] if self._back else ""
        elif pressed(event, repeats=False) in ("key:enter", "key:esc"):
            self.shell.pop()
            if code == "key:enter" and line.text:
                self._run(line.text.strip())

    def paint(self, cells: Cells) -> None:
        name, space, _ = self._line.text.lower().partition(" ")
        hints = wrap("  ".join(self._candidates()), cells.columns - 2)[:2]
        if space and name in self._commands:
            hints.insert(0, "{}: {}".format(*command_lines([self._commands[name]])[0]))
        for row, hint in enumerate(hints, cells.rows - 1 - len(hints)):
            cells.write(0, row, f" {hint}".ljust(cells.columns), theme.DIM, theme.PANEL)
        typed = shorten(f"/{self._line.text}_", cells.columns, keep_end=True)
        cells.write(0, cells.rows - 1, typed.ljust(cells.columns), theme.TEXT, theme.BUTTON)

    def _run(self, text: str) -> None:
        self._history[:] = [*(old for old in self._history if old != text), text][-REMEMBERED:]
        first, *rest = text.lower().split()
        if first in ("help", "?"):
            asked = [self._commands[name] for name in rest if name in self._commands]
            self.shell.push(Help(self.shell, "Commands", command_lines(asked or self._commands.values()), 1))
        else:
            self._session.run(text)

    def _candidates(self) -> list[str]:
        """What the last word could become."""
        name, *rest = self._line.text.lower().split(" ")
        words: list[str] = []
        if not rest or name == "help":
            words = sorted([*self._commands, "help"])
        elif name in self._commands and (complete := self._commands[name].complete):
            with self.shell.host.guard(f"/{name}"):
                words = list(map(str, complete(self._session, rest[-1])))
        return [word for word in words if word.lower().startswith((rest or [name])[-1])]

    def _complete(self) -> None:
        if words := self._candidates():
            before = self._line.text[: self._line.text.rfind(" ") + 1]
            shared = words[0]
            while not all(word.startswith(shared) for word in words):
                shared = shared[:-1]
            self._line.text = before + shared + " " * (len(words) == 1)

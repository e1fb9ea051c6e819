"""Lists of keys and commands, over the world."""

from collections.abc import Iterable, Sequence

from cursedcraft.api import Command, Event
from cursedcraft.game.bindings import Bindings
from cursedcraft.render.cells import Cells
from cursedcraft.ui import theme
from cursedcraft.ui.line import pressed
from cursedcraft.ui.panel import Panel, inner_width, shorten
from cursedcraft.ui.shell import Screen, Shell

Pairs = Sequence[tuple[str, str]]

NARROWEST = 37


def key_lines(bindings: Bindings, sandbox: bool) -> Pairs:
    actions = {name: action for name, action in bindings.actions.items() if action.sandbox in (None, sandbox)}
    blocks = [name for name in actions if name.startswith("block_")]
    lines = [(action.label, bindings.spell(name)) for name, action in actions.items() if name not in blocks]
    return lines + [("Choose block", " ".join(map(bindings.first, blocks)))] * bool(blocks)


def command_lines(commands: Iterable[Command]) -> Pairs:
    return [(f"/{command.name} {command.usage}", command.summary) for command in commands]


class Help(Screen):
    """Any key turns the page, or closes the last one; Esc closes it at once."""

    overlay = True

    def __init__(self, shell: Shell, title: str, pairs: Pairs, columns: int = 2) -> None:
        super().__init__(shell)
        self._title, self._pairs, self._columns = title, pairs, columns
        self._first, self._page = 0, len(pairs)

    def matters(self, code: str) -> bool:
        return True

    def handle(self, event: Event, now: float) -> None:
        if code := pressed(event, repeats=False):
            self._first += self._page if code != "key:shift" else 0
            if code == "key:esc" or self._first >= len(self._pairs):
                self.shell.pop()

    def paint(self, cells: Cells) -> None:
        longest_name, longest_meaning = (max(map(len, side)) for side in zip(*self._pairs, strict=True))
        width = inner_width(cells, self._columns * max(longest_name + longest_meaning + 3, NARROWEST))
        columns = max(min(self._columns, width // NARROWEST), 1)
        rows = max(min(-(-len(self._pairs) // columns), cells.rows - 2), 1)
        panel, room, self._page = Panel(cells, self._title, width, rows), width // columns - 2, rows * columns
        indent = min(longest_name + 1, room // 2)
        for number, (name, meaning) in enumerate(self._pairs[self._first :][: self._page]):
            left, row = 1 + number // rows * (room + 2), number % rows
            panel.write(left, row, shorten(name, indent - 1))
            panel.write(left + indent, row, shorten(meaning, room - indent), theme.GOOD)
        last = self._first + self._page >= len(self._pairs)
        panel.centre(rows, " Any key closes " if last else " v More v ", theme.DIM)

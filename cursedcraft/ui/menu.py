"""A scrolling list of rows, worked by keys, the mouse or a pad."""

from collections.abc import Hashable, Iterable, Mapping

from cursedcraft.api import Event, GameError, Pointer, Text, describe
from cursedcraft.render.cells import Cells
from cursedcraft.ui import theme
from cursedcraft.ui.line import pressed
from cursedcraft.ui.notices import wrap
from cursedcraft.ui.panel import Panel, inner_width
from cursedcraft.ui.rows import Press, Row
from cursedcraft.ui.shell import Screen, Shell

_KEYS = {
    **{f"key:{name}": name for name in ("up", "down", "left", "right", "home", "end", "pageup", "pagedown")},
    **{"key:enter": "press", "key:esc": "back", "key:tab": "down"},
    **{"mouse:left": "click", "mouse:right": "back", "mouse:wheel_up": "up", "mouse:wheel_down": "down"},
}
_LETTERS = {"key:i": "up", "key:k": "down", "key:j": "left", "key:l": "right", "key:space": "press"}
# A pad does in menus the like of what the player has bound it to.
_ACTIONS = {
    **{"forward": "up", "back": "down", "left": "left", "right": "right", "up": "press", "place": "press"},
    **{f"look_{way}": way for way in ("up", "down", "left", "right")},
    **{"down": "back", "quit": "back"},
}


class Menu(Screen):
    """`[ Back ]` stays at the top, and the other rows scroll below it."""

    width = 56
    pinned = 1

    def __init__(self, shell: Shell, title: str, rows: Iterable[Row], text: str = "") -> None:
        super().__init__(shell)
        self.title, self.text, self.message = title, text, ""
        self.chosen, self.column = self.pinned, 0
        self._scroll, self._page = 0, 1
        self._places: dict[int, tuple[int, list[int]]] = {}  # By screen row: the row, and its buttons' columns.
        self._sides = range(0)
        self.set_rows(rows)

    def set_rows(self, rows: Iterable[Row]) -> None:
        self.rows = [*[Row("Back", self.back)] * self.pinned, *rows]
        self.chosen, self.column = min(self.chosen, len(self.rows) - 1), 0

    def back(self) -> None:
        self.shell.pop()

    def handle(self, event: Event, now: float) -> None:
        row, code = self.rows[self.chosen], pressed(event)
        if code or isinstance(event, Text):
            self.message = ""
        if row.line:
            row.line.handle(event)
        if isinstance(event, Pointer):
            self._point()
        move = self._meaning(code, typing=bool(row.line))
        if move in ("press", "click", "back"):
            if pressed(event, repeats=False):
                self._press(move)
        elif move in ("left", "right"):
            self._sideways(row, 1 if move == "right" else -1)
        elif move:
            self._move(move)

    def update(self, now: float) -> Hashable:
        return self.message

    def paint(self, cells: Cells, top: int | None = None) -> None:
        width = inner_width(cells, self.width)
        text = wrap(self.text, width - 2)[: max(cells.rows - 4 - len(self.rows), 1)]
        room = cells.rows - (top or 0) - 3 - len(text)
        stride = 2 if 2 * len(self.rows) + 1 <= room else 1
        lines = self._lay_out(room, stride)
        panel = Panel(cells, self.title, width, len(text) + len(lines), top)
        for row, line in enumerate(text):
            panel.write(1, row, line)
        self._places, self._sides = {}, range(panel.left, panel.left + width)
        for row, item in enumerate(lines, len(text)):
            if isinstance(item, str):
                panel.centre(row, item, theme.DIM)
            else:
                starts = self.rows[item].paint(panel, row, self.column if item == self.chosen else None)
                self._places[panel.top + row] = item, [panel.left + start for start in starts]
        note = wrap(self.message or self.rows[self.chosen].hint(), cells.columns)[:3]
        below = panel.top + len(text) + len(lines) + 1
        for row, line in enumerate(note, min(below, cells.rows - len(note))):
            cells.centre(row, line, theme.WARNING if self.message else theme.DIM)

    def _lay_out(self, room: int, stride: int) -> list[int | str]:
        """For each line of the panel, the number of its row, or plain text."""
        count = len(self.rows) - self.pinned
        if len(self.rows) <= room:
            self._page = count
            spaced: list[int | str] = [""] * ((len(self.rows) * stride) + stride - 1)
            spaced[stride - 1 :: stride] = range(len(self.rows))
            return spaced
        self._page = page = max(room - self.pinned - 2, 1)
        at = max(self.chosen - self.pinned, 0)
        self._scroll = first = max(min(self._scroll, at, count - page), at - page + 1)
        shown = range(self.pinned + first, self.pinned + min(first + page, count))
        return [*range(self.pinned), "^ More ^" * (first > 0), *shown, "v More v" * (first + page < count)]

    def _meaning(self, code: str, typing: bool) -> str:
        if code.startswith("joy:"):
            return next((_ACTIONS.get(action.name, "") for action in self.shell.bindings().bound_to(code)), "")
        return _KEYS.get(code) or ("" if typing else _LETTERS.get(code, ""))

    def _move(self, move: str) -> None:
        last, at = len(self.rows) - 1, self.chosen
        steps = {"up": (at - 1) % (last + 1), "down": (at + 1) % (last + 1), "home": 0, "end": last}
        steps |= {"pageup": max(at - self._page, 0), "pagedown": min(at + self._page, last)}
        self._choose(steps[move], 0)

    def _sideways(self, row: Row, way: int) -> None:
        if step := row.step:
            self._run(lambda: step(way))
        else:
            self._choose(self.chosen, min(max(self.column + way, 0), len(row.buttons)))

    def _choose(self, row: int, column: int) -> None:
        if (row, column) != (self.chosen, self.column):
            self.chosen, self.column = row, column
            self.shell.sound.cue("move")

    def _point(self) -> bool:
        """Choose what the mouse is on, if it is on anything."""
        x, y = int(self.shell.pointer.x), int(self.shell.pointer.y)
        row, starts = self._places.get(y, (len(self.rows), []))
        if row < len(self.rows) and x in self._sides:
            self._choose(row, min(sum(x >= start for start in starts), len(self.rows[row].buttons)))
            return True
        return False

    def _press(self, move: str) -> None:
        if move == "back":
            self._run(self.back)
        elif move == "press" or self._point():
            row = self.rows[self.chosen]
            if move == "press" or not row.line:  # A click only puts the cursor in a field.
                self._run([row.press, *row.buttons.values()][self.column])

    def _run(self, press: Press) -> None:
        try:
            press()
            self.shell.sound.cue("select")
        except (GameError, OSError) as error:
            self.message = describe(error)
            self.shell.sound.cue("refuse")


class Question(Menu):
    """A few words and the answers to them. Back is chosen, so that a stray Enter does nothing."""

    def __init__(self, shell: Shell, title: str, text: str, answers: Mapping[str, Press]) -> None:
        super().__init__(shell, title, [Row(label, press) for label, press in answers.items()], text)
        self.chosen = 0

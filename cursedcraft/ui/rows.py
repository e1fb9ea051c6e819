"""A menu's rows, and how each looks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cursedcraft.ui import theme
from cursedcraft.ui.line import Line
from cursedcraft.ui.panel import Panel, shorten, width_of

BUTTON_WIDTH = 24
ROOMY = 66  # In a panel this wide, every row shows its buttons; in a narrower one, Right brings them out.

Press = Callable[[], object]


@dataclass
class Row:
    """A button; or a label with its `value`, or with a `line` to type in."""

    label: str
    press: Press
    value: Callable[[], str] | None = None
    line: Line | None = None
    step: Callable[[int], object] | None = None
    """What Left (-1) and Right (1) do."""
    buttons: Mapping[str, Press] = field(default_factory=dict)
    """More things to press, which Right reaches."""
    hint: Callable[[], str] = str

    def paint(self, panel: Panel, row: int, column: int | None) -> list[int]:
        """`column` is the chosen part, 0 being the row itself. Return where each of the `buttons` starts."""
        lit = (theme.CHOSEN_TEXT, theme.CHOSEN) if column == 0 else None
        if self.value is None and self.line is None:
            text = f"[ {self.label} ]".center(min(BUTTON_WIDTH, panel.width) - 4)
            panel.centre(row, f"> {text} <" if lit else f"  {text}  ", *lit or (theme.TEXT, theme.BUTTON))
            return []
        end, starts = panel.width, list[int]()
        shown = list(self.buttons) if column or panel.width >= ROOMY else []
        for number, name in reversed(list(enumerate(shown, 1))):
            end -= len(name) + 3
            starts.insert(0, end)
            colours = (theme.CHOSEN_TEXT, theme.CHOSEN) if number == column else (theme.DIM, theme.PANEL)
            panel.write(end, row, f"{'>' if number == column else ' '}[{name}]", *colours)
        value, colour = self._value(column is not None)
        value = value if self.line or panel.width >= ROOMY else value.rstrip()  # Padding lines up wide rows only.
        value = shorten(value, end - 4 - min(width_of(self.label), end * 3 // 5), keep_end=bool(self.line))
        label = shorten(self.label, end - 4 - width_of(value))
        plain = theme.TEXT if column is None else theme.ACCENT
        panel.write(0, row, " " * end, *lit or (plain, theme.PANEL))
        panel.write(0, row, f"{'>' if lit else ' '} {label}", *lit or (plain, theme.PANEL))
        panel.write(end - 1 - width_of(value), row, value, *lit or (colour, theme.PANEL))
        return starts

    def _value(self, chosen: bool) -> tuple[str, int]:
        if self.line is None:
            value = self.value() if self.value else ""
            return f"< {value} >" if chosen and self.step else value, theme.GOOD if self.step else theme.DIM
        cursor = "_" if chosen else " "
        if self.line.text:
            return self.line.text + cursor, theme.GOOD
        return f"({self.line.blank}){cursor}" if self.line.blank else cursor, theme.DIM

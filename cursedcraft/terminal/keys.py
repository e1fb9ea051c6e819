"""Keys from a terminal's tokens: plain, by the kitty keyboard protocol, or by win32-input-mode."""

import unicodedata

from cursedcraft.api import Button, Event, Signal, State, Text
from cursedcraft.keymap import SCAN_CODES

_CHARS = {
    "\x1b": "esc",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    " ": "space",
}
_FINALS = dict(zip("ABCDHFPQRS", ("up", "down", "right", "left", "home", "end", "f1", "f2", "f3", "f4"), strict=True))
_TILDES = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"} | {
    code: f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_KITTY = {57399 + digit: str(digit) for digit in range(10)} | {
    57414: "enter", 57417: "left", 57418: "right", 57419: "up", 57420: "down",
    57441: "shift", 57447: "shift", 57442: "ctrl", 57448: "ctrl", 57443: "alt", 57449: "alt",
}  # fmt: skip
_WINDOWS = {  # By virtual key, since these share their scan codes with the keypad.
    33: "pageup", 34: "pagedown", 35: "end", 36: "home", 37: "left", 38: "up", 39: "right", 40: "down",
    45: "insert", 46: "delete",
}  # fmt: skip
_WITH_CTRL = {"c": Signal.QUIT, "d": Signal.QUIT, "\\": Signal.QUIT, "z": Signal.SUSPEND, "l": Signal.REDRAW}
_CTRL = 4


def fields(text: str, count: int) -> list[list[int]]:
    """A sequence's parameters as `count` lists of at least three sub-fields; what is left out is 0."""
    parts = ([*text.split(";"), *[""] * count])[:count]
    return [[_number(sub) for sub in (*part.split(":"), "", "")] for part in parts]


def _number(text: str) -> int:
    return int(text) if len(text) < 10 and text.removeprefix("-").isdecimal() else 0


def _char(code: int) -> str:
    return chr(code) if 0 < code < 0x110000 else ""


def _typed(char: str) -> list[Event]:
    return [Text(char)] if char and char.isprintable() else []


def _button(name: str | None, state: State) -> list[Event]:
    return [Button(f"key:{name}", state)] if name else []


def _name(char: str) -> str | None:
    """Case is folded, so that Caps Lock changes nothing."""
    return _CHARS.get(char) or (
        char.lower() if char.isprintable() and unicodedata.category(char or " ") != "Zs" else None
    )


def plain_key(char: str) -> list[Event]:
    if char < " " and char not in _CHARS:
        signal = _WITH_CTRL.get(chr(ord(char) + 64).lower())
        return [signal] if signal else []
    return _typed(char) + _button(_name(char), State.TAP)


def special_key(parameters: str, final: str, releases: bool) -> list[Event]:
    """An arrow, a function key, or any key under the kitty protocol. `releases` says if they are reported."""
    codes, (modifiers, kind, *_), text = fields(parameters, 3)
    state = {2: State.REPEAT, 3: State.UP}.get(kind, State.DOWN if releases else State.TAP)
    if final != "u":
        return _button(_TILDES.get(codes[0]) if final == "~" else _FINALS.get(final), state)
    char, place = _char(codes[0]), _char(codes[2])
    if max(modifiers - 1, 0) & _CTRL and state is not State.UP:
        signal = _WITH_CTRL.get(char if char.isascii() else place)
        if signal:
            return [signal] if state is not State.REPEAT else []
    typed = [event for code in text if state is not State.UP for event in _typed(_char(code))]
    return typed + _button(_KITTY.get(codes[0]) or _name(place or char), state)


class WindowsKeys:
    """win32-input-mode, which repeats a held key's press."""

    def __init__(self) -> None:
        self._down: set[str] = set()

    def read(self, parameters: str) -> list[Event] | bytes:
        """A key's events, or the bytes of other input that the terminal wrapped as keys."""
        virtual, scan, code, down = (field[0] for field in fields(parameters, 4))
        char = _char(code)
        if virtual == 0:
            return char.encode(errors="ignore") * down
        name = _WINDOWS.get(virtual) or SCAN_CODES.get(scan) or _name(char)
        if down and "\0" < char < " " and char not in _CHARS:
            return plain_key(char)
        if not name or not down:
            self._down.discard(name or "")
            return _button(name, State.UP)
        state = State.REPEAT if name in self._down else State.DOWN
        self._down.add(name)
        return _typed(char) + _button(name, state)

    def forget(self) -> None:
        self._down.clear()

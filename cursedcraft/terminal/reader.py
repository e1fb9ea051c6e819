"""Turn a terminal's bytes into events, and note its answers to our queries."""

import re
from collections.abc import Callable, Mapping

from cursedcraft.api import Event, Signal, printable
from cursedcraft.terminal.capabilities import Capabilities
from cursedcraft.terminal.keys import WindowsKeys, fields, plain_key, special_key
from cursedcraft.terminal.mouse import mouse_events
from cursedcraft.terminal.tokens import Token, Tokenizer

_REPORTS_RELEASES = 2


class Reader:
    def __init__(
        self,
        capabilities: Capabilities,
        on_answer: Callable[[str, int], None],
        aliases: Mapping[bytes, bytes] | None = None,
    ) -> None:
        """`on_answer` hears of `position`, `attributes`, `keyboard` and `pixel_mouse` answers, with a value."""
        self._can, self._on_answer = capabilities, on_answer
        self._tokens, self._unwrapped, self._windows = Tokenizer(aliases), Tokenizer(), WindowsKeys()
        self._heard = 0.0
        self.size = (80, 24)

    def feed(self, data: bytes, now: float) -> list[Event]:
        """Call it with no data too, since only silence tells the Escape key from a sequence's start."""
        tokens = self._tokens.feed(data) if data else []
        if data:
            self._heard = now
        for tokenizer in (self._tokens, self._unwrapped):
            patience = (0.15 if self._can.remote else 0.05) if tokenizer.unfinished == b"\x1b" else 1.0
            if tokenizer.unfinished and now - self._heard > patience:
                tokens += tokenizer.give_up()
        return [event for token in tokens for event in self._read(token)]

    def _read(self, token: Token) -> list[Event]:
        kind, text = token
        if kind == "char":
            return plain_key(text)
        if kind == "ss3":
            return plain_key("\r") if text == "M" else special_key("", text[-1], False)
        if kind == "console":
            return special_key(str(11 + ord(text) - ord("A")), "~", False)
        if kind == "mouse":
            return mouse_events(ord(text[0]) - 32, ord(text[1]) - 32, ord(text[2]) - 32, False, self.size)
        if kind == "csi" and text[0] not in "?>=" and text[-1] not in "Rtn":
            return self._input(text[:-1], text[-1])
        self._answer(text if kind == "string" else f"[{text}")
        return []

    def _input(self, parameters: str, final: str) -> list[Event]:
        if parameters.startswith("<") and final in "Mm":
            code, x, y = (field[0] for field in fields(parameters[1:], 3))
            wide, tall = self._can.cell_size if self._can.pixel_mouse and self._can.cell_size else (1, 1)
            return mouse_events(code, x, y, final == "m", (self.size[0] * wide, self.size[1] * tall))
        if final in "IO" and not parameters:
            self._windows.forget()
            return [Signal.FOCUS_LOST] if final == "O" else []
        if final == "_":
            found = self._windows.read(parameters)
            if isinstance(found, bytes):
                return [event for token in self._unwrapped.feed(found) for event in self._read(token)]
            return found
        return special_key(parameters, final, self._can.key_releases)

    def _answer(self, text: str) -> None:
        can = self._can
        numbers = [int(number) for number in re.findall(r"[0-9]{1,9}", text)]
        if re.fullmatch(r"\[\d+;\d+R", text):
            self._on_answer("position", 0)
        elif re.fullmatch(r"\[\?[\d;]*c", text):
            can.answered, can.sixel = True, 4 in numbers[1:]
            self._on_answer("attributes", 0)
        elif re.fullmatch(r"\[\?\d+u", text):
            can.key_releases = bool(numbers[0] & _REPORTS_RELEASES)
            self._on_answer("keyboard", numbers[0])
        elif re.fullmatch(r"\[\?2026;\d\$y", text):
            can.synchronised = numbers[1] in (1, 2)
        elif re.fullmatch(r"\[\?1016;\d\$y", text):
            can.pixel_mouse = numbers[1] == 1
            self._on_answer("pixel_mouse", numbers[1])
        elif re.fullmatch(r"\[6;[1-9]\d{0,3};[1-9]\d{0,3}t", text):
            can.cell_size = numbers[2], numbers[1]
        elif text.startswith("P>|"):
            can.name = printable(text[3:80])
            can.recognise(can.name)
        else:
            can.answers[:] = [*can.answers[-15:], text]

"""Cut a terminal's input into characters and control sequences, however the reads happen to split it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

LONGEST = 4096  # Of a longer sequence, the middle is dropped.

_TOKEN = re.compile(
    rb"""
      \x1b\[M(?P<mouse>...)
    | \x1b\[\[(?P<console>[A-E])
    | \x1b\[(?!M|\[)(?P<csi>[ -?]*[@-~])
    | \x1bO(?P<ss3>[0-9;]*[@-~])
    | \x1b(?P<string>[P\]_^X][^\x07\x18\x1b]*)(?:\x07|\x18|\x1b\\|(?=\x1b[^\\]))
    | (?P<unfinished>\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[P\]_^X][^\x07\x18\x1b]*\x1b?)?
        |[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z
    | (?P<broken>\x1b\[(?:\[|[ -?]*))
    | (?P<char>[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.)
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    """`char`, `csi`, `ss3`, `string` (DCS, OSC or APC), `mouse` (the old form) or `console` (Linux F-keys)."""
    text: str


class Tokenizer:
    def __init__(self, aliases: Mapping[bytes, bytes] | None = None) -> None:
        """`aliases` gives the standard form of sequences that only this terminal sends."""
        self._aliases = aliases or {}
        self.unfinished = b""

    def feed(self, data: bytes) -> list[Token]:
        data, self.unfinished = self.unfinished + data, b""
        for odd, standard in self._aliases.items():
            data = data.replace(odd, standard)
        tokens = []
        for match in _TOKEN.finditer(data):
            kind = str(match.lastgroup)
            body = match[kind]
            if kind == "unfinished":
                self.unfinished = body if len(body) <= 2 * LONGEST else body[: LONGEST + 4] + body[-1:]
            elif kind == "char":
                tokens += [Token(kind, char) for char in body.decode(errors="ignore")]
            elif kind != "broken" and len(body) <= LONGEST:
                tokens.append(Token(kind, body.decode("latin-1")))
        return tokens

    def give_up(self) -> list[Token]:
        """Nothing more is coming: a lone ESC was the Escape key, and anything longer was line noise."""
        lone, self.unfinished = self.unfinished == b"\x1b", b""
        return [Token("char", "\x1b")] * lone

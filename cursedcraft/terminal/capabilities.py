"""What a terminal can do: first from the environment and terminfo, then from its own answers."""

import curses
import os
from collections.abc import Mapping
from dataclasses import dataclass, field

TRUECOLOR = 1 << 24

_SEXTANT_TERMINALS = ("kitty", "foot", "wezterm", "ghostty", "contour")
# tmux takes any colour and passes on what the terminal outside it can show.
_TRUECOLOR_TERMINALS = (
    *_SEXTANT_TERMINALS,
    "alacritty",
    "iterm",
    "konsole",
    "vscode",
    "mintty",
    "vte",
    "xterm(",
    "tmux ",
    "-direct",
)


@dataclass
class Capabilities:
    term: str = ""
    ansi: bool = True
    """It understands the usual escape sequences; if not, only curses can draw on it."""
    colours: int = 16
    """0, 16, 256 or TRUECOLOR."""
    no_color: bool = False
    unicode: bool = True
    sextants: bool = False
    multiplexed: bool = False
    """It is tmux or screen, whose answers say nothing of the terminal outside."""
    remote: bool = False
    shy: bool = False
    """It prints the queries that it does not know, so it is asked only the oldest."""
    # The rest fills in as the terminal answers.
    name: str = ""
    answered: bool = False
    sixel: bool = False
    synchronised: bool = False
    key_releases: bool = False
    pixel_mouse: bool = False
    cell_size: tuple[int, int] | None = None
    answers: list[str] = field(default_factory=list)
    """The latest replies that the core has no use for, without their ESC and terminator."""

    @property
    def console(self) -> bool:
        return self.term.startswith("linux")

    def recognise(self, name: str) -> None:
        """Take in a name that the terminal goes by."""
        name = name.lower()
        if any(known in name for known in _TRUECOLOR_TERMINALS):
            self.colours = TRUECOLOR
        self.multiplexed |= name.startswith(("tmux", "screen"))
        self.sextants = (self.sextants or any(known in name for known in _SEXTANT_TERMINALS)) and not self.multiplexed


def from_environment(env: Mapping[str, str] = os.environ) -> Capabilities:
    term = env.get("TERM", "")
    # Python itself reports UTF-8 even in the C locale, and may have written "C.UTF-8" into LC_CTYPE.
    coerced = env.get("LC_CTYPE") == "C.UTF-8" and env.get("LANG", "C") in ("C", "POSIX", "")
    locale = env.get("LC_ALL") or ("" if coerced else env.get("LC_CTYPE")) or env.get("LANG") or ""
    found = Capabilities(
        term,
        *_terminfo(term),
        no_color=bool(env.get("NO_COLOR")),
        unicode="utf8" in locale.lower().replace("-", ""),
        multiplexed="TMUX" in env or "STY" in env,
        remote="SSH_CONNECTION" in env or "SSH_TTY" in env,
        shy=term.startswith("linux") or env.get("TERM_PROGRAM") == "Apple_Terminal",
    )
    if "STY" not in env and not found.console:  # screen inherits these variables, but not the colours.
        found.recognise(term)
        found.recognise(env.get("TERM_PROGRAM", ""))
        if env.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "WT_SESSION" in env:
            found.colours = TRUECOLOR
    return found


def _terminfo(term: str) -> tuple[bool, int]:
    """Whether the terminal is of the ANSI family, and its colours."""
    try:
        curses.setupterm(term, 2)
    except curses.error:  # Newer than this machine's terminfo, as is common over SSH.
        return term not in ("", "dumb"), 256
    count = curses.tigetnum("colors")
    colours = max(depth for depth, needed in {0: -2, 16: 8, 256: 256, TRUECOLOR: TRUECOLOR}.items() if count >= needed)
    return (curses.tigetstr("cup") or b"").startswith(b"\x1b["), colours

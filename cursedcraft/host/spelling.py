"""Help with a mistyped name."""

import difflib
from collections.abc import Iterable


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The question, or nothing if no known name is close."""
    close = difflib.get_close_matches(typed.lower(), list(known), 1, 0.75)
    return f"did you mean {close[0]}?" if close else ""

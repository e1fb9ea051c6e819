"""Errors that reach the player as one line, never as a traceback."""

from os import PathLike


def printable(text: object) -> str:
    """`text` on one line, with anything that a terminal could obey replaced by `?`."""
    return "".join(c if c.isprintable() else " " if c in "\t\n" else "?" for c in str(text))


def describe(error: BaseException) -> str:
    """Any exception as one safe line."""
    if isinstance(error, GameError):
        return printable(error)
    if isinstance(error, OSError) and error.strerror:
        return printable(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    return printable(f"{type(error).__name__}: {error}")


class GameError(Exception):
    """Something that the player can understand and put right."""


class Unavailable(GameError):
    """A back end cannot work on this machine."""

    def __init__(self, why: str, fix: str = "") -> None:
        super().__init__(f"{why} (fix: {fix})" if fix else why)
        self.why, self.fix = why, fix


class BadFile(GameError):
    """A file cannot be read. `line` and `column` count from 1; `source` is the text of that line."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int = 0, column: int = 0, source: str = "") -> None:
        place = "".join(f":{number}" for number in (line, column) if number)
        super().__init__(f"{path}{place}: {cause}")
        self.path, self.cause, self.line, self.column, self.source = path, cause, line, column, source

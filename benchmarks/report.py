"""One line of the table."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met if self.met is None else bool(self.met)]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"

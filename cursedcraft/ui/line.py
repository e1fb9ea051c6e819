"""One line of text that the player types."""

from dataclasses import dataclass

from cursedcraft.api import Button, Event, State, Text

LONGEST = 300


def pressed(event: Event, repeats: bool = True) -> str:
    """The code of a button that has just gone down or, with `repeats`, is repeating; else nothing."""
    if isinstance(event, Button) and event.state is not State.UP and (repeats or event.state is not State.REPEAT):
        return event.code
    return ""


@dataclass
class Line:
    text: str = ""
    blank: str = ""
    """What is shown, dimly, while nothing is typed."""

    def handle(self, event: Event) -> None:
        if isinstance(event, Text):
            self.text = (self.text + event.char)[:LONGEST]
        elif pressed(event) == "key:backspace":
            self.text = self.text[:-1]

"""Which codes do which actions."""

from collections.abc import Iterable, Mapping
from typing import Any

from cursedcraft.api import Action


class Bindings:
    """The defaults and the player's additions. A code that the player bound no longer does its default."""

    def __init__(self, actions: Iterable[Action], settings: Mapping[str, Any]) -> None:
        self.actions = {action.name: action for action in actions}
        self.added = {name: str(settings[f"bind.{name}"]).split() for name in self.actions}
        taken = {code for codes in self.added.values() for code in codes}
        self.codes = {
            name: [code for code in action.keys if code not in taken] + self.added[name]
            for name, action in self.actions.items()
        }
        self._by_code: dict[str, list[Action]] = {}
        for name, codes in self.codes.items():
            for code in codes:
                self._by_code.setdefault(code, []).append(self.actions[name])

    def bound_to(self, code: str) -> list[Action]:
        return self._by_code.get(code, [])

    def spell(self, name: str) -> str:
        """An action's codes as the player knows them."""
        return ", ".join(map(spell_code, self.codes[name]))

    def first(self, name: str) -> str:
        return spell_code(self.codes[name][0]) if self.codes[name] else "(unbound)"


def spell_code(code: str) -> str:
    device, _, name = code.partition(":")
    if device == "mouse":
        return name.replace("_", " ").capitalize() if name.startswith("wheel") else f"{name.capitalize()} click"
    return f"Pad {name.replace('button', '')}" if device == "joy" else name.capitalize()

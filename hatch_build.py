"""Point the extras at the plugins in this checkout, so that pip never asks an index for them."""

import re
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PLUGINS = Path(__file__).resolve().parent / "plugins"


def localize(requirement: str) -> str:
    pinned = re.fullmatch(r"cursedcraft-([\w-]+)==[^;]+(;.*)?", requirement)
    if not pinned or not (PLUGINS / pinned[1]).is_dir():  # An sdist has no plugins/, and so stays clean.
        return requirement
    return f"cursedcraft-{pinned[1]} @ {(PLUGINS / pinned[1]).as_uri()} {pinned[2] or ''}".strip()


class LocalPlugins(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for extra in self.metadata.core.optional_dependencies.values():
            extra[:] = map(localize, extra)

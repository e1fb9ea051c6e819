"""A new plugin's files, from the templates beside this one."""

import re
from pathlib import Path
from string import Template

from cursedcraft.api import API_VERSION, GameError
from cursedcraft.host.plugins import EXTRAS

HOOKS = {
    "renderer": ("renderers", "Renderer"),
    "input": ("inputs", "InputSource"),
    "audio": ("audio", "Speaker"),
    "physics": ("physics", "Physics"),
}
_BUILT_IN = ("builtin", "terminal", "ncurses", "headless", "flight", "walking", "auto", "none")


def scaffold(parent: Path, name: str, kind: str) -> Path:
    """Write the package into a new folder in `parent`, and return that."""
    name = name.lower().removeprefix("cursedcraft-")
    if not re.fullmatch(r"[a-z][a-z0-9]{0,30}([-_][a-z0-9]{1,30}){0,3}", name):
        raise GameError(f"a plugin cannot be called {name}: use letters, digits and hyphens, starting with a letter")
    if name in (*_BUILT_IN, *EXTRAS, *EXTRAS.values()):
        raise GameError(f"the name {name} is taken by a part of cursedcraft")
    folder, package = parent / f"cursedcraft-{name}", f"cursedcraft_{name.replace('-', '_')}"
    hook, protocol = HOOKS[kind]
    fields = {"name": name, "package": package, "kind": kind, "hook": hook, "protocol": protocol, "api": API_VERSION}
    fields["priority"] = {"input": 50, "physics": 60}.get(kind)
    fields["flags"] = {"renderer": f" --renderer {name}", "audio": f" --audio {name}"}.get(kind, "")
    files = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"{package}/__init__.py": "entry",
        f"{package}/backend.py": kind,
        f"tests/test_{package}.py": f"{kind}_test",
    }
    folder.mkdir()  # An existing folder is an error, so nothing is ever written over.
    for target, template in files.items():
        text = (Path(__file__).parent / "templates" / f"{template}.txt").read_text("utf-8")
        (folder / target).parent.mkdir(exist_ok=True)
        (folder / target).write_text(Template(text).substitute(fields), "utf-8")
    (folder / package / "py.typed").touch()
    return folder

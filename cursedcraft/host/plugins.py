"""Finding plugins and collecting their records. pluggy isolates nothing, so each gets a manager of its own."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Any

import pluggy

from cursedcraft import builtin
from cursedcraft.api import (
    API_VERSION,
    Action,
    Backend,
    Command,
    Feature,
    Format,
    GameError,
    MusicPlayer,
    Setting,
    describe,
    hooks,
)

KINDS = {
    **dict.fromkeys(("renderers", "inputs", "audio", "physics"), Backend),
    "music": MusicPlayer,
    **{"features": Feature, "formats": Format, "settings": Setting, "actions": Action, "commands": Command},
}
# The extra that brings each of our own back ends, plugins and formats, to name when one is missing.
EXTRAS = {
    **{name: name for name in ("physics", "sdl", "fbdev", "keyevent", "gpm", "midi", "caca", "termgfx", "cub", "vox")},
    **{
        "sdl-audio": "sdl",
        "pcspeaker": "sound",
        "pcsp": "sound",
        "kitty": "termgfx",
        "sixel": "termgfx",
        "mid": "midi",
    },
}


@dataclass
class Plugin:
    name: str
    version: str = ""
    enabled: bool = True
    problem: str = ""
    records: dict[str, list[Any]] = field(default_factory=dict)

    @property
    def offers(self) -> str:
        kinds = [kind for kind in KINDS if self.records.get(kind) and kind not in ("settings", "actions", "commands")]
        return "; ".join(f"{kind}: {', '.join(map(name_of, self.records[kind]))}" for kind in kinds)


def name_of(record: Any) -> str:
    if isinstance(record, Format):
        return record.suffix.lower()
    return str(record.key if isinstance(record, Setting) else record.name)


class Plugins:
    def __init__(self, disabled: Collection[str] = (), modules: Mapping[str, object] | None = None) -> None:
        """`modules` stands in for the installed plugins."""
        self.found = [_load(Plugin("builtin"), lambda: builtin)]
        if modules is not None:
            self.found += [_load(Plugin(name), lambda m=module: m) for name, module in modules.items()]  # type: ignore[misc]
            return
        for point in sorted(entry_points(group="cursedcraft"), key=lambda point: point.name):
            plugin = Plugin(point.name, point.dist.version if point.dist else "", point.name.lower() not in disabled)
            self.found.append(_load(plugin, point.load) if plugin.enabled else plugin)

    def records(self, kind: str) -> dict[str, Any]:
        """By name. The core's names come first and cannot be taken over."""
        named: dict[str, Any] = {}
        for plugin in self.found:
            for record in plugin.records.get(kind, ()):
                named.setdefault(name_of(record), record)
        return named

    def get(self, name: str) -> Plugin:
        for plugin in self.found:
            if plugin.name.lower() == name.lower():
                return plugin
        raise self.missing("plugin", name, [plugin.name for plugin in self.found[1:]])

    def missing(self, what: str, name: str, known: Iterable[str]) -> GameError:
        """The error for something that no working plugin offers, with the way to get it."""
        extra = EXTRAS.get(name.lstrip("."))
        for plugin in self.found:
            if plugin.name in (name.lstrip("."), extra) and (plugin.problem or not plugin.enabled):
                why = plugin.problem or f"it is disabled (fix: cursedcraft plugins enable {plugin.name})"
                return GameError(f"{what} {name} comes from the {plugin.name} plugin, but {why}")
        if what == "plugin" and any(plugin.name == extra for plugin in self.found):
            return GameError(f"{name} is a part of the {extra} plugin")
        if extra and not any(plugin.name == name for plugin in self.found):
            return GameError(f'{what} {name} is not installed (fix: in the checkout, pip install ".[{extra}]")')
        return GameError(f"there is no {what} {name}; there is {', '.join(known) or 'none'}")


def _load(plugin: Plugin, module: Callable[[], object]) -> Plugin:
    try:
        plugin.records = _collect(module())
    except (Exception, SystemExit) as error:
        plugin.problem = describe(error)
    return plugin


def _collect(module: object) -> dict[str, list[Any]]:
    version = getattr(module, "API_VERSION", API_VERSION)
    if version != API_VERSION:
        older = "cursedcraft" if version > API_VERSION else "the plugin"
        raise GameError(f"{older} is too old: the plugin is for API version {version} and the game has {API_VERSION}")
    manager = pluggy.PluginManager("cursedcraft")
    manager.add_hookspecs(hooks)
    manager.register(module, "plugin")
    manager.check_pending()
    records = {}
    for kind, expected in KINDS.items():
        records[kind] = [record for answer in getattr(manager.hook, f"cursedcraft_{kind}")() for record in answer]
        if not all(isinstance(record, expected) for record in records[kind]):
            raise GameError(f"cursedcraft_{kind} must yield {expected.__name__} records")
    return records

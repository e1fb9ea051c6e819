"""One run's plugins and settings, and the guard that stands between the game and its plugins."""

import os
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cursedcraft.api import Backend, GameError, Unavailable, Voice, describe, printable
from cursedcraft.host.paths import home_folder, shipped
from cursedcraft.host.plugins import Plugins
from cursedcraft.host.settings import OptionsFile, Settings, binding_setting, split_line


@dataclass
class Flags:
    """What the command line asks for this run."""

    home: Path | None = None
    renderer: str | None = None
    audio: str | None = None
    enable: list[str] = field(default_factory=list)
    disable: list[str] = field(default_factory=list)
    set: list[str] = field(default_factory=list)


def _no_voice() -> Voice:
    raise Unavailable("there is no speaker", "see the audio lines of `cursedcraft doctor`")


class Context:
    """The Host that back ends are given."""

    def __init__(self, flags: Flags, modules: Mapping[str, object] | None = None) -> None:
        self.flags, self.home = flags, home_folder(flags.home)
        self.now = time.monotonic()
        self.log = self.home / "log.txt"
        """Where stderr goes during play, and the traceback of a crash."""
        self.notices: deque[str] = deque(maxlen=20)
        """Lines that wait to be shown."""
        self.problems: list[str] = []
        """Lines that are also printed once the screen is restored."""
        self.voice: Callable[[], Voice] = _no_voice
        self.strict = bool(os.environ.get("CURSEDCRAFT_STRICT"))
        """Let plugins' exceptions through, for tests and plugin authors."""
        options, lines = OptionsFile(self.home / "options.txt"), list[str]()
        try:
            lines = options.lines()
        except (OSError, GameError) as error:
            self.report(f"{describe(error)}; using the default settings")
        saved = dict(map(split_line, [*lines, *flags.set])).get("disabled_plugins") or ""
        disabled = {*names_in(saved), *map(str.lower, flags.disable)} - set(map(str.lower, flags.enable))
        self.plugins = Plugins(disabled, modules)
        for name in (*flags.enable, *flags.disable):
            self.plugins.get(name)
        for plugin in self.plugins.found:
            if plugin.problem:
                self.report(f"plugin {plugin.name} was left out: {plugin.problem}")
        bindings = map(binding_setting, self.plugins.records("actions").values())
        self.settings = Settings(options, [*self.plugins.records("settings").values(), *bindings], self.report)
        self.settings.read(lines)
        for pair in flags.set:
            key, text = split_line(pair)
            if text is None:
                raise GameError(f"--set takes KEY=VALUE, not {pair}")
            self.settings.override(key, text)

    def folders(self, name: str) -> Sequence[Path]:
        return list(dict.fromkeys([self.home / name, shipped(name)]))

    def notify(self, text: str) -> None:
        self.notices.append(printable(text))

    def report(self, text: str) -> None:
        self.notify(text)
        if printable(text) not in self.problems[-50:]:
            self.problems.append(printable(text))

    def switch_plugin(self, name: str, on: bool) -> None:
        """Save the choice, which holds from the next start."""
        plugin = self.plugins.get(name)
        if plugin is self.plugins.found[0]:
            raise GameError("the built-in plugin is always on")
        others = [other for other in names_in(self.settings["disabled_plugins"]) if other != plugin.name.lower()]
        self.settings.save({"disabled_plugins": " ".join(others if on else [*others, plugin.name.lower()])})

    @contextmanager
    def guard(self, name: str, then: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Report a plugin's failure and call `then`, instead of letting it end the game."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if self.strict:
                raise
            self.report(f"{name} failed: {describe(error)}")
            then()

    def ranked(self, kind: str) -> list[Backend[Any]]:
        """The back ends that may be used unasked, best first."""
        willing = [backend for backend in self.plugins.records(kind).values() if backend.priority is not None]
        return sorted(willing, key=lambda backend: (-backend.priority, backend.name))

    def named(self, kind: str, name: str) -> Backend[Any]:
        backends: dict[str, Backend[Any]] = self.plugins.records(kind)
        if name not in backends:
            raise self.plugins.missing(
                {"renderers": "renderer", "audio": "audio back end"}.get(kind, kind), name, backends
            )
        return backends[name]

    def open(self, backend: Backend[Any]) -> Any:
        """The back end's object. Whatever goes wrong is raised as Unavailable, under the back end's name."""
        try:
            return backend.open(self)
        except Unavailable as error:
            raise Unavailable(f"{backend.name}: {error.why}", error.fix) from error
        except Exception as error:
            if self.strict:
                raise
            self.report(f"{backend.name}: {describe(error)}")
            raise Unavailable(f"{backend.name}: {describe(error)}") from error

    def choose(
        self, kind: str, demand: str | None = None, wish: str = "auto", but: Collection[str] = ()
    ) -> tuple[Backend[Any], Any]:
        """Open the demanded back end or fail; else the wished one; else the best that opens, `but` these."""
        if demand and demand != "auto":
            return self.named(kind, demand), self.open(self.named(kind, demand))
        if not demand and wish not in ("auto", *but):
            try:
                return self.choose(kind, wish)
            except GameError as error:
                self.report(str(error))
        reasons = []
        for backend in self.ranked(kind):
            try:
                if backend.name not in but:
                    return backend, self.open(backend)
            except Unavailable as error:
                reasons.append(error)
        raise reasons[0] if reasons else Unavailable(f"no plugin offers {kind}")


def names_in(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()

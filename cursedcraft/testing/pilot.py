"""Drives the real game with no display, on a clock of its own."""

from collections.abc import Iterable, Mapping
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Self

from cursedcraft.api import TICKS_PER_SECOND, Button, Event, Frame, GameError, State, Text, Viewport
from cursedcraft.app import App
from cursedcraft.builtin.headless import Headless
from cursedcraft.game.session import Session
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.storage import NATIVE
from cursedcraft.ui.play import Play
from cursedcraft.ui.task import Task
from cursedcraft.world import World


def strict_host(
    flags: Flags, plugins: Iterable[str | ModuleType], settings: Mapping[str, object] | None = None
) -> Context:
    """A host with only these plugins, each an installed one's name or a module, whose errors are raised."""
    installed, modules = entry_points(group="cursedcraft"), {}
    for plugin in plugins:
        if isinstance(plugin, str) and plugin not in installed.names:
            raise GameError(f"no plugin called {plugin} is installed")
        modules[getattr(plugin, "__name__", str(plugin))] = (
            installed[plugin].load() if isinstance(plugin, str) else plugin
        )
    flags.set += [f"{key}={value}" for key, value in (settings or {}).items()]
    host = Context(flags, modules)
    host.strict = True
    return host


class Pilot:
    """Opens on `world`, or else on the menu. Keys are named as in bindings, with or without `key:`.

    A World is saved in `home` as `world`, or `world 2` and so on; text is a saved world's name or a path.
    """

    def __init__(
        self,
        home: Path,
        world: World | Path | str | None = None,
        plugins: Iterable[str | ModuleType] = (),
        settings: Mapping[str, object] | None = None,
        renderer: str = "headless",
        audio: str = "none",
    ) -> None:
        self.host = strict_host(Flags(home, renderer, audio), plugins, settings)
        self.host.now = self.now = 1000.0
        self.app = App(self.host)
        shelf = self.app.shell.shelf
        if isinstance(world, World):
            shelf.create(path := shelf.free_path("world", NATIVE), world)
            world = path
        try:
            self.app.open(None if world is None else shelf.find(str(world)))
            self.wait(0)
        except BaseException:
            self.close()
            raise

    @property
    def running(self) -> bool:
        return bool(self.app.shell.screens)

    @property
    def game(self) -> Session:
        """The world in play, as the `Game` protocol has it."""
        for screen in self.app.shell.screens:
            if isinstance(screen, Play):
                return screen.session
        raise GameError(f"no world is open; the screen shows:\n{self.text}")

    @property
    def frame(self) -> Frame:
        """The last one that the headless renderer got."""
        assert self._headless.frame
        return self._headless.frame

    @property
    def text(self) -> str:
        """The menu or the HUD."""
        return "\n".join(self.frame.cells.lines()) if self.frame.cells else ""

    def resize(self, viewport: Viewport) -> None:
        self._headless.resize(viewport)
        self.wait(0)

    def send(self, *events: Event) -> None:
        """Deliver these, and let one frame pass."""
        self.app.devices.post(events)
        self.wait(0)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.hold(key, seconds=0)

    def hold(self, *keys: str, seconds: float, fps: float = TICKS_PER_SECOND) -> None:
        codes = [key if ":" in key[:-1] else f"key:{key}" for key in keys]
        self.app.devices.post(Button(code, State.DOWN) for code in codes)
        self.wait(seconds, fps)
        self.send(*(Button(code, State.UP) for code in codes))

    def type(self, text: str) -> None:
        self.send(*map(Text, text))

    def command(self, line: str) -> None:
        """Run a line of the `/` command line."""
        self.type("/")
        self.type(line)
        self.press("enter")

    def wait(self, seconds: float, fps: float = TICKS_PER_SECOND) -> None:
        """Let this much time pass, and at least one frame. Loading takes no time on this clock."""
        for _ in range(max(round(seconds * fps), 1)):
            self._step(1 / fps)
            while self.running and isinstance(task := self.app.shell.screens[-1], Task):
                task.thread.join()
                self._step(1 / fps)

    def close(self) -> None:
        """End as on Ctrl+C, with the world saved."""
        self.app.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def _headless(self) -> Headless:
        renderer = self.app.devices.renderer
        assert isinstance(renderer, Headless), "only the headless renderer keeps its frames"
        return renderer

    def _step(self, seconds: float) -> None:
        self.now += seconds
        if self.running:
            self.app.step(self.now)

"""The open renderer and input sources, as one stream of events."""

from collections.abc import Iterable
from contextlib import suppress

from cursedcraft.api import (
    Backend,
    Event,
    Frame,
    GameError,
    InputSource,
    Motion,
    Renderer,
    Signal,
    Unavailable,
    Viewport,
)
from cursedcraft.host.claims import Claims
from cursedcraft.host.context import Context
from cursedcraft.host.pointer import MenuPointer


class Devices:
    def __init__(self, host: Context) -> None:
        self._host = host
        self._inputs: dict[str, InputSource] = {}
        self._claims, self._pointer = Claims(), MenuPointer()
        self._own: list[Event] = []
        self._chosen: Backend[Renderer] | None = None
        self._in_world = False
        self._failed: set[str] = set()
        self.renderer: Renderer | None = None
        self.name = ""
        self.stranded = False
        """The renderer failed in play, and no other would open."""

    @property
    def in_window(self) -> bool:
        return self._chosen is not None and self._chosen.windowed and self.name == self._chosen.name

    def open(self, in_world: bool) -> None:
        """Raises GameError if there is no renderer to be had."""
        host = self._host
        self._chosen, renderer = host.choose("renderers", host.flags.renderer, host.settings["renderer"])
        self._use(self._chosen, renderer)
        self._in_world = True
        self.show_world(in_world)
        for backend in host.ranked("inputs"):
            with suppress(Unavailable):  # `doctor` tells why.
                self._inputs[backend.name] = host.open(backend)

    def show_world(self, in_world: bool) -> None:
        """A window opens with a world and closes with it, if there is a terminal to go back to."""
        changed, self._in_world = in_world != self._in_world, in_world
        if changed and self._chosen and self._chosen.windowed and self.in_window != in_world:
            try:
                # The new one opens first, so that the old one is still there if it cannot.
                self._use(*self._host.choose("renderers", self._chosen.name if in_world else None, but=[self.name]))
            except Unavailable as error:
                if in_world:
                    self._host.report(str(error))

    def switch_renderer(self, name: str) -> None:
        """Go on with another renderer. If it does not open, raise GameError and go on as before."""
        flags, in_world = self._host.flags, self._in_world
        before, flags.renderer = flags.renderer, name
        self.close()
        try:
            self.open(in_world)
        except GameError:
            flags.renderer = before
            self.open(in_world)
            raise

    def post(self, events: Iterable[Event]) -> None:
        """Have the next poll give these too."""
        self._own += events

    def poll(self) -> list[Event]:
        heard: dict[str, list[Event]] = {}
        if self.renderer:
            with self._host.guard(self.name, self._replace_renderer):
                heard[self.name] = list(self.renderer.poll())
        for name, source in list(self._inputs.items()):
            with self._host.guard(name, lambda name=name: self._drop(name)):  # type: ignore[misc]
                heard[name] = list(source.poll())
        events, self._own = self._own, []
        merged = self._claims.merge(self.name, heard, self._host.now)
        if any(isinstance(event, Motion) for event in heard.get(self.name, ())):  # A window has its own pointer.
            return events + merged
        return events + list(map(self._pointer.follow, merged))

    def viewport(self) -> Viewport | None:
        with self._host.guard(self.name, self._replace_renderer):
            viewport = self.renderer.viewport() if self.renderer else None
            if viewport is not None and not (isinstance(viewport, Viewport) and viewport.width * viewport.height > 0):
                raise TypeError("viewport() must return a Viewport that has a size, or None")
            return viewport
        return None

    def present(self, frame: Frame) -> None:
        with self._host.guard(self.name, self._replace_renderer):
            assert self.renderer
            self.renderer.present(self._pointer.over(frame))

    def close(self) -> None:
        for name in list(self._inputs):
            self._drop(name)
        self._close_renderer()

    def _use(self, backend: Backend[Renderer], renderer: Renderer) -> None:
        self._close_renderer()
        self.name, self.renderer = backend.name, renderer
        self._own += [Signal.FOCUS_LOST, Signal.REDRAW]

    def _close_renderer(self) -> None:
        renderer, self.renderer = self.renderer, None
        self._shut(self.name, renderer)

    def _replace_renderer(self) -> None:
        """Go on with the best that has not failed."""
        self._close_renderer()
        self._chosen = self._host.flags.renderer = None
        self._failed.add(self.name)
        try:
            self._use(*self._host.choose("renderers", but=self._failed))
        except Unavailable:
            self.stranded = True
            self._own.append(Signal.QUIT)

    def _drop(self, name: str) -> None:
        self._shut(name, self._inputs.pop(name))
        self._own.append(Signal.FOCUS_LOST)

    def _shut(self, name: str, source: InputSource | None) -> None:
        self._claims.withdraw(name)
        if source:
            with self._host.guard(name):
                source.close()

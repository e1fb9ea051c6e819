"""The settings menus. Every change is saved at once."""

from collections.abc import Hashable, Iterator
from functools import partial

from cursedcraft.api import Action, Backend, Event, GameError, Renderer, Setting, describe, spell
from cursedcraft.game.bindings import spell_code
from cursedcraft.host.context import names_in
from cursedcraft.host.plugins import Plugin
from cursedcraft.host.settings import Settings
from cursedcraft.ui.line import pressed
from cursedcraft.ui.menu import Menu
from cursedcraft.ui.rows import Row
from cursedcraft.ui.shell import Shell

CAPTURE_SECONDS = 1.0


def setting_rows(settings: Settings, page: str) -> Iterator[Row]:
    def place(setting: Setting) -> int | None:
        return setting.options.index(settings[setting.key]) if settings[setting.key] in setting.options else None

    def value(setting: Setting) -> str:
        at = place(setting)
        return spell(settings[setting.key]) if at is None else setting.name(at)

    def step(setting: Setting, way: int) -> None:
        at = place(setting)
        settings.save({setting.key: setting.options[0 if at is None else (at + way) % len(setting.options)]})

    for setting in settings.declared.values():
        if setting.page == page and setting.options:
            yield Row(setting.label, partial(step, setting, 1), partial(value, setting), step=partial(step, setting))


class Options(Menu):
    def __init__(self, shell: Shell) -> None:
        settings = shell.host.settings
        rows = [
            *setting_rows(settings, "Game"),
            Row("Input", lambda: shell.push(Input(shell)), lambda: "keys, mouse, pad..."),
            Row("Plugins", lambda: shell.push(Plugins(shell)), lambda: "on and off..."),
            Row("Renderer", lambda: shell.push(Renderers(shell)), lambda: f"{settings['renderer']}..."),
            *setting_rows(settings, "Display"),
            *setting_rows(settings, "Sound"),
            Row(
                "Speaker", lambda: None, lambda: shell.sound.speaker.partition(":")[0], hint=lambda: shell.sound.speaker
            ),
        ]
        super().__init__(shell, "Settings", rows)


class Renderers(Menu):
    width = 76

    def __init__(self, shell: Shell) -> None:
        backends: list[Backend[Renderer]] = list(shell.host.plugins.records("renderers").values())
        summaries = {"auto": "the best for this terminal"} | {each.name: each.summary for each in backends}
        del summaries["headless"]  # There would be no way back.
        rows = [Row(name, partial(self._use, name), partial(str, summary)) for name, summary in summaries.items()]
        super().__init__(shell, "Renderer", rows)

    def _use(self, name: str) -> None:
        self.shell.devices.switch_renderer(name)
        self.shell.host.settings.save({"renderer": name})
        self.back()


class Plugins(Menu):
    def __init__(self, shell: Shell) -> None:
        self._host = shell.host
        rows = [self._row(plugin) for plugin in shell.host.plugins.found[1:]]
        text = "Changes hold from the next start." if rows else "No plugins are installed."
        super().__init__(shell, "Plugins", rows, text)

    def _row(self, plugin: Plugin) -> Row:
        def on() -> bool:
            return plugin.name.lower() not in names_in(self._host.settings["disabled_plugins"])

        def switch(way: int = 1) -> None:
            self._host.switch_plugin(plugin.name, not on())

        return Row(plugin.name, switch, lambda: spell(on()), step=switch, hint=lambda: plugin.problem or plugin.offers)


class Input(Menu):
    width = 76

    def __init__(self, shell: Shell) -> None:
        self._settings, self._bindings = shell.host.settings, shell.bindings()
        self._capturing: Action | None = None
        self._deadline = self._now = 0.0
        rows = [
            *setting_rows(self._settings, "Input"),
            Row("Standard gamepad layout", self._standard_pad, lambda: "apply"),
            *map(self._row, self._bindings.actions.values()),
        ]
        super().__init__(shell, "Input", rows)

    def handle(self, event: Event, now: float) -> None:
        self._now, action, code = now, self._capturing, pressed(event, repeats=False)
        if action is None:
            super().handle(event, now)
        elif code:
            self._capturing, before = None, self._bindings.bound_to(code)
            try:
                self._add({action.name: [code]} if code != "key:esc" else {})
                if lost := [other.label for other in before if other not in self._bindings.bound_to(code)]:
                    self.message = f"{spell_code(code)} no longer does {' or '.join(lost)}"
                self.shell.sound.cue("select")
            except (GameError, OSError) as error:
                self.message = describe(error)

    def update(self, now: float) -> Hashable:
        if self._capturing and now > self._deadline:
            self._capturing, self.message = None, "Nothing was pressed"
        return self.message

    def _row(self, action: Action) -> Row:
        def value() -> str:
            return "press a key or button..." if self._capturing is action else self._bindings.spell(action.name)

        def capture() -> None:
            self._capturing, self._deadline = action, self._now + CAPTURE_SECONDS

        buttons = {"SET": capture, "RESET": lambda: self._save({action.name: []})}
        hint = "SET adds what you press within a second; RESET leaves the defaults"
        return Row(action.label, capture, value, buttons=buttons, hint=lambda: hint)

    def _standard_pad(self) -> None:
        self._add({name: list(action.pad) for name, action in self._bindings.actions.items()})
        self.shell.host.notify("The pad now has the standard layout")

    def _add(self, codes: dict[str, list[str]]) -> None:
        """A code moves from wherever the player had bound it before."""
        moving, added = {code for some in codes.values() for code in some}, self._bindings.added
        wanted = {name: [code for code in added[name] if code not in moving] + codes.get(name, []) for name in added}
        self._save({name: some for name, some in wanted.items() if some != added[name]})

    def _save(self, codes: dict[str, list[str]]) -> None:
        try:
            self._settings.save({f"bind.{name}": " ".join(some) for name, some in codes.items()})
        finally:
            self._bindings = self.shell.bindings()

"""The options that every command takes, and the kinds of argument that several do."""

import json
import os
import traceback
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from cursedcraft.api import describe, printable
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.shelf import Shelf


class Run:
    """One use of the command. Plugins are loaded when a command first asks for `host`."""

    def __init__(self) -> None:
        self.flags = Flags()
        self.error = ""
        self.abandon_threads = False

    @cached_property
    def host(self) -> Context:
        host = Context(self.flags)
        for kind, name in (("renderers", self.flags.renderer), ("audio", self.flags.audio)):
            if name and name != "auto" and (kind, name) != ("audio", "none"):
                host.named(kind, name)
        return host

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.host)

    def problems(self) -> list[str]:
        return [*(self.host.problems if "host" in vars(self) else []), *filter(None, [self.error])]

    def log_crash(self, error: Exception) -> str:
        """Keep the traceback out of the player's way. Return the line to show in its place."""
        if os.environ.get("CURSEDCRAFT_STRICT"):
            raise error
        with suppress(Exception):
            self.host.log.parent.mkdir(parents=True, exist_ok=True)
            with self.host.log.open("a", errors="replace") as log:
                traceback.print_exception(error, file=log)
            return f"internal error: {describe(error)}; the details are in {printable(self.host.log)}"
        return f"internal error: {describe(error)}"


def _keep(context: click.Context, option: click.Parameter, value: Any) -> None:
    flags = context.ensure_object(Run).flags
    if isinstance(value, tuple):
        getattr(flags, str(option.name)).extend(value)
    elif value is not None:
        setattr(flags, str(option.name), value.lower() if isinstance(value, str) else value)


def add_run_options(command: click.Command) -> None:
    """To this command and all below it, so that they work before or after a subcommand."""
    options: dict[str, dict[str, Any]] = {
        "--renderer": {"metavar": "NAME", "help": "Draw with this renderer, or fail."},
        "--audio": {"metavar": "NAME", "help": "Sound through this back end, or none."},
        "--enable": {"metavar": "PLUGIN", "multiple": True, "help": "Use a disabled plugin for this run."},
        "--disable": {"metavar": "PLUGIN", "multiple": True, "help": "Leave a plugin out of this run."},
        "--set": {"metavar": "KEY=VALUE", "multiple": True, "help": "Change a setting for this run."},
        "--home": {"type": click.Path(file_okay=False, path_type=Path), "help": "Keep worlds and options here."},
    }
    if not any(option.name == "home" for option in command.params):
        command.params += [
            click.Option([name], expose_value=False, callback=_keep, **more) for name, more in options.items()
        ]
    for below in getattr(command, "commands", {}).values():
        add_run_options(below)


class Numbers(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """Several numbers in one word, shaped like `example`: 64x64x64, or 1.5,20,-3."""

    def __init__(self, example: str) -> None:
        self.name, self._separator = example, "," if "," in example else "x"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[float, ...]:
        parts = value.lower().replace("\N{MULTIPLICATION SIGN}", "x").split(self._separator)
        with suppress(ValueError):
            if len(parts) == self.name.count(self._separator) + 1:
                return tuple(map(float if self._separator == "," else int, parts))
        raise click.BadParameter(f"{value} is not of the form {self.name}", ctx, param)


def complete_world(context: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    names = [entry.name for entry in context.ensure_object(Run).shelf.entries() if entry.name.startswith(typed)]
    return [printable(name) for name in names] or [CompletionItem(typed, type="file")]


world_argument = click.argument("world", shell_complete=complete_world)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def say(text: object) -> None:
    click.echo(printable(text))


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def say_table(rows: Iterable[Sequence[object]]) -> None:
    table = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())

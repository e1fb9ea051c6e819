"""`cursedcraft plugins`."""

from pathlib import Path

import click

from cursedcraft.api import GameError
from cursedcraft.cli.common import Run, json_option, say, say_json, say_table
from cursedcraft.host.plugins import Plugin, name_of
from cursedcraft.host.process import stderr_to_log


def _complete_name(context: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [each.name for each in context.ensure_object(Run).host.plugins.found if each.name.startswith(typed)]


name_argument = click.argument("name", shell_complete=_complete_name)


def _state(plugin: Plugin) -> str:
    return "broken" if plugin.problem else "enabled" if plugin.enabled else "disabled"


@click.group()
def plugins() -> None:
    """List, switch, check and start plugins."""


@plugins.command("list")
@json_option
@click.pass_obj
def list_(run: Run, as_json: bool) -> None:
    """Show the installed plugins, and what each offers."""
    found = run.host.plugins.found
    if as_json:
        say_json(
            [
                {"name": each.name, "version": each.version, "enabled": each.enabled, "problem": each.problem or None}
                | {"provides": {kind: list(map(name_of, some)) for kind, some in each.records.items() if some}}
                for each in found
            ]
        )
    else:
        say_table((each.name, each.version, _state(each), each.problem or each.offers) for each in found)


@plugins.command()
@name_argument
@click.pass_obj
def enable(run: Run, name: str) -> None:
    """Use a plugin from now on."""
    run.host.switch_plugin(name, True)
    say(f"{name} is enabled")


@plugins.command()
@name_argument
@click.pass_obj
def disable(run: Run, name: str) -> None:
    """Leave a plugin out from now on, without importing it."""
    run.host.switch_plugin(name, False)
    say(f"{name} is disabled")


@plugins.command()
@name_argument
@click.pass_obj
def check(run: Run, name: str) -> None:
    """Hold a plugin to the contract of each thing that it offers."""
    from cursedcraft.testing import check_plugin

    with stderr_to_log(run.host.log):
        results = check_plugin(run.host, name)
    say_table(results)
    if failed := sum(result.verdict == "FAILED" for result in results):
        raise GameError(f"{name} failed {failed} of its {len(results)} checks")


@plugins.command()
@click.argument("name")
@click.option("--kind", type=click.Choice(["renderer", "input", "audio", "physics"]), default="renderer")
def new(name: str, kind: str) -> None:
    """Write a working plugin, with its tests, into the folder cursedcraft-NAME."""
    from cursedcraft.testing.scaffold import scaffold

    folder = scaffold(Path(), name, kind)
    say(f"Created {folder}. Next: pip install -e ./{folder} && cursedcraft plugins check {name}")

"""`cursedcraft config`."""

import click

from cursedcraft.api import spell
from cursedcraft.cli.common import Run, say, say_table


def _complete_key(context: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [key for key in context.ensure_object(Run).host.settings if key.startswith(typed)]


key_argument = click.argument("key", shell_complete=_complete_key)


@click.group()
def config() -> None:
    """Read and change options.txt."""


@config.command("list")
@click.pass_obj
def list_(run: Run) -> None:
    """Show every setting, and what it may be."""
    settings = run.host.settings
    say_table((f"{key}={spell(settings[key])}", f"# {setting.allowed}") for key, setting in settings.declared.items())


@config.command()
@key_argument
@click.pass_obj
def get(run: Run, key: str) -> None:
    """Show one setting."""
    say(spell(run.host.settings[run.host.settings.setting(key).key]))


@config.command("set", context_settings={"ignore_unknown_options": True})
@key_argument
@click.argument("value")
@click.pass_obj
def set_(run: Run, key: str, value: str) -> None:
    """Change one setting, and save it."""
    host = run.host
    key = host.settings.setting(key).key
    host.settings.override(key, value)
    kind = {"renderer": "renderers", "audio": "audio"}.get(key)
    if kind and host.settings[key] not in ("auto", "none"):
        host.named(kind, host.settings[key])
    host.settings.save({key: host.settings[key]})


@config.command()
@click.argument("keys", nargs=-1, shell_complete=_complete_key)
@click.pass_obj
def reset(run: Run, keys: tuple[str, ...]) -> None:
    """Put these settings, or all, back to their defaults. The old file becomes options.txt.bak."""
    settings = run.host.settings
    settings.reset([settings.setting(key).key for key in keys or settings])

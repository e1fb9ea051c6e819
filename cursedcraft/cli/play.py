"""The commands that start the game."""

from pathlib import Path

import click

from cursedcraft.api import GameError
from cursedcraft.cli.common import Run, world_argument


@click.group("cursedcraft", invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cursedcraft", message="%(prog)s %(version)s")
@click.pass_context
def menu(context: click.Context) -> None:
    """A 3D voxel sandbox for the terminal. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        _start(context.ensure_object(Run), None)


@click.command()
@world_argument
@click.pass_obj
def play(run: Run, world: str) -> None:
    """Play a saved world, or a .dat, .cub or .vox file."""
    _start(run, run.shelf.find(world))


def _start(run: Run, world: Path | None) -> None:
    from cursedcraft.app import App

    app = App(run.host)
    try:
        app.run(world)
    finally:
        run.abandon_threads = app.shell.warmup.busy
    if app.devices.stranded:
        raise GameError("the game had to end, since no other renderer would open")

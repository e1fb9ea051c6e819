"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import sys
from contextlib import suppress

import click

from cursedcraft.api import BadFile, GameError, describe, printable
from cursedcraft.cli import bench, config, doctor, music, play, plugins, worlds
from cursedcraft.cli.common import Run, add_run_options


def build() -> click.Group:
    root = play.menu
    for command in (
        *(play.play, worlds.new, worlds.worlds, worlds.info, worlds.shot, worlds.convert),
        *(config.config, plugins.plugins, music.music, doctor.doctor, bench.bench),
    ):
        root.add_command(command)
    add_run_options(root)
    return root


def main() -> None:
    run = Run()
    status = _run(run)
    with suppress(OSError):  # The terminal, or the reader of a pipe, may be gone.
        sys.stdout.flush()
    for line in run.problems():
        _complain(line)
    if run.abandon_threads:  # The compiler cannot be interrupted, nor the interpreter shut down under it.
        os._exit(status)
    sys.exit(status)


def _run(run: Run) -> int:
    try:
        return build().main(prog_name="cursedcraft", obj=run, standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        run.error = printable(error.format_message())
        return error.exit_code
    except click.Abort:
        return 130
    except (GameError, OSError, MemoryError) as error:
        run.error = describe(error) + (_spot(error) if isinstance(error, BadFile) else "")
    except Exception as error:
        run.error = run.log_crash(error)
    return 1


def _spot(error: BadFile) -> str:
    """The line at fault with a mark under the place, cut to a width that any terminal has."""
    if not error.source:
        return ""
    start = max(error.column - 40, 0)
    shown = printable(error.source[start : start + 76])
    return f"\n  {shown}" + f"\n  {' ' * (error.column - 1 - start)}^" * bool(error.column)


def _complain(line: str) -> None:
    with suppress(OSError):
        click.echo(f"cursedcraft: {line}", err=True)

"""Print the sections named on the command line, or all of them, as Markdown tables."""

import importlib

import click

SECTIONS = ("rays", "scenes", "terminal", "waits", "pixels", "framebuffer", "sound", "cub_maps", "vox_files")


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    for name in sections or SECTIONS:
        section = importlib.import_module(f"benchmarks.{name}")
        click.echo(f"\n### {str(section.__doc__).splitlines()[0].rstrip('.')}\n")
        click.echo("| What | Measured | Target | |\n| --- | --- | --- | --- |")
        for row in section.rows():
            click.echo(row)


if __name__ == "__main__":
    main()

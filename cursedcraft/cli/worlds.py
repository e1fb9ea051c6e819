"""The commands that make, list, describe, picture and convert worlds."""

import random
from contextlib import closing, nullcontext
from pathlib import Path

import click

from cursedcraft.api import BadFile, Cell, GameError, Point, Viewport
from cursedcraft.cli.common import Numbers, Run, json_option, say, say_json, say_table, world_argument
from cursedcraft.files import keep_aside
from cursedcraft.host.shelf import locked

OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("name")
@click.option("--size", type=Numbers("64x64x64"), default="64x64x64", help="Width, height and depth.")
@click.option("--seed", type=int, help="The same seed makes the same world.  [default: random]")
@click.option("--steepness", type=float, default=1.0, show_default=True, help="From 0.1 to 3.0.")
@click.option("--terrain", type=click.Choice(["hills", "flat"], case_sensitive=False), default="hills")
@click.pass_obj
def new(run: Run, name: str, size: Cell, seed: int | None, steepness: float, terrain: str) -> None:
    """Generate a world."""
    from cursedcraft.world import generate, spell_size

    path, seed = run.shelf.new_path(name), random.getrandbits(32) if seed is None else seed
    notes = run.shelf.create(path, generate(size, seed, steepness, terrain))
    say("; ".join([f"Created {path}: {spell_size(size)}, seed {seed}", *notes]))


@click.command()
@json_option
@click.pass_obj
def worlds(run: Run, as_json: bool) -> None:
    """List the saved worlds, then the shipped ones."""
    found = [(entry, *run.shelf.inspect(entry)) for entry in run.shelf.entries()]
    if as_json:
        say_json(
            [
                {"name": entry.name, "path": str(entry.path), "size": size, "shipped": entry.shipped}
                | {"played": None if entry.shipped else round(entry.played), "damaged": trouble or None}
                for entry, size, trouble in found
            ]
        )
    else:
        say_table(
            (entry.name, "x".join(map(str, size)) if size else "damaged", entry.when, trouble)
            for entry, size, trouble in found
        )


@click.command()
@world_argument
@json_option
@click.option("--strict", is_flag=True, help="Fail on anything that had to be put up with.")
@click.pass_obj
def info(run: Run, world: str, as_json: bool, strict: bool) -> None:
    """Check a world, and describe it."""
    import numpy as np

    from cursedcraft.world import spell_size

    path = run.shelf.find(world)
    read = run.shelf.storage.read(path)
    if strict and read.notes:
        raise read.notes[0]
    blocks = int(np.count_nonzero(read.blocks))
    if as_json:
        say_json({"size": read.size, "position": read.position, "yaw": read.yaw, "blocks": blocks})
    else:
        position = ", ".join(f"{value:g}" for value in read.position)
        facts = {"file": path, "size": spell_size(read.size), "position": position, "yaw": f"{read.yaw:g}"}
        say_table([*facts.items(), ("blocks", blocks), *(("note", note) for note in read.notes)])


@click.command()
@world_argument
@click.argument("out", type=OUTPUT)
@click.option("--size", type=Numbers("1280x720"), default="1280x720", help="Width and height.")
@click.option("--pos", type=Numbers("X,Y,Z"), help="The eye.  [default: the player's]")
@click.option("--yaw", type=float, help="Degrees clockwise from north.")
@click.option("--pitch", type=float, help="Degrees upward.")
@click.pass_obj
def shot(
    run: Run, world: str, out: Path, size: tuple[int, int], pos: Point | None, yaw: float | None, pitch: float | None
) -> None:
    """Render a world to a PNG file."""
    if out.suffix.lower() != ".png":
        raise BadFile(out, "a picture's name must end in .png")
    read = run.shelf.storage.read(run.shelf.find(world))
    from cursedcraft.render.picture import save_png
    from cursedcraft.ui.scene import Scene
    from cursedcraft.ui.sessions import start_session

    with closing(start_session(read, run.host)) as session:
        pose = *(pos or session.position), read.yaw if yaw is None else yaw, read.pitch if pitch is None else pitch
        save_png(Scene(session, run.host).still(Viewport(*size), pose), out)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("out", type=OUTPUT)
@click.pass_obj
def convert(run: Run, source: str, out: Path) -> None:
    """Write a world in the format that OUT's suffix names. A file that was there is kept as OUT.1.bak."""
    storage, path = run.shelf.storage, run.shelf.find(source)
    if out.exists() and out.samefile(path):
        raise GameError(f"{out}: it is the file being read")
    if run.shelf.is_shipped(out):
        raise BadFile(out, "that folder holds the shipped worlds, and is never written to")
    storage.writer_of(out)
    world, rebuild = storage.read(path), storage.format_of(path).sandbox
    world, notes = rebuild(world) if rebuild else (world, [])
    with locked(out) if out.exists() else nullcontext():
        if out.exists():
            notes.append(f"the file that was there is now {keep_aside(out).name}")
        notes += storage.write(world, out)
    say("; ".join([f"Wrote {out}", *notes]))

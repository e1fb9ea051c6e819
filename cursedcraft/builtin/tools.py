"""The builder's commands. Each takes the words that followed it, and returns a line for the player."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from cursedcraft.api import Cell, Game, GameError
from cursedcraft.builtin import shapes
from cursedcraft.builtin.declarations import HOURS
from cursedcraft.world import ONE, Box, World, heading, match_materials, spell_size

LARGEST_RADIUS = 128
IN_THE_AIR = 6  # With no block under the crosshair, tools work this far ahead.


def run(name: str, usage: str, game: Game, words: Sequence[str]) -> str:
    building = fill, box, line, sphere, replace, mark, unmark, copy, paste, rotate, mirror, undo, redo
    tools: list[Callable[..., str]] = [*building, tp, time]
    tool = next(function for function in tools if function.__name__ == name)
    wanted = usage.split()
    if not sum(not word.startswith("[") for word in wanted) <= len(words) <= len(wanted):
        raise GameError(f"Usage: /{name} {usage}")
    if not game.world.rules.sandbox:
        raise GameError("A maze cannot be changed, and has no tools; convert it to .dat to build in it")
    return tool(game, *words)


def fill(game: Game, block: str = "") -> str:
    return _build(game, _selection(game), block, None)


def box(game: Game, block: str = "") -> str:
    return _build(game, _selection(game), block, shapes.shell(_selection(game)))


def line(game: Game, block: str = "") -> str:
    return _build(game, _selection(game), block, shapes.line(*game.marks))


def sphere(game: Game, block: str = "", radius: str = "") -> str:
    if block.isdecimal() and not radius:
        block, radius = "", block
    area = Box.at(_aimed_at(game)).grown(round(_number(radius, 0, LARGEST_RADIUS))) if radius else _selection(game)
    return _build(game, area, block, shapes.ball(area))


def replace(game: Game, old: str, new: str = "") -> str:
    area = _selection(game)
    return _build(game, area, new, game.world.blocks[area.slices] == _block(game, old))


def mark(game: Game, *place: str) -> str:
    if len(place) not in (0, 3):
        raise GameError("Give X, Y and Z, or nothing to mark the block under the crosshair")
    cell = [math.floor(value) for value in _point(game, place)] if place else _aimed_at(game)
    x, y, z = (min(max(at, 0), side - 1) for at, side in zip(cell, game.world.size, strict=True))
    game.marks = [*game.marks, (x, y, z)] if len(game.marks) == 1 else [(x, y, z)]
    game.cue("move")
    return f"Selected {spell_size(_selection(game).size)}" if game.marks[1:] else f"First corner at {x} {y} {z}"


def unmark(game: Game) -> str:
    game.marks, game.pasting = [], False
    return ""


def copy(game: Game) -> str:
    game.clipboard = World(game.world.blocks[_selection(game).slices].copy(), game.world.materials)
    return f"Copied {spell_size(game.clipboard.size)}"


def paste(game: Game, file: str = "") -> str:
    note = ""
    if file:
        model = game.read_world(file)
        table = match_materials(model.materials, game.world.materials)
        game.clipboard, game.pasting = World(table[model.blocks], game.world.materials), False
        note = "" if model.materials is game.world.materials else ", in this world's nearest colours"
    blocks = _clipboard(game).blocks
    if not game.pasting:
        game.pasting = True
        return f"Previewing {spell_size(blocks.shape[::-1])}{note}: paste again to place it"
    area = landing(game)
    game.edit(area, blocks, blocks > 0)
    game.pasting = False
    return "Pasted" if area.within(game.world.box) == area else "Pasted the part that lies inside the world"


def landing(game: Game) -> Box:
    """Where the clipboard would go: centred on the crosshair, standing on or hanging from what it points at."""
    size, hit = _clipboard(game).size, game.target()
    cell = hit.before if hit else _aimed_at(game)
    low = [cell[0] - size[0] // 2, cell[1], cell[2] - size[2] // 2]
    for axis in range(3):
        if hit and hit.before[axis] != hit.cell[axis]:  # Keep clear of that face.
            low[axis] = cell[axis] if hit.before[axis] > hit.cell[axis] else cell[axis] - size[axis] + 1
    return Box.at((low[0], low[1], low[2]), size)


def rotate(game: Game, degrees: str = "90") -> str:
    turns, left = divmod(_number(degrees, -360, 360), 90)
    if left:
        raise GameError("Rotate by 90, 180 or 270")
    copied = _clipboard(game)
    game.clipboard, game.pasting = World(np.rot90(copied.blocks, int(turns), (2, 0)), copied.materials), True
    return f"Rotated by {degrees}"


def mirror(game: Game, axis: str = "") -> str:
    axis = axis.lower() or "xz"[round(game.yaw / 90) % 2]  # Left and right, as the player sees them.
    if axis not in ("x", "y", "z"):
        raise GameError("Mirror along x, y or z")
    if game.pasting:
        game.clipboard = World(np.flip(_clipboard(game).blocks, "zyx".index(axis)), game.world.materials)
    else:
        area = _selection(game)
        game.edit(area, np.flip(game.world.blocks[area.slices], "zyx".index(axis)).copy())
    return f"Mirrored along {axis}"


def undo(game: Game, count: str = "1") -> str:
    done = sum(game.undo() for _ in range(int(_number(count, 1, 10_000))))
    return f"Undid {done}" if done else "Nothing to undo"


def redo(game: Game, count: str = "1") -> str:
    done = sum(game.redo() for _ in range(int(_number(count, 1, 10_000))))
    return f"Redid {done}" if done else "Nothing to redo"


def tp(game: Game, *place: str) -> str:
    x, y, z = _point(game, place)
    game.teleport((x, y, z))
    return "Now at {:.1f} {:.1f} {:.1f}".format(*game.position)


def time(game: Game, hour: str) -> str:
    hours, _, minutes = hour.partition(":")
    game.world.hour = HOURS.get(hour.lower()) or (_number(hours, 0, 24) + _number(minutes or "0", 0, 59) / 60) % 24
    return "It is {:02}:{:02}".format(*divmod(round(game.world.hour * 60) % 1440, 60))


def _build(game: Game, area: Box, block: str, where: shapes.Mask | None) -> str:
    number = _block(game, block)
    game.edit(area, number, where)
    inside = area.within(game.world.box)
    count = inside.volume if where is None else np.count_nonzero(where[inside.relative_to(area.low).slices])
    return f"{count:,} blocks of {game.world.materials[number].name}"


def _selection(game: Game) -> Box:
    if len(game.marks) < 2:
        raise GameError("Mark two corners first")
    return Box.between(*game.marks)


def _clipboard(game: Game) -> World:
    if game.clipboard is None:
        raise GameError("Nothing has been copied")
    return game.clipboard


def _aimed_at(game: Game) -> Cell:
    if hit := game.target():
        return hit.cell
    ahead = zip(game.position, heading(game.yaw, game.pitch), strict=True)
    x, y, z = (math.floor(at + way / ONE * IN_THE_AIR) for at, way in ahead)
    return x, y, z


def _block(game: Game, word: str) -> int:
    names = [material.name for material in game.world.materials]
    if not word:
        return game.world.selected
    if word.lower() in names:
        return names.index(word.lower())
    if word.isdecimal() and len(word) < 4 and int(word) < len(names):
        return int(word)
    raise GameError(f"No block is called {word}; Tab lists them")


def _point(game: Game, words: Sequence[str]) -> list[float]:
    return [
        _number(word.removeprefix("~") or "0", -30_000, 30_000) + here * word.startswith("~")
        for word, here in zip(words, game.position, strict=True)
    ]


def _number(word: str, least: float, most: float) -> float:
    try:
        number = float(word.rstrip(","))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise GameError(f"{word} is not a number from {least} to {most}")
    return number

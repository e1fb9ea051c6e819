"""What the core brings, declared through the same hooks as any plugin."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from cursedcraft.api import API_VERSION as API_VERSION
from cursedcraft.api import Action, Backend, Cell, Command, Format, Host, Physics, Renderer, Setting, hookimpl
from cursedcraft.builtin import declarations

if TYPE_CHECKING:
    from cursedcraft.world import World


def _open_terminal(host: Host) -> Renderer:
    from cursedcraft.terminal.text import TextRenderer

    return TextRenderer(host)


def _open_ncurses(host: Host) -> Renderer:
    from cursedcraft.builtin.ncurses import CursesRenderer

    return CursesRenderer(host)


def _open_headless(host: Host) -> Renderer:
    from cursedcraft.builtin.headless import Headless

    return Headless()


def _open_flight(host: Host) -> Physics:
    from cursedcraft.builtin.flight import Flight

    return Flight()


def _read_dat(path: Path) -> "World":
    from cursedcraft.builtin import dat

    return dat.read(path)


def _write_dat(world: "World", file: BinaryIO) -> list[str]:
    from cursedcraft.builtin import dat

    return dat.write(world, file)


def _size_of_dat(path: Path) -> Cell:
    from cursedcraft.builtin import dat

    return dat.size(path)


@hookimpl
def cursedcraft_renderers() -> Iterator[Backend[Renderer]]:
    yield Backend("terminal", "coloured blocks or letters in any ANSI terminal", _open_terminal, priority=100)
    yield Backend("ncurses", "the classic letters, through terminfo", _open_ncurses, priority=90)
    yield Backend("headless", "no display, for tests and benchmarks", _open_headless, priority=None)


@hookimpl
def cursedcraft_physics() -> Iterator[Backend[Physics]]:
    yield Backend("flight", "free flight", _open_flight, priority=None)


@hookimpl
def cursedcraft_formats() -> Iterator[Format]:
    yield Format(".dat", "the C game's worlds", _read_dat, _write_dat, _size_of_dat)


@hookimpl
def cursedcraft_settings() -> Iterable[Setting]:
    return declarations.settings()


@hookimpl
def cursedcraft_actions() -> Iterable[Action]:
    return declarations.actions()


@hookimpl
def cursedcraft_commands() -> Iterable[Command]:
    return declarations.commands()

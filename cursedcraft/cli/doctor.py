"""`cursedcraft doctor`."""

import os
import platform
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.metadata import version

import click

from cursedcraft.api import GameError, Unavailable
from cursedcraft.cli.common import Run, say, say_table
from cursedcraft.host.context import Context
from cursedcraft.host.plugins import EXTRAS
from cursedcraft.host.process import Signals, stderr_to_log
from cursedcraft.sound import Sound

Rows = Iterator[tuple[str, str, str]]


@click.command()
@click.pass_obj
def doctor(run: Run) -> None:
    """Say what works on this machine, why the rest does not, and the fix."""
    host = run.host
    with Signals().listening(), stderr_to_log(host.log):  # Nothing may interrupt a device that is being tried.
        sections = {"Machine": list(_machine(host)), "Terminal": list(_terminal(host))}
        sections |= {kind.capitalize(): list(_backends(host, kind)) for kind in ("renderers", "inputs", "audio")}
        with closing(Sound(host)) as sound:
            with suppress(GameError):
                sound.open_speaker()
            sections |= {kind.capitalize(): list(_backends(host, kind)) for kind in ("music", "physics")}
        sections["Other plugins"] = list(_absent(host))
    for title, rows in sections.items():
        if rows:
            say(title)
            say_table(("", *row) for row in rows)


def _machine(host: Context) -> Rows:
    yield ("cursedcraft", version("cursedcraft"), f"Python {platform.python_version()}, numba {version('numba')}")
    yield "system", platform.system(), f"{platform.machine()}, {os.cpu_count()} cores"
    nearest = next(folder for folder in (host.home, *host.home.parents) if folder.exists())
    writable = nearest.is_dir() and os.access(nearest, os.W_OK)
    yield (
        "home",
        "ok" if writable else "no",
        f"{host.home}" + " is not writable (fix: use --home DIR)" * (not writable),
    )


def _terminal(host: Context) -> Rows:
    from cursedcraft.terminal import Terminal
    from cursedcraft.terminal.style import Style

    try:
        with closing(Terminal()) as terminal:
            terminal.ask(b"")
            terminal.ask(b"")  # The first answers switch on modes, which are then asked about in turn.
    except Unavailable as error:
        yield "terminal", "no", str(error)
        return
    can, style = terminal.capabilities, Style.choose(terminal.capabilities, host.settings)
    yield "terminal", "{}x{}".format(*terminal.size), f"TERM={can.term} {can.name}"
    colours = {0: "no colour", 16: "16 colours", 256: "256 colours"}.get(style.colours, "truecolor")
    yield (
        "picture",
        style.name,
        colours + " (fix, if it has more: config set colours truecolor)" * (can.colours <= 256),
    )
    facts = {
        "UTF-8": (can.unicode, "the picture is made of letters (fix: set LANG=C.UTF-8)"),
        "key releases": (can.key_releases, "held keys are inferred (fix: use kitty, foot, Ghostty or Alacritty)"),
        "whole frames": (can.synchronised, "fast movement may tear (fix: use a terminal that has mode 2026)"),
        "fine mouse": (can.pixel_mouse, "the mouse looks round in steps of a cell"),
    }
    for name, (present, without) in facts.items():
        yield name, "yes" if present else "no", "" if present else without
    if can.multiplexed:
        yield "multiplexer", "yes", "tmux and screen hide the terminal's key releases and its speed"


def _backends(host: Context, kind: str) -> Rows:
    backends, troubles = host.plugins.records(kind), {}
    for name, backend in backends.items():
        try:
            with closing(host.open(backend)):
                pass
        except Unavailable as error:
            troubles[name] = str(error).removeprefix(f"{name}: ")
    used = [backend.name for backend in host.ranked(kind) if backend.name not in troubles]
    if kind != "inputs":
        key = {"renderers": "renderer", "audio": "audio"}.get(kind)
        wish = (getattr(host.flags, key) or host.settings[key]) if key else "auto"
        used = [wish] if wish == "none" or (wish in backends and wish not in troubles) else used[:1]
    for name, backend in backends.items():
        state = "no" if name in troubles else "in use" if name in used else "works"
        yield name, state, troubles.get(name, backend.summary)


def _absent(host: Context) -> Rows:
    for plugin in host.plugins.found:
        if plugin.problem or not plugin.enabled:
            fix = f"fix: cursedcraft plugins enable {plugin.name}"
            yield plugin.name, "broken" if plugin.problem else "disabled", plugin.problem or fix
    present = {EXTRAS.get(plugin.name) for plugin in host.plugins.found}
    for extra in sorted(set(EXTRAS.values()) - present):
        yield extra, "not installed", f'fix: in the checkout, pip install ".[{extra}]"'

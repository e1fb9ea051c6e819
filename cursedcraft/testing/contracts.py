"""What the core relies on, for each protocol and record. A contract raises Breach."""

import re
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path

import numpy as np

from cursedcraft.api import (
    Action,
    Axis,
    BadFile,
    Body,
    Button,
    Command,
    Event,
    Feature,
    Format,
    Frame,
    GameError,
    InputSource,
    Intent,
    Music,
    MusicPlayer,
    Physics,
    Pointer,
    Renderer,
    Setting,
    Speaker,
    Sprite,
    Viewport,
    spell,
)
from cursedcraft.game.jukebox import tracks_of
from cursedcraft.host.context import Context
from cursedcraft.host.settings import CODE
from cursedcraft.render.cells import CLEAR, Cells
from cursedcraft.ui.sessions import start_session
from cursedcraft.world import ONE, World, fixed, generate

LONGEST_POLL = 0.02
PATIENCE = 10.0
_RUBBISH = (b"", b"\x00\xff not a file of this kind \x80\n" * 9)


class Breach(AssertionError):
    """A plugin does not do as its protocol says."""


def require(condition: object, promise: str) -> None:
    if not condition:
        raise Breach(promise)


def input_source(source: InputSource) -> None:
    times = []
    for _ in range(9):
        started = time.monotonic()
        events = source.poll()
        require(hasattr(events, "__iter__"), "poll() must return events, or an empty list")
        for event in events:
            _event(event)
        times.append(time.monotonic() - started)
    require(statistics.median(times) < LONGEST_POLL, "poll() must never wait")


def _event(event: object) -> None:
    require(isinstance(event, Event), f"poll() gave {event!r}, which is not an event")
    if isinstance(event, Button):
        require(re.fullmatch(CODE, event.code), f"{event.code!r} is not a code such as key:w or joy:button0")
    if isinstance(event, Axis):
        require(-1 <= event.value <= 1, "an Axis runs from -1 to 1")
    if isinstance(event, Pointer):
        require(0 <= event.x <= 1 and 0 <= event.y <= 1, "a Pointer runs from 0 to 1")


def renderer(device: Renderer) -> None:
    for number, playing in enumerate((False, True, True, False)):
        frame = _sample_frame(_next_viewport(device), playing, number)
        before = frame.pixels.copy()
        device.present(frame)
        require(np.array_equal(frame.pixels, before), "present() must not change the frame")
    input_source(device)


def _next_viewport(device: Renderer) -> Viewport:
    deadline = time.monotonic() + PATIENCE
    while (viewport := device.viewport()) is None:
        require(time.monotonic() < deadline, "viewport() never asks for a frame")
        list(device.poll() or ())
        time.sleep(0.005)
    require(isinstance(viewport, Viewport), "viewport() must return a Viewport or None")
    require(all(isinstance(n, int) and n > 0 for n in (viewport.width, viewport.height)), "a viewport needs a size")
    require(bool(viewport.columns) == bool(viewport.rows), "a viewport has both columns and rows, or neither")
    return viewport


def _sample_frame(viewport: Viewport, playing: bool, seed: int) -> Frame:
    shape = (viewport.height, viewport.width) if playing or not viewport.columns else (0, 0)
    pixels = (np.indices(shape).sum(0) * 0x010305 + seed * 0x400000 & 0xFFFFFF).astype(np.uint32)
    cells = Cells(viewport.columns, viewport.rows) if viewport.columns else None
    if cells:
        cells.write(0, 0, "Checking ─█ é 世", 0xFFFFFF, 0x203040)
        cells.write(cells.columns - 1, cells.rows - 1, "+", 0xFFFFFF, CLEAR)
    return Frame(pixels, None, cells, playing)


def speaker(device: Speaker) -> None:
    for hertz in (0, 440, 440, 21, 32766, 0):
        started = time.monotonic()
        device.tone(hertz)
        require(time.monotonic() - started < 1, "tone() must return while the tone goes on")


def music(playing: Music, player: MusicPlayer, host: Context) -> None:
    require(player.suffixes, "a MusicPlayer needs suffixes")
    require(not playing.busy(), "busy() must be False before any track")
    _refuses_rubbish(playing.play, player.suffixes[0])
    for track in tracks_of(player, host)[-1:]:
        playing.play(track)
        require(playing.busy(), "busy() must be True once a track has started")
    playing.stop()
    require(not playing.busy(), "busy() must be False after stop()")


def physics(mover: Physics) -> None:
    solid = World(np.ones((4, 4, 4), np.uint8), position=(2, 2, 2))
    for world in (_plot(), solid, World.empty((1, 1, 1)), World.empty((8, 8, 8))):
        before = world.blocks.copy()
        require(_path(mover, world) == _path(mover, world), "the same body and intents must give the same path")
        require(np.array_equal(world.blocks, before), "step() must not change the world")
    start, end = _path(mover, _plot())[0:20:19]
    require(end[2] < start[2], "forward at yaw 0 must go toward -z")


def _path(mover: Physics, world: World) -> list[tuple[int, ...]]:
    x, y, z = map(fixed, world.position)
    body, path = Body(x, y, z), []
    for tick in range(600):
        mover.step(body, Intent(1, tick // 50 % 2, tick // 100 % 3 == 1, tick // 30 * 37 % 360), world)
        path.append(astuple(body))
        require(all(type(value) is int for value in path[-1][:4]), "a body's numbers must stay 16.16 ints")
        require(max(map(abs, path[-1][:3])) < 2000 * ONE, "the body must not leave the world for ever")
    return path


def world_format(record: Format) -> None:
    require(re.fullmatch(r"\.[a-z0-9]+", record.suffix), "a suffix is a dot and lower-case letters")
    _refuses_rubbish(record.read, record.suffix)
    if record.write:
        with tempfile.TemporaryDirectory() as folder:
            path, world = Path(folder, f"plot{record.suffix}"), _plot()
            with path.open("wb") as file:
                lost = list(record.write(world, file))
            same = np.array_equal(record.read(path).blocks > 0, world.blocks > 0)
            require(same or lost, "what is written must read back the same, or write() must say what was lost")


def _refuses_rubbish(read: Callable[[Path], object], suffix: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for content in _RUBBISH:
            path = Path(folder, f"rubbish{suffix}")
            path.write_bytes(content)
            try:
                read(path)
            except BadFile:
                continue
            raise Breach("an empty or garbled file must raise BadFile")


def feature(record: Feature, host: Context) -> None:
    session = start_session(_plot(), host)
    try:
        if behaviour := record.attach(session.world):
            for _ in range(120):
                behaviour.tick(session, Intent(1))
            require(all(isinstance(each, Sprite) for each in behaviour.sprites()), "sprites() must give Sprites")
            require(isinstance(behaviour.status(), str), "status() must return text")
            behaviour.close()
            behaviour.close()
    finally:
        session.close()


def command(record: Command, host: Context) -> None:
    require(re.fullmatch(r"[a-z0-9_-]+", record.name), "a command's name is one lower-case word")
    session = start_session(_plot(), host)
    for words in ([], ["nonsense"], ["1"] * 9):
        try:
            require(isinstance(record.run(session, words), str), "run() must return a line, or an empty one")
        except GameError:
            continue
    session.close()


def setting(record: Setting) -> None:
    require(re.fullmatch(r"[a-z0-9_.-]+", record.key), "a key is one lower-case word")
    require(len(record.names) in (0, len(record.options)), "each choice needs a name, if any has one")
    require(record.page in ("Game", "Display", "Sound", "Input"), "the page is Game, Display, Sound or Input")
    require(isinstance(record.default, str) or record.options or record.limits, "a number needs choices or limits")
    for value in (record.default, *record.options):
        require(record.parse(spell(value)) == value, f"{value!r} must read back as itself")


def action(record: Action) -> None:
    require(re.fullmatch(r"[a-z0-9_]+", record.name), "an action's name is one lower-case word")
    for code in (*record.keys, *record.pad):
        require(re.fullmatch(CODE, code), f"{code!r} is not a code such as key:w or joy:button0")


def _plot() -> World:
    return generate((24, 12, 20), terrain="flat")

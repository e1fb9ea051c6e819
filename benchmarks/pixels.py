"""Pixel renderers.

Every frame is one of the real game, turning on the spot in a generated world.
"""

import ctypes
import fcntl
import io
import math
import multiprocessing
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import mean, median

import numpy as np
from cursedcraft_caca import library as caca
from cursedcraft_termgfx import palette, sixel
from PIL import Image

from benchmarks.report import Row
from cursedcraft import Camera, Raycaster, World, generate
from cursedcraft.api import Button, Frame, State
from cursedcraft.testing import Pilot
from cursedcraft.world import unpack
from plugins.sdl.tests.desktop import Desktop

SECONDS = 1.0
SLOW_LINK = 2e6 / 8
QUERY = re.compile(rb"\x1b\[6n|\x1b\[c|\x1b_Ga=q,i=(\d+)")
NO_DITHER, RGB888 = 1, 3  # From sixel.h.


def rows() -> Iterator[Row]:
    for size in ((1280, 720), (1920, 1080)):
        yield from window_rows(size)
    for name, remote in (("kitty", False), ("kitty", True), ("sixel", False), ("caca", False)):
        yield terminal_row(name, remote, math.inf)
    for name in ("kitty", "sixel"):
        yield terminal_row(name, True, SLOW_LINK)
    yield from sixel_rows()
    frames, library = views(800, 400), caca.load()
    (seconds,) = race([lambda pixels: caca.dither(library, pixels, (200, 50), "none", "ascii", "full16")], frames)
    yield Row("libcaca alone, 800x400 to 200x50 cells", f"{seconds * 1e3:.1f} ms")


def hills() -> World:
    world = generate((128, 64, 128), seed=1)
    world.pitch = -10.0
    return world


def views(width: int, height: int) -> list[np.ndarray]:
    caster = Raycaster(world := hills(), 80, "lit")
    return [caster.render(Camera(*world.position, yaw, -10), width, height).pixels for yaw in range(0, 360, 60)]


def race(runners: list[Callable[[np.ndarray], object]], frames: list[np.ndarray]) -> list[float]:
    """Each runner's CPU seconds a frame: run in turn, best of three."""
    times = np.empty((len(frames), 3, len(runners)))
    for frame, lap, runner in np.ndindex(times.shape):
        started = time.thread_time()
        runners[runner](frames[frame])
        times[frame, lap, runner] = time.thread_time() - started
    return times.min(1).mean(0).tolist()


@contextmanager
def turning(renderer: str, plugin: str, **settings: object) -> Iterator[Pilot]:
    with tempfile.TemporaryDirectory() as home, Pilot(Path(home), hills(), [plugin], settings, renderer) as pilot:
        pilot.send(Button("key:right", State.DOWN))
        yield pilot


@contextmanager
def apart(work: Callable[..., None], *arguments: object) -> Iterator[Connection]:
    """Run `work` in a process of its own, which may take over its terminal and its environment."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=work, args=(theirs, *arguments))
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        process.join()


def window_rows(size: tuple[int, int]) -> Iterator[Row]:
    with Desktop(size) as desktop, apart(play_in_window, desktop.display) as results:
        frame, slowest, presenting, copying = results.recv()
    name, ratio = "`sdl`, native {}x{}".format(*size), presenting / copying
    measured = f"{frame * 1e3:.1f} ms ({1 / frame:.0f} fps), 99th percentile {slowest * 1e3:.1f} ms"
    yield Row(f"{name}: a frame, less the X server's time", measured, "60 fps", frame <= 1 / 60)
    measured = f"{ratio:.2f}x ({presenting * 1e3:.2f} ms)"
    yield Row(f"{name}: presenting, against a plain copy", measured, "1.5x at most", ratio <= 1.5)


def play_in_window(results: Connection, display: str) -> None:
    os.environ.update(DISPLAY=display, SDL_VIDEODRIVER="x11")
    frames, waits, presents, copies = [], [], [], []
    with turning("sdl", "sdl", resolution="native") as pilot:
        window = pilot.app.devices.renderer
        viewport, present = window.viewport(), window.present
        spare = np.zeros((viewport.height, viewport.width), np.uint32)

        def timed(frame: Frame) -> None:
            """Every other frame is copied instead, so that both find the caches as the game leaves them."""
            copying, wall, cpu = len(frames) % 2, time.perf_counter(), time.thread_time()
            np.copyto(spare, frame.pixels) if copying else present(frame)
            spent = time.thread_time() - cpu
            (copies if copying else presents).append(spent)
            waits.append(time.perf_counter() - wall - spent)

        window.present = timed
        for _ in range(250):
            started = time.perf_counter()
            pilot.wait(0)
            frames.append(time.perf_counter() - started - waits[-1])
    shown = frames[10::2]
    results.send((mean(shown), np.percentile(shown, 99), median(presents), median(copies)))


def terminal_row(name: str, remote: bool, rate: float) -> Row:
    """Through a pty whose other end answers queries and throws the rest away, at `rate` bytes a second."""
    ours, theirs = pty.openpty()
    columns, rows, wide, tall = (200, 50, 8, 16) if name == "caca" else (160, 45, 8, 16)
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, columns * wide, rows * tall))
    with apart(play_in_terminal, name, os.ttyname(theirs), remote, SECONDS * (6 if rate < math.inf else 1)) as results:
        tail = b""
        while results not in select.select([ours, results], [], [])[0]:
            data = tail + os.read(ours, 4096)
            time.sleep(len(data) / rate) if rate < math.inf else None
            for query in QUERY.finditer(data):
                if query.end() > len(tail):
                    answer = {b"\x1b[6n": b"\x1b[1;1R", b"\x1b[c": b"\x1b[?62;4c"}.get(query[0])
                    os.write(ours, answer or b"\x1b_Gi=%s;OK\x1b\\" % query[1])
            tail = data[-16:]
        fps, seconds, size, coarseness = results.recv()
    os.close(ours)
    os.close(theirs)
    link = ", over 2 Mbit/s" if rate < math.inf else ", over a fast SSH link" if remote else ""
    what = f"`{name}`, " + ("200x50 cells" if name == "caca" else "1280x720") + link
    scale = f", at scale {coarseness}" * (coarseness > 1)
    return Row(what, f"{fps:.0f} fps, {seconds * 1e3:.1f} ms of CPU and {size / 1e3:.1f} kB a frame{scale}")


def play_in_terminal(results: Connection, name: str, tty: str, remote: bool, seconds: float) -> None:
    for fd in (0, 1):
        os.dup2(os.open(tty, os.O_RDWR | os.O_NOCTTY), fd)
    for variable in ("TMUX", "STY", "SSH_CONNECTION", "SSH_TTY", "TERM_PROGRAM", "NO_COLOR"):
        os.environ.pop(variable, None)
    os.environ.update({"TERM": "xterm-256color"} | ({"SSH_TTY": tty} if remote else {}))
    with turning(name, "caca" if name == "caca" else "termgfx") as pilot:
        renderer, sizes = pilot.app.devices.renderer, list[int]()
        send = renderer.terminal.send_frame
        renderer.terminal.send_frame = lambda data: (sizes.append(len(data)), send(data))

        def play(until: Callable[[], bool]) -> None:
            while not until():
                wake = pilot.app.step(time.monotonic() + offset)
                time.sleep(max(wake - offset - time.monotonic(), 0))

        offset = pilot.now - time.monotonic()
        play(lambda: len(sizes) >= 10)  # For the link to show its speed.
        sizes.clear()
        started, cpu = time.monotonic(), time.process_time()
        play(lambda: time.monotonic() > started + seconds)
        count = len(sizes)
        found = count / (time.monotonic() - started), (time.process_time() - cpu) / count, mean(sizes)
        while (viewport := renderer.viewport()) is None:
            renderer.poll()
    results.send((*found, viewport.coarseness))


def sixel_rows() -> Iterator[Row]:
    library, frames = ctypes.CDLL("libsixel.so.1"), views(640, 480)
    as_rgb = {id(frame): np.ascontiguousarray(unpack(frame)) for frame in frames}

    def ours(pixels: np.ndarray) -> bytes:
        return sixel.encode(*palette.quantise(pixels, sixel.MOST_COLOURS, palette.FAIR))

    def theirs(pixels: np.ndarray) -> bytes:
        return libsixel(library, as_rgb[id(pixels)])

    times = race([ours, theirs], frames)
    sizes = [mean(len(encode(frame)) for frame in frames) for encode in (ours, theirs)]
    quality = [mean(psnr(encode(frame), as_rgb[id(frame)]) for frame in frames) for encode in (ours, theirs)]
    what, speed = "Sixel encoder against libsixel, 640x480", times[1] / times[0]
    yield Row(
        f"{what}: speed", f"{speed:.1f}x ({times[0] * 1e3:.1f} against {times[1] * 1e3:.1f} ms)", "2x", speed >= 2
    )
    yield Row(
        f"{what}: bytes", f"{sizes[0] / 1e3:.0f} against {sizes[1] / 1e3:.0f} kB", "no more", sizes[0] <= sizes[1]
    )
    yield Row(f"{what}: PSNR", "{:.1f} against {:.1f} dB".format(*quality), "no less", quality[0] >= quality[1])


def libsixel(library: ctypes.CDLL, rgb: np.ndarray) -> bytes:
    """With 256 colours and no dithering, which is its fastest and smallest."""
    chunks, output, dither, (height, width, _) = [], ctypes.c_void_p(), ctypes.c_void_p(), rgb.shape

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
    def keep(data: int, size: int, _: int) -> int:
        chunks.append(ctypes.string_at(data, size))
        return size

    library.sixel_output_new(ctypes.byref(output), keep, None, None)
    library.sixel_dither_new(ctypes.byref(dither), 256, None)
    library.sixel_dither_initialize(dither, rgb.ctypes, width, height, RGB888, 0, 0, 0)
    library.sixel_dither_set_diffusion_type(dither, NO_DITHER)
    library.sixel_encode(rgb.ctypes, width, height, 3, dither, output)
    library.sixel_dither_unref(dither)
    library.sixel_output_unref(output)
    return b"".join(chunks)


def psnr(image: bytes, rgb: np.ndarray) -> float:
    """As libsixel decodes it."""
    png = subprocess.run(["sixel2png"], input=image, capture_output=True, check=True).stdout
    error = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float) - rgb
    return 10 * math.log10(255**2 / (error**2).mean())

"""The palette, sixel and PNG encoders against independent decoders, and the choice of what to send."""

import io
import math
import re
import subprocess

import numpy as np
import pytest
from cursedcraft_termgfx.handover import KEPT, Handover
from cursedcraft_termgfx.palette import FAIR, quantise
from cursedcraft_termgfx.png import paletted_png
from cursedcraft_termgfx.sixel import encode
from cursedcraft_termgfx.stream import COARSEST, STILL, Stream
from cursedcraft_termgfx.tiles import Layout
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cursedcraft import Camera, Raycaster, generate
from cursedcraft.world import unpack
from plugins.termgfx.tests.graphics_terminal import from_sixel, psnr

LAYOUT = Layout(650, 400, (10, 20))


@st.composite
def paletted(draw):
    """Noise, which keeps every pen busy, enlarged by a whole number and cut to any size."""
    width, height, scale = draw(st.integers(1, 150)), draw(st.integers(1, 40)), draw(st.sampled_from([1, 2, 3, 7, 60]))
    colours, random = draw(st.sampled_from([1, 2, 17, 256])), np.random.default_rng(draw(st.integers(0, 99)))
    indices = random.integers(0, colours, (height, width), np.uint8).repeat(scale, 0).repeat(scale, 1)
    return indices[:height, :width], random.integers(0, 1 << 24, colours, np.uint32)


@pytest.fixture(scope="module")
def decoder(needs):
    needs("sixel2png", "img2sixel")


@given(paletted())
def test_libsixel_decodes_what_was_encoded(decoder, picture):
    indices, palette = picture
    image = encode(indices, palette)
    assert np.abs(from_sixel(image).astype(int) - unpack(palette[indices])).max() <= 2  # Sixel has percentages.
    assert image.count(b"-") == (len(indices) - 1) // 6  # One more could scroll the screen.
    assert re.fullmatch(rb"\x1bP[ -~]*\x1b\\", image)


@given(paletted())
def test_pillow_decodes_the_png(picture):
    indices, palette = picture
    image = Image.open(io.BytesIO(paletted_png(indices, palette)))
    assert np.array_equal(image.convert("RGB"), unpack(palette[indices]))


@given(paletted(), st.sampled_from([2, 16, 256]))
def test_a_palette_is_no_longer_than_allowed_and_keeps_few_colours_as_they_are(picture, most):
    pixels = picture[1][picture[0]] & 0xFCFCFC
    indices, palette = quantise(pixels, most, 0)
    assert indices.max() < len(palette) <= most
    assert np.array_equal(palette[indices], pixels) == (len(np.unique(pixels)) <= most)


@pytest.mark.parametrize("yaw", [0, 120, 240])
def test_a_frame_is_smaller_and_truer_than_libsixels(decoder, tmp_path, yaw):
    world = generate((96, 48, 96), seed=1)
    pixels = Raycaster(world, 80, "lit").render(Camera(*world.position, yaw, -10), 640, 480).pixels
    Image.fromarray(unpack(pixels)).save(tmp_path / "frame.png")
    theirs = subprocess.run(["img2sixel", "-d", "none", tmp_path / "frame.png"], capture_output=True, check=True).stdout
    ours = encode(*quantise(pixels, 256, FAIR))
    assert len(ours) <= len(theirs)
    assert psnr(from_sixel(ours), unpack(pixels)) >= psnr(from_sixel(theirs), unpack(pixels))


def test_pictures_that_the_terminal_never_reads_do_not_pile_up(tmp_path):
    handover = Handover(tmp_path, shared_memory=False)
    for _ in range(3 * KEPT):
        handover.put(b"picture")
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * KEPT
    handover.close()
    assert not list(tmp_path.iterdir())


class Recorder:
    """An encoder that keeps a screen, and whose bytes fall with the scale as real ones do."""

    instant = False

    def __init__(self):
        self.stream, self.screen, self.sent = Stream(self, LAYOUT), np.zeros((400, 650), np.uint32), []

    def whole(self, layout, pixels, tolerance):
        self.screen[:] = pixels ^ 1  # Not quite right.
        self.sent.append("whole")
        return bytes(int(200_000 / self.stream.coarseness**1.5))

    def tile(self, layout, pixels, row, column):
        self.screen[layout.area(row, column).slices] = pixels[layout.area(row, column).slices]
        self.sent.append((row, column))
        return bytes(5000)

    def move(self, budget, frames=20):
        for frame in range(frames):
            self.stream.take(plain(2 * frame + 2), frame / 60, budget)

    def settle(self, now, budget):
        while self.stream.unfinished:
            assert len(self.stream.rest(now, budget)) < budget + 5000


def plain(colour):
    return np.full((400, 650), colour, np.uint32)


def test_only_the_tile_that_changed_is_sent():
    link, picture = Recorder(), plain(0)
    picture[399, 649] = 1
    link.stream.take(picture, 0, math.inf)
    link.stream.take(picture, 0.01, math.inf)
    assert link.sent == [(6, 5)]
    assert np.array_equal(link.screen, picture)


@pytest.mark.parametrize(("budget", "scales"), [(math.inf, [1]), (200_000, [1]), (25_000, [4, 5]), (2000, [COARSEST])])
def test_a_moving_view_is_as_coarse_as_the_link_needs(budget, scales):
    link = Recorder()
    link.move(budget)
    assert link.stream.coarseness in scales
    assert link.sent[-15:] == ["whole"] * 15


def test_a_still_view_sharpens_from_the_middle_within_the_budget_and_gives_way_to_movement():
    link = Recorder()
    link.move(12_000)
    link.stream.held_up(5)
    assert not link.stream.rest(5 + STILL / 2, 12_000)
    assert link.stream.coarseness > 1
    link.stream.rest(6, 12_000)
    assert (link.stream.wants_frame, link.stream.coarseness) == (True, 1)
    link.sent.clear()
    link.stream.take(plain(100), 6, 12_000)
    link.settle(6, 12_000)
    assert link.sent[0] in [(3, 2), (3, 3)]
    assert np.array_equal(link.screen, plain(100))
    sizes = [len(link.stream.take(plain(200 + frame), 7 + frame / 60, 12_000)) for frame in range(5)]
    assert link.sent[-1] == "whole"
    assert max(sizes) < 20_000


def test_a_large_blinking_block_is_not_taken_for_movement():
    link = Recorder()
    for blink in range(6):
        link.stream.take(plain(1 + blink % 2), blink * 0.4, 50_000)
        link.settle(blink * 0.4, 50_000)
    assert "whole" not in link.sent
    assert np.array_equal(link.screen, plain(2))

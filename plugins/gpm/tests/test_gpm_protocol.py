"""The daemon's records. The real daemon is in tests/lab."""

import pytest

from cursedcraft.api import Button, Motion, State
from cursedcraft.testing import assert_conforms

pytest.importorskip("cursedcraft_gpm")
from cursedcraft_gpm.protocol import REPORT, Decoder

LEFT, RIGHT = 4, 1
MOVE, DRAG, DOWN, UP, SINGLE = 1, 2, 4, 8, 16


def report(kind, buttons=0, dx=0, dy=0, wheel=0):
    return REPORT.pack(buttons, 0, 1, dx, dy, 80, 25, kind, 0, 0, 0, wheel)


def test_a_chord_and_a_drag_read_the_same_wherever_the_stream_is_cut():
    data = b"".join(
        [
            report(MOVE),
            report(DOWN | SINGLE, LEFT),
            report(DOWN | SINGLE, LEFT | RIGHT),
            report(UP | SINGLE, LEFT),
            report(DRAG, RIGHT, dx=2, dy=-1),
            report(UP | SINGLE, RIGHT),
            report(MOVE, wheel=-2),
        ]
    )
    for cut in range(len(data)):
        decoder = Decoder()
        assert [*decoder.feed(data[:cut]), *decoder.feed(data[cut:])] == [
            Button("mouse:left", State.DOWN),
            Button("mouse:right", State.DOWN),
            Button("mouse:left", State.UP),
            Motion(20, -20),
            Button("mouse:right", State.UP),
            *[Button("mouse:wheel_down", State.TAP)] * 2,
        ]


def test_a_release_that_went_to_another_console_is_made_good():
    *_, last = Decoder().feed(report(DOWN, LEFT) + report(MOVE))
    assert last == Button("mouse:left", State.UP)


def test_it_conforms():
    assert_conforms("gpm", may_skip=True)

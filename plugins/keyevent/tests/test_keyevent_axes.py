"""Pads of the kinds that drivers report. The real drivers are in tests/lab."""

import pytest

pytest.importorskip("cursedcraft_keyevent")
from cursedcraft_keyevent.axes import Axes

X, Y, Z, RX, RY, RZ, THROTTLE, GAS = *range(7), 9
XBOX = {X: 0, Y: 0, Z: -1, RX: 0, RY: 0, RZ: -1}
GENERIC = {X: 0, Y: 0, Z: 0, RX: -1, RY: -1, RZ: 0}


def values(initial, code, *positions, dead_zone=0.0):
    axes = Axes(list(initial))
    for each, position in initial.items():
        axes.start(each, position)
    return [round(axes.value(code, position, dead_zone), 3) for position in positions]


@pytest.mark.parametrize(
    ("initial", "code"),
    [(XBOX, Z), (GENERIC, RX), (dict.fromkeys(XBOX, 0), RZ), (dict.fromkeys(XBOX, -1), RZ), ({X: 0, GAS: 0}, GAS)],
)
def test_a_trigger_rests_at_zero_whatever_the_driver_said_at_first(initial, code):
    assert values(initial, code, -1, -0.8, 0, 1, -1) == [0, 0.1, 0.5, 1, 0]


@pytest.mark.parametrize(
    ("initial", "code"),
    [(XBOX, RX), (GENERIC, Z), (dict.fromkeys(XBOX, -1), RY), (XBOX | {RX: -1}, RX), (XBOX | {Y: 1}, Y)],
)
def test_a_stick_rests_at_zero_even_if_it_was_held_or_unknown_at_first(initial, code):
    assert values(initial, code, 0, -0.5, -1, 1, 0) == [0, -0.5, -1, 1, 0]


def test_a_pedal_may_rest_at_the_other_end():
    assert values({X: 0, GAS: 1}, GAS, 0.5, -1, 1) == [0.25, 1, 0]


def test_a_lever_that_is_left_off_centre_is_neutral_until_it_really_moves():
    assert values({X: 0, THROTTLE: 0.6}, THROTTLE, 0.6, 0.62, 0.58, 0.9) == [0, 0, 0, 0.9]


def test_speed_rises_evenly_from_the_edge_of_the_dead_zone():
    assert values(XBOX, X, 0.19, -0.2, 0.6, -1, dead_zone=0.2) == [0, 0, 0.5, -1]

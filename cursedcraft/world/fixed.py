"""16.16 fixed point, and the sine table that goes with it."""

import math
from functools import cache

ONE = 1 << 16
TABLE_SIZE = 2048


def fixed(value: float) -> int:
    return round(value * ONE)


@cache
def _sines() -> tuple[int, ...]:
    return tuple(fixed(math.sin(math.tau * i / TABLE_SIZE)) for i in range(TABLE_SIZE + 1))


def sine(degrees: float) -> int:
    """Interpolated between the table's entries, so that slow turning is smooth."""
    index, part = divmod(round(degrees % 360 * (TABLE_SIZE * ONE / 360)) % (TABLE_SIZE * ONE), ONE)
    table = _sines()
    return table[index] + ((table[index + 1] - table[index]) * part + ONE // 2 >> 16)


def cosine(degrees: float) -> int:
    return sine(degrees + 90)


def heading(yaw: float, pitch: float) -> tuple[int, int, int]:
    """The unit vector that looks this way."""
    level = cosine(pitch)
    return sine(yaw) * level >> 16, sine(pitch), -cosine(yaw) * level >> 16

"""The colours and the angle of the light, for each look and each hour of the day."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.kernels.layout import CLOUD_SIDE, FLAT, LIGHT, LIT
from cursedcraft.world import World, unpack
from cursedcraft.world.noise import perlin

LOWEST_LIGHT = 0.3  # Shadows stop lengthening when the sun sinks below this.

# How things look as the sun rises, by the sine of its height.
#           zenith    haze      glow      cloud     disc      sky light sunlight
_MOODS = {
    -0.30: (0x050A1E, 0x141E3C, 0x1E2A50, 0x232C48, 0xDCE4FF, 0x404C78, 0x242C48),
    -0.10: (0x141C48, 0x4A3C66, 0x4A3C66, 0x4A4468, 0xDCE4FF, 0x545884, 0x000000),
    +0.00: (0x34488C, 0xE08C70, 0xFF7838, 0xF09888, 0xFF9A50, 0x8C7C9C, 0x301408),
    +0.12: (0x4A74BC, 0xF4C09C, 0xFFB058, 0xFFD4B4, 0xFFD890, 0xACA6BC, 0xC07C38),
    +0.45: (0x3F80DC, 0xC4E0F8, 0xFFF4DC, 0xFFFFFF, 0xFFFCE8, 0xB0BAD4, 0x8A7A52),
}


def lighting(world: World, look: int, hour: float, sun: bool) -> NDArray[np.void]:
    """A LIGHT record, apart from what the ray caster knows better."""
    lights = np.zeros(1, LIGHT)
    light = lights[0]
    hour = hour if look == LIT else 10.0
    turn = math.tau * (hour - 6) / 24
    toward = np.array([math.cos(turn), math.sin(turn) * 0.8, math.sin(turn) * 0.6])
    colours = _mood(toward[1])
    for name, colour in zip(("zenith", "haze", "glow", "cloud", "disc"), colours, strict=False):
        light[name] = colour
    light["ambient_colour"], light["direct_colour"] = colours[5:] / 255
    night = toward[1] < -0.1
    light["look"], light["stars"] = look, min(max(-toward[1] * 5 - 0.2, 0), 1)
    light["sun"] = toward = -toward if night else toward
    light["disc_size"] = (0.0012 if night else 0.0022) * sun
    light["cloud_height"], light["cloud_drift"] = 70, hour * 48.48  # Once round the cloud map in a day.
    light["ground"] = light["haze"] * (0.72, 0.82, 0.92)
    light["ambient"] = 0.8, 0.8, 0.55, 1.0, 0.66, 0.66
    if look == LIT:
        _cast_shadows(light, toward)
    elif look == FLAT:
        light["ambient"] = np.repeat((200, 256, 160), 2) / 256
        light["zenith"] = light["haze"] = light["ground"] = unpack(0x87CEEB)
    if world.rules.indoors:
        light["indoors"], light["ambient"] = True, (0.84, 0.84, 1, 1, 1, 1)
        light["zenith"], light["ground"] = unpack(world.rules.indoors)
    return lights


def _mood(height: float) -> NDArray[np.float64]:
    table = unpack(list(_MOODS.values())).reshape(len(_MOODS), -1)
    return np.array([np.interp(height, list(_MOODS), column) for column in table.T]).reshape(-1, 3)


def _cast_shadows(light: Any, toward: NDArray[np.float64]) -> None:
    x, y, z = toward[0], max(toward[1], LOWEST_LIGHT), toward[2]
    light["shear"] = [math.copysign(max(abs(side / y), 0.02), side) for side in (x, z)]  # Kernels divide by it.
    light["direct"] = np.maximum([-x, x, -y, y, -z, z], 0) ** 0.8
    light["ambient"] = 0.92, 0.92, 0.7, 1.0, 0.82, 0.82


@cache
def cloud_map() -> NDArray[np.uint16]:
    """Cloud density that wraps round, with the first columns repeated at the end for reading in pairs."""
    density = np.full((CLOUD_SIDE, CLOUD_SIDE + 2), 0.47, np.float32)
    for cells, weight in ((12, 0.30), (28, 0.13), (64, 0.06)):
        rows, columns = (np.arange(length) * cells / CLOUD_SIDE for length in density.shape)
        density += weight * perlin(cells, rows, columns, period=cells)
    return np.asarray(density.clip(0, 1) * 65535, np.uint16)

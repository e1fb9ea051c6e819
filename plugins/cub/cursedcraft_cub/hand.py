"""The item in the player's hand: it sways with each step, and reaches out to doors."""

import math

from cursedcraft.api import TICKS_PER_SECOND, Point, Sprite
from cursedcraft_cub.xpm import Texture

# Lengths are in screen heights.
RIGHT, SUNK, SIZE = 0.44, 0.05, 0.52
SWAY = 0.025
STRIDE = 1.9  # Blocks walked in one sway, there and back.
REACH_TICKS = TICKS_PER_SECOND // 3


class Hand:
    def __init__(self, position: Point) -> None:
        self._position = position
        self._walked = self._swing = 0.0
        self._reaching = 0

    def reach(self) -> None:
        self._reaching = self._reaching or REACH_TICKS

    def tick(self, position: Point) -> None:
        step, self._position = math.dist(position, self._position), position
        self._walked += step
        self._swing = min(max(self._swing + (0.1 if step else -0.1), 0), 1)
        self._reaching = max(self._reaching - 1, 0)

    def sprite(self, texture: Texture) -> Sprite:
        turn, out = math.tau * self._walked / STRIDE, math.sin(math.pi * self._reaching / REACH_TICKS)
        right = RIGHT + math.sin(turn) * SWAY * self._swing - out * 0.16
        up = (abs(math.cos(turn)) * SWAY * self._swing - SUNK) * (1 - out)  # Never above 0, or it would float.
        height, width = (SIZE * side / max(texture.shape) for side in texture.shape)
        return Sprite(texture, (right, up, 0.0), width, height, held=True)

"""The bundled font. font.txt draws each glyph in 5x8 dots, under a line that names them."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cursedcraft.render.cells import WIDE_TAIL

WIDTH, HEIGHT = 6, 12
PAPER, OUTLINE, INK = range(3)

_FULL, _LEFT, _RIGHT = slice(None), slice(0, 3), slice(2, None)
_UP, _DOWN = slice(0, 6), slice(5, None)
# Characters that must meet their neighbours, as (rows, columns) to fill.
_SHAPES: dict[str, list[tuple[int | slice, int | slice]]] = {
    " ": [],
    chr(WIDE_TAIL): [],
    "█": [(_FULL, _FULL)],
    "▀": [(_UP, _FULL)],
    "▄": [(slice(6, None), _FULL)],
    "─": [(5, _FULL)],
    "│": [(_FULL, 2)],
    "┌": [(5, _RIGHT), (_DOWN, 2)],
    "┐": [(5, _LEFT), (_DOWN, 2)],
    "└": [(5, _RIGHT), (_UP, 2)],
    "┘": [(5, _LEFT), (_UP, 2)],
}


@cache
def _drawings() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("font.txt").read_text("utf-8").splitlines()
    return {
        name: [line[6 * place : 6 * place + 5] for line in lines[top + 1 : top + 9]]
        for top in range(0, len(lines), 9)
        for place, name in enumerate(lines[top][::6])
    }


@lru_cache(maxsize=1024)
def glyph(code: int) -> NDArray[np.uint8]:
    """A character's cell as PAPER, OUTLINE and INK. An accented letter is drawn without its accent."""
    char, dots = chr(code), np.zeros((HEIGHT, WIDTH), bool)
    if char in _SHAPES:
        for part in _SHAPES[char]:
            dots[part] = True
    else:
        drawing = _drawings().get(unicodedata.normalize("NFD", char)[0], _drawings()["\ufffd"])
        dots[2:10, :5] = [[dot == "#" for dot in line] for line in drawing]
    shades = np.zeros((HEIGHT, WIDTH), np.uint8)
    shades[1:, 1:][dots[:-1, :-1]] = OUTLINE
    shades[dots] = INK
    return shades

"""libcaca's canvas and dithering. Its displays are never opened: they would take the keyboard, or an X window."""

import ctypes
import ctypes.util
from contextlib import ExitStack
from ctypes import POINTER, c_char_p, c_int, c_uint32, c_void_p

import numpy as np
from numpy.typing import NDArray

from cursedcraft.api import Unavailable

Grid = NDArray[np.uint32]

_SIGNATURES = {
    "caca_create_canvas": (c_void_p, c_int, c_int),
    "caca_free_canvas": (c_int, c_void_p),
    "caca_get_canvas_chars": (POINTER(c_uint32), c_void_p),
    "caca_get_canvas_attrs": (POINTER(c_uint32), c_void_p),
    "caca_create_dither": (c_void_p, *[c_int] * 4, *[c_uint32] * 4),
    "caca_free_dither": (c_int, c_void_p),
    "caca_set_dither_algorithm": (c_int, c_void_p, c_char_p),
    "caca_set_dither_charset": (c_int, c_void_p, c_char_p),
    "caca_set_dither_color": (c_int, c_void_p, c_char_p),
    "caca_dither_bitmap": (c_int, c_void_p, *[c_int] * 4, c_void_p, c_void_p),
}
_ANSI_ORDER = np.array([0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15], np.uint32)  # libcaca's is the PC's.


def load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(ctypes.util.find_library("caca") or "libcaca.so.0")
    except OSError as error:
        fix = "apt install libcaca0, dnf install libcaca, pacman -S libcaca or brew install libcaca"
        raise Unavailable("libcaca is not installed", fix) from error
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def dither(
    library: ctypes.CDLL, pixels: Grid, size: tuple[int, int], algorithm: str, charset: str, colours: str
) -> tuple[Grid, Grid, Grid]:
    """For each of `size` cells, row by row: a code point, and the ANSI colours of it and of its background."""
    pixels = np.ascontiguousarray(pixels)
    (height, width), count = pixels.shape, size[0] * size[1]
    with ExitStack() as undo:
        canvas = _made(library.caca_create_canvas(*size))
        undo.callback(library.caca_free_canvas, canvas)
        method = _made(library.caca_create_dither(32, width, height, 4 * width, 0xFF0000, 0xFF00, 0xFF, 0))
        undo.callback(library.caca_free_dither, method)
        library.caca_set_dither_algorithm(method, algorithm.encode())
        library.caca_set_dither_charset(method, charset.encode())
        library.caca_set_dither_color(method, colours.encode())
        library.caca_dither_bitmap(canvas, 0, 0, *size, method, pixels.ctypes.data)
        chars = np.ctypeslib.as_array(library.caca_get_canvas_chars(canvas), (count,))
        attributes = np.ctypeslib.as_array(library.caca_get_canvas_attrs(canvas), (count,))
        # An attribute is four bits of style, then fourteen for each colour.
        return chars.copy(), _ANSI_ORDER[attributes >> 4 & 15], _ANSI_ORDER[attributes >> 18 & 15]


def _made(pointer: int | None) -> int:
    if not pointer:
        raise MemoryError("libcaca is out of memory")
    return pointer

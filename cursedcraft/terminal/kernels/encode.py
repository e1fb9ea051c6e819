"""The escape sequences that turn what a terminal shows into what it should show.

This is plain Python, so that menus can run it without waiting for numba; `compiled.py` compiles it for play.
"""

from typing import Any

from cursedcraft.terminal.kernels import TEXT

Buffer = Any
LONGEST_CELL = 64  # No cell takes more bytes than this.
WIDE_TAIL = TEXT + 1
HALVES = 3  # The full block, among half blocks.
NO_PEN = -(1 << 40)
CSI = 0x5B1B
# In many fonts, blocks stop short of a cell's top and leave a hairline of its background there. So the foreground
# takes the top only where the background is this close to it.
SEAM = 1200


def distance(a: Any, b: Any) -> Any:
    """Squared, between two colours or two lanes of them."""
    red, green, blue = ((a >> 16 & 255) - (b >> 16 & 255), (a >> 8 & 255) - (b >> 8 & 255), (a & 255) - (b & 255))
    return red * red + green * green + blue * blue


def fits(pen: int, colour: int, tolerance: int) -> bool:
    return bool((pen != NO_PEN) & (distance(pen, colour) <= tolerance))


def cheapest(wanted: Any, pen_fg: int, pen_bg: int, full: int, tolerance: int) -> tuple[int, int, int]:
    """The glyph and pens for a cell, changing as few pens as the tolerance allows."""
    glyph, fg, bg = wanted
    if glyph < TEXT:
        if glyph == 0 or distance(fg, bg) <= tolerance:
            flat = bg if glyph == 0 or fg >> 24 != bg >> 24 else (fg & bg) + ((fg ^ bg) >> 1 & 0x7F7F7F)
            slack = tolerance if glyph == 0 else tolerance - distance(flat, fg)
            if fits(pen_bg, flat, slack):
                return 0, pen_fg, pen_bg
            solid = full and fits(pen_fg, flat, slack) and fits(pen_bg, flat, SEAM + tolerance)
            return (full, pen_fg, pen_bg) if solid else (0, pen_fg, flat)
        kept = int(fits(pen_fg, fg, tolerance)) + int(fits(pen_bg, bg, tolerance))
        cheaper = int(fits(pen_fg, bg, tolerance)) + int(fits(pen_bg, fg, tolerance)) > kept
        seam_would_show = full == HALVES and distance(fg, bg) > SEAM + tolerance
        swap = bool(glyph & 1) if seam_would_show else cheaper
        if swap:
            glyph, fg, bg = full ^ glyph, bg, fg
    fg = pen_fg if fits(pen_fg, fg, tolerance if glyph < TEXT else 0) else fg
    return glyph, fg, pen_bg if fits(pen_bg, bg, tolerance) else bg


def put(out: Buffer, at: int, word: int) -> None:
    """Four bytes, the lowest first. Once the index is known not to be negative, they compile to one store."""
    at &= 0x7FFFFFFF
    out[at], out[at + 1], out[at + 2], out[at + 3] = word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24 & 255


def put_number(out: Buffer, at: int, number: int) -> int:
    """A number under 1000 and a semicolon, with no branch and no division."""
    hundreds, tens, zeros = number * 41 >> 12, number * 205 >> 11, int(number < 100) + int(number < 10)
    put(out, at, (0x3B303030 + hundreds + (tens - 10 * hundreds << 8) + (number - 10 * tens << 16)) >> 8 * zeros)
    return at + 4 - zeros


def put_colour(out: Buffer, at: int, colour: int, layer: int, colours: int) -> int:
    """`layer` is 30 for the foreground and 40 for the background."""
    index = colour >> 24 & 255
    if colours == 16:
        return put_number(out, at, layer + index + 52 * (index >= 8))
    at = put_number(out, at, layer + 8)
    if colours == 256:
        return put_number(out, put_number(out, at, 5), index)
    at = put_number(out, at, 2)
    return put_number(out, put_number(out, put_number(out, at, colour >> 16 & 255), colour >> 8 & 255), colour & 255)


def put_move(out: Buffer, at: int, cursor: int, cell: int, columns: int) -> int:
    put(out, at, CSI)
    row = cell // columns
    if cursor <= row * columns:
        at, final = put_number(out, put_number(out, at + 2, row + 1), cell - row * columns + 1), 72
    else:
        at, final = at + 3 if cell == cursor + 1 else put_number(out, at + 2, cell - cursor), 67
    out[at - 1] = final
    return at


def put_char(out: Buffer, at: int, code: int) -> int:
    """In UTF-8."""
    tail = int(code >= 0x80) + int(code >= 0x800) + int(code >= 0x10000)
    trailing = 0x808080 | code >> 12 & 63 | (code >> 6 & 63) << 8 | (code & 63) << 16
    put(out, at, 0xF0E0C000 >> 8 * tail & 255 | code >> 6 * tail | trailing >> 8 * (3 - tail) << 8)
    return at + tail + 1


def encode(
    wanted: Buffer,
    shown: Buffer,
    cells: Buffer,
    columns: int,
    mosaics: Buffer,
    colours: int,
    tolerance: int,
    out: Buffer,
) -> tuple[int, bool]:
    """Draw these `cells` to within the tolerance, and note in `shown` what they now show.

    `mosaics` has each mosaic's code point. Return the bytes written, and whether `out` had room for all.
    """
    full = len(mosaics) - 1
    at, cursor, row_end, pen_fg, pen_bg = 0, -1, 0, NO_PEN, NO_PEN
    for cell in cells:
        want = int(wanted[0, cell]), int(wanted[1, cell]), int(wanted[2, cell])
        if at > len(out) - LONGEST_CELL:
            return at, False
        glyph, fg, bg = want if want[0] == WIDE_TAIL else cheapest(want, pen_fg, pen_bg, full, tolerance)
        shown[0, cell], shown[1, cell], shown[2, cell] = glyph, fg if glyph else 0, bg if bg != NO_PEN else 0
        if glyph == WIDE_TAIL:
            continue
        if cell != cursor or cell == row_end:
            at, row_end = put_move(out, at, cursor, cell, columns), (cell // columns + 1) * columns
        if colours and (fg != pen_fg or bg != pen_bg):
            put(out, at, CSI)
            at = put_colour(out, at + 2, fg, 30, colours) if fg != pen_fg else at + 2
            at = put_colour(out, at, bg, 40, colours) if bg != pen_bg else at
            out[at - 1] = 109
        at = put_char(out, at, int(mosaics[glyph]) if glyph < TEXT else glyph - TEXT)
        # Terminals differ on the width of unusual characters, so the cursor's place is then unknown.
        cursor, pen_fg, pen_bg = cell + 1 if glyph < TEXT + 0x300 or glyph - TEXT >> 8 == 0x25 else -1, fg, bg
    return at, True

"""Indices as sixel data.

A band is six rows, and is painted in passes from left to right. The usual way is a pass for each colour, most
of which is then spent on skipping. Here a few pens share the work, each making one pass: a pen keeps its colour
while that is in use, and otherwise takes up whichever is needed next.
"""

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import lowest, peek
from cursedcraft_termgfx.kernels import Array

PENS = 16
NEAR = 3  # Skipping more columns than this costs more than changing a pen's colour.
# A pen's state: its colour, the column where its stroke ends, the stroke's bits and length, and its next byte.
PEN = 5
COLOUR, END, BITS, LENGTH, AT = range(PEN)
LONGEST_STROKE = 16  # Bytes, for a gap, a change of colour and the stroke itself.
HASH, BANG, DOLLAR, MINUS, SEMICOLON, ZERO, BLANK = b"#!$-;0?"
_ONES, _LOW_BITS = 0x010101010101, 0x7F7F7F7F7F7F


@inline
def put_number(out: Array, at: int, number: int) -> int:
    """A number under 10000. Leading zeros are written over, which needs no branch."""
    for unit in (1000, 100, 10):
        out[at] = ZERO + number // unit % 10
        at += number >= unit
    out[at] = ZERO + number % 10
    return at + 1


@inline
def put_run(out: Array, at: int, bits: int, length: int) -> int:
    if length > 3:
        out[at] = BANG
        at, length = put_number(out, at + 1, length), 1
    out[at] = out[at + 1] = out[at + 2] = BLANK + bits
    return at + length


@inline
def column_at(indices: Array, start: int, last: int, width: int) -> int:
    """Six indices, a byte each. `last` is the lowest of them that there is."""
    column = 0
    for row in range(6):
        column |= peek(indices, min(start + row * width, last)) << 8 * row
    return column


@inline
def rows_with(column: int, colour: int) -> int:
    """A bit for each byte of the column that is this colour."""
    other = column ^ colour * _ONES
    same = ~((other & _LOW_BITS) + _LOW_BITS | other) >> 7 & _ONES
    return same * 0x010204081020 >> 40 & 63


@inline
def stroke(pens: Array, pen: int, passes: Array, colour: int, bits: int, start: int, end: int) -> None:
    """Have a pen paint these bits from one column up to another."""
    gap, same = start - pens[pen, END], pens[pen, COLOUR] == colour
    if gap == 0 and same and bits == pens[pen, BITS]:
        pens[pen, LENGTH] += end - start
    else:
        at = put_run(passes, put_run(passes, pens[pen, AT], pens[pen, BITS], pens[pen, LENGTH]), 0, gap)
        if not same:
            passes[at] = HASH
            at = put_number(passes, at + 1, colour)
        pens[pen, COLOUR], pens[pen, BITS], pens[pen, LENGTH], pens[pen, AT] = colour, bits, end - start, at
    pens[pen, END] = end


@inline
def idle_pen(pens: Array, among: int, column: int) -> int:
    """One of these pens, given as bits, whose colour this column does not need; or -1."""
    while among:
        if not rows_with(column, pens[lowest(among), COLOUR]):
            return int(lowest(among))
        among &= among - 1
    return -1


@inline
def paint_band(indices: Array, top: int, pens: Array, holders: Array, passes: Array) -> None:
    height, width = indices.shape
    rows = min(6, height - top)
    first, last = top * width, (top + rows - 1) * width
    start = spare = arrived = 0  # `arrived` has a bit for each pen that painted the last column, `busy` for this one.
    column = column_at(indices, first, last, width)
    for end in range(1, width + 1):
        following = column_at(indices, first + end, last + end, width) if end < width else -1
        if following == column:
            continue
        left, busy = (1 << rows) - 1, 0
        while left:
            colour = column >> 8 * lowest(left) & 255
            bits, pen = rows_with(column, colour) & left, peek(holders, colour)
            held = pens[pen, COLOUR] == colour
            # In an enlarged picture, a pen that is already here is cheaper than one that must skip to get here.
            far = end - start > 2 and (not held or start - pens[pen, END] > NEAR)
            idle = idle_pen(pens, arrived & ~busy, column) if far else -1
            if idle >= 0:
                holders[colour] = pen = idle
            elif not held:
                while (arrived | busy) >> spare & 1:  # Those are twelve at most.
                    spare = spare + 1 & PENS - 1
                holders[colour] = pen = spare
            stroke(pens, pen, passes, colour, bits, start, end)
            left, busy = left ^ bits, busy | 1 << pen
        start, column, arrived = end, following, busy


@kernel
def write(indices: Array, percents: Array, pens: Array, holders: Array, passes: Array, out: Array) -> int:
    """Write the palette, given as [colours, 3], and the bands. Return the count of bytes."""
    at, room = 0, len(passes) // PENS
    for colour in range(len(percents)):
        out[at] = HASH
        at = put_number(out, at + 1, colour)
        for part in range(4):
            out[at] = SEMICOLON
            at = put_number(out, at + 1, percents[colour, part - 1] if part else 2)  # 2 stands for RGB.
    for top in range(0, len(indices), 6):
        for pen in range(PENS):
            pens[pen, COLOUR], pens[pen, END], pens[pen, BITS], pens[pen, LENGTH] = -1, 0, 0, 0
            pens[pen, AT] = pen * room
        paint_band(indices, top, pens, holders, passes)
        for pen in range(PENS):
            if pens[pen, END]:
                count = put_run(passes, pens[pen, AT], pens[pen, BITS], pens[pen, LENGTH]) - pen * room
                for byte in range(count):
                    out[at + byte] = peek(passes, pen * room + byte)
                out[at + count], at = DOLLAR, at + count + 1
        out[at - 1] = MINUS
    return at - 1  # A last `-` would move the cursor down, and could scroll.

"""The loops between pixels and bytes. Any edit in this folder starts a fresh numba cache.

A screen is int32 [3, cells]: glyph, foreground, background. A glyph under TEXT is a mosaic, with a bit for
each of the cell's pixels that is foreground, row by row; any other is TEXT plus a code point. A colour is
0xRRGGBB with its palette index, if it has one, in the top byte.
"""

TEXT = 64
UNKNOWN = -1
"""The glyph of a cell that may show anything."""

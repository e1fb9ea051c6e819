"""The encoder, compiled."""

from cursedcraft.jit import inline, kernel
from cursedcraft.terminal.kernels import encode as plain

for _helper in (
    *(plain.distance, plain.fits, plain.ones, plain.close_enough, plain.cheapest),
    *(plain.put_number, plain.put_colour, plain.put_move, plain.put_char),
):
    inline(_helper)  # type: ignore[arg-type]

encode = kernel(plain.encode)

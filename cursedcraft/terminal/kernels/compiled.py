"""The encoder, compiled."""

from cursedcraft.jit import inline, kernel
from cursedcraft.terminal.kernels import encode as plain
from cursedcraft.terminal.kernels.stale import find_stale as find_stale

for _name in ("distance", "fits", "cheapest", "put", "put_number", "put_colour", "put_move", "put_char"):
    inline(getattr(plain, _name))

encode = kernel(plain.encode)

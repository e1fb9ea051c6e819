"""Integer scaling."""

from cursedcraft.jit import kernel
from cursedcraft.jit.lanes import COUNT, gather, load, numbers, store, whole
from cursedcraft.render.kernels.layout import Array


@kernel
def enlarge(picture: Array, scale: int, screen: Array, left: int, top: int) -> None:
    """Write each pixel as a square of this side, from this corner on, as far as the screen reaches."""
    stride = screen.shape[1]
    width, height = (min(picture.shape[1] * scale, stride - left), min(picture.shape[0] * scale, screen.shape[0] - top))
    for y in range(height):
        start, source = (top + y) * stride + left, y // scale * picture.shape[1]
        for x in range(0, width, COUNT):
            count = min(COUNT, width - x)
            if y % scale:
                row = load(screen, start - stride + x, count)
            else:
                row = gather(picture, whole((min(numbers() + x, width - 1) + 0.5) / scale) + source)
            store(screen, start + x, count, row)

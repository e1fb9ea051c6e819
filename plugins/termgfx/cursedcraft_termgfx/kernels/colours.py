"""Choosing a palette, and finding each pixel's place in it."""

from cursedcraft.jit import inline, kernel
from cursedcraft.jit.lanes import COUNT, gather, load, lowest, peek, store, to_bits
from cursedcraft_termgfx.kernels import Array

# A box is a stretch of the samples: its bounds, squared error, mean colour, and the shift of its widest channel.
BOX = 5
START, END, ERROR, MEAN, SHIFT = range(BOX)
KEYS = (1 << 18) + 1  # Six bits a channel, and one more item, since `gather` reads two.


@inline
def measure(samples: Array, boxes: Array, box: int, start: int, end: int) -> None:
    reds = greens = blues = red_squares = green_squares = blue_squares = 0
    for at in range(start, end):
        colour = peek(samples, at)
        red, green, blue = colour >> 16 & 255, colour >> 8 & 255, colour & 255
        reds, greens, blues = reds + red, greens + green, blues + blue
        red_squares += red * red
        green_squares += green * green
        blue_squares += blue * blue
    count = end - start
    red, green = red_squares - reds * reds // count, green_squares - greens * greens // count
    blue, half = blue_squares - blues * blues // count, count // 2
    boxes[box, START], boxes[box, END], boxes[box, ERROR] = start, end, red + green + blue
    boxes[box, MEAN] = (reds + half) // count << 16 | (greens + half) // count << 8 | (blues + half) // count
    boxes[box, SHIFT] = 8 if green >= max(red, blue) else 16 if red >= blue else 0


@inline
def divide(samples: Array, start: int, end: int, shift: int, limit: int) -> int:
    """Put first the samples whose channel is under the limit, and return where the others begin."""
    for at in range(start, end):
        colour = peek(samples, at)
        samples[at], samples[start] = peek(samples, start), colour
        start += (colour >> shift & 255) < limit
    return start


@kernel
def choose(samples: Array, tolerance: int, boxes: Array, palette: Array) -> int:
    """Halve the box with the largest error until the palette is full or good enough. Return its length."""
    count = 1
    measure(samples, boxes, 0, 0, len(samples))
    while count < len(palette):
        worst = total = 0
        for box in range(count):
            total += boxes[box, ERROR]
            worst = box if boxes[box, ERROR] > boxes[worst, ERROR] else worst
        if total <= tolerance * len(samples):
            break
        start, end, shift = boxes[worst, START], boxes[worst, END], boxes[worst, SHIFT]
        mean = boxes[worst, MEAN] >> shift & 255
        middle = divide(samples, start, end, shift, mean)
        if middle == start:  # The mean was rounded down to the least of them.
            middle = divide(samples, start, end, shift, mean + 1)
        measure(samples, boxes, worst, start, middle)
        measure(samples, boxes, count, middle, end)
        count += 1
    for box in range(count):
        palette[box] = boxes[box, MEAN]
    return count


@inline
def key_of(colour: int) -> int:
    return colour >> 6 & 0x3F000 | colour >> 4 & 0xFC0 | colour >> 2 & 0x3F


@inline
def nearest(colour: int, channels: Array) -> int:
    count, best = channels.shape[1], 1 << 40
    for index in range(count):
        red = peek(channels, index) - (colour >> 16 & 255)
        green = peek(channels, count + index) - (colour >> 8 & 255)
        blue = peek(channels, 2 * count + index) - (colour & 255)
        best = min(best, (red * red + green * green + blue * blue) << 8 | index)
    return best & 255


@kernel
def match(pixels: Array, channels: Array, known: Array, indices: Array) -> None:
    """`channels` is the palette as [3, colours]. `known` remembers the answer for each key, and starts as -1."""
    for at in range(0, pixels.size, COUNT):
        count = min(COUNT, pixels.size - at)
        keys = key_of(load(pixels, at, count))
        found = gather(known, keys)
        unknown = to_bits((found & 0x8000) != 0) & (1 << count) - 1
        if unknown:
            while unknown:
                colour = peek(pixels, at + lowest(unknown))
                if known[key_of(colour)] < 0:
                    known[key_of(colour)] = nearest(colour, channels)
                unknown &= unknown - 1
            found = gather(known, keys)
        store(indices, at, count, found)

"""Finding and reading the pictures that a map names. Its paths are anybody's, and may lead anywhere."""

import io
import os
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np

from cursedcraft.api import BadFile, describe
from cursedcraft_cub.source import Key, Source
from cursedcraft_cub.xpm import LONGEST_SIDE, OPAQUE, Texture, check_sides, read_xpm

LARGEST_FILE = 64 << 20
MOST_TEXTURES = 256
MOST_PIXELS = 6 * LONGEST_SIDE**2
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")
# MiniLibX has no transparency, so sprites are drawn on one of these colours, which the engine then skips.
BACKDROPS = (0x000000, 0xFF00FF, 0x980088, 0x00FFFF)


def read_image(path: Path) -> Texture:
    """[height, width] of 0xAARRGGBB. The contents tell the format, not the name."""
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise BadFile(path, f"it has {size} bytes; the limit for a texture is {LARGEST_FILE >> 20} MiB")
    if not size:  # Which is also the size of the files in /proc, some of which never end.
        raise BadFile(path, "the file is empty")
    with path.open("rb") as file:
        data = file.read(size)
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"/*", b"//", b"static", b"const", b"char", b'"')):
        return read_xpm(path, data)
    return _read_with_pillow(path, data)


def _read_with_pillow(path: Path, data: bytes) -> Texture:
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            check_sides(path, *image.size)
            # Pillow would clip 16-bit greys to white.
            plain = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode == "I;16" else image
            pixels = plain.convert("RGBA").tobytes("raw", "BGRA")
            return np.frombuffer(pixels, "<u4").reshape(image.height, image.width).astype(np.uint32)
    except UnidentifiedImageError:
        raise BadFile(path, f"it is not a picture in any of XPM, {', '.join(FORMATS)}") from None
    except BadFile:
        raise
    except Exception as error:  # Pillow has no one error for a damaged file.
        raise BadFile(path, f"the picture is damaged: {error}") from error


def cut_out(texture: Texture) -> Texture:
    """A sprite's picture with holes: its own, or else wherever its backdrop shows."""
    corner = int(texture[0, 0])
    if texture.min() < OPAQUE or corner != texture[0, -1] or corner & 0xFFFFFF not in BACKDROPS:
        return texture
    return np.where(texture == corner, np.uint32(0), texture)


class Pictures:
    """The textures of one map, each read once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._folders = list(source.path.resolve().parents)
        with suppress(OSError):  # The current folder may have been removed.
            self._folders.append(Path.cwd())
        self._read: dict[str, Texture] = {}
        self._count = self._pixels = 0

    def required(self, key: Key) -> Texture:
        return self._texture(key, key.value)

    def optional(self, key: Key | None) -> list[Texture]:
        """The one picture or the several frames that a key names; none, and a note, if any is unreadable."""
        if key is None:
            return []
        try:
            names = [key.value] if self._find(key.value) else key.value.split(None, MOST_TEXTURES)
            return [self._texture(key, name) for name in names]
        except BadFile as error:
            self._source.notes.append(error)
            return []

    def _texture(self, key: Key, name: str) -> Texture:
        try:
            self._count += 1
            if self._count > MOST_TEXTURES or self._pixels >= MOST_PIXELS:
                raise BadFile(name[:200], f"a map has at most {MOST_TEXTURES} textures and {MOST_PIXELS} pixels in all")
            if name not in self._read:
                self._read[name] = self._load(name)
        except (BadFile, OSError) as error:
            column = key.value_column + key.value.index(name)
            raise self._source.fault(f"{key.name} texture {describe(error)}", key.line, column) from error
        self._pixels += self._read[name].size
        return self._read[name]

    def _load(self, name: str) -> Texture:
        if path := self._find(name):
            return read_image(path)
        if any(os.path.exists(folder / name) for folder in self._folders):  # noqa: PTH110 - as in _find
            raise BadFile(name, "it is a folder, a device or a pipe, not a file")
        raise BadFile(name[:200], "not found in the map's folder, the folders above it or the current one")

    def _find(self, name: str) -> Path | None:
        # Path.is_file would raise for a name that is too long, or a folder that is closed to us.
        return next((folder / name for folder in self._folders if os.path.isfile(folder / name)), None)  # noqa: PTH113

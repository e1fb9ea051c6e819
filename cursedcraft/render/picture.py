"""Frames as image files."""

from os import PathLike
from pathlib import Path

from PIL import Image

from cursedcraft.api import Frame
from cursedcraft.files import replacing


def save_png(frame: Frame, path: str | PathLike[str]) -> None:
    height, width = frame.pixels.shape
    image = Image.frombytes("RGB", (width, height), frame.pixels.tobytes(), "raw", "BGRX")
    with replacing(Path(path)) as file:
        image.save(file, "PNG", compress_level=3)

"""The layout of a .vox file: named chunks of little-endian numbers, texts and dictionaries."""

import io
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from cursedcraft.api import BadFile

MAGIC = b"VOX "
VERSION = 150
HEADER = struct.Struct("<4sII")
"""A chunk's name, the length of its content, and that of its children."""
MOST_CHUNKS = 100_000
LARGEST_NODE = 1 << 20


class Chunk:
    """One chunk's content, read from its start. Nothing is read past its end."""

    def __init__(self, path: Path, file: BinaryIO, name: bytes, start: int, length: int) -> None:
        self._path, self._file, self.name, self.start, self.length = path, file, name, start, length
        self._at = 0

    def fault(self, cause: str) -> BadFile:
        return BadFile(self._path, f"byte {self.start}: {self.name.decode('ascii', 'replace')} chunk: {cause}")

    def take(self, count: int) -> bytes:
        self._at += count
        return self.peek(self._at - count, count)

    def peek(self, at: int, count: int) -> bytes:
        self._file.seek(self.start + HEADER.size + at)
        data = self._file.read(count) if 0 <= count <= self.length - at else None
        if data is None or len(data) < count:
            raise self.fault(f"what it holds does not fit in its {self.length} bytes")
        return data

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def count(self, least_bytes: int) -> int:
        """The number of things that follow, each of at least this size."""
        count = self.number()
        if not 0 <= count * least_bytes <= self.length - self._at:
            raise self.fault(f"a count of {count} does not fit in its {self.length} bytes")
        return count

    def dictionary(self) -> dict[bytes, bytes]:
        return {self.take(self.number()): self.take(self.number()) for _ in range(self.count(8))}


def chunks_of(path: Path, file: BinaryIO) -> Iterator[Chunk]:
    """The children of MAIN. Their own children, which nothing uses, are passed over."""
    length = file.seek(0, io.SEEK_END)

    def header_at(start: int, limit: int) -> tuple[Chunk, int]:
        if start + HEADER.size > limit:
            raise BadFile(path, f"cut off at byte {limit}, inside a chunk's header")
        file.seek(start)
        name, content, children = HEADER.unpack(file.read(HEADER.size))
        chunk, end = Chunk(path, file, name, start, content), start + HEADER.size + content + children
        if end > limit:
            raise chunk.fault(f"cut off at byte {limit}; it should run to byte {end}")
        return chunk, end

    file.seek(0)
    if file.read(4) != MAGIC:
        raise BadFile(path, "byte 0: not a MagicaVoxel file, which starts with VOX")
    main, end = header_at(8, length)
    if main.name != b"MAIN":
        raise main.fault("the first chunk must be MAIN")
    at, count = main.start + HEADER.size + main.length, 0
    end = length if at == end else end  # Some exporters leave MAIN's length at 0.
    while at < end:
        chunk, at = header_at(at, end)
        if (count := count + 1) > MOST_CHUNKS:
            raise chunk.fault(f"a file has at most {MOST_CHUNKS} chunks")
        yield chunk


def pack_chunk(name: bytes, *fields: int | bytes | Mapping[bytes, bytes]) -> bytes:
    content = b"".join(map(_pack, fields))
    return HEADER.pack(name, len(content), 0) + content


def _pack(field: int | bytes | Mapping[bytes, bytes]) -> bytes:
    if isinstance(field, int):
        return field.to_bytes(4, "little", signed=True)
    if isinstance(field, bytes):
        return field
    return _pack(len(field)) + b"".join(_pack(len(text)) + text for pair in field.items() for text in pair)

"""A WAV file that is made while it is being read, so a track starts at once and needs no more memory for being long."""

import io
import queue
import struct
import threading
from collections.abc import Iterator

from cursedcraft_midi.instruments import RATE

FRAME_BYTES = 4
BLOCKS_AHEAD = 4


class WaveStream:
    """Seeks only move the position that is reported: SDL looks round the file first, then reads the sound in order."""

    def __init__(self, blocks: Iterator[bytes], frames: int) -> None:
        length = frames * FRAME_BYTES
        shape = struct.pack("<IHHIIHH", 16, 1, 2, RATE, RATE * FRAME_BYTES, FRAME_BYTES, 16)
        body = b"WAVEfmt " + shape + b"data" + struct.pack("<I", length)
        self._header = b"RIFF" + struct.pack("<I", len(body) + length) + body
        self.size = len(self._header) + length
        self._position, self._unread = 0, bytearray(next(blocks))
        self._ready: queue.Queue[bytes] = queue.Queue(BLOCKS_AHEAD)
        self._wanted, self._ended = True, False
        self._thread = threading.Thread(target=self._make, args=(blocks,), name="synth", daemon=True)
        self._thread.start()

    def seek(self, offset: int, whence: int) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self.size}[whence]
        return self._position

    def read(self, count: int) -> bytes:
        if self._position < len(self._header):
            data = self._header[self._position : self._position + count]
        else:
            data = self._take(max(min(count, self.size - self._position), 0))
        self._position += len(data)
        return data

    def close(self) -> None:
        self._wanted = False
        while not self._ended:
            self._ended = not self._ready.get()
        self._thread.join()

    def _take(self, count: int) -> bytes:
        while len(self._unread) < count and not self._ended:
            block = self._ready.get()
            self._unread += block
            self._ended = not block
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data

    def _make(self, blocks: Iterator[bytes]) -> None:
        try:
            while self._wanted and (block := next(blocks, b"")):
                self._ready.put(block)
        finally:
            self._ready.put(b"")

"""The connection to the daemon. libgpm is not used, since it takes over signals and guesses from TERM."""

import os
import socket
import time
from contextlib import suppress

from cursedcraft.api import Event, Host, Unavailable
from cursedcraft.terminal.console import Console
from cursedcraft_gpm.protocol import Decoder, request

SOCKET = "/dev/gpmctl"
RETRY_SECONDS = 1.0


class GpmMouse:
    def __init__(self, host: Host) -> None:
        self._host, self._console = host, Console()
        self._socket: socket.socket | None = None
        self._retry_at = 0.0
        try:
            self._connect()
        except Unavailable as error:
            host.notify(f"No gpm mouse: {error}")  # Only here, on a console, could the player expect one.
            raise

    def poll(self) -> list[Event]:
        if self._socket is None and time.monotonic() > self._retry_at:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            with suppress(Unavailable):
                self._connect()
        events = list(self._decoder.feed(self._receive()))
        if self._socket is None or not self._console.in_front():  # No release would ever come.
            events += self._decoder.hold(0)
        return events

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _receive(self) -> bytes:
        if self._socket is None:
            return b""
        try:
            if data := self._socket.recv(1 << 16):
                return data
        except BlockingIOError:
            return b""
        except ConnectionError:
            pass
        self.close()
        self._host.notify("gpm has stopped; its mouse will be back when it is")
        return b""

    def _connect(self) -> None:
        if os.geteuid() not in (0, self._console.owner):  # The daemon would hang up without a word.
            raise Unavailable("gpm serves only the user who owns the console", "log in as yourself, without su")
        self._decoder = Decoder()
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        try:
            self._socket.connect(SOCKET)
            self._socket.send(request(os.getpid(), self._console.number))
        except OSError as error:
            self.close()
            absent = isinstance(error, FileNotFoundError | ConnectionRefusedError)
            why = "the gpm daemon is not running" if absent else f"{SOCKET}: {error.strerror}"
            raise Unavailable(why, "install gpm, then `sudo systemctl restart gpm`") from error

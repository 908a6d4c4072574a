"""The connection to an ACPC dealer: lines in, lines out."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from select import select

from ohscript.errors import Error

MAX_LINE = 65_536
_CONNECT_SECONDS = 10
# Windows sees Ctrl-C only between waits.
_WAIT_SECONDS = 0.25


class DealerConnection:
    def __init__(self, host: str, port: int) -> None:
        self.address = f"{host}:{port}"
        try:
            self._socket = socket.create_connection((host, port), _CONNECT_SECONDS)
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Error(f"no dealer answers at {self.address}: {reason}") from None
        # Our short answers should not wait to be sent.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unfinished = b""  # what has come since the last line's end

    def send(self, line: str) -> None:
        # A dealer that has hung up ends `lines`, once what it sent before has been read.
        with suppress(ConnectionError):
            try:
                self._socket.sendall(f"{line}\r\n".encode())
            except TimeoutError:
                raise Error(f"the dealer at {self.address} does not read our answers") from None

    def lines(self) -> Iterator[str]:
        """Until the dealer hangs up. Other players may think for as long as they like."""
        while received := self._receive():
            *whole, self.unfinished = (self.unfinished + received).split(b"\n")
            if max(map(len, (*whole, self.unfinished))) > MAX_LINE:
                raise Error(f"the dealer sent a line of more than {MAX_LINE:,} characters")
            yield from (line.decode("ascii", errors="replace").strip() for line in whole)

    def close(self) -> None:
        self._socket.close()

    def _receive(self) -> bytes:
        while not select([self._socket], [], [], _WAIT_SECONDS)[0]:
            pass
        try:
            return self._socket.recv(MAX_LINE)
        except OSError as error:
            raise Error(f"the dealer at {self.address} was lost: {error.strerror}") from None

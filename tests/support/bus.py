"""A client of the bus as an outside program would write it: plain JSON, and it waits."""

import json
import socket
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

PATIENCE = 20.0  # only a failing test waits this long

Message = dict[str, Any]


class Client:
    """`state` is the latest state read; `heard` is every message read."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self._lines = self.socket.makefile("rb")
        self.heard: list[Message] = []
        self.state: Message = {}
        self.read()

    @property
    def view(self) -> Message:
        return self.state["view"]

    def read(self) -> Message:
        line = self._lines.readline()
        if not line.endswith(b"\n"):
            raise EOFError("the engine closed the connection")
        # A reply repeats its command's id, which may have more digits than `int` will read.
        is_reply = line.startswith((b'{"type":"accepted"', b'{"type":"refused"'))
        message = json.loads(line, parse_int=Decimal if is_reply else int)
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def reply(self) -> Message:
        while (message := self.read())["type"] not in ("accepted", "refused"):
            pass
        return message

    def send_line(self, line: bytes) -> Message:
        self.socket.sendall(line + b"\n")
        return self.reply()

    def send(self, kind: str, **fields: Any) -> Message:
        """Returns the reply."""
        return self.send_line(json.dumps({"type": kind, **fields}).encode())

    def do(self, kind: str, **fields: Any) -> Message:
        """Sends a command that must be accepted, and returns the state after it."""
        reply = self.send(kind, **fields)
        assert reply["type"] == "accepted", reply
        return self.state

    def catch_up(self) -> Message:
        """Reads all that the engine has sent so far, and returns the state."""
        self.send_line(b"")  # always refused, and the reply queues behind the rest
        return self.state

    def wait_for(self, wanted: Callable[[Message], Any]) -> Message:
        while not wanted(self.state):
            self.read()
        return self.state

    def close(self) -> None:
        self._lines.close()
        self.socket.close()

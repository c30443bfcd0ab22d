"""From a command to the new state on both sockets."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from spytable.bench.figure import Figure, milliseconds
from spytable.demo.players import PATIENCE_SECONDS
from spytable.errors import SpytableError
from spytable.places import Places
from spytable.program import SPYTABLE

_ECHO = "import os\nwhile line := os.read(0, 4096): os.write(0, line)"


def measure_moves(places: Places, moves: int) -> Figure:
    """Moves and floors take turns, so that both meet the same disk and the same load."""
    taken: list[float] = []
    floors: list[float] = []
    with ExitStack() as held:
        held.enter_context(_engine(places))
        table, key = (_connect(held, path) for path in (places.table_socket, places.key_socket))
        table.readline()
        state = json.loads(key.readline())
        echo = held.enter_context(_echo())
        database = held.enter_context(closing(_bare_database(places.private / "floor.sqlite3")))
        while len(taken) < moves:
            command = _next_command(state)
            line = json.dumps(command).encode() + b"\n"
            began = time.perf_counter()
            table.write(line)
            table.flush()
            public, secret = table.readline(), key.readline()
            ended = time.perf_counter()
            state = json.loads(secret)
            reply = json.loads(table.readline())
            if reply["type"] != "accepted" or json.loads(public)["revision"] != state["revision"]:
                raise SpytableError("The engine did not play the benchmark's move.")
            if command["type"] != "new_game":
                taken.append(ended - began)
                began = time.perf_counter()
                echo.sendall(line)
                echo.recv(4096)
                database.execute("INSERT INTO lines VALUES (?)", (line,))
                floors.append(time.perf_counter() - began)
    return milliseconds(taken, floors, 50)


def _next_command(state: Any) -> dict[str, object]:
    """Turns of two right guesses each."""
    view = state["view"]
    if view is None or view["phase"] == "over":
        return {"type": "new_game"}
    if view["phase"] == "clue":
        return {"type": "clue", "number": 2}
    if len(view["turns"][-1]["cards"]) >= 2:
        return {"type": "end_turn"}
    pairs = enumerate(zip(view["cards"], state["key"], strict=True))
    ours = view["turn"][0].upper()
    return {"type": "guess", "card": next(i for i, (c, k) in pairs if k == ours and not c["cover"])}


@contextmanager
def _engine(places: Places) -> Iterator[None]:
    command = [*SPYTABLE, "engine"]
    with subprocess.Popen(command, env=os.environ | places.as_environment()) as engine:
        try:
            yield
        finally:
            engine.terminate()


def _connect(held: ExitStack, path: Path) -> Any:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    line = held.enter_context(socket.socket(socket.AF_UNIX))
    while line.connect_ex(str(path)):
        if time.monotonic() > give_up_at:
            raise SpytableError("The engine did not start.")
        time.sleep(0.02)
    return held.enter_context(line.makefile("rwb"))


@contextmanager
def _echo() -> Iterator[socket.socket]:
    ours, theirs = socket.socketpair()
    with theirs, subprocess.Popen([sys.executable, "-c", _ECHO], stdin=theirs.fileno()), ours:
        yield ours


def _bare_database(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
        "CREATE TABLE IF NOT EXISTS lines (line BLOB)"
    )
    return database

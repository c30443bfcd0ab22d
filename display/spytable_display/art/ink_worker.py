"""Draws sketches in a process of its own, because resvg holds the GIL for a whole picture.

The worker reads one request a line, and answers each with a header line and then a PNG. It ends
when it has been idle for a moment, or when its input closes, as it does however its parent ends.
"""

import atexit
import json
import select
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from spytable.decks.sketch_files import BadSketch
from spytable.errors import SpytableError
from spytable_display.art.sketch_to_svg import INK, sketch_svg

IDLE_SECONDS = 1.0


class InkWorker:
    """The parent's end. It starts the process whenever it needs one."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._kill)

    def png(self, path: Path, side: int, colour: str = INK) -> bytes:
        """It waits for the picture, so never call it on the screen's own thread."""
        request = json.dumps([str(path), side, colour]).encode() + b"\n"
        with self._lock:
            # The first try fails if the worker has ended since the last picture.
            for _ in range(2):
                with suppress(BrokenPipeError, EOFError):
                    return self._ask(request)
                self._reap()
        raise SpytableError(f"{path}: the process that draws sketches ended before it answered")

    def _ask(self, request: bytes) -> bytes:
        if self.process is None:
            self.process = subprocess.Popen(
                (sys.executable, "-P", "-m", __name__),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,  # Ctrl-C is for the parent
            )
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(request)
        self.process.stdin.flush()
        if not (header := self.process.stdout.readline()).endswith(b"\n"):
            raise EOFError
        length, fault = json.loads(header)
        if fault:
            raise SpytableError(fault)
        if len(png := self.process.stdout.read(length)) < length:
            raise EOFError
        return png

    def _reap(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()

    def _kill(self) -> None:
        """A thread that is waiting for a picture would start another worker."""
        if self._lock.acquire(blocking=False):
            self._reap()


def _serve() -> None:
    import resvg_py  # only the worker pays for it

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # the parent died while it waited
    # There is never more than one request on its way, so none can lie unseen in the buffer.
    while select.select([sys.stdin], [], [], IDLE_SECONDS)[0] and (line := sys.stdin.readline()):
        path, side, colour = json.loads(line)
        png, fault = b"", None
        try:
            svg = sketch_svg(Path(path), colour)
            png = resvg_py.svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True)
        except BadSketch as error:
            fault = error.message
        except (OSError, ValueError) as error:
            fault = f"{path}: {error}"
        sys.stdout.buffer.write(json.dumps([len(png), fault]).encode() + b"\n" + png)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

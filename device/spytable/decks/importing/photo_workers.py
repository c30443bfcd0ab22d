"""Hands photos to worker processes, as many as the memory allows, and replaces any that dies."""

import os
import re
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Pipe, wait
from pathlib import Path
from typing import NamedTuple

from spytable.decks.importing.find_photos import Fault, Source

LEAST_CAP = 100_000_000  # enough for a phone's HEIC of 12 megapixels
MOST_CAP = 1_500_000_000
OWN_GROUP, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")

_CAP_FOR_TWO = 600_000_000
_SECOND_CAP = 120_000_000
_WORTH_TWO = 24  # photos


class Converted(NamedTuple):
    card_id: str
    jpeg: bytes
    size: tuple[int, int]  # of the original, upright
    v1_id: str  # the id that the first release gave it
    taken: str  # the time, as digits; it is only compared, and never stored


def convert_all(
    sources: Sequence[Source], cap: int
) -> Generator[tuple[int, Converted | Fault], None, None]:
    """Each source's place, with its card or why it has none, as they are finished."""
    jpegs = deque(at for at, source in enumerate(sources) if _is_jpeg(source))
    others = deque(at for at, source in enumerate(sources) if not _is_jpeg(source))
    # Only JPEG decodes at a reduced size. The second worker takes nothing else, and has little
    # memory, so that two big pictures are never open at once. The first tries what it fails on.
    first = _Worker(cap)
    queues = {first: (others, jpegs)}
    # A WebP takes twice the memory of anything else, and leaves no room for a second worker.
    roomy = cap >= _CAP_FOR_TWO and not any(s.name.lower().endswith(".webp") for s in sources)
    if roomy and len(jpegs) >= _WORTH_TWO and (os.cpu_count() or 1) > 1:
        queues[_Worker(_SECOND_CAP)] = (jpegs, jpegs)
    busy: dict[_Worker, int] = {}
    try:
        while jpegs or others or busy:
            for worker, (sooner, later) in queues.items():
                if worker not in busy and (sooner or later):
                    busy[worker] = (sooner or later).popleft()
                    worker.ask(sources[busy[worker]])
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                place, answer = busy.pop(worker), worker.answer()
                if isinstance(answer, Fault) and worker is not first:
                    others.append(place)
                else:
                    yield place, answer
    finally:
        for worker in queues:
            worker.stop()


def memory_cap() -> int:
    """Three fifths of what is free, which leaves the rest for a game in progress."""
    return max(LEAST_CAP, min(MOST_CAP, min([_available(), *_room_in_groups()]) * 3 // 5))


def _available() -> int:
    with suppress(OSError):
        if found := re.search(r"MemAvailable:\s*(\d+)", Path("/proc/meminfo").read_text()):
            return int(found[1]) * 1024
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2


def _room_in_groups() -> list[int]:
    """A service or a container may be allowed less than the machine has."""
    rooms = []
    with suppress(OSError):
        if found := re.search(r"^0::/(.*)", OWN_GROUP.read_text(), re.MULTILINE):
            for group in Path(found[1]), *Path(found[1]).parents:
                with suppress(OSError, ValueError):  # no limit reads "max"
                    limit = int((GROUPS / group / "memory.max").read_text())
                    used = (GROUPS / group / "memory.stat").read_text().split()
                    rooms.append(limit - int(used[used.index("anon") + 1]))
    return rooms


def _is_jpeg(source: Source) -> bool:
    return source.name.lower().endswith((".jpg", ".jpeg"))


class _Worker:
    def __init__(self, cap: int) -> None:
        self._cap = cap
        self._start()

    def _start(self) -> None:
        self.pipe, workers_end = Pipe()
        with workers_end:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-Pm",
                    f"{__package__}.photo_convert",
                    str(workers_end.fileno()),
                    str(self._cap),
                ],
                # Left to choose, glibc keeps one photo's memory beside the next one's.
                env=os.environ | {"MALLOC_MMAP_THRESHOLD_": "1000000"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # libtiff complains there by itself
                pass_fds=[workers_end.fileno()],
                process_group=0,  # Ctrl-C is for the importer, which then stops its workers
            )

    def ask(self, source: Source) -> None:
        with suppress(OSError):  # `answer` finds it dead
            self.pipe.send((source.path, source.member))

    def answer(self) -> Converted | Fault:
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError):
            ending = self.stop()
            self._start()
            return Fault("slow_photo" if ending == -signal.SIGALRM else "undecoded")
        made, fields = answer
        return Converted(*fields) if made else Fault(*fields)

    def stop(self) -> int:
        self._process.kill()
        self.pipe.close()
        return self._process.wait()

"""An installation is a list of steps, so that a dry run is the same list, only read out."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spytable.appliance.system import Run
from spytable.durable import write_whole


class Step(NamedTuple):
    title: str
    do: Callable[[], object]


def carry_out(steps: Iterable[Step], *, dry_run: bool) -> None:
    # Listed first: whatever is refused, is refused before anything has changed.
    for step in list(steps):
        print(f"would {step.title}" if dry_run else step.title, flush=True)
        if not dry_run:
            step.do()


def writing(path: Path, content: bytes, mode: int = 0o644) -> Iterator[Step]:
    if not path.is_file() or path.read_bytes() != content:
        yield Step(f"write {path}", partial(_write, path, content, mode))


def linking(path: Path, target: str) -> Iterator[Step]:
    if not path.is_symlink():
        yield Step(f"link {path}", partial(_link, path, target))


def removing(path: Path) -> Iterator[Step]:
    if path.is_dir() and not path.is_symlink():
        yield Step(f"remove {path}", partial(shutil.rmtree, path))
    elif os.path.lexists(path):
        yield Step(f"remove {path}", partial(path.unlink, missing_ok=True))


def running(run: Run, *command: str) -> Step:
    return Step(f"run {' '.join(command)}", partial(run, *command))


def _write(path: Path, content: bytes, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content, mode)


def _link(path: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)

"""A few rounds of some faults. `make faults` runs them all."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from faults.__main__ import FAULTS
from support.sampling import one_in


def test_every_fault_still_finds_what_it_imports():
    assert all(callable(import_module(f"faults.{name}").cause) for name in FAULTS)


@pytest.mark.parametrize(
    "fault",
    [
        *("kills", "damage"),
        *one_in(2, ["full_disk", "read_only_start", "fuzz_bus", "stall", "fuzz_files", "crowd"]),
    ],
)
def test_the_table_keeps_its_promises(fault):
    folders = filter(None, [str(Path(__file__).parents[1]), os.getenv("PYTHONPATH")])
    done = subprocess.run(
        [sys.executable, "-m", "faults", "--short", "--seed", "1", fault],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    if f"{fault} skipped" in done.stdout:
        pytest.skip(done.stdout.splitlines()[0])

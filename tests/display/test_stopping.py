"""The display process and SIGTERM."""

import subprocess
import sys

from support.processes import environment

_TOLD_TO_STOP_MID_STEP = """
import signal, sys
from spytable import cli
from spytable_display.display import Display

def step(display):
    signal.raise_signal(signal.SIGTERM)
    print("the step ended")

Display.step = step
sys.exit(cli.main(["display", "--headless"]))
"""


def test_it_finishes_its_step_before_it_stops(places):
    command = [sys.executable, "-c", _TOLD_TO_STOP_MID_STEP]
    done = subprocess.run(
        command, env=environment(places), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (143, "")
    assert done.stdout.count("the step ended") == 1

"""The display process."""

import signal
import sys
from functools import partial
from pathlib import Path

import pygame

from spytable.bus.remote import RemotePort
from spytable.places import Places
from spytable.settings.schema import Settings
from spytable.watchdog import Watchdog
from spytable_display.display import Display
from spytable_display.remote import answer
from spytable_display.stopwatch import Stopwatch
from spytable_display.window import open_window

LONGEST_REST = 0.25  # how soon it notices that it has been told to stop


def run(
    settings: Settings, places: Places, remote: Path | None = None, headless: bool = False
) -> None:
    """Returns when a player closes the window."""
    # SDL would turn SIGTERM into a closed window, which ends the whole table.
    # It is only noted: an exception from the handler could land anywhere, even in a thread's start.
    stopped: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _frame: stopped.append(number))
    sys.setswitchinterval(0.001)  # the longest that a picture or a sound may hold up a frame
    watchdog = Watchdog()
    open_window(settings.screen, headless=headless)
    display = Display(settings.screen, places)
    stopwatch = Stopwatch(display)
    port = RemotePort(remote, partial(answer, display, stopwatch)) if remote else None
    try:
        while not display.closed:
            if stopped:
                sys.exit(128 + stopped[0])
            if port:
                port.poll()
                stopwatch.step()
            else:
                display.step()
            watchdog.feed()
            display.rest(display.poll_seconds if port else LONGEST_REST)
    finally:
        if port:
            port.close()
        display.close()
        pygame.quit()

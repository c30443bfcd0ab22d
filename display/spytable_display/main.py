"""The display process: it opens the window, and runs the loop until it is told to stop."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pygame

from spytable.bus.remote_control import RemotePort
from spytable.errors import SpytableError
from spytable.machine import pi_family, pi_model
from spytable.places import Places
from spytable.processes import Watchdog, noting_stop_signals
from spytable.settings.schema import ScreenSettings, Settings
from spytable_display.loop import UNSEEN, Display
from spytable_display.remote_control import FrameTimer, answer
from spytable_display.ui.geometry import LONG_SIDE

LONGEST_REST = 1.0

PANEL_WINDOW = 330
# The most pixels worth painting, by the Pi's family. Memory and upload grow with them.
_PIXELS: dict[str | None, int] = {"pi02": 1280 * 800, "pi3": 1280 * 800}
_USUAL_PIXELS = 1920 * 1200
_NO_SCREEN = "There is no screen to play on. `spytable demo` plays a whole game without one."


def run(
    settings: Settings, places: Places, remote: Path | None = None, headless: bool = False
) -> None:
    """Returns when a player closes the window."""
    sys.setswitchinterval(0.001)  # the longest that a picture or a sound may hold up a frame
    gc.set_threshold(10_000)  # laying out one scene would set off a search for garbage
    watchdog = Watchdog()
    with ExitStack() as stack:
        signals = stack.enter_context(noting_stop_signals())
        stack.callback(pygame.quit)
        open_window(settings.screen, headless=headless)
        display = stack.enter_context(closing(Display(settings.screen, places)))
        frame_timer, port = FrameTimer(display), None
        if remote:
            port = RemotePort(remote, partial(answer, display, frame_timer))
            stack.callback(port.close)
        while not display.closed:
            if signals.stop:
                sys.exit(128 + signals.stopped_by)
            if port:
                port.poll()
                frame_timer.step()
            else:
                display.step()
            watchdog.feed()
            display.rest(LONGEST_REST, [signals.socket.fileno(), *(port.files if port else ())])


def open_window(settings: ScreenSettings, *, headless: bool) -> pygame.Surface:
    if headless:
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    # A click that brings the window forward should also press what it lands on.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "spytable-screen"
    # SDL would turn SIGTERM into a closed window, which ends the whole table.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise SpytableError(f"{_NO_SCREEN} ({error})") from error
    # With no screen SDL falls back to drawing nowhere, which nobody wants unless they said so.
    driver = pygame.display.get_driver()
    if driver in UNSEEN and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise SpytableError(_NO_SCREEN)
    pygame.display.set_caption("Spytable")
    if driver in UNSEEN:
        return pygame.display.set_mode((settings.width, settings.height))
    alone = driver.lower() == "kmsdrm"
    if settings.fullscreen or alone:
        size = (0, 0)  # a desktop keeps its mode
        if alone:
            # Without it SDL asks for asynchronous page flips, which have garbled Pis' screens.
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")
            own = pygame.display.get_desktop_sizes()[0]
            size = choose_mode(own, pygame.display.list_modes(), pi_model())
        window = pygame.display.set_mode(size, pygame.FULLSCREEN)
        pygame.mouse.set_visible(False)  # until `input.follow_pointer` sees a mouse
        return window
    across, down = pygame.display.get_desktop_sizes()[0]
    width, height = min(settings.width, across), min(settings.height, down)
    # The key panel's window opens at the desktop's right edge: keep clear of it if we can.
    room = across - PANEL_WINDOW
    if LONG_SIDE <= room < width and settings.width == ScreenSettings().width:
        width, height = room, height * room // width
    left = max(0, min((across - width) // 2, room - width))
    os.environ.setdefault("SDL_VIDEO_WINDOW_POS", f"{left},{(down - height) // 2}")
    return pygame.display.set_mode((width, height), pygame.RESIZABLE)


def choose_mode(
    own: tuple[int, int], offered: Sequence[tuple[int, int]], model: str | None
) -> tuple[int, int]:
    """The screen's own size, unless that is too many pixels and it offers a good smaller one."""
    most = _PIXELS.get(pi_family(model), _USUAL_PIXELS)
    if own[0] * own[1] <= most * 1.1:  # scaling would blur it for little gain
        return own

    def merit(mode: tuple[int, int]) -> tuple[bool, int]:
        stretch = (mode[0] / mode[1]) / (own[0] / own[1])
        return abs(stretch - 1) < 0.08, mode[0] * mode[1]

    fitting = [mode for mode in offered if most / 3 <= mode[0] * mode[1] <= most]
    return max(fitting, key=merit, default=own)

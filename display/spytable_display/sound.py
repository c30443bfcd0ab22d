"""The table's sounds, made from a few notes each."""

import logging
import math
import os
import queue
import sys
import threading
import time
from array import array
from contextlib import suppress
from pathlib import Path
from typing import Literal

import pygame

Cue = Literal[
    "select", "deal", "agent", "rival", "bystander", "assassin", "win", "lose", "tick", "time"
]
RATE = 22050
LULL_SECONDS = 0.6  # with no cue: by then no card is turning and no finger is hopping about

# Each note: when it starts, its pitch in semitones from the A above middle C, how long it rings.
_TUNES: dict[Cue, tuple[tuple[float, int, float], ...]] = {
    "select": ((0, 10, 0.07),),
    "deal": ((0, -2, 0.1), (0.06, 3, 0.1), (0.12, 7, 0.1), (0.18, 10, 0.25)),
    "agent": ((0.2, 3, 0.2), (0.3, 10, 0.45)),
    "rival": ((0.2, 1, 0.25), (0.36, -5, 0.45)),
    "bystander": ((0.2, -7, 0.16), (0.36, -7, 0.3)),
    "assassin": ((0.2, -17, 1.0), (0.2, -11, 1.0), (0.2, -24, 1.0)),
    "win": ((0.8, 3, 0.3), (0.92, 7, 0.3), (1.04, 10, 0.3), (1.2, 15, 0.9), (1.2, 7, 0.9)),
    "lose": ((0.8, 2, 0.35), (1.05, -2, 0.35), (1.3, -5, 0.8)),
    "tick": ((0, 15, 0.05),),
    "time": ((0, 12, 0.25), (0.2, 12, 0.25), (0.4, 12, 0.6)),
}

log = logging.getLogger(__name__)


def synthesise(cue: Cue) -> "array[int]":
    """Mono, 16 bits: struck bars, like a marimba's."""
    notes = _TUNES[cue]
    samples = array("h", bytes(2 * math.ceil(RATE * max(at + ring for at, _, ring in notes) + 1)))
    for at, pitch, ring in notes:
        step, start, length = math.tau * 440 * 2 ** (pitch / 12) / RATE, int(at * RATE), ring * RATE
        for n in range(int(length)):
            if n % 256 == 0:
                time.sleep(0)  # lets the screen's thread run
            loudness = min(1, n / 60) * (1 - n / length) ** 3
            wave = math.sin(step * n) + 0.25 * loudness * math.sin(4 * step * n)
            samples[start + n] += int(8000 * loudness * wave)
    return samples


def _may_have_sound() -> bool:
    """Asked for a card that is not there, ALSA fills the terminal with complaints."""
    named = {"SDL_AUDIODRIVER", "PULSE_SERVER"} & set(os.environ)
    return sys.platform != "linux" or bool(named) or any(Path("/dev/snd").glob("pcm*p"))


class Speaker:
    """Plays on its own thread: a sound card can take long to open, or not be there."""

    def __init__(self) -> None:
        self._cues: queue.SimpleQueue[tuple[Cue, int] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    def play(self, cue: Cue, volume: int) -> None:
        if volume == 0:
            return
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
            self._thread.start()
        if self._thread.is_alive():
            self._cues.put((cue, volume))

    def close(self) -> None:
        if self._thread is not None:
            self._cues.put(None)
            self._thread.join(timeout=2)

    def _work(self) -> None:
        if not _may_have_sound():
            return
        try:
            pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
        except pygame.error as error:
            log.info("playing without sound: %s", error)
            return
        while (order := self._next_order()) is not None:
            cue, volume = order
            sound = self._sound(cue)
            sound.set_volume(volume / 100)
            sound.play()
        pygame.mixer.quit()

    def _next_order(self) -> tuple[Cue, int] | None:
        """Making a sound slows the screen, so those not yet needed are made in a lull."""
        with suppress(queue.Empty):
            return self._cues.get(timeout=LULL_SECONDS)
        for cue in _TUNES:
            if self._cues.empty():
                self._sound(cue)
        return self._cues.get()

    def _sound(self, cue: Cue) -> pygame.mixer.Sound:
        if cue not in self._sounds:
            self._sounds[cue] = pygame.mixer.Sound(buffer=synthesise(cue))
        return self._sounds[cue]

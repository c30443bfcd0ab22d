"""Lets the demo, the benchmark and the tests work the screen, and time its frames."""

import time
from collections import deque
from typing import Any

import pygame

from spytable.bus.remote_control import Frame, Request
from spytable_display.loop import Display
from spytable_display.ui.elements import TextBlock
from spytable_display.ui.scene import FRAME_SECONDS
from spytable_display.ui.theme import CREAM, NIGHT


class FrameTimer:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._frames: deque[Frame] = deque(maxlen=500)
        self._uploads: deque[tuple[float, float]] = deque(maxlen=5000)

    def step(self) -> None:
        display, began = self._display, time.monotonic()
        if display.step():
            context = display.navigation.context if display.navigation else None
            selection = context.engine.selection if context else None
            whole, name = display.painter.complete, display.scene.name
            self._frames.append(Frame(began, time.monotonic(), name, whole, selection))
            if card_is_turning(display):
                self._uploads.append(shares(display.patches, pygame.display.get_window_size()))

    def take_uploads(self) -> list[tuple[float, float]]:
        """The `shares` of each frame in which a card was turning."""
        uploads = list(self._uploads)
        self._uploads.clear()
        return uploads

    def take_frames(self) -> list[Frame]:
        frames = list(self._frames)
        self._frames.clear()
        return frames

    def bare_frames(self, count: int) -> list[float]:
        """A fill, 20 opaque cards and a flip, at the pace of real frames."""
        window = pygame.display.get_surface()
        assert window is not None
        kept, side = window.copy(), min(window.size) // 4 - 12
        cards = [pygame.Surface((side, side)).convert() for _ in range(20)]
        for card in cards:
            card.fill(CREAM)
        taken = []
        for _ in range(count):
            time.sleep(FRAME_SECONDS)
            began = time.monotonic()
            window.fill(NIGHT)
            for index, card in enumerate(cards):
                window.blit(card, (index % 5 * (side + 12), index // 5 * (side + 12)))
            pygame.display.flip()
            taken.append(time.monotonic() - began)
        window.blit(kept)
        return taken


def shares(patches: list[pygame.Rect], size: tuple[int, int]) -> tuple[float, float]:
    """How much of the window was painted, and how much uploaded: a full-width band round it all."""
    seen = [patch.clip((0, 0), size) for patch in patches]
    painted = sum(patch.width * patch.height for patch in seen) / (size[0] * size[1])
    return painted, patches[0].unionall(patches).clip((0, 0), size).height / size[1]


def card_is_turning(display: Display) -> bool:
    """Whether a card is in the middle of turning over."""
    return bool(display.scene.motions)


def answer(display: Display, frame_timer: FrameTimer, request: Request) -> Any:
    match request:
        case {"do": "finger", "down": bool(down), "x": x, "y": y}:
            kind = pygame.FINGERDOWN if down else pygame.FINGERUP
            pygame.event.post(pygame.event.Event(kind, touch_id=1, finger_id=1, x=x, y=y))
            return True
        case {"do": "shot", "path": str(path)}:
            window = pygame.display.get_surface()
            if window is not None:
                pygame.image.save(window, path)
            return window is not None
        case {"do": "look"}:
            return look(display)
        case {"do": "frames"}:
            return frame_timer.take_frames()
        case {"do": "uploads"}:
            return frame_timer.take_uploads()
        case {"do": "bare_frames", "count": int(count)}:
            return frame_timer.bare_frames(count)
    return {"error": "unknown request"}


def look(display: Display) -> dict[str, Any]:
    """What a player could see: the screen, its words and where its buttons are."""
    scene, context = display.scene, display.navigation.context if display.navigation else None
    texts = [placed.element for placed in scene.elements if isinstance(placed.element, TextBlock)]
    return {
        "screen": scene.name,
        "revision": context.state.revision if context else None,
        "selection": context.engine.selection if context else None,
        "focus": display.input.current.name if display.input.current else None,
        "ready": display.painter.complete and not (display.input.guarded or display.input.waiting),
        "sure": context is not None and context.engine.selection_settled,
        "still": not card_is_turning(display),
        "rested": display.rested,
        "words": [" ".join(text.lines) for text in texts],
        "targets": {
            name: scene.viewport.touch_at(*target.area.centre)
            for name, target in scene.targets.items()
        },
    }

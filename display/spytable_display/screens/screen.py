"""What a screen is, and the stack of those that are open."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from spytable.protocol.game import Team, View
from spytable_display.child_prompts import Prompt
from spytable_display.ui.scene import Scene

if TYPE_CHECKING:  # the context holds the stack
    from spytable_display.context import Context


class Screen:
    """Each frame it is updated, then drawn. One opened over the game may keep a little state."""

    name: str
    pauses = True  # the timer waits while this is open
    outlasts_moves = False  # it stays open while the computer plays on
    for_spymasters = False  # on a flat screen it faces them, as does all that opens over it
    side: Team | None = None  # in Partners, the one side that it is for
    private = False  # it shows or takes a secret, so it is never read aloud
    for_owner = False  # it holds the owner's commands unlocked while it is open

    def prompt(self, context: Context) -> Prompt | None:
        """What is said to a child who cannot read the screen."""
        return None

    def update(self, context: Context, now: float) -> None:
        """Does whatever happens without a touch, such as asking the engine for something."""

    def draw(self, scene: Scene, context: Context) -> None:
        """Fills the scene, and changes nothing else. The scene's actions run later, on a touch."""
        raise NotImplementedError

    def leave(self) -> None:
        """Called when it closes."""


class GameScreen(Screen):
    """A screen about the game on the table."""

    def draw(self, scene: Scene, context: Context) -> None:
        if context.state.view is not None:
            self.draw_game(scene, context, context.state.view)

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        raise NotImplementedError


class ScreenStack:
    """The screens that are open over the board or the start screen, lowest first."""

    def __init__(self, on_open: Callable[[], object]) -> None:
        self._screens: list[Screen] = []
        self._on_open = on_open

    def __iter__(self) -> Iterator[Screen]:
        return iter(self._screens)

    @property
    def top(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)
        self._on_open()

    def close(self) -> None:
        if self._screens:
            self._screens.pop().leave()

    def close_above(self, screen: Screen) -> None:
        while screen in self._screens[:-1]:
            self.close()

    def close_all(self) -> None:
        while self._screens:
            self.close()

    def swap(self, screen: Screen) -> None:
        """Opens a screen that leads straight back to the game."""
        self.close_all()
        self.open(screen)

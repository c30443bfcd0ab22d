"""Works the rig's switches, with the bounce of real ones."""

from collections import deque

from msgspec import Struct

from spytable_hardware.buttons.switches import Button
from spytable_hardware.rig.board import Board

LINGER_SECONDS = 0.04  # the least that a finger stays down, or up


class _Position(Struct):
    closed: bool
    seconds: float = 0
    ends: float | None = None


class Fingers:
    """A position is timed from the first scan to see it, so a busy machine loses no tap."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._to_come: dict[Button, deque[_Position]] = {}

    @property
    def moving(self) -> bool:
        return bool(self._to_come)

    def set(self, button: Button, closed: bool) -> None:
        """A clean change, with no bounce."""
        self._queue(button, _Position(closed))

    def press(self, button: Button) -> None:
        self._queue(button, _Position(True), _Position(False), _Position(True, LINGER_SECONDS))

    def release(self, button: Button) -> None:
        self._queue(button, _Position(False), _Position(True), _Position(False, LINGER_SECONDS))

    def lift(self) -> None:
        """Every switch opens at once."""
        self._to_come.clear()
        self._board.paths.clear()

    def step(self, now: float) -> None:
        """Call it once after each scan."""
        for button, positions in list(self._to_come.items()):
            position = positions[0]
            if position.ends is None:
                position.ends = now + position.seconds
            if now < position.ends:
                continue
            positions.popleft()
            if positions:
                self._board.set_contact(button, positions[0].closed)
            else:
                del self._to_come[button]

    def _queue(self, button: Button, *positions: _Position) -> None:
        if button not in self._to_come:
            self._board.set_contact(button, positions[0].closed)
        self._to_come.setdefault(button, deque()).extend(positions)

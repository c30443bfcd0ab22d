"""The display's end of the bus: the engine's latest state, and the commands on their way to it."""

import math
from collections.abc import Callable

from spytable.bus.client import Link
from spytable.protocol.commands import Command, EndSitting, Resume, Select
from spytable.protocol.owner import Figures
from spytable.protocol.phones import Invitation
from spytable.protocol.state import Accepted, Refused, State, TableMessage

SETTLE_SECONDS = 0.15

Reply = Accepted | Refused


class EngineConnection:
    def __init__(
        self,
        state: State,
        link: Link[TableMessage],
        clock: Callable[[], float],
        *,
        on_refused: Callable[[Refused], object],
        on_move_unsent: Callable[[], object],
    ) -> None:
        self.state = state
        self.figures: Figures | None = None
        self.invitation: Invitation | None = None  # the latest
        self._link, self._clock = link, clock
        self._on_refused, self._on_move_unsent = on_refused, on_move_unsent
        self._received_at = clock()
        self._selected_at = -math.inf
        self._selecting: tuple[int, int | None] | None = None  # command id and card
        self._move_sent: int | None = None
        self._awaited: dict[int, Callable[[Reply], object]] = {}

    @property
    def selection(self) -> int | None:
        """Shown at once: the engine may be waiting on its disk."""
        return self._selecting[1] if self._selecting else self.state.selection

    @property
    def selection_settles_in(self) -> float:
        """Seconds. One sweep of a sleeve must not both select a card and confirm it."""
        return SETTLE_SECONDS - (self._clock() - self._selected_at)

    @property
    def selection_settled(self) -> bool:
        return self.selection_settles_in <= 0

    @property
    def seconds_left(self) -> float | None:
        timer = self.state.timer
        if timer is None:
            return None
        return max(0.0, timer.left - (self._clock() - self._received_at) * timer.running)

    def send(self, command: Command) -> bool:
        """False while the engine is away."""
        return self._link.send(command) is not None

    def request(self, command: Command, then: Callable[[Reply], object]) -> bool:
        """`then` takes the reply, unless the engine is lost first. False while it is away."""
        if (sent := self._link.send(command)) is not None:
            self._awaited[sent] = then
        return sent is not None

    def once_accepted(self, command: Command, then: Callable[[], object]) -> None:
        self.request(command, lambda r: self._on_refused(r) if isinstance(r, Refused) else then())

    def play(self, move: Command) -> None:
        """Sends a move on the revision that is shown, unless one is already on its way."""
        if self._move_sent is None:
            self._move_sent = self._link.send(move, self.state.revision)
            if self._move_sent is None:
                self._on_move_unsent()

    def select(self, card: int | None) -> bool:
        """True if that changed the selection."""
        if card == self.selection or (sent := self._link.send(Select(card))) is None:
            return False
        self._selecting, self._selected_at = (sent, card), self._clock()
        return True

    def finish(self) -> None:
        """Back to the start screen. An unfinished game can be resumed from there."""
        self.send(EndSitting())

    def resume(self) -> None:
        self.send(Resume())

    def receive(self, message: State | Figures | Invitation | Reply) -> None:
        if isinstance(message, State):
            self.state, self._received_at = message, self._clock()
        elif isinstance(message, Figures):
            self.figures = message
        elif isinstance(message, Invitation):
            self.invitation = message
        else:
            self._answered(message)

    def disconnected(self) -> None:
        """No reply will come now; the next state says what was played."""
        self._selecting = self._move_sent = None
        self._awaited.clear()
        self.invitation = None  # an engine that restarts has forgotten it

    def _answered(self, reply: Reply) -> None:
        if self._selecting and reply.id == self._selecting[0]:
            self._selecting = None
        if reply.id == self._move_sent:
            self._move_sent = None
        if then := self._awaited.pop(reply.id, None):
            then(reply)
        elif isinstance(reply, Refused):
            self._on_refused(reply)

"""What the board remembers, and the engine does not know."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from spytable.protocol.game import Find, Identity, View
from spytable.protocol.state import State
from spytable_display.screens.screen import Screen


class ShownGuess(Struct, frozen=True):
    """The guess whose card is being held up or turned."""

    before: View
    result: State  # to be drawn ahead; it shows only once it is the context's state
    identity: Identity
    stage_began: float

    @property
    def find(self) -> Find:
        return self.before.find(self.identity)


@dataclass
class BoardState:
    turned_at: dict[int, float] = field(default_factory=dict)  # when each card began to turn over
    ended_at: float = -math.inf
    # These two are infinite from when they happen until the board is next in sight.
    dealt_at: float = -math.inf
    key_shown_at: float = -math.inf
    guess: ShownGuess | None = None
    announcements: list[Screen] = field(default_factory=list)  # still to be seen, in order
    facing_spymasters: bool = False
    penalty_waived_at: int | None = None  # a revision
    foxy_moves_at: float = math.inf  # on his turn, if nobody touches him
    peeked_at: int | None = None  # the revision at which a child last saw their pictures
    # While the key stays on the board: its letter for each card's id, and the way to cover a card.
    key: dict[str, str] = field(default_factory=dict)
    cover: Callable[[int], object] = lambda _card: None

"""What every deck is made of."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from spytable.protocol.terms import Card


class DeckCard(Struct, frozen=True):
    card: Card
    ideas: tuple[str, ...] = ()
    drawings: tuple[str, ...] = ()  # no drawing shows twice on one board
    file: str = ""  # what an owner's photo was called


class Deck(Struct, frozen=True):
    name: str
    kind: Literal["pictures", "words"]
    cards: Sequence[DeckCard]

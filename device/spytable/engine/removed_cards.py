"""Cards whose deck the owner has withdrawn or removed: which they are, and erasing them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from zlib import crc32

from spytable.decks import endless, ink, words
from spytable.decks.catalogue import deck_names, decks_to_rename, open_deck
from spytable.decks.deck import BUILT_IN
from spytable.decks.photo_files import is_photo, keep_only
from spytable.engine.current_game import CurrentGame
from spytable.errors import Refusal, SpytableError
from spytable.journal.rows import Erased, note_row
from spytable.journal.store import Journal
from spytable.places import Places
from spytable.protocol.game import Card


def any_withdrawn(cards: Sequence[Card], offered: Sequence[str], places: Places) -> bool:
    """Children can always play, so the `kids` deck is never withdrawn."""
    others = _not_in(cards, (*offered, "kids"), places)
    return any(map(_may_be_the_owners, others)) or _not_in(others, BUILT_IN, places) != others


def decks_stamp(places: Places) -> int:
    """Changes when a deck is added, removed or rewritten. 0 if none ever was."""
    with suppress(OSError):
        decks = sorted((deck.name, deck.stat().st_ctime_ns) for deck in places.decks.iterdir())
        return crc32(ascii(decks).encode())
    return 0


class Eraser:
    """Sees that a removed deck leaves no photo and no word behind, once no game needs it."""

    def __init__(self, journal: Journal, current: CurrentGame, places: Places) -> None:
        self._journal = journal
        self._current = current
        self._places = places
        self._erased = current.erased
        self._seen: object = None

    def follow(self, stamp: int) -> None:
        """`stamp` is the `decks_stamp`. It is quick while neither the decks nor the game change."""
        current = self._current
        if self._seen != (stamp, current.number, current.game is None, current.standing.left):
            if stamp and self._erased != Erased(stamp):
                with suppress(Refusal, SpytableError):  # it is tried again with the next game
                    self._erase(stamp)
            board = current.game.board if current.game else ()
            keep_only((card.id for card in board), self._places)
            self._seen = stamp, current.number, current.game is None, current.standing.left

    def _erase(self, stamp: int) -> None:
        if decks_to_rename(self._places.decks):  # its cards are out of sight, but not removed
            return
        # A deck that cannot be opened refuses here, since its cards may yet come back.
        names = (name for name in deck_names(self._places.decks) if name not in BUILT_IN)
        decks = [open_deck(name, self._places.decks) for name in names]
        kept = {entry.card.id for deck in decks for entry in deck.cards} | set(
            words.languages_by_id()
        )

        def is_removed(card: Card) -> bool:
            return _may_be_the_owners(card) and card.id not in kept

        current = self._current
        needed = current.game is not None and any(map(is_removed, current.game.board))
        if needed and current.standing.left:
            current.put_away()
            needed = False
        self._journal.erase_cards(is_removed, but_in=current.number if needed else None)
        if not needed:
            self._journal.save(note_row(Erased(stamp)))
            self._erased = Erased(stamp)


def _may_be_the_owners(card: Card) -> bool:
    return card.kind == "word" or is_photo(card.id)


def _not_in(cards: Sequence[Card], decks: Iterable[str], places: Places) -> list[Card]:
    others = list(cards)
    for name in decks:
        if name == "endless":  # too large to list
            others = [card for card in others if endless.recipe(card.id) is None]
        elif name == "ink":  # a card that a later release drops still came from this deck
            others = [card for card in others if not ink.is_ink(card.id)]
        elif name == "words":  # in any language: the table's may have changed since the deal
            others = [card for card in others if card.id not in words.languages_by_id()]
        elif others:
            with suppress(Refusal):
                held = {entry.card.id for entry in open_deck(name, places.decks).cards}
                others = [card for card in others if card.id not in held]
    return others

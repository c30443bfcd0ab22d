"""The `ink` deck: a card for each file in `sketches`."""

import re
from functools import cache
from pathlib import Path

from spytable.decks.deck import Deck, DeckCard
from spytable.decks.sketch_files import BadSketch, read_header
from spytable.protocol.game import Card

PREFIX = "ink-"
FOLDER = Path(__file__).with_name("sketches")
_NAME = re.compile(r"[a-z0-9]{1,20}(-[a-z0-9]{1,20}){0,3}")


def deck() -> Deck:
    paths = sorted(FOLDER.glob("*.ink"), key=str)
    return Deck("ink", "pictures", [read_card(path) for path in paths])


def is_ink(card_id: str) -> bool:
    return card_id.startswith(PREFIX)


def sketch_file(card_id: str) -> Path | None:
    """None if the deck has no such card."""
    name = card_id.removeprefix(PREFIX)
    path = FOLDER / f"{name}.ink"
    return path if is_ink(card_id) and _NAME.fullmatch(name) and path.is_file() else None


@cache
def labels(card_id: str) -> dict[str, str]:
    """By language. Empty for a card that is not in the deck, or whose sketch cannot be read."""
    path = sketch_file(card_id)
    try:
        return read_header(path).labels if path else {}
    except (BadSketch, OSError):
        return {}


def read_card(path: Path) -> DeckCard:
    if not _NAME.fullmatch(path.stem):
        raise BadSketch(path, 1, "name the file with up to four lower-case words, as croc-piano")
    header = read_header(path)
    card = Card(PREFIX + path.stem, "picture", header.labels["en"])
    return DeckCard(card, header.large_ideas + header.small_ideas, header.large_ideas)

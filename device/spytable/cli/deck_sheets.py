"""`spytable deck sheet`: draws a deck's cards as contact sheets."""

import re
from argparse import Namespace
from collections.abc import Sequence
from random import Random

from PIL import Image
from tqdm import tqdm

from spytable.cli.decks import finish_upgrade, tables_language
from spytable.decks.catalogue import open_deck
from spytable.places import Places
from spytable.protocol.game import Card
from spytable_display.render.art_cache import card_art
from spytable_display.render.cards import art_size, draw_card
from spytable_display.render.contact_sheets import contact_sheets
from spytable_display.ui.elements import CardFace

SHEET_SAMPLE = 200
SHEET_CARD_SIDE = 200


def sheet(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    deck = open_deck(arguments.name, places.decks, tables_language(places))
    chosen: Sequence[int] = range(len(deck.cards))
    what = f"all {len(chosen):,} cards"
    if deck.name == "endless" and not arguments.all:
        what = f"a sample of {SHEET_SAMPLE} of the {len(chosen):,} cards (--all draws every one)"
        chosen = sorted(Random(0).sample(chosen, SHEET_SAMPLE))
    arguments.out.mkdir(parents=True, exist_ok=True)
    written = set()
    with tqdm(chosen, unit=" cards", leave=False, disable=None) as bar:
        cards = ((at + 1, deck.cards[at].card) for at in bar)
        faces = ((f"{number}. {card.label}", _face(card, places)) for number, card in cards)
        for page, sheet in enumerate(contact_sheets(faces, SHEET_CARD_SIDE), 1):
            written.add(path := arguments.out / f"{deck.name}-{page:03}.png")
            sheet.save(path, compress_level=3)
    if any(
        re.fullmatch(rf"{re.escape(deck.name)}-\d{{3}}\.png", path.name) and path not in written
        for path in arguments.out.iterdir()
    ):
        what += "; the later sheets there are from an earlier run"
    print(f"Wrote {len(written)} sheet{'s' * (len(written) > 1)} to {arguments.out} with {what}.")


def _face(card: Card, places: Places) -> Image.Image:
    side = SHEET_CARD_SIDE
    art = None if card.kind == "word" else card_art(card, art_size(side, side), places)
    return draw_card(CardFace(card), side, side, art)

"""Checks a sketch, and draws it on its card at 900 and at 110 pixels: `make sketch NAME=...`."""

import argparse
import sys
from pathlib import Path

from PIL import Image

from spytable.decks import ink
from spytable.decks.sketch_files import BadSketch
from spytable.errors import SpytableError
from spytable_display.art.sources import INK, draw_sketch
from spytable_display.render.cards import art_size, draw_card
from spytable_display.ui.elements import CardFace
from spytable_display.ui.theme import NIGHT

SIDES = 900, 110
GAP = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sketch", help="its name in the deck, or the path of any .ink file")
    parser.add_argument("--out", type=Path, required=True, metavar="PNG")
    arguments = parser.parse_args()
    name = arguments.sketch
    path = Path(name) if name.endswith(".ink") else ink.FOLDER / f"{name}.ink"
    page = Image.new("RGB", (sum(SIDES) + 3 * GAP, max(SIDES) + 2 * GAP), NIGHT)
    try:
        face, left = CardFace(ink.read_card(path).card), GAP
        for side in SIDES:
            card = draw_card(face, side, side, draw_sketch(path, INK.side(art_size(side, side))))
            page.paste(card, (left, GAP), card)
            left += side + GAP
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
        page.save(arguments.out)
    except (BadSketch, SpytableError, OSError) as fault:
        sys.exit(str(fault))
    print(f"Wrote {arguments.out}.")


if __name__ == "__main__":
    main()

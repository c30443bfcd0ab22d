"""Draws the pictures in build.md: `python docs/drawings [FOLDER]`."""

import sys
from pathlib import Path

from seating import seating
from templates import hood, panel
from wiring import BUILDS, wiring

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "images"
sheets = {f"wiring-{name}": wiring(build) for name, build in BUILDS.items()} | {
    "seating": seating(),
    "template-strip": panel("Strip panel, 60 LEDs a metre", 5, 1000 / 60),
    "template-matrix": panel("8x8 matrix, 80 mm square", 8, 10),
    "template-hood": hood(),
}
folder.mkdir(parents=True, exist_ok=True)
for name, sheet in sheets.items():
    (folder / f"{name}.svg").write_text(sheet.svg(), encoding="utf-8")

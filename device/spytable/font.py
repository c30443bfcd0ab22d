"""The one typeface, in which the screen and the rig write, and by which new words are judged."""

from pathlib import Path

import fontpkg_nunito

FONT_FILE: Path = fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf"

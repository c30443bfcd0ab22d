"""Which characters the screen's font can draw."""

from functools import cache

from PIL import ImageFont

from spytable.font import FONT_FILE


def undrawable(text: str) -> str:
    """The characters that would show as boxes."""
    return "".join(dict.fromkeys(c for c in text if not _drawable(c)))


@cache
def _drawable(character: str) -> bool:
    if character.isascii():
        return character.isprintable()
    return character.isprintable() and _ink(character) != _ink("\U0010ffff")


def _ink(character: str) -> bytes:
    return bytes(_font().getmask(character))


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, 24, layout_engine=ImageFont.Layout.BASIC)

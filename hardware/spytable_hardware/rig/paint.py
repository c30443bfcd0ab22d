"""Smooth shapes and lettering for the rig's pictures. Pillow's own shapes are jagged."""

from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from spytable.font import FONT_FILE
from spytable_hardware.panel.palette import Colour

Box = tuple[int, int, int, int]  # left, top, width, height

SLATE: Colour = (23, 26, 35)
WELL: Colour = (11, 13, 18)
RAISED: Colour = (44, 50, 67)
TEXT: Colour = (238, 240, 246)
MUTED: Colour = (154, 162, 182)
GOLD: Colour = (247, 200, 92)
_FINER = 4


@lru_cache(maxsize=64)
def lettering(words: str, size: int, weight: int = 700) -> Image.Image:
    """A mask, drawn large and reduced: at small sizes hinting spoils the spacing."""
    face = ImageFont.truetype(FONT_FILE, size * _FINER)
    face.set_variation_by_axes([weight])
    mask = Image.new("L", (round(face.getlength(words)) + _FINER, 2 * size * _FINER))
    ImageDraw.Draw(mask).text((0, mask.height / 2), words, 255, face, "lm")
    return mask.reduce(_FINER)


def write(
    image: Image.Image,
    at: tuple[float, float],
    words: str,
    size: int,
    colour: Colour = TEXT,
    weight: int = 700,
    align: Literal["left", "centre", "right"] = "centre",
) -> None:
    mask = lettering(words, size, weight)
    left = at[0] - mask.width * {"left": 0, "centre": 0.5, "right": 1}[align]
    image.paste(colour, (round(left), round(at[1] - mask.height / 2)), mask)


def slab(image: Image.Image, box: Box, radius: int, colour: Colour) -> None:
    image.paste(colour, box[:2], _rounded(box[2], box[3], radius))


def glow(image: Image.Image, box: Box, radius: int, colour: Colour, spread: int) -> None:
    """Light spilling from a slab. Dim colours spill less, and never darken what they fall on."""
    left, top, width, height = box
    strongest = max(colour)
    red, green, blue = (part * 255 // strongest for part in colour)
    halo = _halo(width, height, radius, spread, strongest // 16)
    image.paste((red, green, blue), (left - 3 * spread, top - 3 * spread), halo)


def corner_marker(image: Image.Image, left: int, top: int, size: int) -> None:
    mask = Image.new("L", (size * _FINER, size * _FINER))
    ImageDraw.Draw(mask).polygon([(0, 0), (size * _FINER, 0), (0, size * _FINER)], 255)
    image.paste(GOLD, (left, top), mask.reduce(_FINER))


@lru_cache(maxsize=64)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _FINER, height * _FINER))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _FINER, 255)
    return mask.reduce(_FINER)


@lru_cache(maxsize=128)
def _halo(width: int, height: int, radius: int, spread: int, sixteenths: int) -> Image.Image:
    mask = Image.new("L", (width + 6 * spread, height + 6 * spread))
    mask.paste(sixteenths**2, (3 * spread, 3 * spread), _rounded(width, height, radius))
    return mask.filter(ImageFilter.GaussianBlur(spread))

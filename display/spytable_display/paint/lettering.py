"""Fits text to a space, and draws it."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from spytable.font import FONT_FILE
from spytable_display.paint.pieces import Text

LINE = 1.22
BASELINE = 0.96
OVERHANG = 2  # pixels each side, for letters that lean out of their cell


class Fit(NamedTuple):
    lines: tuple[str, ...]
    size: int
    width: int
    height: int
    whole: bool  # False if it had to be cut short


@lru_cache(maxsize=32)
def typeface(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT_FILE, max(1, size))
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=1024)
def fit(text: str, width: int, height: int, size: int, least: int, weight: int) -> Fit:
    """The text wrapped at the largest size, from `size` down to `least`, that fits."""
    room = width - 2 * OVERHANG
    while True:
        font = typeface(size, weight)
        lines = _wrap(text, font, room)
        most_lines = int((height + 1) / (size * LINE))
        whole = len(lines) <= most_lines and all(font.getlength(line) <= room for line in lines)
        if whole or size <= least:
            break
        size = max(least, int(size * 0.94))
    if not whole:
        last = max(1, most_lines) - 1
        lines = [shorten(line, font, room) for line in (*lines[:last], " ".join(lines[last:]))]
    widest = math.ceil(max(font.getlength(line) for line in lines)) + 2 * OVERHANG
    return Fit(tuple(lines), size, widest, math.ceil(len(lines) * size * LINE), whole)


def _wrap(text: str, font: ImageFont.FreeTypeFont, room: float) -> list[str]:
    lines = _fill(text, font, room)
    # Narrow the measure while that costs no line, so that no word is left alone on the last.
    while len(lines) > 1 and room > font.size:
        room *= 0.9
        narrower = _fill(text, font, room)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _fill(text: str, font: ImageFont.FreeTypeFont, room: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if font.getlength(f"{line} {word}") <= room:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def shorten(line: str, font: ImageFont.FreeTypeFont, room: float) -> str:
    line = line[:200]
    while len(line) > 1 and font.getlength(line) > room:
        line = line[:-2] + "…"
    return line


def draw_text(text: Text, width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width, height))
    pen = ImageDraw.Draw(mask)
    x, anchor = {
        "left": (OVERHANG, "ls"),
        "centre": (width // 2, "ms"),
        "right": (width - OVERHANG, "rs"),
    }[text.align]
    for row, line in enumerate(text.lines):
        y = round((row * LINE + BASELINE) * text.size)
        pen.text((x, y), line, 255, typeface(text.size, text.weight), anchor)
    image = Image.new("RGB", mask.size, text.colour)
    image.putalpha(mask)
    return image

"""Fits text to a space, and draws it."""

import math
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageDraw

from spytable_display.render.typefaces import Typeface, nunito_draws
from spytable_display.ui.elements import TextBlock

LINE = 1.22
BASELINE = 0.96
OVERHANG = 2  # pixels each side, for letters that lean out of their cell
LONGEST_TEXT = 800  # characters: more than any screen's own text
MOST_MARKS = 6  # in a row; each accent is stacked on the last, without limit


class FittedText(NamedTuple):
    lines: tuple[str, ...]
    size: int
    width: int
    height: int
    whole: bool  # False if it had to be cut short


def drawable(text: str) -> str:
    """Any text, made safe and quick to measure and draw. Only "\\n" still breaks a line."""
    if len(text) > LONGEST_TEXT:
        text = text[: LONGEST_TEXT - 1] + "…"
    if text.isascii() and text.isprintable():
        return text
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Mc", "Me", "Cf") else 0
        if category in ("Cc", "Cs", "Zl", "Zp") and character != "\n":
            kept.append(" ")
        elif marks <= MOST_MARKS:
            kept.append(character)
    return "".join(kept)


def fit(text: str, width: int, height: int, size: int, least: int, weight: int) -> FittedText:
    """Any text, wrapped at the largest size, from `size` down to `least`, that fits."""
    return _fit(drawable(text), width, height, size, least, weight)


@lru_cache(maxsize=1024)
def _fit(text: str, width: int, height: int, size: int, least: int, weight: int) -> FittedText:
    room, (pitch, _) = width - 2 * OVERHANG, _spacing(text)
    while True:
        font = Typeface(size, weight)
        most_lines = int((height + 1) / (size * pitch))
        lines = list(islice(_wrapped(text, font, room), max(0, most_lines) + 1))
        whole = len(lines) <= most_lines and all(font.getlength(line) <= room for line in lines)
        if whole or size <= least:
            break
        size = max(least, int(size * 0.94))
    if whole:
        lines = _balanced(lines, text, font, room)
    else:
        lines, last = list(_wrapped(text, font, room)), max(1, most_lines) - 1
        lines = [shorten(line, font, room) for line in (*lines[:last], " ".join(lines[last:]))]
    widest = math.ceil(max(font.getlength(line) for line in lines)) + 2 * OVERHANG
    return FittedText(tuple(lines), size, widest, math.ceil(len(lines) * size * pitch), whole)


@lru_cache(maxsize=256)
def _spacing(text: str) -> tuple[float, float]:
    """A line's height and its baseline. Arabic's tails and Thai's marks need more than Latin."""
    if nunito_draws(text):
        return LINE, BASELINE
    above, below = (
        reach / 50 + 0.07 for reach in Typeface(50, 800).extent(text.replace("\n", " "))
    )
    return max(above, BASELINE) + max(below, LINE - BASELINE), max(above, BASELINE)


def _balanced(lines: list[str], text: str, font: Typeface, room: float) -> list[str]:
    """Narrows the measure while that costs no line, so that no word is left alone on the last."""
    while len(lines) > 1 and room > font.size:
        room *= 0.9
        narrower = list(_wrapped(text, font, room))
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _wrapped(text: str, font: Typeface, room: float) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if font.getlength(f"{line} {word}") <= room:
                line = f"{line} {word}"
            else:
                yield line
                line = word
        yield line


def shorten(line: str, font: Typeface, room: float) -> str:
    """One line of any text, cut with an ellipsis if it is too wide."""
    line = drawable(line).replace("\n", " ")[:200]
    if len(line) <= 1 or font.getlength(line) <= room:
        return line
    fitting = bisect(range(1, len(line)), room, key=lambda end: font.getlength(line[:end] + "…"))
    return line[:fitting] + "…"


def draw_text(text: TextBlock, width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width, height))
    canvas = ImageDraw.Draw(mask)
    x, anchor = {
        "left": (OVERHANG, "l"),
        "centre": (width // 2, "m"),
        "right": (width - OVERHANG, "r"),
    }[text.align]
    pitch, baseline = _spacing("\n".join(text.lines))
    for row, line in enumerate(text.lines):
        y = round((row * pitch + baseline) * text.size)
        Typeface(text.size, text.weight).draw(canvas, (x, y), line, 255, anchor)
    image = Image.new("RGB", mask.size, text.colour)
    image.putalpha(mask)
    return image

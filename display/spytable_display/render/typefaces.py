"""Measures and draws one line, with each script in its own font and direction.

Pillow shapes text in a single font, so a line that needs several is cut into runs here.
"""

import ctypes
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageDraw, ImageFont

from spytable.font import FONT_FILE, INKLESS, font_file, fribidi

# FriBiDi's paragraph types.
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = 0x110, 0x111
# The faces of NotoSansCJK-Bold.ttc, which differ in how they draw some Chinese characters.
_JAPANESE, _SIMPLIFIED_CHINESE = 0, 2


class Run(NamedTuple):
    text: str
    file: Path
    face: int
    direction: Literal["ltr", "rtl"] | None


class Typeface(NamedTuple):
    size: int
    weight: int

    @property
    def nunito(self) -> ImageFont.FreeTypeFont:
        return _nunito(self.size, self.weight)

    @lru_cache(maxsize=512)  # noqa: B019 (a typeface is only two numbers)
    def getlength(self, line: str) -> float:
        if nunito_draws(line):
            return self.nunito.getlength(line)
        return sum(self._length(run) for run in runs(line))

    def extent(self, line: str) -> tuple[float, float]:
        """How far its ink reaches above and below the baseline."""
        boxes = [
            self._font(run).getbbox(run.text, direction=run.direction, anchor="ls")
            for run in runs(line)
        ]
        return max(-box[1] for box in boxes), max(box[3] for box in boxes)

    def draw(
        self,
        canvas: ImageDraw.ImageDraw,
        at: tuple[float, float],
        line: str,
        ink: int | str,
        anchor: str,
    ) -> None:
        """`at` is on the baseline, and `anchor` is l, m or r."""
        if nunito_draws(line):
            canvas.text(at, line, ink, self.nunito, f"{anchor}s")
            return
        x = at[0] - self.getlength(line) * "lmr".index(anchor) / 2
        for run in runs(line):
            canvas.text((x, at[1]), run.text, ink, self._font(run), "ls", direction=run.direction)
            x += self._length(run)

    def _length(self, run: Run) -> float:
        return self._font(run).getlength(run.text, direction=run.direction)

    def _font(self, run: Run) -> ImageFont.FreeTypeFont:
        return self.nunito if run.file == FONT_FILE else _noto(run.file, run.face, self.size)


def nunito_draws(text: str) -> bool:
    """No other font is needed, or none would help."""
    return text.isascii() or all(font_file(c) in (FONT_FILE, None) for c in text)


def clusters(text: str) -> list[str]:
    """Each letter, with the marks that belong to it."""
    found: list[str] = []
    for character in text:
        if found and (unicodedata.category(character)[0] == "M" or character in INKLESS):
            found[-1] += character
        else:
            found.append(character)
    return found


def right_to_left(text: str) -> bool:
    """By most of its letters: an English sentence may begin with a Hebrew word."""
    kinds = [unicodedata.bidirectional(character) for character in text]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


@lru_cache(maxsize=256)
def runs(line: str) -> tuple[Run, ...]:
    """From left to right, each with its text in the order in which it was typed."""
    files = [_file_of(cluster) for cluster in clusters(line) for _ in cluster]
    places, levels = _ordered(line)
    found = []
    for (file, level), group in groupby(range(len(line)), lambda at: (files[at], levels[at])):
        start, *rest = group
        text = line[start : start + 1 + len(rest)]
        face = _cjk_face(text) if file.suffix == ".ttc" else 0
        run = Run(text, file, face, ("rtl" if level % 2 else "ltr") if fribidi() else None)
        found.append((places[start], run))
    return tuple(run for _, run in sorted(found))


def _file_of(cluster: str) -> Path:
    """A mark decides, since its font has what it sits on too."""
    files = filter(None, map(font_file, reversed(cluster)))
    return next((file for file in files if file != FONT_FILE), FONT_FILE)


def _ordered(line: str) -> tuple[list[int], list[int]]:
    """Each character's place from the left, and its level, which is odd for right to left."""
    count, library = len(line), fribidi()
    if library is None:
        return list(range(count)), [0] * count
    characters = (ctypes.c_uint32 * count)(*map(ord, line))
    base = ctypes.c_uint32(_RIGHT_TO_LEFT if right_to_left(line) else _LEFT_TO_RIGHT)
    places, levels = (ctypes.c_int * count)(), (ctypes.c_int8 * count)()
    library.fribidi_log2vis(characters, count, ctypes.byref(base), None, places, None, levels)
    return list(places), list(levels)


def _cjk_face(text: str) -> int:
    """A word does not say its language, so it is Japanese if Japan's character set holds it."""
    held = text.encode("cp932", "ignore").decode("cp932")
    return _JAPANESE if len(held) == len(text) else _SIMPLIFIED_CHINESE


@lru_cache(maxsize=32)
def _nunito(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT_FILE, max(1, size))
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=8)
def _noto(file: Path, face: int, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, max(1, size), face)

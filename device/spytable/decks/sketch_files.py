"""Reads a sketch's file: its header, and then its marks. docs/cards.md describes it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spytable.errors import Refusal

LONGEST_LABEL = 48

_LANGUAGES = {"label": "en", "de": "de", "es": "es", "fr": "fr"}
_IDEAS_WANTED = {"ideas": (2, 2, "exactly two"), "also": (1, 3, "one to three")}
_FIELDS = (*_LANGUAGES, *_IDEAS_WANTED)
_FIELD = re.compile(r"(\w+):\s*(.*)")


class BadSketch(Refusal):
    def __init__(self, path: Path, line: int, cause: object) -> None:
        super().__init__("deck_damaged", f"{path}:{line}: {cause}")


class Header(NamedTuple):
    labels: dict[str, str]  # by language
    large_ideas: tuple[str, ...]
    small_ideas: tuple[str, ...]


def read_header(path: Path) -> Header:
    """It reads no further than the first mark."""
    fields: dict[str, str] = {}
    ideas: dict[str, tuple[str, ...]] = {}
    number = 1
    for number, line in _lines(path):
        if not (field := _FIELD.fullmatch(line)):
            break
        name, text = field.groups()
        if name in _IDEAS_WANTED:
            ideas[name] = tuple(filter(None, map(str.strip, text.split(","))))
        if cause := _fault(name, text, fields, ideas):
            raise BadSketch(path, number, cause)
        fields[name] = text
    if lacking := [name for name in _FIELDS if name not in fields]:
        raise BadSketch(path, number, f"a line that begins '{lacking[0]}:' must come before this")
    translated = {language: fields[name] for name, language in _LANGUAGES.items()}
    return Header(translated, ideas["ideas"], ideas["also"])


def read_marks(path: Path) -> list[tuple[int, str]]:
    """The lines after the header, with their numbers."""
    lines = list(_lines(path))
    while lines and _FIELD.fullmatch(lines[0][1]):
        del lines[0]
    return lines


def _fault(
    name: str, text: str, earlier: Iterable[str], ideas: dict[str, tuple[str, ...]]
) -> str | None:
    if name not in _FIELDS:
        return f"a header has no '{name}:', only {', '.join(_FIELDS)}"
    if name in earlier:
        return f"'{name}:' is given twice"
    if name in _LANGUAGES:
        fits = 0 < len(text) <= LONGEST_LABEL
        return None if fits else f"a label has 1 to {LONGEST_LABEL} characters, not {len(text)}"
    least, most, wanted = _IDEAS_WANTED[name]
    if not least <= len(ideas[name]) <= most:
        return f"'{name}:' takes {wanted} ideas, with commas between them"
    if text != text.lower():
        return "ideas are written in lower case"
    every = [idea for listed in ideas.values() for idea in listed]
    return "an idea is named twice" if len(set(every)) < len(every) else None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Without blank lines and comments."""
    for number, written in enumerate(path.read_bytes().splitlines(), 1):
        try:
            line = written.decode().strip()
        except UnicodeError:
            raise BadSketch(path, number, "save the sketch as UTF-8") from None
        if line and not line.startswith("#"):
            yield number, line

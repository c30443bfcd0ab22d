"""Card art at a given size, kept on disk so that it is drawn only once."""

import contextlib
import io
import os
import re
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from spytable.places import Places
from spytable.protocol.game import Card
from spytable_display.art.sources import art_source

MOST_BYTES = 64 * 1024 * 1024
_FIT_FOR_A_FILE = re.compile("[a-z0-9:-]{1,100}")  # every built-in card's id is
_KEPT_FILE = re.compile(r"(?P<card>.+)\.(?P<edition>[0-9a-f]{8})\.\d+\.png")


def card_art(card: Card, size: int, places: Places | None) -> Image.Image | None:
    """Drawn afresh. None for a card that this table has no picture for."""
    source = art_source(card.id)
    return source.draw(card.id, source.side(size), places)


class ArtCache:
    """The folder is only a short cut: a full, damaged or read-only one costs nothing but time."""

    def __init__(
        self, folder: Path, most_bytes: int = MOST_BYTES, places: Places | None = None
    ) -> None:
        self._folder = folder
        self._places = places
        self._most_bytes = most_bytes
        self._written = most_bytes  # so that the first write checks what is there

    def fetch(self, card: Card, size: int) -> Image.Image | None:
        """None for a card that this table has no picture for."""
        edition = art_source(card.id).edition
        if edition is None:
            return card_art(card, size, self._places)
        if not _FIT_FOR_A_FILE.fullmatch(card.id):
            return None
        path = self._folder / f"{card.id}.{edition()}.{size}.png"
        if kept := _read(path, art_source(card.id).side(size)):
            return kept
        picture = card_art(card, size, self._places)
        if picture is not None:
            with contextlib.suppress(OSError):
                self._keep(picture, path)
        return picture

    def erase_outdated(self) -> None:
        """Erases the pictures that this release would not have written."""
        with contextlib.suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                if name := _KEPT_FILE.fullmatch(entry.name):
                    edition = art_source(name["card"]).edition
                    if edition is None or edition() != name["edition"]:
                        with contextlib.suppress(OSError):
                            (self._folder / entry.name).unlink()

    def _keep(self, picture: Image.Image, path: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        picture.save(path, compress_level=1)
        self._written += path.stat().st_size
        if self._written > self._most_bytes // 8:
            self._prune()

    def _prune(self) -> None:
        """Leaves room for all that is written before the next pruning."""
        self._written = 0
        with os.scandir(self._folder) as entries:  # as paths, thousands would take megabytes
            files = [(file.stat().st_mtime, file.stat().st_size, file.name) for file in entries]
        room = self._most_bytes * 3 // 4
        for _, size, name in sorted(files, reverse=True):
            room -= size
            if room < 0 and name.endswith(".png"):
                (self._folder / name).unlink()


def _read(path: Path, size: int) -> Image.Image | None:
    """None unless the file is whole."""
    # Pillow reports some broken PNG chunks as a SyntaxError, and missing ones as an IndexError.
    with contextlib.suppress(OSError, SyntaxError, ValueError, IndexError):
        png = path.read_bytes()
        PngImageFile(io.BytesIO(png)).verify()  # decoding alone ignores the checksums
        kept = PngImageFile(io.BytesIO(png))  # `Image.open` would import four more formats
        if kept.size == (size, size):
            return kept.convert("RGBA")
    return None

"""The audience file: how three pretrained models relate the allow-list and the decks' ideas.

The knowledge file's vectors were bent towards our own links, so they flatter our clues. These were
not, and say better what a stranger will make of one.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spytable.computer.knowledge import DIMENSIONS, Floats, lengths, unpacked
from spytable.computer.spelling import plain
from spytable.errors import SpytableError

FILE = Path(__file__).with_name("audience.npy")
LONGEST_SPELLING = 16  # bytes
ENTRY = np.dtype([("spelling", f"S{LONGEST_SPELLING}"), ("vector", "u1", DIMENSIONS // 2)])


class Audience:
    def __init__(self, path: Path = FILE) -> None:
        """The file holds an array of `ENTRY`, in order of spelling."""
        try:
            entries = np.load(path, mmap_mode="r")
            self._spellings, self._vectors = np.array(entries["spelling"]), entries["vector"]
        except (OSError, ValueError, IndexError, EOFError) as error:
            raise SpytableError(
                f"The computer's word knowledge cannot be read ({path}: {error}). "
                "Install Spytable again."
            ) from None

    def cosines(self, clues: Sequence[str], ideas: Sequence[str]) -> Floats:
        """A row for each clue. It is NaN where the file lacks either word."""
        return self._unit_vectors(clues) @ self._unit_vectors(ideas).T

    def _unit_vectors(self, words: Sequence[str]) -> Floats:
        wanted = np.array([plain(word).encode() for word in words])
        rows = np.searchsorted(self._spellings, wanted).clip(max=len(self._spellings) - 1)
        vectors = unpacked(self._vectors[rows])
        vectors /= np.where(self._spellings[rows] == wanted, lengths(vectors), np.nan)[:, None]
        return vectors

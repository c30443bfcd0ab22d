"""The decks that this table has. Each is loaded when it is first wanted."""

import os
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from spytable.decks.deck import Deck
from spytable.decks.own.manifest import FILE_NAME, read_manifest
from spytable.decks.own.names import BUILT_IN, name_fault, tidy_name
from spytable.errors import Refusal


def deck_names(folder: Path | None = None) -> tuple[str, ...]:
    """The built-in decks, then the owner's in `folder`. It opens none, and never raises."""
    own = []
    if folder is not None:
        with suppress(OSError):
            own = [path.name for path in folder.iterdir() if _is_deck(folder, path.name)]
    return (*BUILT_IN, *sorted(own, key=str.casefold))


def mixed_names(mix: str) -> tuple[str, ...]:
    """The decks in a name such as "pictures+words"."""
    return tuple(dict.fromkeys(tidy_name(name) for name in mix.split("+")))


def open_deck(name: str, folder: Path | None = None) -> Deck:
    """Raises `Refusal` for a deck that is missing or damaged."""
    name = tidy_name(name)
    if name in BUILT_IN:
        return _built_in(name)
    if folder is not None and _is_deck(folder, name):
        with suppress(OSError):  # it is being removed
            stat = (folder / name / FILE_NAME).stat()
            return _own(folder / name, (stat.st_ino, stat.st_ctime_ns, stat.st_size))
    raise no_such_deck(name, folder)


def no_such_deck(name: str, folder: Path | None) -> Refusal:
    have = ", ".join(deck_names(folder))
    return Refusal("no_such_deck", f"There is no deck called {name[:40]!r}. There are: {have}.")


def _is_deck(folder: Path, name: str) -> bool:
    # Unlike Path.is_file, this says no where permission is denied.
    return name_fault(name) is None and os.path.isfile(folder / name / FILE_NAME)  # noqa: PTH113


@cache
def _built_in(name: str) -> Deck:
    deck: Deck = import_module(f"spytable.decks.{name}").deck()
    return deck


@lru_cache(maxsize=4)
def _own(folder: Path, _edition: tuple[int, ...]) -> Deck:
    return read_manifest(folder).deck(folder.name)

"""Where a photo card's picture lies: in its deck, and in a copy while it is on the table.

Its id is a digest of its pixels, so any copy will do.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO
from zlib import crc32

from spytable.places import Places
from spytable.safe_files import write_whole

PHOTO_PREFIX = "photo:"
SIDE = 720  # a 12-megapixel JPEG decodes at a quarter of its size and still covers this
_MOST_BYTES = 4_000_000
_ID = re.compile(PHOTO_PREFIX + "[0-9a-f]{16}")


def is_photo(card_id: str) -> bool:
    return _ID.fullmatch(card_id) is not None


def photo_file(card_id: str) -> str:
    return card_id.removeprefix(PHOTO_PREFIX) + ".jpg"


def id_of_file(name: str) -> str | None:
    card_id = PHOTO_PREFIX + name.removesuffix(".jpg")
    return card_id if name.endswith(".jpg") and is_photo(card_id) else None


def is_sound(folder: Path, card_id: str, crc: int | None) -> bool:
    """A card that is no photo has no file to be damaged."""
    return not card_id.startswith(PHOTO_PREFIX) or sound_jpeg(folder, card_id, crc) is not None


def sound_jpeg(folder: Path, card_id: str, crc: int | None) -> bytes | None:
    """None if it is missing or damaged. With no checksum, only its two ends can be checked."""
    if not is_photo(card_id):
        return None
    try:
        with (folder / photo_file(card_id)).open("rb") as file:
            jpeg = file.read(_MOST_BYTES)
    except OSError:
        return None
    if crc is None:
        return jpeg if jpeg.startswith(b"\xff\xd8") and jpeg.endswith(b"\xff\xd9") else None
    return jpeg if crc32(jpeg) == crc else None


def is_card_picture(file: Path | IO[bytes]) -> bool:
    """Whether it is as an import leaves a photo: a small square JPEG with no metadata.

    Its only comment is the shape of the photo in it.
    """
    from PIL import JpegImagePlugin  # the engine runs without Pillow

    try:
        with JpegImagePlugin.JpegImageFile(file) as photo:
            segments = [name for name, data in photo.applist if not data.startswith(b"Spytable ")]
            bare = segments == ["APP0"]
            return bare and photo.mode == "RGB" and photo.width == photo.height <= SIDE
    except (OSError, SyntaxError, ValueError):
        return False


def copies(card_id: str, places: Places) -> Iterator[Path]:
    if not is_photo(card_id):
        return
    folders = [places.board]
    with suppress(OSError):
        folders += places.decks.iterdir()
    paths = (folder / photo_file(card_id) for folder in folders)
    # Unlike Path.is_file, this says no where permission is denied.
    yield from filter(os.path.isfile, paths)


def keep_for_game(card_ids: Iterable[str], places: Places) -> None:
    """Call it before a deal is saved. A photo that is already lost shows as its label."""
    folder = places.board
    for card_id in filter(is_photo, card_ids):
        folder.mkdir(mode=0o750, parents=True, exist_ok=True)
        source = next(copies(card_id, places), None)
        if source is not None and source.parent != folder:
            write_whole(folder / source.name, source.read_bytes(), 0o640)


def keep_only(card_ids: Iterable[str], places: Places) -> None:
    """Erases every other copy, and shuts the folder to other users."""
    folder, wanted = places.board, set(map(photo_file, card_ids))
    with suppress(OSError):
        if folder.stat().st_mode & 0o007:
            folder.chmod(0o750)
        for path in (*folder.glob("*.jpg*"), *folder.glob("boards.json*")):
            if path.name not in wanted:
                path.unlink()

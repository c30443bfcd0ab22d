"""Writing a file so that a power cut leaves the old one or the new one, never a part."""

import os
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, mode: int = 0o644) -> None:
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            with suppress(PermissionError):  # a Pi's boot partition is FAT, which has no modes
                os.fchmod(file.fileno(), mode)
            if os.geteuid() == 0:  # under sudo, the file must stay its folder's owner's
                os.fchown(file.fileno(), path.parent.stat().st_uid, -1)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)

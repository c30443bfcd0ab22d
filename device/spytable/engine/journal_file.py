"""The journal as a file: its schema, making it, opening it and setting it aside."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from zlib import crc32

import msgspec

from spytable.durable import sync_folder
from spytable.errors import SpytableError

SCHEMA_VERSION = 1


def stamp(version: int) -> int:
    """A version's `application_id`, which tells a newer journal from a damaged one."""
    return crc32(b"Spytable %d" % version) >> 1


# Setups and moves are lines of a game record, which every later version has to read anyway.
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    setup TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    seal INTEGER NOT NULL
);
CREATE INDEX finished_games ON games (number) WHERE finished;
CREATE TABLE moves (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    move TEXT NOT NULL,
    seconds INTEGER NOT NULL DEFAULT 0,
    seal INTEGER NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
CREATE TABLE figures (
    game INTEGER PRIMARY KEY,
    day TEXT,
    power_on INTEGER NOT NULL,
    mode TEXT NOT NULL,
    result TEXT,
    seconds INTEGER
);
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    seal INTEGER NOT NULL
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA_VERSION};
PRAGMA application_id = {stamp(SCHEMA_VERSION)};
"""
_WAL_FORMAT = b"\2\2"  # bytes 18 and 19 of the file
_PARTS = ("", "-wal", "-shm", "-journal")
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class JournalDamaged(Exception):
    """It never says what was read, which could be a key."""


def is_damage(error: Exception) -> bool:
    """False for a fault of the disk or of permissions, which leaves the journal sound."""
    if isinstance(error, OSError):
        return False
    # Python's own errors, such as for text that is not UTF-8, have no code.
    code: int = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    return code & 0xFF in _DAMAGE or isinstance(error, sqlite3.IntegrityError)


def check_header(path: Path) -> None:
    """Call it with no connection open: closing a file drops this process's locks on it."""
    try:
        with path.open("rb") as file:
            header = file.read(20)
    except FileNotFoundError:
        raise JournalDamaged from None
    # With anything else here, SQLite would read the journal but never write to it again.
    if header[18:] != _WAL_FORMAT:
        raise JournalDamaged


def check_pages(path: Path) -> None:
    with reading(path) as database:
        if database.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
            raise JournalDamaged


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One moment of the journal. Read-only, so that a damaged or newer one stays as it is."""
    try:
        with closing(_open_for_reading(path)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if database.execute("PRAGMA application_id").fetchone() != (stamp(version),):
                raise JournalDamaged
            if version > SCHEMA_VERSION:
                raise SpytableError(
                    f"{path} was written by a newer Spytable (schema {version}; this one reads "
                    f"{SCHEMA_VERSION}). Upgrade Spytable, or name another state folder."
                )
            yield database
    except (msgspec.DecodeError, UnicodeError, TypeError):
        raise JournalDamaged from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise JournalDamaged from None
        raise SpytableError(f"{path} cannot be read: {error}") from None


def _open_for_reading(path: Path) -> sqlite3.Connection:
    try:
        return _begin_reading(path, "")
    except sqlite3.Error as error:
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
    # Even a reader makes a WAL and its index, which a full or read-only disk forbids. Nobody can
    # be writing then, so it may do without locks, and with the index in its own memory.
    wal = Path(f"{path}-wal")
    if wal.exists() and wal.stat().st_size:
        return _begin_reading(path, "&vfs=unix-none", locking="EXCLUSIVE")
    return _begin_reading(path, "&immutable=1")


def _begin_reading(path: Path, options: str, locking: str = "NORMAL") -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?mode=ro{options}", uri=True)
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        database.text_factory = bytes
        database.execute(f"PRAGMA locking_mode = {locking}")
        database.execute("BEGIN")
        database.execute("PRAGMA schema_version")  # the first read is what opens the WAL
        on_failure.pop_all()
    return database


def open_for_writing(path: Path) -> sqlite3.Connection:
    # If another program holds the lock, refusing a move beats freezing the table.
    database = sqlite3.connect(path, isolation_level=None, timeout=0.25)
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA cache_size = -256")  # kB; the system caches the file already
        on_failure.pop_all()
    return database


def create(path: Path, first_write: tuple[str, tuple[object, ...]]) -> Path | None:
    """Builds it under another name, so that a journal without its tables is always damage.

    Returns where the one before it was put, if there was one.
    """
    draft = path.with_name(path.name + ".new")
    for part in _PARTS:
        Path(f"{draft}{part}").unlink(missing_ok=True)
    draft.touch(0o600)
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        database.executescript(_SCHEMA)
        database.execute(*first_write)
        database.execute("COMMIT")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    aside = _set_aside(path) if remains(path) else None
    draft.replace(path)
    sync_folder(path.parent)
    return aside


def remains(path: Path) -> list[str]:
    """The endings of those of the journal's files that exist."""
    return [part for part in _PARTS if Path(f"{path}{part}").exists()]


def _set_aside(path: Path) -> Path:
    names = (path.with_stem(f"damaged-{number}") for number in count(1))
    aside = next(name for name in names if not remains(name))
    for part in remains(path):
        Path(f"{path}{part}").rename(f"{aside}{part}")
    return aside

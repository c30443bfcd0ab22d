"""The owner's figures: how many games, how long, and of which kind. Nothing about who played."""

from collections import Counter
from datetime import date
from itertools import groupby
from pathlib import Path

from spytable.engine.journal_file import reading
from spytable.pi_model import pi_model
from spytable.protocol.owner import Period
from spytable.rules.setup import Setup

KINDS = ("teams", "three", "coop", "kids", "computer")

_CLOCK_WAS_SET = Path("/run/systemd/timesync/synchronized")
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def kind_of(setup: Setup) -> str:
    return "kids" if setup.kids else "computer" if setup.computers else setup.mode


def today() -> str | None:
    """None on a Pi that has not had the time from a network: it has no clock of its own."""
    if pi_model() and not _CLOCK_WAS_SET.exists():
        return None
    return date.today().isoformat()


def boot_id() -> str:
    try:
        return _BOOT_ID.read_text().strip()
    except OSError:
        return "unknown"


def read_periods(journal: Path, most: int | None = None) -> tuple[Period, ...]:
    """The latest first, by the order of the games: the clock may have jumped."""
    periods: list[Period] = []
    with reading(journal) as database:
        database.text_factory = str
        rows = database.execute(
            "SELECT day, iif(day IS NULL, power_on, NULL), mode, result, seconds FROM figures "
            "WHERE result IS NOT NULL ORDER BY game DESC"
        )
        for (day, power_on), group in groupby(rows, lambda row: row[:2]):
            games = list(group)
            lengths = [seconds for *_, result, seconds in games if result == "finished"]
            minutes = round(sum(lengths) / 60 / max(1, len(lengths)), 1)
            modes = dict(Counter(game[2] for game in games))
            abandoned = len(games) - len(lengths)
            periods.append(Period(day, power_on, len(lengths), abandoned, minutes, modes))
            if len(periods) == most:
                break
    return tuple(periods)

"""The settings in force: the owner's file, and what has been chosen over it at the table."""

from contextlib import suppress
from pathlib import Path

import msgspec

from spytable.errors import Refusal
from spytable.places import Places
from spytable.settings.checking import BadSetting
from spytable.settings.loading import playable, read_file, resolve
from spytable.settings.overrides import Tables, overlaid, read_overrides, store_overrides
from spytable.settings.schema import Settings
from spytable.settings.table import PROFILES

# One names a program to run and the other a file to show, so only the owner's file sets them.
FILE_ONLY = (("screen", "speech"), ("table", "logo"))


class Choices:
    def __init__(self, settings: Settings, places: Places) -> None:
        self.settings = settings
        self._places = places
        self._sitting_file = places.state / "sitting.json"
        self._written = read_file(places)
        self._overrides = read_overrides(places.overrides)
        self._sitting = read_overrides(self._sitting_file)
        self._trial: Tables = {}
        try:
            self.refresh()
        except Refusal:
            self.forget_sitting()

    def refresh(self) -> None:
        """Call it when the decks on the shelf have changed."""
        self.settings = playable(self.check({}), self._written, self._places)
        self.encoded = msgspec.Raw(msgspec.json.encode(self.settings))

    def check(self, changes: Tables) -> Settings:
        """The settings as they would be asked for, whether or not the table can play them."""
        return self._resolved(self._trial, changes)

    def choose(self, options: Tables) -> None:
        """The players' options."""
        changes = {"game": options}
        self.check(changes)
        if self.settings.table.remember:
            self._store(changes)
        else:
            _save(self._sitting_file, changes)
            self._sitting = overlaid(self._sitting, changes)
        self.refresh()

    def configure(self, changes: Tables) -> None:
        """The owner's. They end any trial, and must be sound without it, as at the next start."""
        _check_allowed(changes)
        if self._resolved(changes).table.profile == self._resolved().table.profile:
            self._store(changes)
        else:
            overrides = overlaid(_lasting(self._overrides), changes)
            _save(self._places.overrides, overrides, whole=True)
            self._overrides = overrides
        self._trial = {}
        if "game" in changes or "table" in changes:
            self.forget_sitting()
        self.refresh()

    def try_out(self, changes: Tables) -> None:
        _check_allowed(changes)
        before, self._trial = self._trial, changes
        try:
            self.refresh()
        except Refusal:
            self._trial = before
            raise

    def forget_sitting(self) -> None:
        with suppress(OSError):
            self._sitting_file.unlink()
        self._sitting = {}
        self.refresh()

    def _resolved(self, *uppermost: Tables) -> Settings:
        try:
            return resolve(self._written, self._overrides, self._sitting, *uppermost)
        except BadSetting as fault:
            raise Refusal("bad_option", f"{fault}.") from None

    def _store(self, changes: Tables) -> None:
        _save(self._places.overrides, changes)
        self._overrides = overlaid(self._overrides, changes)


def _check_allowed(changes: Tables) -> None:
    for section, key in FILE_ONLY:
        if key in changes.get(section, ()):
            raise Refusal("bad_option", f"{section}.{key} can be set in the settings file only.")


def _lasting(overrides: Tables) -> Tables:
    """What outlasts a change of profile: the language, and whatever no profile has a say in."""
    theirs = {(name, key) for layer in PROFILES.values() for name in layer for key in layer[name]}
    return {
        name: {
            key: value
            for key, value in section.items()
            if (name, key) not in theirs and (name != "game" or key == "language")
        }
        for name, section in overrides.items()
    }


def _save(path: Path, changes: Tables, *, whole: bool = False) -> None:
    try:
        store_overrides(path, changes, whole=whole)
    except OSError:
        raise Refusal("not_saved", "That choice could not be saved. Is the disk full?") from None

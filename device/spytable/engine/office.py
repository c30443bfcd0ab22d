"""The owner's commands, and who may give them."""

from collections.abc import Hashable
from typing import assert_never

from spytable.engine.choices import Choices
from spytable.engine.countdown import Clock
from spytable.engine.errands import Errands
from spytable.engine.figures import read_periods
from spytable.engine.pin import PinLock, pin_file, store_pin
from spytable.errors import Refusal, SpytableError
from spytable.places import Places
from spytable.protocol.owner import (
    AskFigures,
    Configure,
    Figures,
    Lock,
    OwnerCommand,
    RunErrand,
    SetPin,
    Trial,
    Unlock,
)
from spytable.protocol.trial import Lights

PERIODS_SHOWN = 60


class Office:
    def __init__(self, choices: Choices, places: Places, clock: Clock) -> None:
        self.lights: Lights | None = None
        self.errands = Errands(places)
        self._choices = choices
        self._journal = places.journal
        self._pin = PinLock(pin_file(places), clock)
        self._owners: set[Hashable] = set()

    def obey(self, command: OwnerCommand, client: Hashable) -> Figures | None:
        """Returns what only this client is to be told."""
        if not isinstance(command, Unlock | Lock) and client not in self._owners:
            raise Refusal("locked", "Only the owner can do that.")
        match command:
            case Unlock():
                self._unlock(command.pin, client)
            case Lock():
                self.forget(client)
            case SetPin():
                self._set_pin(command.pin)
            case Configure():
                self._choices.configure(command.settings)
                self.lights = None
            case Trial():
                self._choices.try_out(command.settings)
                self.lights = command.lights
            case RunErrand():
                self.errands.run(command)
            case AskFigures():
                try:
                    return Figures(read_periods(self._journal, PERIODS_SHOWN))
                except SpytableError:
                    raise Refusal("not_read", "The figures cannot be read.") from None
            case _:
                assert_never(command)
        return None

    def forget(self, client: Hashable) -> None:
        if client in self._owners:
            self._owners.remove(client)
            self.lights = None
            self._choices.try_out({})

    def _unlock(self, pin: str, client: Hashable) -> None:
        table = self._choices.settings.table
        # A cafe with no PIN stays shut, or its first customer could set one.
        if self._pin.path.exists() or (table.profile == "cafe" and not table.first_run):
            self._pin.check(pin)
        self._owners.add(client)

    def _set_pin(self, pin: str) -> None:
        if not pin and self._choices.settings.table.profile == "cafe":
            raise Refusal("pin_required", "A café table needs a PIN.")
        try:
            store_pin(self._pin.path, pin)
        except OSError:
            raise Refusal("not_saved", "The PIN could not be saved. Is the disk full?") from None

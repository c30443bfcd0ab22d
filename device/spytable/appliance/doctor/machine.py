"""The machine under examination. Tests pass a folder and canned answers in its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from spytable.appliance import system
from spytable.appliance.system import Run
from spytable.pi_model import pi_model


@dataclass(frozen=True)
class Machine:
    root: Path
    run: Run
    environment: Mapping[str, str]

    def read(self, path: Path | str) -> str:
        """Empty if it cannot be read."""
        try:
            return (self.root / path).read_text(errors="replace").strip("\0 \n")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    @property
    def pi_model(self) -> str | None:
        return pi_model(self.root)

    @property
    def installed(self) -> bool:
        return (self.root / system.UNITS / system.TARGET).exists()

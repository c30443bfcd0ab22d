"""What makes the laid files take effect on this very machine, and what undoes that."""

import grp
import os
import pwd
from collections.abc import Callable, Iterator
from pathlib import Path

from spytable.appliance import files, system
from spytable.appliance.steps import Step, running
from spytable.appliance.system import Run
from spytable.errors import SpytableError

# The sandbox hides these from the services.
_HIDDEN = ("/home", "/root", "/tmp", "/var/tmp", "/run/user")


def check_machine(*, dry_run: bool) -> None:
    if not Path("/run/systemd/system").is_dir():
        raise SpytableError("systemd is not running here. --root DIR only writes the files.")
    if os.geteuid() != 0 and not dry_run:
        raise SpytableError("This needs root: put sudo before it, or look first with --dry-run.")


def check_reachable(python: Path) -> None:
    """An editable install's code lies apart from its Python."""
    for path in python, python.resolve(), Path(__file__):
        if any(path.is_relative_to(folder) for folder in _HIDDEN):
            raise SpytableError(
                f"The services could not reach {path} from their sandbox. "
                "Run sudo systemd/install in the clone: it puts a copy where they can."
            )


def activating(run: Run, owner: str | None) -> Iterator[Step]:
    if owner is not None and not _exists(pwd.getpwnam, owner):
        raise SpytableError(f"There is no login called {owner}.")
    yield running(run, "systemd-sysusers", f"/{files.USERS_FILE}")
    if owner not in (None, "root"):
        yield running(run, "usermod", "--append", f"-G{','.join(system.OWNERS_GROUPS)}", owner)
    yield running(run, "systemd-tmpfiles", "--create", f"/{files.FOLDERS_FILE}")
    yield running(run, "systemctl", "daemon-reload")
    # A first start waits for the reboot: it would take the keyboard from whoever is installing.
    if system.is_running(run, system.TARGET):
        yield running(run, "systemctl", "restart", system.TARGET)
        for service in system.SERVICES:  # each of these waits until its service is ready
            yield running(run, "systemctl", "start", service)


def stopping(run: Run) -> Iterator[Step]:
    # The target first, which stops every unit in one transaction. Were the engine to go before its
    # sockets, a client would start it again. A pattern is no error where nothing is installed.
    yield running(run, "systemctl", "stop", system.TARGET + "*")
    yield running(run, "systemctl", "stop", "spytable-*")  # waits until they have all gone


def forgetting(run: Run, *, purge: bool) -> Iterator[Step]:
    yield running(run, "systemctl", "daemon-reload")
    # While games and decks stay, so must the users who own them.
    if purge:
        yield from (running(run, "userdel", u) for u in system.USERS if _exists(pwd.getpwnam, u))
        yield from (running(run, "groupdel", g) for g in system.GROUPS if _exists(grp.getgrnam, g))


def _exists(look_up: Callable[[str], object], name: str) -> bool:
    try:
        look_up(name)
    except KeyError:
        return False
    return True

"""An installed table's users and services."""

from collections.abc import Iterator

from spytable.appliance import files, system
from spytable.appliance.doctor.finding import Finding, fault, fine, note
from spytable.appliance.doctor.machine import Machine
from spytable.errors import SpytableError

_INSTALL = "Run sudo systemd/install in the clone."
_NEVER_THE_KEY = ("spytable-display", "spytable-operative")


def examine(machine: Machine) -> Iterator[Finding]:
    if not machine.installed:
        if machine.pi_model:
            yield note("Services", "not installed, so the table will not start by itself", _INSTALL)
        return
    yield from _groups(machine)
    try:
        yield from _services(machine)
    except SpytableError as error:
        yield fault("Services", str(error), "The table needs a system that runs systemd.")


def _groups(machine: Machine) -> Iterator[Finding]:
    rows = (line.split(":") for line in machine.read("etc/group").splitlines())
    have = {(user, row[0]) for row in rows for user in row[-1].split(",")}
    plan = (files.shipped() / "system/users.conf").read_text(encoding="utf-8").splitlines()
    wanted = [tuple(line.split()[1:]) for line in plan if line.startswith("m ")]
    faults = [
        fault("Groups", f"{user} is not in {group}", f"sudo adduser {user} {group}")
        for user, group in wanted
        if (user, group) not in have
    ] + [
        fault("Groups", f"{user} could read the key", f"sudo deluser {user} {group}")
        for user in _NEVER_THE_KEY
        for group in ("spytable-key", system.ENGINE_USER)
        if (user, group) in have
    ]
    yield from faults or [fine("Groups", "each service has its own, and the display has no key")]


def _services(machine: Machine) -> Iterator[Finding]:
    if not (machine.root / files.ENABLED).is_symlink():
        yield fault("Services", "will not start at boot", f"sudo systemctl enable {system.TARGET}")
    if not system.is_running(machine.run, system.TARGET):
        yield fault("Services", "stopped", f"sudo systemctl start {system.TARGET}")
        return
    if machine.find("dev/tty0") and not system.is_running(machine.run, "spytable-console"):
        advice = "sudo systemctl start spytable-console"
        yield fault("Keyboard", "a keyboard could reach the system", advice)
    for service in system.SERVICES:
        subject, log = service.removeprefix("spytable-").title(), f"journalctl -eu {service}"
        state = system.unit_property(machine.run, service, "SubState")
        restarts = system.unit_property(machine.run, service, "NRestarts")
        if state == "dead":
            yield fault(subject, "stopped", f"sudo systemctl start {service}")
        elif state != "running":
            yield fault(subject, f"not running ({state})", f"Its log says why: sudo {log}")
        elif restarts != "0":
            yield note(subject, f"running; restarts: {restarts}", f"Its log says why: sudo {log}")
        else:
            yield fine(subject, "running")

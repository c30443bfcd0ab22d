"""The owner looks after the table by touch alone. It runs twice, with a power cut between.

The only commands here are the project's, as it publishes releases, and the faults.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from string import ascii_lowercase
from zipfile import ZipFile

import msgspec
from phones import Phone
from table import REMOTES, Bus, do, expect, own_agent, players, share_of_photos, unit

from spytable.protocol.owner import Errand
from spytable.scripted import remote_players

SOURCE, STICK, CODE = Path("/srv/spytable"), Path("/check/stick"), Path("/opt/spytable")
HOLIDAY, NOTE = Path("/var/lib/spytable/decks/holiday"), Path("/check/note.json")
PIN, NEW_PIN = "2468", "1357"

# It passes its trial game. Only on the installed table does it fail, and then after doing harm.
WRECKER = """
if os.environ.get("LISTEN_FDS"):
    os.system("cd /var/lib/spytable; rm -rf decks/* board/* overrides.* private/journal.*")
    raise SystemExit("a bad release")
"""

remote_players.PATIENCE_SECONDS = 900  # an update builds a whole environment


def open_page(page: str, pin: str = PIN) -> None:
    touch("owner", *(f"digit-{digit}" for digit in pin), "enter", page)


def touch(*targets: str) -> None:
    for target in targets:
        players.touch(target)


def outcome(job: str) -> Errand:
    def ended() -> Errand | None:
        time.sleep(0.2)
        errand = players.state.errand
        return errand if errand and errand.job == job and errand.status != "working" else None

    return players.until(f"the end of {job}", ended)


def table_now() -> object:
    state = players.state
    seen = state.game, state.key, state.view, state.offer.decks, state.settings, state.notices
    return json.loads(msgspec.json.encode(seen))


def publish(file: str, addition: str) -> None:
    with (SOURCE / file).open("a") as source:
        source.write(addition)
    subprocess.run(["git", "-C", SOURCE, "commit", "--quiet", "-am", "A release"], check=True)


def shows_the_photos() -> bool:
    do("resume")
    players.screen("menu")
    players.photograph(REMOTES / "screen.png", REMOTES / "panel.png")
    do("end_sitting")
    return share_of_photos(REMOTES / "screen.png") > 0.15


def leaves_a_game_of_photos() -> None:
    Bus().do("unlock").do("set_pin", pin=PIN).close()
    do("new_game", deck="holiday")
    do("clue", number=2)
    players.until("the clue", lambda: players.view.phase == "guess")
    do("guess", card=own_agent())
    do("end_sitting")
    players.screen("owner")


def backs_up_and_restores() -> None:
    before = table_now()
    open_page("backup")
    touch("back-up")
    saved = outcome("back_up")
    expect(f"the stick has {saved.detail}", (STICK / saved.detail).is_file())
    touch("done", "back")

    owner = Bus().do("unlock", pin=PIN).do("remove_deck", deck="holiday").do("new_game")
    owner.do("configure", settings={"table": {"name": "Changed"}}).do("end_sitting").close()
    players.screen("owner")
    expect("the table is changed", table_now() != before and not HOLIDAY.exists())
    open_page("backup")
    touch("restore", f"choice-{saved.detail}", "yes")
    expect("the restore ends well", outcome("restore").status == "done")
    expect("the table is as it was backed up", table_now() == before)
    expect("the screen can read the restored photos", shows_the_photos())
    open_page("done")
    touch("back")


def reports_its_health() -> None:
    open_page("health")
    checked = outcome("check_health")
    problems = " ".join(advice.problem for advice in checked.health)
    expect(f"health misses a screen, as it should here: {problems}", "No screen" in problems)
    touch("save")
    report = (STICK / outcome("save_report").detail).read_text()
    secrets = players.state.key, PIN, "holiday"
    expect("the report is saved", "Engine      running" in report)
    expect("it has no key, PIN or name", not any(str(secret) in report for secret in secrets))
    touch("done", "back")


def update() -> tuple[str | None, float]:
    began = time.monotonic()
    open_page("update")
    touch("update")
    stage = outcome("update").stage
    players.until("the update to tidy up", lambda: len(list(CODE.glob("env-*"))) == 1)
    if stage == "up_to_date":
        touch("done")
    else:
        open_page("done")
    touch("back")
    return stage, time.monotonic() - began


def updates() -> None:
    before, first = table_now(), (CODE / "current").readlink()
    expect("with no new release, the table is up to date", update()[0] == "up_to_date")

    publish("device/spytable/__init__.py", '__version__ = "50.0"\n')
    open_page("update")
    touch("update")
    players.until("the new version's building", lambda: len(list(CODE.glob("env-*"))) == 2)
    os.kill(int(unit("spytable-update", "MainPID")), signal.SIGKILL)
    expect("an update that is killed changes nothing", outcome("update").stage == "not_changed")
    touch("done", "back")

    stage, seconds = update()
    second = (CODE / "current").readlink()
    expect(f"a good update: {stage} in {seconds:.0f} s", stage == "updated" and second != first)
    open_page("update")
    expect("the screen names the new version", "Spytable 50.0" in players.screen("update")["words"])
    touch("back", "back")
    expect("the game, decks and settings are as they were", table_now() == before)

    publish("device/spytable/engine/main.py", WRECKER)
    stage, seconds = update()
    expect(f"a bad update: {stage} in {seconds:.0f} s", stage == "went_back")
    expect("the version before it is in use", (CODE / "current").readlink() == second)
    expect("all that it wrecked is back", table_now() == before and shows_the_photos())
    expect("no unit is left failed", unit("spytable-recover", "Result") != "exit-code")


def loses_power_in_a_bad_update() -> None:
    NOTE.write_text(json.dumps([str((CODE / "current").readlink()), table_now()]))
    open_page("update")
    touch("update")
    players.until("the bad release to do its harm", lambda: not HOLIDAY.exists())
    print("    the power is cut, with the new version in use and the table's data wrecked\npassed")
    subprocess.run(["systemctl", "--force", "--force", "poweroff"], capture_output=True)


def recovers() -> None:
    version, before = json.loads(NOTE.read_text())
    expect("the table went back as it started", outcome("update").stage == "went_back")
    expect("to the version before", str((CODE / "current").readlink()) == version)
    expect("with all its data", table_now() == before and shows_the_photos())
    open_page("done", NEW_PIN)
    expect("the PIN from the card opens the menu", players.screen("health")["screen"] == "owner")
    expect("its file is gone", not Path("/boot/firmware/new-pin.txt").exists())


def uses_the_owners_page() -> None:
    """As a browser would, on loopback."""
    table = Bus().do("unlock", pin=NEW_PIN).do("invite", role="owner")
    phone = Phone(table)
    table.close()

    def ask(path: str, body: object = None, file: bytes = b"") -> bytes:
        data = None if body is None else json.dumps(body).encode() + b"\n" + file
        with phone.open(f"/api/{path}", data) as answer:
            return answer.read()

    def upload(purpose: str, name: str, file: bytes) -> None:
        files = [{"name": name, "size": len(file)}]
        ask("owner/upload", {"purpose": purpose, "deck": "ours", "files": files}, file)

    ask("owner/command", {"type": "errand", "errand": "back_up_for_page"})
    outcome("back_up_for_page")
    backup = ask("owner/backup.zip")
    expect("the page gives a backup", ZipFile(BytesIO(backup)).testzip() is None)
    upload("deck", "words.txt", "".join(f"{letter}ark\n" for letter in ascii_lowercase).encode())
    expect("it makes a deck of a word list", outcome("import_upload").deck == "ours")
    upload("backup", "table.zip", backup)
    expect("it takes the backup again", outcome("check_upload").status == "ask")
    with suppress(OSError):  # the restore ends the page
        ask("owner/command", {"type": "errand", "errand": "restore"})
    restored = outcome("restore").status == "done"
    expect("and restores it", restored and "ours" not in players.state.offer.decks)


if sys.argv[1] == "before-the-cut":
    leaves_a_game_of_photos()
    backs_up_and_restores()
    reports_its_health()
    updates()
    loses_power_in_a_bad_update()
else:
    recovers()
    uses_the_owners_page()
    print("passed")

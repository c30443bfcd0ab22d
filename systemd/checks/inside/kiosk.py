"""The installed table on a real kernel, in QEMU. It runs twice, with a power cut between."""

import os
import time
from functools import partial
from pathlib import Path

from fullest import plays_under_the_cap
from table import REMOTES, Bus, do, expect, own_agent, players, shell, skip_the_wizard, unit
from touchscreen import Touchscreen

from spytable.appliance import system
from spytable.places import find_places
from spytable.protocol.owner import Errand
from spytable.scripted import remote_players

PLACES = find_places({"SPYTABLE_RUNTIME_DIR": "/run/spytable"})
STAGE = Path("/check/stage")
STICK = "/run/spytable/stick"

remote_players.PATIENCE_SECONDS = 400  # the processor is emulated


def qemu(order: str) -> None:
    """The script outside passes such a line to QEMU's monitor, which we cannot hear answer."""
    print(f"@ {order}")
    time.sleep(1.5)


def console() -> str:
    return Path("/sys/class/tty/tty0/active").read_text().strip()


def reached(stage: str) -> None:
    STAGE.write_text(stage)
    os.sync()


def held_by_the_display() -> set[str]:
    descriptors = Path(f"/proc/{unit('spytable-display', 'MainPID')}/fd")
    return {str(descriptor.resolve()) for descriptor in descriptors.iterdir()}


def draws_at_boot() -> None:
    first = players.screen()["screen"]
    files = held_by_the_display()
    expect(f"the display holds the DRM device, and shows {first!r}", "/dev/dri/card0" in files)
    qemu("screendump first-boot.ppm")
    greeting, display = (
        int(unit(f"spytable-{name}", "ActiveEnterTimestampMonotonic")) / 1e6
        for name in ("console", "display")
    )
    expect(f"it greeted {greeting:.0f} s into the boot, and drew at {display:.0f} s", greeting > 0)
    expect("espeak-ng works in its sandbox", (REMOTES / "speech.wav").stat().st_size > 1000)


def imports_from_a_stick() -> None:
    owner = Bus().do("unlock")
    for errand, choice, status in ("read_stick", "", "choose"), ("import_deck", "holiday", "done"):
        owner.do("errand", errand=errand, choice=choice)
        end = players.until(errand, finished_errand)
        expect(f"{errand}: {end.detail or ', '.join(end.choices)}", end.status == status)
    owner.do("errand", errand="dismiss").close()
    again = shell("spytable deck add --replace holiday /check/holiday", "owner")
    expect("the owner's login can replace a deck that the engine made", again.returncode == 0)

    system.ask_root_helper(PLACES, "mount")
    seen = shell(f"findmnt --task {unit('spytable-engine', 'MainPID')} -no OPTIONS {STICK}").stdout
    wanted = {"ro", "nosuid", "nodev", "noexec", "nosymfollow"}
    expect(f"the engine sees the stick {', '.join(sorted(wanted))}", wanted <= set(seen.split(",")))
    system.ask_root_helper(PLACES, "unmount")
    expect("and it is unmounted again", not shell(f"findmnt {STICK}").stdout)


def finished_errand() -> Errand | None:
    errand = players.state.errand
    return errand if errand and errand.status != "working" else None


def takes_touches() -> None:
    players.until("the deck on offer", lambda: "holiday" in players.state.offer.decks)
    do("new_game", deck="holiday")
    others = set(map(str, Path("/dev/input").iterdir()))
    screen = Touchscreen()
    players.until(
        "the display to open the touch screen",
        lambda: any(file.startswith("/dev/input/") for file in held_by_the_display() - others),
    )

    def touch(target: str) -> None:
        screen.tap(*players.screen(target)["targets"][target])

    players.move(partial(touch, "clue-2"))
    card = own_agent()
    touch(f"card-{card}")
    players.selected(card)
    players.move(partial(touch, "guess"))
    expect("touches gave a clue, selected a card and covered it", players.view.cards[card].cover)
    players.until("the cards to lie still", lambda: players.screen()["still"])
    qemu("screendump game.ppm")
    print(shell("spytable doctor", "owner").stdout)


def keeps_the_keyboard() -> None:
    before, display = players.screen()["screen"], unit("spytable-display", "MainPID")
    qemu("sendkey esc")
    players.until("Escape to open the menu", lambda: players.screen()["screen"] != before)
    login = Path("/dev/vcs1").read_bytes()
    for keys in "ctrl-alt-delete", "alt-sysrq-b", "ctrl-alt-f2", "alt-left", "ctrl-c", "power", "x":
        qemu(f"sendkey {keys}")
    state = shell("systemctl is-system-running").stdout.strip()
    expect("Ctrl-Alt-Del, SysRq and the power key do nothing", state != "stopping")
    expect("the console cannot be changed", console() == "tty7")
    expect("no login hears the keys", Path("/dev/vcs1").read_bytes() == login)
    expect("the display goes on", unit("spytable-display", "MainPID") == display)
    shell("systemctl stop spytable-display")
    qemu("screendump greeting.ppm")
    shell("systemctl stop spytable-console")
    qemu("sendkey ctrl-alt-f2")
    expect("stopping spytable-console gives the keyboard back", console() == "tty2")


def loses_power() -> None:
    card = own_agent()
    reached(f"cut {card} {players.state.key}")
    do("guess", card=card)
    print("    the power is cut, with nothing flushed since the last move")
    qemu("system_reset")
    time.sleep(60)


def resumes(card: int, key: str) -> None:
    players.screen()
    same = players.state.key == key and players.view.cards[card].cover
    expect("after the power cut the game is at the same move", same)


def shuts_down() -> None:
    print("passed")
    Bus().do("unlock").do("errand", errand="shut_down")
    time.sleep(400)


match STAGE.read_text().split() if STAGE.exists() else []:
    case []:
        reached("begun")
        draws_at_boot()
        skip_the_wizard()
        imports_from_a_stick()
        takes_touches()
        keeps_the_keyboard()
        loses_power()
    case ["cut", card, key]:
        resumes(int(card), key)
        plays_under_the_cap()
        shuts_down()
        raise SystemExit("NOT SO: the owner's menu shuts the table down")
    case _:
        raise SystemExit("NOT SO: the machine stays up until its power is cut")

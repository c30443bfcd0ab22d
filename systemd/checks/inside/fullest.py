"""The fullest table plays a game under the kernel's cap: phones, computers, speech, an import."""

import io
import json
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from threading import Thread

import pillow_heif
from phones import Phone
from PIL import Image
from table import Bus, expect, own_agent, players, shell

SLICE = Path("/sys/fs/cgroup/capped.slice")
CAP = 400_000_000
PHONES = 20
PHOTOS = ["jpg"] * 17 + ["heic"] * 3
TWELVE_MEGAPIXELS = 4032, 3024
UPLOAD = Path("/check/upload")
COMPUTERS = ["red_operative", "blue_spymaster", "blue_operative"]  # one seat must be a person's
AT_ONCE = ("engine", "display", "hardware", "web", "spymaster", "operative", "photo_convert")


def make_upload() -> None:
    """Before the machine is emulated, since that would make it slow."""
    pillow_heif.register_heif_opener()
    random, photos = Random(1), {}
    for number, ending in enumerate(PHOTOS):
        photo = Image.frombytes("RGB", (8, 8), random.randbytes(192)).resize(TWELVE_MEGAPIXELS)
        # A phone stores a HEIC in tiles.
        photo.save(file := io.BytesIO(), "HEIF" if ending == "heic" else "JPEG", tile_size=512)
        photos[f"{number}.{ending}"] = file.getvalue()
    files = [{"name": name, "size": len(photo)} for name, photo in photos.items()]
    heading = json.dumps({"purpose": "deck", "deck": "Fullest", "files": files})
    UPLOAD.write_bytes(b"".join([heading.encode(), b"\n", *photos.values()]))


def counts(file: str) -> dict[str, int]:
    return {name: int(count) for name, count in map(str.split, (SLICE / file).open())}


class Watch(Thread):
    """Notes what runs under the cap, and the most that it holds which the kernel cannot drop."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.all_at_once = self.spoke = False
        self.most_held = 0

    def run(self) -> None:
        while True:
            with suppress(OSError):  # a process has just ended
                pids = " ".join(map(Path.read_text, SLICE.glob("*/cgroup.procs"))).split()
                commands = " ".join(Path(f"/proc/{pid}/cmdline").read_text() for pid in pids)
                self.all_at_once |= all(f"{name}\0" in commands for name in AT_ONCE)
                self.spoke |= "espeak-ng" in commands
            stat = counts("memory.stat")
            self.most_held = max(self.most_held, stat["anon"] + stat["shmem"] + stat["kernel"])
            time.sleep(0.25)


def follow(phone: Phone, revisions: dict[Phone, int]) -> None:
    with suppress(OSError):  # the table shuts down
        for line in phone.open("/api/events"):
            if line.startswith(b"data: {"):
                revisions[phone] = json.loads(line.removeprefix(b"data: "))["revision"]


def play(table: Bus) -> None:
    def red_to_clue_or_over() -> bool:
        time.sleep(0.5)
        table.do("keep_phones")  # and so reads what the engine has sent
        return not players.view.computer_to_play and not players.state.suspense

    while players.until("the computers", red_to_clue_or_over) and players.view.phase != "over":
        word = players.view.cards[own_agent()].ideas[0].split()[0]
        players.move(partial(table.do, "clue", number=1, word=word))


def plays_under_the_cap() -> None:
    cap = int((SLICE / "memory.max").read_text())
    expect(f"the kernel holds the services to {cap / 1e6:.0f} MB", cap <= CAP)
    watch, revisions, began = Watch(), dict[Phone, int](), time.monotonic()
    watch.start()
    table = Bus().do("unlock").do("configure", settings={"game": {"read_aloud": True}})
    deal = partial(table.do, "new_game", mode="teams", deck="ink+pictures", computers=COMPUTERS)
    players.move(deal)
    while players.view.turn != "red":  # or the computers might end the game before the rest begins
        players.move(deal)
    with suppress(SystemExit):  # emulated, the web process starts later than the engine will wait
        table.do("invite", role="owner")
    players.until("the web process", lambda: players.state.web.address)
    owner, *watchers = (
        Phone(table.do("invite", role=role)) for role in ["owner", *["watcher"] * (PHONES - 1)]
    )
    for phone in watchers:
        Thread(target=follow, args=[phone, revisions], daemon=True).start()
    for card in players.view.cards:
        for size in "small", "large":
            players.until("a picture", partial(watchers[0].fetch, f"/pictures/{size}/{card.id}"))
    owner.open("/api/owner/upload", UPLOAD.read_bytes()).close()
    play(table)
    players.until("the import", lambda: table.do("keep_phones").heard["state"]["errand"]["report"])
    report, last = table.heard["state"]["errand"]["report"], players.state.revision
    players.until("every phone", lambda: list(revisions.values()) == [last] * len(watchers))
    players.screen()
    table.do("errand", errand="dismiss").close()

    expect(
        f"{PHONES} phones followed a game of {len(players.view.turns)} turns", players.view.winner
    )
    expect(
        f"the import made {report['cards']} cards {report['groups'] or ''}",
        report["cards"] == len(PHOTOS),
    )
    expect("everything ran at once, and espeak-ng spoke", watch.all_at_once and watch.spoke)
    events, log = counts("memory.events"), shell("journalctl --boot").stdout
    unharmed = not events["oom"] and "Scheduled restart job" not in log
    expect(f"the cap was reached {events['max']} times, and nothing was killed", unharmed)
    waited = int((SLICE / "memory.pressure").read_text().rpartition("total=")[2]) / 1e6
    print(f"    at most {watch.most_held / 1e6:.0f} MB could not be dropped, as files can")
    print(f"    in {time.monotonic() - began:.0f} s, all waited for memory for {waited:.1f} s")

"""The fullest table plays games within 400 MB: phones, both computers, speech and an import.

The processes are weighed as they run, with the files that they have mapped. It imposes no limit,
since that needs a kernel of one's own: `systemd/checks/kmsdrm` does that.
"""

import json
import shutil
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pillow_heif

from faults.furnished import noise
from faults.gauges import family, mapped_files, memory
from faults.phones import joined, serve_phones
from faults.tally import Run, Skipped, require
from faults.whole_table import WholeTable
from spytable.scripted.scratch_table import scratch_places
from support.bus import Client
from support.phones import Phone, next_state
from support.photos import saved
from support.processes import eventually

CAP = 400_000_000 // 1024
PHONES = 20
PHOTOS = 20  # more would start a second worker here, as they would not on so small a machine
HEICS = 3  # in tiles, as a phone stores them
TWELVE_MEGAPIXELS = 4032, 3024
SEATS = [f"{team}_{role}" for team in ("red", "blue") for role in ("spymaster", "operative")]
AT_ONCE = {"engine", "display", "hardware", "web", "spymaster", "operative", "photo_convert"}


def cause(run: Run) -> None:
    if not shutil.which("espeak-ng"):
        raise Skipped("it needs espeak-ng")
    pillow_heif.register_heif_opener()
    kinds = ["HEIF"] * HEICS + ["JPEG"] * (PHOTOS - HEICS)
    photos = [saved(noise(run.random, TWELVE_MEGAPIXELS), kind, tile_size=512) for kind in kinds]
    with scratch_places((1920, 1080)) as places, ExitStack() as held:
        settings = places.config.read_text().replace('speech = ""', 'voices = ""')
        places.config.write_text(f"{settings}[game]\nread_aloud = true\n")
        port = serve_phones(places)
        background = held.enter_context(ThreadPoolExecutor(PHONES))
        table = held.enter_context(closing(WholeTable(places, {"SPYTABLE_COMPUTER_PACE": "0.1"})))
        seen = held.enter_context(_weighing(run, table.play.pid))
        client = held.enter_context(closing(eventually(lambda: Client(places.key_socket))))
        client.do("unlock")
        client.do("new_game")
        owner, *watchers = (joined(client, port, r) for r in ["owner", *["watcher"] * (PHONES - 1)])
        following = [background.submit(_follow, phone) for phone in watchers]
        for game in range(run.size(2, 1)):
            # A game has at least one person, and the script takes that seat.
            client.do("new_game", mode="teams", deck="ink+pictures", computers=SEATS[1:])
            eventually(lambda: {"spymaster", "operative"} <= seen.keys())
            sent = owner.ask("/api/owner/upload", _upload(f"Holiday {game}", photos))
            require(sent.status == 200, f"the upload was refused: {sent.body}")
            _play(client, watchers[0])
            client.wait_for(lambda state: state["errand"]["status"] != "working")
            report = client.state["errand"]["report"]
            require(report and report["cards"] == PHOTOS, f"the import gave {report}")
            run.counts.update({"games played to the end": 1, "photos imported": PHOTOS})
        table.check_shown()
        client.do("end_sitting")
        require(all(phone.result(20) > 5 for phone in following), "a phone fell behind")
        require("Starting it again" not in table.said(), table.said())
    require(seen["all at once"] and seen["espeak-ng"], f"not everything ran: {dict(seen)}")
    peak = run.counts["peak in kB, of them all"]
    require(peak <= CAP, f"the table took {peak * 1024 / 1e6:.0f} MB")


def _upload(deck: str, photos: list[bytes]) -> bytes:
    names = [f"{at}.{'heic' if at < HEICS else 'jpg'}" for at in range(len(photos))]
    files = [{"name": name, "size": len(photo)} for name, photo in zip(names, photos, strict=True)]
    heading = json.dumps({"purpose": "deck", "deck": deck, "files": files})
    return b"".join([heading.encode(), b"\n", *photos])


def _play(client: Client, phone: Phone) -> None:
    for card in client.view["cards"]:
        for size in "small", "large":
            while (status := phone.ask(f"/pictures/{size}/{card['id']}").status) == 429:
                time.sleep(0.1)
            require(status == 200, f"a picture got {status}")
    while client.view["phase"] != "over":
        if client.view["computer_to_play"]:
            client.read()
        else:
            own = zip(client.view["cards"], client.state["key"], strict=True)
            card = next(card for card, letter in own if letter == "R" and not card["cover"])
            client.do("clue", number=1, word=card["ideas"][0].split()[0])


def _follow(phone: Phone) -> int:
    with phone.events() as events:
        return sum(1 for _ in iter(lambda: next_state(events), None))


@contextmanager
def _weighing(run: Run, root: int) -> Iterator[Counter[str]]:
    """Notes the peak. Yields how often each process was seen."""
    seen, done = Counter[str](), threading.Event()

    def weigh() -> None:
        files: dict[str, int] = {}
        known: set[int] = set()
        while not done.wait(0.015):
            own, living = Counter[str](), family(root)
            seen["readings"] += 1
            for pid, words in living.items():
                with suppress(OSError, StopIteration):  # it has just ended
                    own[_name(words)] += memory(pid)
                    if pid not in known or seen["readings"] % 20 == 0:
                        for path, size in mapped_files(pid).items():
                            files[path] = max(size, files.get(path, 0))
            known = set(living)
            seen.update(own.keys() | ({"all at once"} if own.keys() >= AT_ONCE else set()))
            own["mapped files"] = sum(files.values())
            if own.total() > run.counts["peak in kB, of them all"]:
                for what in [what for what in run.counts if what.startswith("peak")]:
                    del run.counts[what]
                run.counts.update({f"peak in kB, share of {name}": own[name] for name in own})
                run.counts["peak in kB, of them all"] = own.total()

    with ThreadPoolExecutor(1) as background:
        weighing = background.submit(weigh)
        try:
            yield seen
        finally:
            done.set()
        weighing.result()


def _name(words: list[str]) -> str:
    if not (flag := {"-m", "-Pm"}.intersection(words)):
        return Path(words[0]).name
    module, *rest = words[words.index(flag.pop()) + 1 :]
    if module != "spytable":
        return module.rpartition(".")[2]
    return [word for word in rest if word.isalpha()][rest[0] == "computer"]

"""The benchmark: every figure, from the real processes, each beside its floor."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
import platformdirs

from spytable.scripted.bench_engine import (
    Figure,
    measure_first_board,
    measure_idle,
    measure_memory,
    measure_moves,
    measure_start,
    play_history,
)
from spytable.scripted.bench_phones import measure_phones
from spytable.scripted.bench_screen import (
    measure_buttons,
    measure_frames,
    measure_touches,
    measure_window,
)
from spytable.scripted.scratch_table import scratch_places, scratch_table

QUICK, SMALL, LARGE = (800, 480), (1280, 720), (1920, 1080)
SETTLE_SECONDS = 4.0


def figures(disk: Path, quick: bool) -> Iterator[tuple[str, Figure]]:
    """The journals lie under `disk`, since a temporary folder may be in memory."""

    def count(full: int) -> int:
        return max(1, full // 100) if quick else full

    small, large = (QUICK, QUICK) if quick else (SMALL, LARGE)
    for suffix, games in ("", 100), ("_10000", 10_000):
        with scratch_places(small, disk=disk) as places:
            play_history(places, count(games))
            if not suffix:
                yield "first_board", measure_first_board(places, count(5))
            yield f"start{suffix}", measure_start(places, count(9))
            yield f"move{suffix}", measure_moves(places, count(1000))

    with scratch_places(large, disk=disk) as places, scratch_table(places) as table:
        yield "frame", measure_frames(table.players, count(8))
        yield "touch", measure_touches(table.players, count(120))
    with scratch_places(large, "rotation = 90", disk) as places, scratch_table(places) as table:
        yield "frame_turned", measure_frames(table.players, count(8))
    with scratch_places(large, "fullscreen = true", disk) as places:
        taken, uploaded = measure_window(places, large, count(8))
    yield "frame_window", taken
    yield "upload", uploaded

    with scratch_places(small, disk=disk) as places:
        yield from measure_phones(places, count(300))

    if not quick:
        os.sync()  # or a move would wait for the disk to forget the tables above
    with scratch_places(small, disk=disk) as places:
        with scratch_table(places) as table:
            yield "button", measure_buttons(table.players, count(100))
            yield "memory", measure_memory(table.process.pid)  # after some games, caches full
        play_history(places, 0)
        with scratch_table(places, remote=False) as table:
            table.players.until("the key panel", lambda: table.players.state.panel == "lit")
            time.sleep(0 if quick else SETTLE_SECONDS)
            yield "idle", measure_idle(table.process.pid, count(100) / 10)


def print_figures(*, quick: bool, as_json: bool) -> None:
    measured = figures(platformdirs.user_cache_path("spytable", ensure_exists=True), quick)
    if as_json:
        print(msgspec.json.format(msgspec.json.encode(dict(measured))).decode())
        return
    print("Measuring on scratch tables, which takes a few minutes.", flush=True)
    for name, figure in measured:
        if figure.value is None:
            print(f"{name:<14}cannot be measured on this system", flush=True)
            continue
        ratio = (
            f"   {figure.value / figure.floor:.2f} x a floor of {figure.floor:.2f}"
            if figure.floor
            else ""
        )
        print(f"{name:<14}{figure.value:>8.2f} {figure.unit:<2}{ratio}", flush=True)

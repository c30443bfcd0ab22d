"""What a table owes its players while its disk takes no writes, whatever the cause."""

import signal
from collections.abc import Callable
from contextlib import closing

from faults.forked import engine_on
from faults.player import Player, lasting
from faults.tally import Run, require
from faults.whole_table import WholeTable
from spytable.places import Places

Switch = Callable[[], None]


def check_refusing(run: Run, player: Player, spoil: Switch) -> None:
    for command in None, {"type": "new_game"}, {"type": "choose", "options": {"sound": False}}:
        spoil()  # again each time: after a failure the engine may give back its WAL's space
        # A WAL that has been started afresh has room of its own, until that is used up.
        reason = next(filter(None, (player.attempt(command) for _ in range(2000))), None)
        require(reason == "not_saved", f"{command or 'a move'} got {reason}, not not_saved")
        run.counts["refusals as not_saved"] += 1
    if player.state["view"] and player.state["view"]["phase"] != "over":
        require(player.client.do("end_sitting")["attention"] == "attract", "no start screen")
        require(player.client.do("resume")["attention"] == "playing", "no resuming")
        player.state = player.client.state
        run.counts["games left and resumed"] += 1


def check_starts(run: Run, places: Places, spoil: Switch, mend: Switch) -> None:
    """A clean stop leaves no WAL, a kill leaves one, and a power cut may leave it no index."""
    index = places.journal.with_name("journal.sqlite3-shm")
    endings = [(signal.SIGTERM, False), (signal.SIGKILL, False), (signal.SIGKILL, True)]
    for ending, index_lost in endings * run.size(10, 1):
        with engine_on(places) as engine, closing(Player(places, run.random)) as player:
            player.play(run.random.randint(2, 20))
            engine.end(ending)
            if index_lost:
                index.unlink()
            spoil()
            with engine_on(places):
                player.reconnect(audit=False)
                check_refusing(run, player, spoil)
                mend()
                player.play(2)
            with engine_on(places):
                player.reconnect()
        run.counts["starts that showed the saved game, and played on later"] += 1

    _check_whole_start(run, places, spoil, mend)
    places.journal.write_bytes(b"damaged as well")
    places.journal.with_name("journal.sqlite3-wal").unlink(missing_ok=True)
    spoil()
    with engine_on(places), closing(Player(places, run.random)) as player:
        require(player.state["notice"], "a damaged journal brought no notice")
        check_refusing(run, player, spoil)
        mend()
        player.play(2)
        player.audit()
    run.counts["starts with a damaged journal too"] += 1


def _check_whole_start(run: Run, places: Places, spoil: Switch, mend: Switch) -> None:
    """With nothing in the art cache, and no way to put anything there."""
    if run.size(1, 0):
        with engine_on(places) as engine, closing(Player(places, run.random)) as player:
            player.do("new_game")
            dealt = lasting(player.state)
            engine.end(signal.SIGTERM)  # a WAL that it left might have room for the clue below
        spoil()
        with closing(WholeTable(places)) as table:
            table.check_shown()
            with closing(Player(places, run.random)) as player:
                require(lasting(player.state) == dealt, "play shows another game")
            with table.players() as players:
                spoil()
                players.touch("clue-1")
                players.until("the reason", lambda: "be saved" in str(players.screen()["words"]))
                mend()
                players.move(lambda: players.touch("clue-1"))
        run.counts["starts of the whole table, whose screen gave the reason"] += 1

import os
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from spytable.cli.supervisor import MOST_EARLY_CRASHES, RETRY_SECONDS, OnDemand
from support.bus import PATIENCE, Client
from support.processes import SPYTABLE, environment, eventually, spytable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")

NAMES = ("engine", "display", "hardware")
ROLES = ("operative", "spymaster")


@pytest.fixture
def play(places):
    # A small board of words takes the least drawing.
    places.config.write_text('[screen]\nwidth = 800\nheight = 480\n[game]\ndeck = "words"')
    with subprocess.Popen(
        [*SPYTABLE, "play", "--headless"],
        env=environment(places) | {"SPYTABLE_COMPUTER_PACE": "0"},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        yield process
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def children(play, name):
    pids = Path(f"/proc/{play.pid}/task/{play.pid}/children").read_text().split()
    return [
        int(pid) for pid in pids if name in Path(f"/proc/{pid}/cmdline").read_text().split("\0")
    ]


def child(play, name, other_than=None):
    return eventually(lambda: next((p for p in children(play, name) if p != other_than), None))


def at_the_table(places):
    """A client, once the engine and the hardware are both there."""
    client = eventually(lambda: Client(places.table_socket))
    client.wait_for(lambda state: state["panel"] != "away")
    return closing(client)


def final_output(play):
    """The children share its stderr, so the end of that shows that none is left."""
    return play.communicate(timeout=PATIENCE)[1]


def test_no_number_of_kills_loses_the_game(play, places):
    with at_the_table(places) as client:
        client.do("new_game")
        view = client.do("clue", number=2)["view"]
    for name in NAMES:
        pid = None
        for _ in range(MOST_EARLY_CRASHES + 2):
            pid = child(play, name, other_than=pid)
            os.kill(pid, signal.SIGKILL)
        child(play, name, other_than=pid)
    with at_the_table(places) as client:
        assert client.view == view

    assert "already running" in spytable(places, "play", "--headless").stderr
    play.terminate()
    assert "Traceback" not in final_output(play)
    assert play.returncode == 0


def test_computer_players_run_only_while_seated_and_outlive_a_kill(play, places):
    with at_the_table(places) as client:
        assert children(play, "computer") == []
        client.do("pause")
        seats = [f"{team}_{role}" for team in ("red", "blue") for role in ROLES]
        client.do("new_game", computers=seats)
        for role in ROLES:
            os.kill(child(play, role), signal.SIGKILL)
        client.do("pause", paused=False)
        turns = client.wait_for(lambda state: state["view"]["phase"] == "over")["view"]["turns"]
        assert all(turn["word"] and not turn["meant"] for turn in turns)
        assert all(turn["meant"] for turn in client.do("reveal")["view"]["turns"])

        client.do("new_game")
        eventually(lambda: children(play, "computer") == [])
    play.terminate()
    assert sorted(final_output(play).splitlines()) == [
        f"spytable: The computer {role} ended by signal 9. Starting it again." for role in ROLES
    ]


def test_a_computer_player_that_cannot_start_leaves_the_table_running(places, caplog):
    places.seats.mkdir(parents=True)
    (seat := places.seats / "operative").touch()
    broken = places.as_environment() | {"SPYTABLE_COMPUTER_PACE": "brisk"}
    player = OnDemand(seat, ["computer", "operative"], broken)
    player.update()
    player.child.process.wait(PATIENCE)
    player.update()
    player.update()
    assert player.child is None
    assert "SPYTABLE_COMPUTER_PACE must be a number" in caplog.text


def test_a_computer_player_that_kept_crashing_is_started_again_for_the_next_game(places):
    places.seats.mkdir(parents=True)
    (seat := places.seats / "spymaster").touch()
    now = 0.0
    player = OnDemand(seat, ["computer", "spymaster"], places.as_environment(), lambda: now)
    player.update()
    for _ in range(MOST_EARLY_CRASHES):
        player.child.process.send_signal(signal.SIGUSR1)
        player.child.process.wait(PATIENCE)
        player.update()
    player.update()
    assert player.child is None
    now += RETRY_SECONDS
    player.update()
    assert player.child.process.poll() is None
    player.child.wait_or_kill(0)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_no_child_outlives_it(play, places, how):
    with at_the_table(places):
        play.send_signal(how)
    assert final_output(play) == ""
    assert not places.table_socket.exists()


def test_a_display_that_ends_well_ends_the_table(places):
    code = (
        "from spytable.cli.supervisor import supervise;"
        "supervise([['engine'], ['display', '--help']], {})"
    )
    ended = subprocess.run(
        [sys.executable, "-c", code], env=environment(places), capture_output=True, timeout=PATIENCE
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert not places.table_socket.exists()


def test_a_child_that_keeps_crashing_stops_the_table(play):
    pid = None
    for _ in range(MOST_EARLY_CRASHES):
        pid = child(play, "engine", other_than=pid)
        os.kill(pid, signal.SIGUSR1)
    assert "engine keeps failing" in final_output(play)
    assert play.returncode != 0


def test_a_childs_complaint_stops_the_table_and_is_told_once(places):
    places.runtime.mkdir()
    places.key_socket.touch()
    result = spytable(places, "play", "--headless")
    assert result.returncode != 0
    assert result.stderr.count("\n") == 1
    assert "in the way of a socket" in result.stderr


def test_with_no_screen_it_names_the_demo(places):
    screens = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"
    if Path("/dev/dri").exists():
        pytest.skip("this machine may have a screen of its own")
    bare = {name: value for name, value in environment(places).items() if name not in screens}
    bare["XDG_RUNTIME_DIR"] = str(places.runtime)
    result = spytable(places, "play", env=bare)
    assert result.returncode != 0
    assert result.stderr.count("spytable demo") == result.stderr.count("spytable: ") == 1

"""The real `spytable play` and `spytable demo`."""

import os
import signal
import subprocess
from functools import partial

from PIL import Image

from spytable.scripted.scratch_table import scratch_places, scratch_table
from support.processes import environment, spytable


def child(supervisor, name):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,args="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return next(int(row[0]) for row in rows if int(row[1]) == supervisor.pid and name in row)


def test_the_demo_plays_to_the_end_and_leaves_the_real_table_alone(places, tmp_path):
    done = spytable(places, "demo", "--out", tmp_path, "--size", "800x480")
    assert (done.returncode, done.stderr) == (0, "")
    assert "wins, and the key is shown" in done.stdout
    screens = sorted(tmp_path.glob("screen-*.png"))
    assert len(screens) == len(list(tmp_path.glob("panel-*.png"))) > 25
    assert len({path.read_bytes() for path in screens}) == len(screens)
    with Image.open(tmp_path / "demo.gif") as film:
        assert film.n_frames == len(screens)
    assert not places.state.exists()


def test_the_game_goes_on_after_each_process_is_killed():
    words = scratch_places((800, 480), '[game]\ndeck = "words"')  # they need no drawing
    with words as places, scratch_table(places) as (players, _, play):
        players.touch("play")
        players.until("the panel", lambda: players.state.panel == "lit")
        players.move(partial(players.touch, "teams"))
        players.move(partial(players.touch, "clue-unlimited"))
        team = players.view.turn
        for found, name in enumerate(["engine", "display", "hardware"], 1):
            pid = child(play, name)
            os.kill(pid, signal.SIGKILL)
            players.until("its death", lambda pid=pid: not _alive(pid))
            players.until("the panel", lambda: players.state.panel == "lit")
            card = players.leds().index(team[0].upper())
            players.press(card)
            players.selected(card)
            players.move(partial(players.touch, "guess"))
            assert players.view.remaining[team] == 8 - found
            assert players.leds() == players.true_key()


def _alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_with_no_screen_play_says_so_and_names_the_demo(places):
    bare = environment(places) | {"SDL_VIDEODRIVER": "x11"}
    bare.pop("DISPLAY", None)
    done = spytable(places, "play", env=bare)
    assert done.returncode != 0
    assert "no screen" in done.stderr
    assert "spytable demo" in done.stderr
    assert "Traceback" not in done.stderr

"""Whole random games through the table, in every variant."""

import io
import json
import tempfile
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spytable.errors import Refusal
from spytable.game_records import replay, write_record
from spytable.journal.queries import last_final_game
from spytable.places import Places
from spytable.protocol.game import Cover, Timeout
from spytable.protocol.roles import ROLES
from spytable.rules.moves import play, start
from support.bench import TableBench
from support.games import every_variant, random_script, random_setup

SECONDS = 10
fewer_examples = settings(max_examples=settings().max_examples // 5)


@contextmanager
def table_after(setup, script, seed, listeners=ROLES):
    """Plays the script, with everything else that people do in between."""
    chatter = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        places = Places(*(Path(folder, name) for name in ("state", "run", "toml", "cache")))
        places.config.write_text(
            f'[game]\ndeck = "words"\ntimer = "enforced"\n'
            f"clue_seconds = {SECONDS}\nguess_seconds = {SECONDS}"
        )
        with closing(TableBench(places, setup)) as bench:
            bench.listeners = {role: bench.seat(role) for role in listeners}
            for move in script:
                card = chatter.randrange(len(setup.key))
                bench.public.ask(chatter.choice(["select", "mark", "cover"]), card=card)
                bench.public.ask("pick", step=chatter.choice(["start", "next", "cancel"]))
                bench.public.ask("press", button="key")
                if move == Timeout():
                    bench.public.ask("skip")  # the timer waits while a guess is shown
                    bench.wait(SECONDS)
                elif isinstance(move, Cover):
                    pick(bench.secret, move.card)
                else:
                    bench.public.ask(move)
            yield bench


def pick(spymaster, card):
    """Steps the cursor to the card, however many presses that takes."""
    if spymaster.ask("pick", step="start") is None:
        for _ in range(len(spymaster.state["key"])):
            if spymaster.state["pick"] == card:
                spymaster.do("pick", step="confirm")
                return
            spymaster.do("pick", step="next")
    assert spymaster.ask("cover", card=card) is not None


def never_covered(setup, script):
    game, hidden = start(setup), set(range(len(setup.key)))
    for move in script:
        with suppress(Refusal):
            game = play(game, move)
        hidden -= game.covered
    return sorted(hidden)


def all_but_the_key(lines):
    """What a role that sees the key is told besides. A step of the pick sends it a state too."""
    states = ({**json.loads(line), "key": None, "pick": None} for line in lines)
    return [state for state, _ in groupby(states)]


@every_variant
@fewer_examples
@given(seed=st.integers())
def test_no_role_is_told_more_of_the_key_than_its_fields_allow(grid, mode, ending, seed):
    random = Random(seed)
    setup = random_setup(grid, mode, ending, random)
    setup = replace(setup, rules=replace(setup.rules, undo=True))  # or the end shows the key
    script = random_script(setup, random)
    while len({setup.key[at] for at in never_covered(setup, script)}) < 2:
        script.pop()
    hidden, key = never_covered(setup, script), list(setup.key)
    while "".join(key) == setup.key:
        for at, source in zip(hidden, random.sample(hidden, len(hidden)), strict=True):
            key[at] = setup.key[source]

    with table_after(setup, script, seed) as bench:
        heard = {role: seat.lines for role, seat in bench.listeners.items()}
    # A spymaster who sees another key does not make the same slips.
    script = [Cover(-1) if isinstance(m, Cover) and m.card in hidden else m for m in script]
    with table_after(replace(setup, key="".join(key)), script, seed) as twin:
        assert twin.public.lines == bench.public.lines
        for role, seat in twin.listeners.items():
            if "key" not in ROLES[role].fields:
                assert seat.lines == heard[role]
            elif not seat.listening:  # with no person as spymaster, nobody may peek
                assert [json.loads(line)["reason"] for line in seat.lines] == ["no_peek"]
            else:
                assert seat.lines != heard[role]
                assert all_but_the_key(seat.lines) == all_but_the_key(heard[role])
    assert not any(setup.key.encode() in line for line in bench.public.lines)


@every_variant
@fewer_examples
@given(seed=st.integers())
def test_an_export_and_a_restart_both_reach_the_same_final_view(grid, mode, ending, seed):
    random = Random(seed)
    setup = random_setup(grid, mode, ending, random)
    with table_after(setup, random_script(setup, random), seed, listeners=()) as bench:
        if random.random() < 0.5:
            bench.public.ask("reveal")
        final = bench.public.state["view"]
        bench.restart()
        assert bench.public.state["view"] == final
        bench.public.do("end_sitting")
        saved = last_final_game(bench.places.journal)

    record = write_record(saved.setup, (move for _, move in saved.moves))
    steps = list(replay(io.BufferedReader(io.BytesIO(record)), "export"))
    assert all(step.ok for step in steps)
    assert json.loads(msgspec.json.encode(steps[-1].view)) == final

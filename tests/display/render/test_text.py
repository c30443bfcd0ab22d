"""No stored text, logo or window size stops the display."""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from shutil import copytree
from zlib import crc32

import msgspec
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from spytable.protocol.commands import NewGame
from spytable.protocol.game import Card
from spytable.protocol.owner import Errand
from spytable_display.render.cards import draw_card
from spytable_display.render.shapes import _STROKES, draw_emblem, draw_icon
from spytable_display.render.text import LONGEST_TEXT, draw_text, drawable, fit
from spytable_display.screens.game.close_up import Study
from spytable_display.screens.game.review import Clues
from spytable_display.screens.owner.menu import WaitingForPower
from spytable_display.screens.owner.usb_import import UsbImport
from spytable_display.ui.elements import CardFace, Emblem, Icon, TextBlock
from spytable_display.ui.theme import PALETTES, WHITE
from support.gallery import painted, scene_at
from support.sampling import one_in

pytestmark = pytest.mark.paints

V1 = Path(__file__).parents[2] / "fixtures" / "v1"
BREAKS = "\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
ODD = (
    *BREAKS,
    *"\0\t\x1b\x7f \u00a0\u00ad\u0301\u20dd\u200b\u200d\u202e\ufe0f\ufeff\U0010ffff",
    *"+/\\\"'.ßİ日ب\ufdfd🦊",
    *("{0}", "{team}", "%s", "words+", "pictures", "a", "W", "a b ", "Zoo"),
)
HARD = (
    *("", "\u0301" * 3000, "e" + "\u0301\u200d" * 3000, "\u200b" * 5000, "W" * 100_000),
    *("a " * 3000, "\n" * 3000, "words+" * 2000, "pictures\r", "\ufdfd" * 3000),
    *(f"Dice{character}Cup" for character in (*BREAKS, "\0")),
    *BREAKS,
)


def any_text(random):
    if random.random() < 0.4:
        return random.choice(HARD)
    anything = chr(random.choice([random.randrange(0xD800), random.randrange(0xE000, 0x110000)]))
    return "".join(random.choices([*ODD, anything], k=random.choice([1, 2, 5, 12, 300])))


@pytest.fixture(autouse=True)
def nothing_fails_unseen(caplog):
    """The thread that fetches pictures logs a failure and carries on."""
    yield
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def test_any_text_is_drawn_inside_its_space():
    random = Random(1)
    for text in (*HARD, *ODD, "\ud800", *(any_text(random) for _ in range(20))):
        fitted = fit(text, 300, 60, 24, 10, 800)
        assert sum(map(len, fitted.lines)) <= LONGEST_TEXT
        assert fitted.width <= 300
        assert fitted.height <= 61
        element = TextBlock(fitted.lines, fitted.size, 800, WHITE, "centre")
        assert draw_text(element, fitted.width, fitted.height).size == (fitted.width, fitted.height)
        face = CardFace(
            Card("word:x", "word", text),
            "red",
            PALETTES["red-blue"]["red"],
            Card("cast:red-1:ce342c"),
        )
        assert draw_card(face, 87, 76, None).size == (87, 76)


def test_only_what_cannot_be_drawn_is_changed():
    for text in "Café\u00a0· 2\n\nTip", "Vie\u0323\u0302t", "می\u200cخواهم", "हिन्दी":
        assert drawable(text) == text
    assert drawable("Dice\rCup\x85\0\u2029!") == "Dice Cup   !"
    assert drawable("e" + "\u0301" * 500 + "x") == "e" + "\u0301" * 6 + "x"


def store_any_text(places, random):
    """Writes each file as the first release did, and returns the settings file's text."""

    def text():
        return any_text(random)

    def settings():
        return {
            "table": {
                "name": text()[:40],
                "logo": f"{places.state}/no{text()}",
                "decks": ["pictures", "kids", "seaside", "trees", text()],
            },
            "game": {"deck": text(), "kids_deck": text()},
        }

    def with_any_text(card, number):
        card |= {"label": text(), "ideas": [text()]}
        if random.random() < 0.5:
            card["id"] = f"{number}{text()}"  # still distinct once cut short

    def sealed(*values):
        return crc32("\n".join(map(str, values)).encode())

    copytree(V1 / "state", places.state)
    overrides = settings()
    del overrides["table"]["logo"]  # only the settings file can name it
    places.overrides.write_text(json.dumps(overrides))
    for path in places.decks.glob("*/deck.json"):
        deck = json.loads(path.read_bytes())
        for number, card in enumerate(deck["cards"]):
            with_any_text(card, number)
            card["file"] = text()
        path.write_text(json.dumps(deck))
    with closing(sqlite3.connect(places.journal)) as journal, journal:
        games = journal.execute("SELECT number, revision, setup FROM games").fetchall()
        for game, follows, line in games:
            setup = json.loads(line)
            for number, card in enumerate(setup["cards"]):
                with_any_text(card, number)
                card["kind"] = random.choice(["word", "picture"])
            line = json.dumps(setup)
            row = line, sealed(game, follows, line), game
            journal.execute("UPDATE games SET setup = ?, seal = ? WHERE number = ?", row)
            moves = "SELECT revision, move, seconds FROM moves WHERE game = ? ORDER BY revision"
            for revision, move, seconds in journal.execute(moves, (game,)).fetchall():
                move = json.loads(move)
                line = json.dumps(move | {"word": text()} if "word" in move else move)
                row = line, sealed(game, follows, revision, line, seconds), revision
                journal.execute("UPDATE moves SET move = ?, seal = ? WHERE revision = ?", row)
                follows = revision
    written = settings()
    return f"speech = {toml('true ' + text())}\n" + "\n".join(
        f"[{name}]\n" + "".join(f"{key} = {toml(value)}\n" for key, value in table.items())
        for name, table in written.items()
    )


def toml(value):
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return '"' + "".join(f"\\U{ord(character):08x}" for character in value[:20_000]) + '"'


def visit(table, *targets):
    for target in targets:
        table.touch(target)
        table.finish_painting()
    return table.screen


@pytest.mark.parametrize("seed", one_in(2, range(3)))
def test_the_table_starts_and_plays_with_any_text_in_every_stored_field(places, set_table, seed):
    table = set_table(store_any_text(places, Random(seed)))
    table.finish_painting()
    assert (table.screen, table.secret.game, table.view.phase) == ("board", 3, "guess")
    assert visit(table, "card-1", "clues") == "clues"
    assert visit(table, "back", "menu", "finish", "yes") == "start"
    assert visit(table, "play", "more", "deck") == "decks"
    assert visit(table, "back", "back", "back") == "start"
    for game, deck in enumerate(["trees", "seaside"], 4):
        table.send(NewGame("3x3", "teams", deck=deck))
        table.wait()
        assert table.secret.game == game
        assert visit(table, "study") == "study"
        visit(table, "back", "clue-2", f"card-{table.cards('assassin')[0]}", "guess")
        table.wait(2)
        assert visit(table, "reveal", "recap") == "recap"
        visit(table, "back")


@pytest.mark.parametrize("seed", one_in(2, range(2)))
def test_the_display_draws_any_text_that_it_is_sent(table, seed):
    """Whatever the engine lets through."""
    random = Random(seed)
    table.touch("clue-2", "card-1")
    context = table.display.navigation.context
    state, view = context.state, context.state.view

    def text():
        return any_text(random)

    settings = json.loads(bytes(state.settings))
    settings["table"] |= {"name": text()[:40], "logo": f"{table.places.state}/no{text()}"}
    cards = [
        replace(card, id=text(), label=text(), kind=random.choice(["word", "picture"]))
        for card in view.cards
    ]
    context.engine.state = replace(
        state,
        view=replace(view, cards=tuple(cards), turns=(replace(view.turns[0], word=text()),)),
        options=replace(state.options, deck=text(), kids_deck=text()),
        offer=replace(state.offer, decks=(text(), text(), text())),
        upcoming=tuple(Card(card.id, card.kind, card.label) for card in cards),
        settings=msgspec.Raw(json.dumps(settings).encode()),
    )
    stick = UsbImport()
    seen = []

    def draw():
        table.display.navigation.update(table.now, None, "touch")
        scene = scene_at(table, "800x480")
        painted(table, scene)
        seen.append(scene.name)
        return scene

    context.feedback.show(text())
    draw()
    for screen, status in (
        (Clues(), "done"), (Study(table.now), "done"), (WaitingForPower("", "?"), "failed"),
        (stick, "choose"), (stick, "done"),
    ):  # fmt: skip
        errand = Errand(status, text(), (text(), text()), job="import_deck")
        context.engine.state = replace(context.state, errand=errand)
        context.screens.swap(screen)
        draw()
    context.screens.close_all()
    context.engine.state = replace(context.state, attention="attract")
    for target in "play", "more", "deck":
        draw().targets[target].action()
    draw()
    assert {"board", "clues", "study", "stick-choose", "start", "decks"} <= set(seen)


@pytest.mark.parametrize("size", [(1600, 8), (8, 1600), None])
def test_the_start_screen_shows_a_logo_of_any_shape_or_a_stand_in(set_table, tmp_path, size):
    if size:
        Image.new("RGB", size, (1, 200, 3)).save(tmp_path / "logo.png")
    table = set_table(f'[table]\nlogo = "{tmp_path}/logo.png"')
    table.finish_painting()
    green = pygame.mask.from_threshold(pygame.display.get_surface(), (1, 200, 3), (1, 1, 1))
    assert (table.screen, green.count()) == ("start", 80 if size else 0)


def test_every_icon_and_emblem_is_drawn_at_the_smallest_sizes():
    for size in range(1, 9):
        for name in _STROKES:
            assert draw_icon(Icon(name, WHITE), size).size == (size, size)
        for look in PALETTES["red-blue"]:
            assert draw_emblem(Emblem(look, WHITE, features=WHITE), size).size == (size, size)


@pytest.mark.parametrize("size", [(1, 1), (130, 130), (1900, 40), (40, 1000)])
def test_a_game_is_played_in_a_window_of_any_size(set_table, size):
    table = set_table()
    pygame.display.set_mode(size)
    pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))
    table.wait()
    assert visit(table, "play", "teams", "clue-2") == "board"
    visit(table, f"card-{table.cards('assassin')[0]}", "guess")
    table.wait(2)
    assert visit(table, "reveal", "recap") == "recap"
    assert pygame.display.get_window_size() == size

"""The ink deck's headers and its deals. The display's tests look at its pictures."""

from collections import Counter
from random import Random

import pytest

from spytable.decks import endless, ink
from spytable.decks.catalogue import open_deck
from spytable.decks.dealing import deal_cards
from spytable.decks.sketch_files import BadSketch, read_header, read_marks
from spytable.engine.removed_cards import any_withdrawn
from spytable.protocol.game import Card
from spytable.translations import translator

HEADER = """label: Cat on a moon
de: Katze auf dem Mond
es: Gato en la luna
fr: Chat sur la lune
ideas: cat, moon
also: star, bow tie

P O200 200 150 150
"""


@pytest.fixture
def cards():
    return open_deck("ink").cards


def test_the_deck_is_large_and_no_idea_is_worn_out(cards):
    uses = Counter(idea for entry in cards for idea in entry.ideas)
    assert len(cards) >= 320
    assert len(uses) >= 550
    assert {idea: count for idea, count in uses.items() if count > 6} == {}


def test_every_card_has_three_to_five_ideas_and_no_two_fuse_the_same_pair(cards):
    assert [entry.card.id for entry in cards if not 3 <= len(set(entry.ideas)) <= 5] == []
    pairs = Counter(frozenset(entry.ideas[:2]) for entry in cards)
    assert [pair for pair, count in pairs.items() if count > 1] == []


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_every_card_has_a_label_of_its_own_in_each_language(cards, language):
    labels = Counter(translator(language).card_label(entry.card.id) for entry in cards)
    assert [label for label, count in labels.items() if not label or count > 1] == []
    assert language == "en" or len(labels.keys() & {entry.card.label for entry in cards}) < 10


def test_a_card_is_read_from_its_sketch(tmp_path):
    path = tmp_path / "cat-moon.ink"
    path.write_text("# a comment\r\n" + HEADER, "utf-8")
    entry = ink.read_card(path)
    assert entry.card == Card("ink-cat-moon", "picture", "Cat on a moon")
    assert entry.ideas == ("cat", "moon", "star", "bow tie")
    assert read_header(path).labels["fr"] == "Chat sur la lune"
    assert read_marks(path) == [(9, "P O200 200 150 150")]


@pytest.mark.parametrize(
    ("good", "bad", "line", "cause"),
    [
        ("de: Katze auf dem Mond\n", "", 7, "'de:' must come before"),
        ("es:", "it:", 3, "no 'it:'"),
        ("fr:", "de:", 4, "twice"),
        ("Cat on a moon", "", 1, "1 to 48"),
        ("Gato en la luna", "a" * 49, 3, "not 49"),
        ("Katze", "K\udce4tzchen", 2, "UTF-8"),
        ("cat, moon", "cat", 5, "exactly two"),
        ("cat, moon", "cat, Moon", 5, "lower case"),
        ("star, bow tie", "a, b, c, d", 6, "one to three"),
        ("star, bow tie", "moon", 6, "named twice"),
        (HEADER, "", 1, "'label:'"),
    ],
)
def test_a_bad_header_is_named_with_its_file_and_line(tmp_path, good, bad, line, cause):
    path = tmp_path / "cat-moon.ink"
    path.write_bytes(HEADER.replace(good, bad).encode(errors="surrogateescape"))
    with pytest.raises(BadSketch) as refused:
        ink.read_card(path)
    assert refused.value.message.startswith(f"{path}:{line}: ")
    assert cause in refused.value.message


def test_a_file_name_must_make_a_plain_id(tmp_path):
    (path := tmp_path / "Cat moon.ink").write_text(HEADER)
    with pytest.raises(BadSketch, match="lower-case words"):
        ink.read_card(path)


@pytest.mark.parametrize("card_id", ["croc-piano", "ink-gone", "ink-cast/red-1", "ink-\0", "ink-"])
def test_an_id_that_is_no_card_has_no_sketch_and_no_label(card_id):
    assert ink.sketch_file(card_id) is None
    assert ink.labels(card_id) == {}


def test_no_other_built_in_card_passes_for_an_ink_card():
    others = [entry for name in ("pictures", "kids", "words") for entry in open_deck(name).cards]
    assert not any(ink.is_ink(entry.card.id) for entry in (*others, endless.deck().cards[0]))


@pytest.mark.parametrize("mix", ["ink", "ink+pictures", "ink+words"])
def test_no_large_idea_shows_twice_on_a_board(mix):
    decks, random = [open_deck(name) for name in mix.split("+")], Random(1)
    for _ in range(40):
        board = deal_cards(decks, "5x5", {}, random)
        large = [idea for card in board if ink.is_ink(card.id) for idea in card.ideas[:2]]
        assert len(set(large)) == len(large) >= 2 * (25 // len(decks))


def test_ink_cards_are_withdrawn_with_their_deck(cards, places):
    board = [cards[0].card, Card("ink-since-dropped")]
    assert not any_withdrawn(board, ["ink"], places)
    assert any_withdrawn(board, ["pictures", "endless"], places)

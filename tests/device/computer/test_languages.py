from itertools import product
from typing import get_args

import pytest
from msgspec.structs import replace

from spytable.computer.benchmark import SoloGames, deals, play_out
from spytable.computer.clue_filter import ClueFilter
from spytable.computer.clue_fit import Associations, Face
from spytable.computer.known_words import in_english, known_among
from spytable.computer.lexicon import lexicon, named_things
from spytable.computer.operative import operative_move
from spytable.computer.rank_command import Question, rank
from spytable.computer.spymaster import spymaster_move
from spytable.computer.word_data import Links
from spytable.decks.catalogue import open_deck
from spytable.decks.clue_pictures import CluePictures
from spytable.protocol.game import Clue, Seat, UnknownWord
from spytable.rules.public_view import view_of
from spytable_display.screens.game.picture_clues import picture_clues
from support.sampling import one_in

FOREIGN = "de", "es", "fr"
THINGS = "whale piano tractor bread snake present boot castle padlock apple"
BOARD = THINGS.split()


@pytest.mark.parametrize(
    ("language", "clue", "first"),
    [
        ("de", "Ozean", "whale"),
        ("de", "Gift", "snake"),
        ("en", "Gift", "present"),
        ("de", "KÖNIGE", "castle"),
        ("de", "Baeckerei", "bread"),
        ("de", "Klavierlehrerin", "piano"),
        ("de", "Schneewittchen", "apple"),
        ("es", "océano", "whale"),
        ("es", "MUSICA", "piano"),
        ("es", "panaderías", "bread"),
        ("es", "Papá Noel", "present"),
        ("fr", "mer", "whale"),
        ("fr", "agriculteurs", "tractor"),
        ("fr", "Blanche-Neige", "apple"),
        ("fr", "plough", "tractor"),
    ],
)
def test_a_clue_is_read_in_its_own_language(associations, language, clue, first):
    assert rank(Question(clue=clue, board=BOARD, language=language), associations)[0] == first


def test_a_word_with_two_meanings_points_at_both(associations):
    ranking = rank(Question(clue="Schloss", board=BOARD, language="de"), associations)
    assert set(ranking[:2]) == {"castle", "padlock"}


@pytest.mark.parametrize(
    ("deck", "board"),
    [(None, ["Brot", "Wal", "Klavier"]), ("words", ["word:de:Brief", "word:de:Scholle"])],
)
def test_a_board_may_be_in_the_language_too(associations, deck, board):
    question = Question(clue="Meer", board=board, deck=deck, language="de")
    assert rank(question, associations)[0] == board[1]


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("word", ["xqzvk", "!?", "z" * 40, "кошка"])
def test_it_hands_back_what_is_no_word(small_game, associations, language, word):
    view = view_of(small_game(" ".join(BOARD[:9]), Clue(1, "x"), language=language))
    view = replace(view, turns=(replace(view.turns[0], word=word),))
    assert operative_move(view, associations.ranking) == UnknownWord()


@pytest.mark.parametrize(
    ("clue", "first"),
    [("Odysseus", "cyclops"), ("NILE", "crocodile"), ("Rapunzel", "tower"), ("Popeye", "anchor")],
)
def test_it_knows_names_places_and_stories(associations, clue, first):
    board = ["piano", "cyclops", "crocodile", "tower", "anchor", "cheese"]
    (place, fit), (_, next_fit), *_ = associations.ranking(clue, [Face((w,)) for w in board])
    assert board[place] == first
    assert fit > next_fit + 2


def test_every_story_is_told_in_known_words(associations):
    ideas = {idea for _, ideas in named_things() for idea in ideas}
    assert [idea for idea in ideas if not associations.find(idea)] == []


@pytest.mark.parametrize("language", FOREIGN)
def test_each_language_has_its_own_words_deck(language):
    cards = open_deck("words", language=language).cards
    assert len({entry.card.label.casefold() for entry in cards}) == len(cards) >= 400
    assert sum(len(entry.ideas) > 1 for entry in cards) > 200
    assert {entry.card.id for entry in cards}.isdisjoint(
        entry.card.id for entry in open_deck("words").cards
    )
    ideas = {idea for entry in cards for idea in entry.ideas}
    assert ideas - known_among(ideas) == set()


@pytest.mark.parametrize("language", FOREIGN)
def test_every_picture_is_known_by_name(language):
    words = lexicon(language)
    named = {meaning for meanings in words._meanings.values() for meaning in meanings}
    for deck in "ink", "pictures", "kids":
        assert [c.card.id for c in open_deck(deck).cards if named.isdisjoint(c.ideas)] == []


@pytest.mark.parametrize(
    ("language", "written", "forms", "other"),
    [
        (
            "de",
            "HAUS FLUG SPRUNG EI SCHNEE",
            "Häuschen fliegen springen Eigelb Schneemann",
            "Winter",
        ),
        (
            "es",
            "NIEVE DIENTE PAN VUELO FLOR",
            "nevado dentista panadero volar florecer",
            "invierno",
        ),
        ("fr", "NEIGE DENT LAIT VOL FLEUR", "enneigé dentiste laitier voleter floraison", "hiver"),
    ],
)
def test_no_form_of_a_word_on_the_table_is_said(
    small_game, associations, language, written, forms, other
):
    view = view_of(small_game(f"{written} XYA XYB XYC XYD", language=language))
    assert ClueFilter(view, associations).usable([*forms.split(), other]) == [other]


@pytest.mark.parametrize(("assassin", "said"), [("volcano", "Schloss"), ("knight", "Metall")])
def test_it_thinks_of_a_clues_other_meanings(small_game, assassin, said):
    associations = Associations(links=Links(["key: lock metal", "drawbridge: castle"]))
    game = small_game(f"key zza zzb zzc sock pencil cloud apple {assassin}", language="de")
    assert spymaster_move(view_of(game), game.setup.key, associations).word == said


@pytest.mark.parametrize(
    ("language", "deck"), one_in(2, product(FOREIGN, ["ink", "words", "kids"]))
)
def test_the_two_play_whole_games_in_the_language(associations, language, deck):
    words, hits, pictured = lexicon(language), [], []
    for setup in deals(SoloGames(deck, "medium", 2, 0, language)):
        game = play_out(
            replace(setup, kids=deck == "kids", computers=get_args(Seat)),
            lambda view, key: spymaster_move(view, key, associations),
            lambda view: operative_move(view, associations.ranking),
        )
        pictures = CluePictures(view_of(game).cards)
        for turn in (turn for turn in game.turns if turn.word):
            assert turn.word.isalpha() and words.meanings(turn.word)
            hits += (card in turn.meant for card in turn.cards)
            pictured.append(bool(pictures.of(*words.meanings(turn.word))))
    assert sum(hits) > 0.75 * len(hits)
    assert deck != "kids" or sum(pictured) > 0.7 * len(pictured)


def test_a_list_is_read_in_one_language():
    assert in_english(["Gift", "Hund", "Katze"], "de")["Gift"] == ("poison", "venom")
    assert in_english(["Gift", "dog", "cat"], "de")["Gift"] == ("Gift",)
    assert in_english(["Gift", "Hund", "Katze"], "en").keys() == {"Gift"}


@pytest.mark.parametrize("language", FOREIGN)
def test_each_clue_that_a_child_can_pick_is_a_word_that_means_its_picture(language):
    words = lexicon(language)
    clues = picture_clues()
    assert [each for each in clues if each not in words.meanings(words.clue_for(each))] == []

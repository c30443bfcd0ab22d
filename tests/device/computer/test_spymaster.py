from itertools import product
from random import Random
from string import ascii_lowercase
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from spytable.computer.benchmark import play_out
from spytable.computer.clue_filter import ClueFilter
from spytable.computer.clue_fit import Associations
from spytable.computer.clue_order import Plan
from spytable.computer.guesser_model import ScoredClue, guesser_fits
from spytable.computer.levels import LEVEL_SETTINGS
from spytable.computer.operative import operative_move
from spytable.computer.spymaster import LARGEST_GAMBLE, spymaster_move
from spytable.computer.word_data import Links
from spytable.decks.catalogue import open_deck
from spytable.decks.dealing import deal_cards, deal_key
from spytable.protocol.game import (
    Card,
    Clue,
    Cover,
    EndTurn,
    Grid,
    Guess,
    HouseRules,
    InvalidClue,
    Seat,
    Timeout,
)
from spytable.rules.moves import play, start
from spytable.rules.public_view import view_of
from spytable.rules.setup import Setup
from support.sampling import one_in

BOARD = "violin guitar pizza rocket tractor pencil castle sock volcano"
VIOLIN, GUITAR, PIZZA, ROCKET, TRACTOR, PENCIL, CASTLE, SOCK, VOLCANO = range(9)


@pytest.fixture
def think(associations):
    return lambda game: spymaster_move(view_of(game), game.setup.key, associations)


def test_it_joins_cards_that_have_a_link_in_common(small_game, think, associations):
    clue = think(small_game(BOARD))
    assert (clue.number, set(clue.meant)) == (2, {VIOLIN, GUITAR})
    assert clue.word in set(associations.links.of("violin")) & set(associations.links.of("guitar"))


def test_it_keeps_away_from_the_assassin(small_game, think):
    clue = think(small_game(BOARD.replace("volcano", "banjo")))
    assert set(clue.meant).isdisjoint({VIOLIN, GUITAR})


@pytest.mark.parametrize("board", [BOARD, BOARD.upper(), "zzxa zzxb zzxc zzxd a b c d e"])
def test_it_never_repeats_a_clue_and_never_runs_out(small_game, think, associations, board):
    game = small_game(board, Clue(3, "stuff"), *map(Guess, (GUITAR, PIZZA, ROCKET)), EndTurn())
    words = []
    for _ in range(45):
        game = play(game, Timeout())
        words.append((clue := think(game)).word)
        assert clue.meant == (VIOLIN,)
        game = play(play(game, clue), Timeout())
    assert len(set(words)) == len(words)
    assert set(words) <= set(associations.links.allow_list())


@pytest.mark.parametrize(("ending", "again"), [(Guess(SOCK), False), (Timeout(), True)])
def test_a_clue_that_led_to_a_wrong_card_is_not_given_in_other_words(
    small_game, associations, ending, again
):
    game = small_game(BOARD, Clue(2, "flying"), ending, Timeout())
    left = ClueFilter(view_of(game), associations).usable(["flight", "sky"])
    assert left == (["flight", "sky"] if again else ["sky"])


@pytest.mark.parametrize(
    "clue", ["snow", "man", "snowy", "mice", "starfish", "stars", "dancing", "scientist", "ice"]
)
def test_no_form_or_part_of_a_word_on_the_table_is_said(small_game, associations, clue):
    view = view_of(small_game("SNOWMAN MOUSE STAR DANCE SCIENCE ICE-CREAM PEN CUP OX"))
    assert not ClueFilter(view, associations).allows(clue)
    assert ClueFilter(view, associations).allows("winter")


def test_it_does_not_just_name_a_picture(small_game, associations):
    clue_filter = ClueFilter(view_of(small_game(BOARD)), associations)
    assert [clue_filter.allows(word) for word in ("pizza", "pizzas", "rock")] == [
        False,
        False,
        True,
    ]


def test_words_with_no_links_get_clues_from_the_allow_list(small_game, think, associations):
    board = "cello Grandma+oboe lasagne harbour tractor pencil castle sock volcano"
    assert not associations.links.of("cello") and not associations.links.of("oboe")
    clue = think(small_game(board))
    assert set(clue.meant) == {0, 1}
    assert clue.word in associations.links.allow_list()


def test_a_rival_team_at_match_point_is_feared_like_the_assassin(small_game, think):
    board = BOARD.replace("castle", "banjo")
    blue_finds_two = Timeout(), Clue(2), Guess(TRACTOR), Guess(PENCIL), EndTurn()
    game = small_game(board, *blue_finds_two, level="easy")  # the other levels would gamble
    assert set(think(game).meant).isdisjoint({VIOLIN, GUITAR})


def test_a_link_that_the_knowledge_file_lacks_is_never_said(small_game):
    lines = ["violin: zzxa music", "guitar: zzxa", "pizza: zzxa"]
    game = small_game(BOARD)
    clue = spymaster_move(view_of(game), game.setup.key, Associations(links=Links(lines)))
    assert clue.word == "music"


def test_with_its_agents_found_it_gives_clues_for_the_assassin(small_game, think):
    moves = Clue(4, "stuff"), *map(Guess, range(4)), EndTurn(), Timeout()
    assert think(small_game(BOARD, *moves, assassin_ending=True)).meant == (VOLCANO,)


def test_in_co_op_it_covers_the_rival_that_is_most_in_its_way(small_game, think):
    board = BOARD.replace("pencil", "banjo")
    game = small_game(board, Clue(1, "food"), Guess(PIZZA), EndTurn(), mode="coop")
    assert think(game) == Cover(PENCIL)


def test_after_an_invalid_clue_it_covers_an_awkward_agent_and_then_gives_a_clue(small_game, think):
    game = small_game(BOARD, Timeout(), Clue(1), InvalidClue())
    cover = think(game)
    assert cover in (Cover(PIZZA), Cover(ROCKET))
    assert isinstance(think(play(game, cover)), Clue)


@pytest.mark.parametrize(
    ("deck", "level"),
    one_in(2, product(("ink", "pictures", "endless", "kids", "words"), LEVEL_SETTINGS)),
)
def test_the_two_finish_every_kind_of_game(associations, deck, level):
    random, pile = Random(deck + level), open_deck(deck)
    ideas = {entry.card.id: entry.ideas for entry in pile.cards}
    hits = []
    for grid, twist in zip(get_args(Grid), random.sample(range(4), 4), strict=True):
        key, starts = deal_key(grid, random, assassin=twist != 0)
        setup = Setup(
            grid=grid,
            mode=random.choice(["teams", "coop", "three"]),
            key=key,
            starts=starts,
            cards=tuple(
                replace(c, ideas=ideas[c.id]) for c in deal_cards([pile], grid, {}, random)
            ),
            assassin_ending=twist == 1,
            rules=HouseRules(gentle_assassin=twist == 2),
            computers=get_args(Seat),
            level=level,
        )
        game = play_out(
            setup,
            lambda view, key: spymaster_move(view, key, associations),
            lambda view: operative_move(view, associations.ranking),
        )
        for clue in (turn for turn in game.turns if turn.number is not None):
            assert 1 <= clue.number == len(clue.meant) <= (2 if level == "easy" else LARGEST_GAMBLE)
            hits += (card in clue.meant for card in clue.cards)
    assert sum(hits) > (0.7 if level == "hard" else 0.8) * len(hits)  # hard means long shots too


def test_a_word_that_the_reference_file_lacks_is_understood_less_surely(associations):
    clues, ideas = ["music"], ["violin", "cello", "tractor", "lasagne", "zzxa"]
    lacking = np.isnan(associations.reference.cosines(clues, ideas))
    assert lacking.tolist() == [[False, True, False, True, True]]
    (fits,), (spreads,) = guesser_fits(associations, clues, ideas)
    assert min(fits[:2]) > max(fits[2:]) + 1
    assert spreads[4] > spreads[2]


def test_having_read_ahead_it_does_not_read_the_allow_list_for_a_clue(small_game, monkeypatch):
    associations = Associations()
    associations.read_ahead()
    monkeypatch.setattr(associations.knowledge, "word_table", None)
    game = small_game(BOARD.replace("violin", "cello"))
    assert isinstance(spymaster_move(view_of(game), game.setup.key, associations), Clue)


@pytest.mark.parametrize("any_is_fair", [True, False])
def test_it_has_a_legal_clue_for_a_deck_of_letters(think, monkeypatch, any_is_fair):
    if not any_is_fair:
        monkeypatch.setattr(ClueFilter, "allows", lambda self, clue: False)
    letters = ascii_lowercase.replace("x", "")
    cards = tuple(Card(f"word:{c}", "word", c.upper(), (c.upper(),)) for c in letters)
    key, starts = deal_key("5x5", Random(0))
    game = start(Setup(grid="5x5", key=key, starts=starts, cards=cards, computers=get_args(Seat)))
    assert play(game, think(game)).phase == "guess"


def singles(agents):
    return [ScoredClue(agent, (agent,), (0.95,), 0.0) for agent in agents]


def test_it_passes_over_the_best_pair_for_two_that_cover_everyone():
    pairs = [
        ScoredClue(4, (1, 2), (0.99, 0.95), 0.0),
        ScoredClue(5, (0, 1), (0.95, 0.85), 0.0),
        ScoredClue(6, (2, 3), (0.95, 0.8), 0.0),
    ]
    assert Plan(pairs + singles(range(4)), 4).first_clue((), LEVEL_SETTINGS["medium"]) == pairs[1]


def test_a_turn_saved_is_not_worth_a_large_risk():
    for risk, number in (0.2, 2), (1.5, 1):
        pair = ScoredClue(2, (0, 1), (0.95, 0.9), risk)
        plan = Plan([pair, *singles(range(2))], 2)
        assert len(plan.first_clue((), LEVEL_SETTINGS["medium"]).agents) == number


def test_hard_takes_a_larger_clue_only_if_its_first_card_is_plain():
    for first_chance, number in (0.9, 3), (0.4, 2):
        three = ScoredClue(3, (0, 1, 2), (first_chance, 0.3, 0.1), 0.0)
        pair = ScoredClue(4, (0, 1), (0.95, 0.8), 0.0)
        plan = Plan([pair, three, *singles(range(3))], 3)
        assert len(plan.first_clue((), LEVEL_SETTINGS["hard"]).agents) == number


@pytest.mark.parametrize("stuck", range(3))
def test_an_agent_with_no_clue_is_the_hardest_and_waits(stuck):
    plan = Plan(singles({0, 1, 2} - {stuck}), 3)
    assert plan.hardest_agent() == stuck
    assert stuck not in plan.first_clue((), LEVEL_SETTINGS["medium"]).agents

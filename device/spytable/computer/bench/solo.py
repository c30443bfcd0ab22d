"""The spymaster in solo games, played through the real rules."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from statistics import mean
from typing import NamedTuple, get_args

from msgspec.structs import replace

from spytable.computer.association import Associations
from spytable.computer.bench.partner import Partner
from spytable.computer.spymaster import spymaster_move
from spytable.decks.dealing import deal_cards, deal_key
from spytable.decks.shelf import open_deck
from spytable.errors import SpytableError
from spytable.protocol.moves import Move
from spytable.protocol.terms import Level, Seat
from spytable.protocol.view import Turn, View
from spytable.rules.game import Game, play, start
from spytable.rules.setup import Setup
from spytable.rules.view import view_of


class Trial(NamedTuple):
    deck: str
    level: Level
    games: int
    seed: int


def deals(trial: Trial) -> Iterator[Setup]:
    """Co-op games on the 5x4 grid."""
    deck, random = open_deck(trial.deck), Random(trial.seed)
    ideas = {entry.card.id: entry.ideas for entry in deck.cards}
    if not all(ideas.values()):
        raise SpytableError(f"The deck {trial.deck} has cards with no words.")
    for _ in range(trial.games):
        key, starts = deal_key("5x4", random)
        cards = tuple(replace(c, ideas=ideas[c.id]) for c in deal_cards([deck], "5x4", {}, random))
        yield Setup(
            mode="coop",
            key=key,
            starts=starts,
            cards=cards,
            computers=get_args(Seat),
            level=trial.level,
        )


def play_out(
    setup: Setup,
    spymaster: Callable[[View, str], Move],
    operative: Callable[[View], Move],
    opposed: bool = True,
) -> Game:
    """Unopposed, the simulated opponent passes, so that no clock cuts a slow game short."""
    game = start(setup)
    while game.phase != "over":
        if game.phase == "cover" and not opposed:
            game = replace(game, phase="clue", turn=setup.starting_team)
        elif game.phase in ("clue", "cover"):
            game = play(game, spymaster(view_of(game), setup.key))
        else:
            game = play(game, operative(view_of(game)))
    return game


def measure_spymaster(trial: Trial, partner: Partner, sample: int) -> dict[str, object]:
    associations = Associations()

    def spymaster(view: View, key: str) -> Move:
        return spymaster_move(view, key, associations)

    def played(operative: Callable[[View], Move], opposed: bool) -> list[Game]:
        return [play_out(setup, spymaster, operative, opposed) for setup in deals(trial)]

    figures: dict[str, object] = {**trial._asdict(), "partner": partner.model}
    figures["unopposed"] = _figures(played(partner.move, opposed=False))
    figures["unopposed_headlong"] = _figures(played(partner.headlong_move, opposed=False))
    figures["coop"] = _figures(coop := played(partner.move, opposed=True))
    if sample:
        figures["clues"] = [_told(game, clue) for game in coop for clue in _clues(game)][:sample]
    return figures


def _figures(games: list[Game]) -> dict[str, object]:
    wins = [len(_clues(game)) for game in games if game.winner == game.setup.starting_team]
    clues = [clue for game in games for clue in _clues(game)]
    return {
        "won": round(len(wins) / len(games), 4),
        "turns_a_win": round(mean(wins), 2) if wins else None,
        "assassin": round(mean(game.outcome == "assassin" for game in games), 4),
        "guesses_meant": round(mean(card in c.meant for c in clues for card in c.cards), 4),
        "numbers": dict(sorted(Counter(str(clue.number) for clue in clues).items())),
    }


def _clues(game: Game) -> list[Turn]:
    return [turn for turn in game.turns if turn.number is not None]


def _told(game: Game, clue: Turn) -> str:
    meant = "; ".join(game.board[card].label for card in clue.meant)
    return f"{(clue.word or '').upper()} {clue.number}: {meant}"

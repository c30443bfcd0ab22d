"""What everyone at the table may know, listed field by field."""

from msgspec.structs import replace

from spytable.protocol.game import TEAMS, CardView, Turn, UndoneMove, View
from spytable.rules.game import Game
from spytable.rules.moves import legal_moves
from spytable.rules.variants import variant_of


def view_of(game: Game) -> View:
    setup, result, undone = game.setup, variant_of(game).tally(game), game.undone
    covers = game.covers
    view = View(
        phase=game.phase,
        turn=game.turn,
        guesses_left=game.guesses_left,
        winner=game.winner,
        score=result.score,
        accuracy=result.accuracy,
        undoes=UndoneMove(undone.last_move, _as_heard(undone.turns[-1])) if undone else None,
        remaining={team: len(game.uncovered_agents(team)) for team in TEAMS},
        cards=tuple(
            CardView(
                id=card.id,
                cover=covers.get(place),
                kind=card.kind,
                label=card.label,
                ideas=card.ideas if setup.computers else (),
                missed=game.missed(place),
            )
            for place, card in enumerate(game.board)
        ),
        revealed_key=setup.key if game.revealed else None,
        outcome=game.outcome,
        legal=legal_moves(game),
        turns=game.turns if game.revealed else tuple(map(_as_heard, game.turns)),
        grid=setup.grid,
        mode=setup.mode,
        assassin_ending=setup.assassin_ending,
        rules=setup.rules,
        starts=setup.starting_team,
        agents={team: game.agents(team) for team in TEAMS},
        kids=setup.kids,
        step=setup.step or None,
        computers=setup.computers,
        level=setup.level,
        language=setup.language or "en",
        computer_to_play=game.computer_to_play,
        needs_word=game.is_computer(game.turn, "operative"),
        human_spymaster=not all(game.is_computer(team, "spymaster") for team in TEAMS),
        unknown_word=game.unknown_word,
    )
    return _for_partners(view, game) if setup.mode == "partners" else view


def _for_partners(view: View, game: Game) -> View:
    """A side's own count would tell which found agents are on its key too, so both share one."""
    left = game.agents_left
    found = sum(card.cover in TEAMS for card in view.cards)
    return replace(
        view,
        agents=dict.fromkeys(TEAMS, found + left),
        remaining={side: left if game.uncovered_agents(side) else 0 for side in TEAMS},
        agents_left=left,
        turns_allowed=game.setup.turns_allowed,
        turns_left=game.turns_left,
        revealed_blue_key=game.setup.key_of("blue") if game.revealed else None,
    )


def _as_heard(turn: Turn) -> Turn:
    return Turn(turn.team, turn.number, turn.word, turn.cards, turn.end)

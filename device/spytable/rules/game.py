"""A game as it stands, what can be read off it, and the small steps that moves are made of."""

from msgspec import Struct
from msgspec.structs import replace

from spytable.protocol.game import (
    KEY_LETTERS,
    TEAMS,
    Card,
    Identity,
    Outcome,
    Phase,
    Role,
    Team,
    Turn,
    other,
)
from spytable.rules.setup import Setup

MOST_TURNS_LISTED = 99  # only timeouts and invalid clues can make a game this long


class Game(Struct, frozen=True):
    setup: Setup
    board: tuple[Card, ...]
    turn: Team
    simulated: Team | None = None  # the team that nobody plays
    phase: Phase = "clue"
    covered: frozenset[int] = frozenset()  # in Partners, only the agents found
    guessed: frozenset[tuple[int, Team]] = frozenset()  # each card, with the `turn` of its guess
    turns_left: int | None = None  # None for no limit
    turns: tuple[Turn, ...] = ()  # while a team guesses, the last one is its clue
    penalty: bool = False  # the last clue was invalid, so this spymaster may cover an agent
    winner: Team | None = None
    outcome: Outcome | None = None
    revealed: bool = False
    unknown_word: str | None = None  # the clue that a computer has just handed back
    before: "Game | None" = None  # what undo returns to
    last_move: str = ""  # its type

    def __repr__(self) -> str:
        return f"<Game {self.phase} {self.turn}>"

    def identity(self, card: int, side: Team | None = None) -> Identity:
        """On that side's key, or else on the key in play."""
        return KEY_LETTERS[self.setup.key_of(side or self.turn)[card]]

    def missed(self, card: int) -> tuple[Team, ...]:
        """The keys on which it was guessed, and left open as a bystander."""
        if self.setup.mode != "partners":
            return ()
        tried = (side for side in TEAMS if (card, side) in self.guessed)
        return tuple(side for side in tried if self.identity(card, side) == "bystander")

    @property
    def covers(self) -> dict[int, Identity]:
        """Who lies on each card that is no longer open."""
        guessed = {
            card: self.identity(card, side)
            for card, side in self.guessed
            if side not in self.missed(card)
        }
        return {card: self.identity(card) for card in self.covered - guessed.keys()} | guessed

    def agents(self, team: Team) -> int:
        return self.setup.key_of(team).count(team[0].upper())

    @property
    def agents_left(self) -> int:
        """On either key. One that is on both counts once."""
        return len({card for team in TEAMS for card in self.uncovered_agents(team)})

    def uncovered_agents(self, team: Team) -> list[int]:
        letter = team[0].upper()
        return [
            card
            for card, identity in enumerate(self.setup.key_of(team))
            if identity == letter and card not in self.covered
        ]

    def is_computer(self, team: Team, role: Role) -> bool:
        """Whether it takes that role in this team's turns.

        The players' own spymaster covers for a simulated opponent. Partners guess for each other.
        """
        crosses = team == self.simulated or (self.setup.mode == "partners" and role == "operative")
        seated = other(team) if crosses else team
        return f"{seated}_{role}" in self.setup.computers

    @property
    def computer_to_play(self) -> Role | None:
        role: Role = "spymaster" if self.phase in ("clue", "cover") else "operative"
        return role if self.phase != "over" and self.is_computer(self.turn, role) else None

    @property
    def undone(self) -> "Game | None":
        """The game just after the move that Undo takes back.

        Undo passes over a computer's moves, which it would only make again. Calling its clue
        invalid is a person's move, but old games were played as if it were not.
        """
        game = self
        while game.before is not None:
            called = game.last_move == "invalid_clue" and self.setup.undo_call_alone
            if called or not game.before.computer_to_play:
                return game
            game = game.before
        return None

    @property
    def taken_back(self) -> "Game | None":
        return self.undone.before if self.undone else None

    @property
    def guesses_left(self) -> int | None:
        """None when there is no limit, or nobody is guessing on a clue."""
        if self.phase != "guess" or self.setup.mode == "partners":
            return None
        clue = self.turns[-1]
        if not isinstance(clue.number, int) or clue.number == 0:
            return None
        return clue.number + 1 - len(clue.cards)

    def wins_on_agents(self, team: Team) -> bool:
        needs_the_assassin = self.setup.assassin_ending and team != self.simulated
        return not needs_the_assassin and not self.uncovered_agents(team)

    def won_by(self, winner: Team | None, outcome: Outcome) -> "Game":
        final = not self.setup.rules.undo  # there is nothing to take back
        return replace(self, phase="over", winner=winner, outcome=outcome, revealed=final)

    def lost(self, outcome: Outcome) -> "Game":
        return self.with_last_turn(end="wrong_card").won_by(other(self.turn), outcome)

    def with_new_turn(self, turn: Turn) -> "Game":
        turns = (*self.turns, turn)[-MOST_TURNS_LISTED:]
        return replace(self, turns=turns, penalty=False, unknown_word=None)

    def with_last_turn(self, **changes: object) -> "Game":
        return replace(self, turns=(*self.turns[:-1], replace(self.turns[-1], **changes)))

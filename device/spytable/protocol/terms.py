"""The game's vocabulary."""

from typing import Literal

import msgspec

Team = Literal["red", "blue"]
Identity = Literal["red", "blue", "bystander", "assassin"]
Grid = Literal["5x4", "5x5", "4x3", "3x3"]
Mode = Literal["teams", "coop", "three"]
Phase = Literal["clue", "guess", "cover", "sudden_death", "over"]
ClueNumber = int | Literal["unlimited"]
Control = Literal["previous", "next", "confirm", "end_turn", "key", "menu"]
Role = Literal["spymaster", "operative"]
Seat = Literal["red_spymaster", "red_operative", "blue_spymaster", "blue_operative"]
Level = Literal["easy", "medium", "hard"]
CardKind = Literal["picture", "word"]

TEAMS: tuple[Team, Team] = ("red", "blue")
KEY_LETTERS: dict[str, Identity] = {"R": "red", "B": "blue", "N": "bystander", "X": "assassin"}
HIGHEST_NUMBER = 9
LARGEST_HANDICAP = 2
LONGEST_WORD = 40
WORD_PREFIX = "word:"  # begins the id of every word card


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something that people write, where a misspelt field must not pass in silence."""


class Card(Value, frozen=True, omit_defaults=True):
    """A card as dealt. A word card's label is its word."""

    id: str
    kind: CardKind = "picture"
    label: str = ""
    ideas: tuple[str, ...] = ()  # what it shows, in a game with computer players


class HouseRules(Value, frozen=True):
    undo: bool = True
    compounds: bool = False  # a typed clue may have spaces and hyphens
    gentle_assassin: bool = False  # it only ends the turn


def other(team: Team) -> Team:
    return "blue" if team == "red" else "red"


def shape(grid: Grid) -> tuple[int, int]:
    """Columns and rows."""
    return int(grid[0]), int(grid[2])

"""What players can choose: the `[game]` settings."""

from typing import Annotated, Literal

from msgspec import Meta

from spytable.protocol.terms import LARGEST_HANDICAP, Grid, Level, Mode, Value

Colours = Literal["red-blue", "orange-purple"]
TimerMode = Literal["off", "advisory", "enforced"]
Language = Literal["en", "de", "es", "fr"]
Seconds = Annotated[int, Meta(ge=5, le=3600)]


class Options(Value, frozen=True):
    # These take effect at the next deal.
    grid: Grid = "5x4"
    mode: Mode = "teams"
    assassin_ending: bool = False
    deck: str = "pictures"  # "pictures+words" mixes two
    undo: bool = True
    compounds: bool = False
    level: Level = "medium"  # of computer players
    kids: bool = False  # a children's game, which takes the next four in place of grid and deck
    kids_grid: Literal["3x3", "4x3", "5x4"] = "3x3"
    kids_deck: str = "kids"
    kids_assassin: Literal["none", "gentle"] = "none"
    handicap: Annotated[int, Meta(ge=0, le=LARGEST_HANDICAP)] = 0
    # These take effect at once.
    timer: TimerMode = "off"
    clue_seconds: Seconds = 120
    guess_seconds: Seconds = 120
    colours: Colours = "red-blue"
    language: Language = "en"
    sound: bool = True
    reduced_motion: bool = False

    def deck_and_grid(self, kids: bool) -> tuple[str, Grid]:
        return (self.kids_deck, self.kids_grid) if kids else (self.deck, self.grid)

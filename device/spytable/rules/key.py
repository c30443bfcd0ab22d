"""What a key is made of."""

from typing import NamedTuple

from spytable.protocol.terms import KEY_LETTERS, LARGEST_HANDICAP, Grid, Team


class Counts(NamedTuple):
    starting_team: int
    other_team: int
    bystanders: int
    assassins: int


COUNTS: dict[Grid, Counts] = {
    "5x4": Counts(8, 7, 4, 1),
    "5x5": Counts(9, 8, 7, 1),
    "4x3": Counts(5, 4, 2, 1),
    "3x3": Counts(4, 3, 1, 1),
}


def unshuffled_key(grid: Grid, starts: Team, assassin: bool = True, handicap: int = 0) -> str:
    """A handicap turns bystanders, as far as there are any, into the second team's agents."""
    first, second, bystanders, assassins = COUNTS[grid]
    if not assassin:
        bystanders, assassins = bystanders + assassins, 0
    extra = min(handicap, bystanders)
    counts = first, second + extra, bystanders - extra, assassins
    letters = "RBNX" if starts == "red" else "BRNX"
    return "".join(letter * count for letter, count in zip(letters, counts, strict=True))


def check_key(key: str, grid: Grid) -> None:
    """Raises `ValueError` unless the rules can give this key. It never quotes the key."""
    counts = COUNTS[grid]
    if not set(key) <= set(KEY_LETTERS):
        raise ValueError("a key is written with the capital letters R, B, N and X")
    if len(key) != sum(counts):
        raise ValueError(f"a {grid} key has {sum(counts)} letters, not {len(key)}")
    red, blue = key.count("R"), key.count("B")
    if key.count("X") > counts.assassins or not {(red, blue), (blue, red)} & _team_sizes(counts):
        raise ValueError(
            f"a {grid} key has {counts.starting_team} and {counts.other_team} agents "
            f"(a handicap adds 1 or {LARGEST_HANDICAP} to one team) and at most one assassin"
        )


def _team_sizes(counts: Counts) -> set[tuple[int, int]]:
    first, second = counts.starting_team, counts.other_team
    return {
        sizes
        for handicap in range(LARGEST_HANDICAP + 1)
        for sizes in ((first + handicap, second), (first, second + handicap))
    }

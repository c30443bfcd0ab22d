"""How well a clue fits each idea for a stranger, who shares neither our links nor our dictionary.

No two listeners agree, so each fit is a logistic distribution. Its scale is the operative's:
unrelated words fit by about 1, and a listener feels sure from about 5.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spytable.computer.association import Associations
from spytable.computer.knowledge import Floats

# Fitted to a listener made of two other models, which the benchmark does not use.
AUDIENCE = 0.75  # its share of the likeness. The rest is the knowledge file's
UNHEARD = 0.6  # the audience's cosine, as a share of the knowledge file's, for a word that it lacks
UNRELATED, LIKENESS, CLOSENESS = 0.8, 10.5, 7.5  # a parabola from likeness to fit
RARITY = 0.55  # a rare clue is understood less surely
LEAST_SPREAD, MOST_SPREAD = 0.56, 1.06  # listeners differ more over words that are related
UNHEARD_SPREAD = 1.25  # times as wide

RELATED = 5.0  # the fit from which the spread is greatest
USUAL_RANK, COMMONEST = 3000, 200


class Hearing(NamedTuple):
    """A row for each clue and a column for each idea."""

    fits: Floats
    spreads: Floats


def hear(associations: Associations, clues: Sequence[str], ideas: Sequence[str]) -> Hearing:
    """The clues must be among `associations.allowed`."""
    said = associations.allowed.pick(clues)
    columns, shown = associations.known(ideas)
    ours = np.zeros((len(clues), len(ideas)), np.float32)
    if shown:
        ours[:, columns] = said.likeness(shown).T
    rarity = np.log(said.ranks.clip(min=COMMONEST) / USUAL_RANK, dtype=np.float32)[:, None]

    theirs = associations.audience.cosines(clues, ideas)
    unheard = np.isnan(theirs)
    likeness = AUDIENCE * np.where(unheard, UNHEARD * ours, theirs) + (1 - AUDIENCE) * ours
    fits = UNRELATED + likeness * (LIKENESS - RARITY * rarity + CLOSENESS * likeness.clip(min=0))
    spreads = np.interp(fits, (1, RELATED), (LEAST_SPREAD, MOST_SPREAD)).astype(np.float32)
    spreads[unheard] *= UNHEARD_SPREAD
    return Hearing(fits, spreads)

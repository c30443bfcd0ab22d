"""Chooses a clue for the turns that it leaves to play, not for the agents that it finds.

Of four agents, the easiest pair is a poor choice if the other two then need a clue each.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spytable.computer.listener import Prospect

STUCK = 4.0  # the turns allowed for an agent that has no good clue yet
HASTE = 0.1  # of plans that are about as long, it starts the one with the better first clue
MOST_PROSPECTS = 64  # for several agents. Those for one are all kept
LEAST_CHANCE = 1e-3

Sets = NDArray[np.intp]  # of agents, a bit for each


class Plan:
    def __init__(self, prospects: Sequence[Prospect], agents: int) -> None:
        """Takes the best prospects first, and supposes that they will stay as they are."""
        several = [prospect for prospect in prospects if len(prospect.agents) > 1]
        self._prospects = several[:MOST_PROSPECTS] + [p for p in prospects if len(p.agents) == 1]
        self._everyone = (1 << agents) - 1
        self._agents = agents

        # A row for each prospect, and a column for finding just one agent, just two, ...
        shape = len(self._prospects), max(len(p.agents) for p in self._prospects)
        self._found, self._chances = np.zeros(shape, np.intp), np.zeros(shape)
        for row, prospect in enumerate(self._prospects):
            found = 0
            at_least = *prospect.chances, 0.0
            for column, agent in enumerate(prospect.agents):
                self._found[row, column] = found = found | 1 << agent
                self._chances[row, column] = at_least[column] - at_least[column + 1]
        self._risks = np.array([prospect.risk for prospect in self._prospects])

        self._turns = np.zeros(1 << agents)  # to find each set of agents
        sizes = np.array([left.bit_count() for left in range(1 << agents)])
        for size in range(1, agents + 1):
            left = np.flatnonzero(sizes == size)
            without_one = self._turns[left & (left - 1)]
            self._turns[left] = np.minimum(self._turns_by(left).min(axis=1), without_one + STUCK)

    def first_clue(self) -> Prospect:
        (turns,) = self._turns_by(np.array([self._everyone]))
        worths = np.array([prospect.worth for prospect in self._prospects])
        return self._prospects[int(np.argmin(turns - HASTE * worths))]

    def hardest_agent(self) -> int:
        """The one that it would save most turns to be rid of."""
        return min(range(self._agents), key=lambda at: self._turns[self._everyone ^ 1 << at])

    def _turns_by(self, left: Sets) -> NDArray[np.float64]:
        """To find each of these sets, starting with each prospect."""
        afterwards = (self._chances * self._turns[left[:, None, None] & ~self._found]).sum(axis=2)
        # A turn that finds nobody has to be played again.
        turns = (1 + self._risks + afterwards) / self._chances.sum(axis=1).clip(min=LEAST_CHANCE)
        meant = self._found.max(axis=1)
        return np.where(left[:, None] & meant == meant, turns, np.inf)

"""The fights that are being learned, their tactics so far, and the means to see how those do."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer import rules
from analyzer.engine.conduct import Changes
from analyzer.scenario.base import Scenario
from analyzer.simulation.learning.bans import Ban
from analyzer.simulation.learning.openings import rules_of_thumb, written_in
from analyzer.simulation.learning.sparring import WHOLE, Bout, Numbers, Pointers, Sparring

# Runs these jobs, each of so many duels, and gives their results in order.
Spread = Callable[[Iterable[Callable[[], Any]], int], Iterator[Any]]
Scores = NDArray[np.float64]  # by side, as shares of the duels

# Turns of a person that a whole course may take, and the most and the fewest duels that this may come to.
BUDGET, MOST_DUELS, FEWEST_DUELS = 260_000_000, 9_000_000, 40_000
DUELS_A_PERSON = 2_250_000
# Among more than a FEW people one turn is hard to see, so the budget grows. Past MANY it falls back, to save time.
FEW, MANY, MOST_BUDGETS = 8, 24, 4
BATCH, GLANCE = 8_192, 2_048
# A turn counts for so much more with each kind of vehicle beyond two, and where there are copies.
FOR_A_KIND, FOR_COPIES = 0.9, 0.7
HARDLY_EVER, STALLED = 0.01, 0.25


class Outcome(NamedTuple):
    scores: Scores
    stalemates: float
    rounds: float

    @classmethod
    def of(cls, bouts: Sequence[Bout]) -> "Outcome":
        duels = sum(len(bout.rounds) for bout in bouts)
        scores = np.sum([bout.scores.sum(axis=1) for bout in bouts], axis=0) / (duels * WHOLE)
        stalemates, rounds = np.sum([(bout.stalemates, bout.rounds.sum()) for bout in bouts], axis=0) / duels
        return cls(scores, float(stalemates), float(rounds))

    @property
    def pointers(self) -> Pointers:
        stalled = self.stalemates > STALLED
        weight = WHOLE // 2 if stalled else WHOLE // 8
        return Pointers([weight * bool(score < HARDLY_EVER) for score in self.scores], stalled)


def _bouts(fights: Sequence[Scenario], spread: Spread, first: int, duels: int) -> list[Bout]:
    rings, pointers = [Sparring(fight) for fight in fights], Pointers(())
    rings[0].play(0, 0, pointers)  # any compiling is done here, where Ctrl-C can stop it
    return list(spread((partial(ring.play, first, min(duels, ring.most_duels), pointers) for ring in rings), duels))


def outcome_of(fights: Sequence[Scenario], spread: Spread, duels: int = GLANCE) -> Outcome:
    """Always on the same dice."""
    return Outcome.of(_bouts(fights, spread, 0, duels))


class School:
    """These vehicles learn. With several fights, which all have them, they learn one way to play them all."""

    def __init__(
        self,
        fights: Sequence[Scenario],
        keys: list[str],
        start: Changes,
        spread: Spread,
        effort: float = 1,
        ban: Ban | None = None,
    ) -> None:
        self.fights, self.keys, self.spread, self.ban = fights, keys, spread, ban
        self.sides, self.usual = fights[0].sides, [rules_of_thumb(fight) for fight in fights]
        self._next_duel, self._outcomes = 0, dict[str, Outcome]()
        self.take_up(start)
        fight = fights[0]
        people, kinds = sum(len(unit.vehicle.crew) for unit in fight.units), len(fight.vehicles)
        crowding = 1 + FOR_A_KIND * (kinds - 2) + FOR_COPIES * (len(fight.units) > kinds)
        budget = BUDGET * max(min((people / FEW) ** 3, MOST_BUDGETS * min(MANY / people, 1) ** 2), 1)
        self._rounds_in_all = budget / (people * crowding * rules.conduct(fight.rules).toil)
        self._most_duels, self.effort = min(MOST_DUELS, DUELS_A_PERSON * people), effort
        self.take_stock()
        self._test_duels = max(self.duels // 300, GLANCE)

    def take_up(self, tactics: Changes) -> None:
        self.tactics = tactics
        self._played: list[Scenario] | None = None

    def under(self, tactics: Changes) -> list[Scenario]:
        return [written_in(fight, usual | tactics) for fight, usual in zip(self.fights, self.usual, strict=True)]

    @property
    def played(self) -> list[Scenario]:
        self._played = self._played or self.under(self.tactics)
        return self._played

    def dice(self, duels: int) -> int:
        """The first of so many duels that have not been played yet."""
        self._next_duel += duels
        return self._next_duel - duels

    def take_stock(self) -> None:
        """How the fight now goes decides how it is practised, and for how many duels."""
        bouts = _bouts(self.played, self.spread, self.dice(GLANCE), GLANCE)
        self.stock = Outcome.of(bouts)
        self.rounds = int(np.quantile(np.concatenate([bout.rounds for bout in bouts]), 0.9, method="lower"))
        affordable = max(self._rounds_in_all / self.stock.rounds, FEWEST_DUELS)
        self.duels = int(min(affordable, self._most_duels) * self.effort)

    def race(self, rings: Sequence[Sequence[Sparring]], side: int, duels: int) -> list[Numbers]:
        """For each set of fights, the side's scores in the same fresh duels."""
        batch = min(max(duels // len(self.fights), 256), BATCH, rings[0][0].most_duels)
        firsts = [self.dice(batch) for _ in range(max(duels // (batch * len(self.fights)), 1))]
        pointers = self.stock.pointers
        jobs = (partial(ring.play, first, batch, pointers) for own in rings for ring in own for first in firsts)
        scores = [bout.scores[side] for bout in self.spread(jobs, batch)]
        each = len(scores) // len(rings)
        return [np.concatenate(scores[at : at + each]) for at in range(0, len(scores), each)]

    def outcome(self, tactics: Changes) -> Outcome:
        if (key := json.dumps(tactics, sort_keys=True)) not in self._outcomes:
            self._outcomes[key] = outcome_of(self.under(tactics), self.spread, self._test_duels)
        return self._outcomes[key]

"""Exchange rates: how many of one ship it takes to match another."""

import math
from collections.abc import Generator, Iterable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from analyzer import limits
from analyzer.errors import Stopped
from analyzer.loading.fleet import Fleet
from analyzer.scenario.base import Scenario
from analyzer.scenario.problems import Raw
from analyzer.simulation import intervals
from analyzer.simulation.runner import Runner, Trial
from analyzer.studies.drills import drilled
from analyzer.text import UNKNOWN, Estimate

Pair = tuple[str, str]
Counts = tuple[int, int]
# Ever more of one ship against the other. Ships that are nearly alike meet in squadrons, since fractions cannot fly.
_UP = [(5, 4), (6, 4), (7, 4), (6, 3), (7, 3), (8, 3), *((n, 2) for n in range(6, 12))]
_UP += ((n, 1) for n in (6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 24, 28, 32, 40, 48, 60, 80, 100))
LADDER: list[Counts] = [*((m, n) for n, m in reversed(_UP)), (4, 4), *_UP]
MOST = _UP[-1][0]
SCOUTING_DUELS = 256
# In a fleet of so many ships, a fight of so many gets this share of a whole course of learning.
MOST_TO_LEARN_EACH, LARGEST_LEARNED, EFFORT = 8, 25, 0.03
# Where fewer fights than this are decided, neither number is a match for the other.
FEWEST_DECIDED = 0.5
METRICS = "win.a", "win.b"


class Bout(NamedTuple):
    """So many of one ship against so many of another."""

    counts: Counts
    wins: int
    losses: int
    duels: int

    @property
    def is_decided(self) -> bool:
        return self.wins + self.losses >= FEWEST_DECIDED * self.duels

    @property
    def share(self) -> Estimate:
        """Of the fights that either side wins."""
        return intervals.rate(self.wins, self.wins + self.losses) if self.wins + self.losses else UNKNOWN


class Rate(NamedTuple):
    """It takes `worth` so many of `ship` to match one `foe`. If no number up to the `most` tried does, it is NaN."""

    ship: str
    foe: str
    worth: Estimate
    most: float

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.worth.value)


def counts_for(ratio: float) -> Counts:
    """The numbers of two ships that come nearest to this many of the first for each of the second."""
    if ratio < 1:
        return counts_for(1 / ratio)[::-1]
    few = min([(4, 4), *_UP], key=lambda rung: abs(math.log(rung[0] / rung[1] / ratio)))[1]
    return round(few * ratio), few


class Arena:
    """For scouting, each ship learns its tactics once, one against one, and keeps them in a crowd.

    A crowd fights best in other ways, so in a small fleet each fight that is measured learns its own.
    """

    def __init__(self, fleet: Fleet, runner: Runner) -> None:
        self.fleet, self.runner, self._ships = fleet, runner, drilled(fleet, "ordinary", runner)
        self._many = cache(self._copies)
        self._learns_each = fleet.base.play == "best" and len(fleet.ships) <= MOST_TO_LEARN_EACH

    def _copies(self, key: str, count: int) -> tuple[Raw, Any]:
        raw, model = self._ships[key]
        return raw | {"count": count}, model.model_copy(update={"count": count})

    def fits(self, pair: Pair, counts: Counts) -> bool:
        ships = (self.fleet.crewed(key)[1] for key in pair)
        size = sum(count * (len(ship.crew) + len(ship.weapons)) for count, ship in zip(counts, ships, strict=True))
        return max(counts) <= MOST and size <= limits.PEOPLE_IN_ALL

    def _fight(self, pair: Pair, counts: Counts, learns: bool) -> Scenario:
        ship = partial(self.fleet.crewed, tier="ordinary") if learns else self._many
        sides = {side: ship(key, count=count) for side, key, count in zip("ab", pair, counts, strict=True)}
        return self.fleet.scenario(sides)

    def play(
        self, wanted: Iterable[tuple[Pair, Counts]], duels: int, salt: str = "", scouting: bool = False
    ) -> list[Bout]:
        wanted, learns = list(wanted), self._learns_each and not scouting
        trials = (
            Trial(
                [self._fight(pair, counts, learns and sum(counts) <= LARGEST_LEARNED)], METRICS, f"{salt}{pair}", EFFORT
            )
            for pair, counts in wanted
        )
        played = self.runner.play(trials, duels)
        if self.runner.interrupted:
            raise Stopped
        return [
            Bout(counts, one.events("win.a"), one.events("win.b"), duels)
            for (_, counts), (one,) in zip(wanted, played, strict=True)
        ]

    def measure(self, guesses: Mapping[Pair, float], duels: int, rates: dict[Pair, Rate]) -> None:
        """All pairs climb their ladders together: first with few duels, then with many from where that ended.

        Each rate is put in `rates` as it is found, so that a stop loses little.
        """
        starts = {pair: _rung_near(guess) for pair, guess in guesses.items()}
        for scouting, each in (True, min(SCOUTING_DUELS, duels)), (False, duels):
            climbs = {
                pair: self._climb(pair, at)
                for pair, at in starts.items()
                if scouting or rates[pair].is_known or self._learns_each
            }
            asked = {pair: next(climb) for pair, climb in climbs.items()}
            while asked:
                for pair, bout in zip(list(asked), self.play(asked.items(), each, "", scouting), strict=True):
                    try:
                        asked[pair] = climbs[pair].send(bout)
                    except StopIteration as done:
                        starts[pair], rates[pair] = done.value
                        del asked[pair]

    def _climb(self, pair: Pair, start: int) -> Generator[Counts, Bout, tuple[int, Rate]]:
        """By strides that double, and then by halves, to the two rungs between which the lead changes hands."""
        open_rungs = [rung for rung, counts in enumerate(LADDER) if self.fits(pair, counts)] or [len(_UP)]
        low, high, bouts = open_rungs[0] - 1, open_rungs[-1] + 1, dict[int, Bout]()
        rung, stride = min(max(start, low + 1), high - 1), 1
        while high - low > 1:
            bout = bouts[rung] = yield LADDER[rung]
            # A crowd that is only too many to finish off has not matched its foe.
            is_enough = bout.wins > bout.losses if bout.is_decided else rung < len(_UP)
            low, high = (low, rung) if is_enough else (rung, high)
            rung = (low + high) // 2 if low in bouts and high in bouts else rung + (-stride if is_enough else stride)
            rung, stride = min(max(rung, low + 1), high - 1), stride * 2
        if not any(bout.is_decided for bout in bouts.values()) and len(_UP) not in bouts:
            bouts[len(_UP)] = yield LADDER[len(_UP)]
        ends = [bouts[rung] for rung in (low, high) if rung in bouts]
        if len(ends) == 2 and all(bout.is_decided for bout in ends):
            return low, _oriented(pair, _between(*ends), math.nan)
        # The last rung on which one side clearly wins is all that is known.
        decided = [bout for bout in ends if bout.is_decided] or [b for b in bouts.values() if b.is_decided]
        if not decided:
            return low, Rate(*pair, UNKNOWN, math.nan)
        last = min(decided, key=lambda bout: abs(LADDER.index(bout.counts) - low))
        (ours, theirs), sign = last.counts, 1 if last.wins < last.losses else -1
        weak, strong = pair[::sign]
        return low, Rate(weak, strong, UNKNOWN, (ours / theirs) ** sign)


def _rung_near(ratio: float) -> int:
    return min(range(len(LADDER)), key=lambda rung: abs(math.log(LADDER[rung][0] / LADDER[rung][1] / ratio)))


def _between(few: Bout, many: Bout) -> Estimate:
    """On a straight line from one rung to the next, in the logarithms of the ratio and of the odds."""
    start, end = (math.log(bout.counts[0] / bout.counts[1]) for bout in (few, many))

    def crossing(part: int) -> float:
        shares = (min(max(bout.share[part], 1 / (bout.duels + 2)), 1 - 1 / (bout.duels + 2)) for bout in (few, many))
        below, above = (math.log(share / (1 - share)) for share in shares)
        way = -below / (above - below) if above > below else 0.5
        return math.exp(start + (end - start) * min(max(way, -1), 2))

    value, low, high = crossing(0), crossing(2), crossing(1)
    return Estimate(value, min(low, value), max(high, value))


def _oriented(pair: Pair, worth: Estimate, most: float) -> Rate:
    """The weaker ship first."""
    if worth.value >= 1:
        return Rate(*pair, worth, most)
    return Rate(*pair[::-1], Estimate(1 / worth.value, 1 / worth.high, 1 / worth.low), most)

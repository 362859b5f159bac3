"""How many points of Resolve or hull buy one of Armor or Defense?

Dividing one weight by another would mislead: health counts in lumps, since it matters only where it outlasts a hit.
So health is raised until it does as much as the one point did.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from analyzer.studies.bench import Bench, legal
from analyzer.studies.stats import StatAt
from analyzer.studies.study import NO_CHANGE, Row, level_of, times
from analyzer.text import Estimate

# Each group is played only if those before it did not get there.
LADDER = (1, 2, 3, 4), (5, 6, 7, 8), (10, 12, 16, 20), (25, 32, 40, 50)
Curve = dict[int, Estimate]


def _crossing(gains: dict[int, float], goal: float) -> float:
    """Where the gain first reaches the goal, on a straight line between two rungs."""
    for (before, less), (after, more) in pairwise(gains.items()):
        if more >= goal:
            return before + (after - before) * (goal - less) / (more - less)
    return math.nan


def _worth(curve: Curve, point: Estimate) -> Estimate:
    """The interval takes the worst ends of both, so it holds however the two are correlated."""
    sign = 1 if point.value > 0 else -1
    goal, gains = times(point, sign), {more: times(change, sign) for more, change in curve.items()}
    value, low, high = (
        _crossing({more: gain[end] for more, gain in gains.items()}, aim)
        for end, aim in ((0, goal.value), (2, goal.low), (1, goal.high))
    )
    return Estimate(value, max(curve) if math.isnan(low) else low, high)


def exchange_rows(bench: Bench, health: StatAt, weights: list[Row], duels: int) -> Iterator[Row]:
    """For a vehicle's Armor and Defense, where a point clearly matters. What lies past the last rung is NaN."""
    own = [row for row in weights if (row["vehicle"], row["step"]) == (health.vehicle, 1)]
    points = [row for row in own if row["role"] in ("armor", "defense") and level_of(row).clear]
    curve: Curve = {0: NO_CHANGE}
    for rungs in LADDER:
        if not any(math.isnan(_worth(curve, level_of(row)).high) for row in points):
            break
        tried = {
            more: variant for more in rungs if (variant := legal(bench.scenario, {health.path: health.value + more}))
        }
        outcomes = bench.play(list(tried.values()), duels)
        if bench.runner.interrupted:
            return
        curve |= {more: outcome.change(bench.measure.metric) for more, outcome in zip(tried, outcomes, strict=True)}
    for row in points:
        names = {"vehicle": health.vehicle, "path": row["path"], "health": health.path}
        yield names | _worth(curve, level_of(row))._asdict()

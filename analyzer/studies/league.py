"""What a matrix of match-ups says: ratings, fair prices, dominance and circles.

`scores[i, j]` is ship i's share of the points against ship j. It is NaN for a pair that has not played.
"""

import heapq
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.simulation.intervals import USUAL_ALPHA, z_for

Numbers = NDArray[np.float64]
Z = z_for(USUAL_ALPHA)
# Elo's scale: the average ship has 1500, and 400 more is ten wins to one.
MEAN_RATING, ELO = 1500, 400 / math.log(10)
# A sure win counts as this much less than sure, or the rating of an unbeaten ship would have no end.
DOUBT = 0.01
# A ship that dominates may do this much worse against a third ship.
SLACK = 0.02
# A win in a circle must be this many standard errors clear, since a large fleet has very many triples to get lucky.
CIRCLE_SIGMAS = 4
FEWEST_PRICES = 4


class Circle(NamedTuple):
    """Each ship beats the next, and the last beats the first, with a score of at least `weakest`."""

    weakest: float
    ships: tuple[int, int, int]


def _laplacian(weights: Numbers) -> Numbers:
    return np.diag(weights.sum(axis=1)) - weights


def _variance(scores: Numbers, duels: int) -> Numbers:
    """Of each score. It is never 0, since what was not seen can still happen."""
    tempered = (scores * duels + 2) / (duels + 4)
    return tempered * (1 - tempered) / duels


def ratings(scores: Numbers, duels: int) -> tuple[Numbers, Numbers]:
    """Bradley and Terry's ratings, by Newton's method, and how far the dice alone could move each."""
    played = ~np.isnan(scores)
    goal = np.where(played, DOUBT + (1 - 2 * DOUBT) * scores, 0)
    strength = np.zeros(len(scores))
    for _ in range(100):
        expected = played / (1 + np.exp(strength[None, :] - strength[:, None]))
        # Only differences are known. The constant pins their mean, and the ridge any ship that has not played.
        slope = _laplacian(expected * (1 - expected)) + 1 / len(scores) + 1e-9 * np.eye(len(scores))
        step = np.linalg.solve(slope, (goal - expected).sum(axis=1))
        strength += step / max(1, np.abs(step).max() / 2)
        if np.abs(step).max() < 1e-8:
            break
    inverse = np.linalg.inv(slope)
    scatter = _laplacian(np.where(played, _variance(scores, duels), 0))
    variance = np.einsum("ij,ji->i", inverse @ scatter, inverse).clip(0)
    return MEAN_RATING + ELO * (strength - strength.mean()), Z * ELO * np.sqrt(variance)


def price_line(rating: Numbers, margin: Numbers, prices: Numbers) -> tuple[float, float] | None:
    """The logarithm of the going price at rating 0, and its slope, if dearer ships tend to be stronger.

    It is Theil and Sen's line, of medians, so that the very ships that are mispriced do not bend it.
    """
    priced = np.flatnonzero(prices > 0)
    a, b = (priced[side] for side in np.triu_indices(len(priced), 1))
    apart = np.abs(rating[a] - rating[b]) > margin[a] + margin[b]
    if len(priced) < FEWEST_PRICES or not apart.any():
        return None
    a, b = a[apart], b[apart]
    slope = float(np.median(np.log(prices[a] / prices[b]) / (rating[a] - rating[b])))
    return (float(np.median(np.log(prices[priced]) - slope * rating[priced])), slope) if slope > 0 else None


def dominators(scores: Numbers, duels: int, rating: Numbers, prices: Numbers) -> list[int | None]:
    """For each ship, the weakest one that clearly beats it, does about as well against every other, and costs no more.

    Among ships with prices, one that has none neither dominates nor is dominated.
    """
    variance = _variance(scores, duels)
    beats = scores - Z * np.sqrt(variance) > 0.5
    found: list[int | None] = []
    for ship in range(len(scores)):
        affordable = np.isnan(prices).all() | (prices <= prices[ship])
        rivals = np.flatnonzero(beats[:, ship] & affordable)
        least_lead = scores[rivals] - scores[ship] - Z * np.sqrt(variance[rivals] + variance[ship])
        rivals = rivals[~(least_lead < -SLACK).any(axis=1)]
        found.append(int(rivals[rating[rivals].argmin()]) if len(rivals) else None)
    return found


def circles(scores: Numbers, duels: int, most: int) -> tuple[int, list[Circle]]:
    """How many triples beat each other in a circle, and the most marked of them."""
    wins = np.where(scores - CIRCLE_SIGMAS * np.sqrt(_variance(scores, duels)) > 0.5, scores, 0)
    count, found = 0, list[Circle]()
    for a in range(len(scores)):
        beaten, beating = (a + 1 + np.flatnonzero(line[a + 1 :]) for line in (wins[a], wins[:, a]))
        weakest = np.minimum(wins[np.ix_(beaten, beating)], np.minimum.outer(wins[a, beaten], wins[beating, a]))
        b, c = np.nonzero(weakest)
        count += len(b)
        for n in np.argsort(-weakest[b, c], kind="stable")[:most]:
            found.append(Circle(float(weakest[b[n], c[n]]), (a, int(beaten[b[n]]), int(beating[c[n]]))))
    return count, heapq.nlargest(most, found)

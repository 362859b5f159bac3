"""Intervals from integer tallies. Sums stay exact until the last step, so no order of adding can change a bit."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import NormalDist

from analyzer.text import Estimate

USUAL_ALPHA = 0.05
# So many events are always few, and so many are if they are also rare.
FEW, FEW_IF_RARE, RARE = 3, 20, 0.001


@lru_cache
def z_for(alpha: float) -> float:
    return -NormalDist().inv_cdf(alpha / 2)


@lru_cache
def _poisson_low(events: int, alpha: float) -> float:
    """The mean under which so many events, or more, have a chance of `alpha`."""
    low, high = 0.0, float(events)
    for _ in range(50):
        mean = (low + high) / 2
        fewer = math.exp(-mean) * sum(mean**k / math.factorial(k) for k in range(events))
        low, high = (mean, high) if 1 - fewer < alpha else (low, mean)
    return low


def _wilson_low(events: int, duels: int, alpha: float) -> float:
    if events == 0:
        return 0.0
    z = z_for(alpha)
    spread = z * math.sqrt(events * (duels - events) / duels + z * z / 4)
    low = (events + z * z / 2 - spread) / (duels + z * z)
    # Wilson's own bound covers rare events as seldom as 84% of the time (Brown, Cai and DasGupta, 2001).
    is_few = events <= FEW or events <= min(FEW_IF_RARE, RARE * duels)
    return min(low, _poisson_low(events, alpha / 2) / duels) if is_few else low


def rate(events: int, duels: int, alpha: float = USUAL_ALPHA) -> Estimate:
    """Wilson's interval."""
    return Estimate(events / duels, _wilson_low(events, duels, alpha), 1 - _wilson_low(duels - events, duels, alpha))


def rate_change(gained: int, lost: int, duels: int, alpha: float = USUAL_ALPHA) -> Estimate:
    """A paired difference, from the duels in which only the variant, or only the baseline, had the event.

    This is Bonett and Price's interval, which holds up when such duels are few.
    """
    up, down = (gained + 1) / (duels + 2), (lost + 1) / (duels + 2)
    spread = z_for(alpha) * math.sqrt((up + down - (up - down) ** 2) / (duels + 2))
    value = (gained - lost) / duels
    return Estimate(value, max(min(up - down - spread, value), -1), min(max(up - down + spread, value), 1))


def smooth(
    value: float,
    slopes: Sequence[float],
    sums: Sequence[int],
    product: Callable[[int, int], int],
    duels: int,
    alpha: float = USUAL_ALPHA,
) -> Estimate:
    """An interval for a function of several means, from its slope in each (the delta method)."""
    if duels < 2:
        return Estimate(value, math.nan, math.nan)
    parts = range(len(sums))
    terms = (slopes[i] * slopes[j] * (duels * product(i, j) - sums[i] * sums[j]) for i in parts for j in parts)
    scatter = max(math.fsum(terms), 0)
    z = z_for(alpha)
    student = z + (z**3 + z) / (4 * (duels - 1)) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * (duels - 1) ** 2)
    spread = student * math.sqrt(scatter / (duels * duels * (duels - 1)))
    return Estimate(value, value - spread, value + spread)

"""Exact distributions of six-sided dice."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

# An exploding die is followed until less than this much chance is left.
NEGLIGIBLE = 1e-18


def added(a: Mapping[int, float], b: Mapping[int, float]) -> dict[int, float]:
    total: dict[int, float] = defaultdict(float)
    for x, p in a.items():
        for y, q in b.items():
            total[x + y] += p * q
    return {value: chance for value, chance in total.items() if chance > NEGLIGIBLE**2}


@cache
def totals(dice: int, explosive: bool = False) -> Mapping[int, float]:
    if dice <= 0:
        return {0: 1.0}
    die = dict.fromkeys(range(1, 7), 1 / 6)
    if explosive:
        chains = [sixes for sixes in range(99) if 6.0**-sixes > NEGLIGIBLE]
        die = {6 * sixes + face: 6.0 ** -(sixes + 1) for sixes in chains for face in range(1, 6)}
    return added(totals(dice - 1, explosive), die)


@cache
def at_least(dice: int, needed: int) -> float:
    return 1.0 if needed <= dice else sum(chance for total, chance in totals(dice).items() if total >= needed)

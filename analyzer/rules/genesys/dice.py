"""The narrative dice: their faces, how a pool is built, and a pool's exact distribution."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# S success, A advantage, ! triumph; F failure, T threat, ? despair. A triumph is also one S, and a despair one F.
FACES = {
    "y": ("", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "!"),
    "g": ("", "S", "S", "SS", "A", "A", "SA", "AA"),
    "b": ("", "", "S", "SA", "AA", "A"),
    "r": ("", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", "?"),
    "p": ("", "F", "FF", "T", "T", "T", "TT", "FT"),
    "k": ("", "", "F", "F", "T", "T"),
}
NAMES = {"y": "Proficiency", "g": "Ability", "b": "Boost", "r": "Challenge", "p": "Difficulty", "k": "Setback"}


class Symbols(NamedTuple):
    """Successes and Advantage are net: below 0 they are Failures and Threat."""

    successes: int
    advantage: int
    triumphs: int
    despairs: int


def symbols(face: str) -> Symbols:
    count = face.count
    return Symbols(count("S") + count("!") - count("F") - count("?"), count("A") - count("T"), count("!"), count("?"))


def skill_pool(characteristic: int, rank: int) -> str:
    """The higher gives the dice, and the lower how many are Proficiency."""
    low, high = sorted((characteristic, rank))
    return "y" * low + "g" * (high - low)


@lru_cache(maxsize=1024)
def marginal(pool: str, symbol: str) -> Mapping[int, float]:
    """The distribution of one field of `Symbols`."""
    totals = {0: 1.0}
    for letter in pool:
        before, totals = totals, defaultdict(float)
        for face in FACES[letter]:
            shown = getattr(symbols(face), symbol)
            for total, chance in before.items():
                totals[total + shown] += chance / len(FACES[letter])
    return dict(sorted(totals.items()))


def success(pool: str) -> float:
    return sum(chance for net, chance in marginal(pool, "successes").items() if net >= 1)

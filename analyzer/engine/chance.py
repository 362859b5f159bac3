"""Counter-based random numbers: a draw depends only on the seed, duel, encounter, round, who rolls, and why.

That makes results independent of threads and chunks, lets any duel be replayed by number, and gives variants of a
scenario the same dice. A roll's `key` is the sum of the labels of its vehicle, person, weapon and purpose.
"""

import hashlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.state import Fight
from analyzer.lanes import Lanes, Short, everywhere, inline, rule
from analyzer.lanes.memory import read_anew
from analyzer.lanes.shorts import bits_of, upper_half
from analyzer.lanes.vectors import shift_down

DUELS_PER_KEY = 1 << 32
# A key's second word: the round in its low bits, then the encounter, then the duel's number above 2**32.
ENCOUNTER_SHIFT, EPOCH_SHIFT = 10, 20
# Added to a key for each further draw that one roll needs.
NEXT_DRAW = 0x61C88647
FRACTION_BITS = 28
FRACTION = (1 << FRACTION_BITS) - 1


@lru_cache(maxsize=1 << 16)
def label(*names: str) -> int:
    digest = hashlib.blake2b("\0".join(names).casefold().encode(errors="replace"), digest_size=4).digest()
    return int.from_bytes(digest, "little", signed=True)


def stream(seed: int | str, first: int, encounter: int) -> NDArray[np.int64]:
    """What a kernel needs to key duels from `first` on. They must not cross a multiple of DUELS_PER_KEY."""
    epoch, low = divmod(first, DUELS_PER_KEY)
    secrets = [label("seed", str(seed), part) for part in "abc"]
    return np.array([low, epoch << EPOCH_SHIFT | encounter << ENCOUNTER_SHIFT, *secrets], np.int64)


@inline
def mix(a: Lanes, b: Lanes | int) -> Lanes:
    """Two multiplications (the lowbias32 constants): one alone fails visibly at a billion duels."""
    x = a * 0x21F0AAAD + b
    x = (x ^ shift_down(x, 15)) * 0x735A2D97
    return x ^ shift_down(x, 15)


@inline
def _stir(a: Lanes, b: int) -> Lanes:
    """`mix`, for a counter rather than for bits that are already random."""
    return mix(a ^ shift_down(a, 16), b)


@rule
def key_round(duel: Fight, keys: NDArray[np.int64]) -> None:
    """A Feistel network: for one seed, no two rounds of any two duels share a key."""
    a = duel.serial + keys[0]
    b = (everywhere(duel.round) + keys[1]) ^ _stir(a + keys[2], keys[3])
    a ^= _stir(b + keys[3], keys[4])
    duel.key_a, duel.key_b = a, b


@inline
def draw(duel: Fight, key: Lanes) -> Lanes:
    """32 random bits."""
    read_anew()
    return mix(duel.key_a ^ key, duel.key_b)


@inline
def peel(fraction: Lanes, sides: int) -> tuple[Short, Lanes]:
    """Read one face, from 0, off random bits, and return what is left of them. For up to 15 sides, and a few faces."""
    scaled = (fraction & FRACTION) * sides
    return bits_of(upper_half(scaled), FRACTION_BITS - 16, 32 - FRACTION_BITS), scaled

"""The kernel that reduces a batch's outcome columns to integer tallies."""

import numpy as np
from numpy.typing import NDArray

from analyzer.lanes import WIDTH, count, has, highest, inline, kernel, only
from analyzer.lanes.memory import load_lanes, store_mask
from analyzer.lanes.vectors import set_count, value_in

Integers = NDArray[np.int64]
Columns = NDArray[np.int32]
# Up to so many, a pass for each bin is quicker than a step for each duel.
FEW_BINS = 32


@inline
def _run_tests(columns: Columns, duels: int, tests: Integers, passed: Integers) -> None:
    for part in range((duels + WIDTH - 1) // WIDTH):
        for number in range(np.uint64(len(tests))):
            column, mask, value, flip = tests[number, 0], tests[number, 1], tests[number, 2], tests[number, 3]
            same = load_lanes(columns, column, part * WIDTH) & mask == value
            store_mask(passed, number, part, same ^ (flip != 0))


@inline
def _count_rates(
    duels: int, rates: Integers, passed: Integers, bits: Integers, base_bits: Integers, out: Integers
) -> None:
    """A row of `rates` is its own row of bits, the baseline's or -1, whether to flip, and its tests up to a -1."""
    words = np.uint64((duels + 63) // 64)
    work = len(passed) - 1
    for number in range(len(rates)):
        own, base, flip = rates[number, 0], rates[number, 1], rates[number, 2]
        for word in range(words):
            passed[work, word] = -1
        at = 3
        while rates[number, at] >= 0:
            test = rates[number, at]
            for word in range(words):
                passed[work, word] &= passed[test, word]
            at += 1
        for word in range(words):
            bits[own, word] |= passed[work, word] ^ flip
        if duels % 64:
            bits[own, duels // 64] &= (1 << duels % 64) - 1
        events = both = 0
        for word in range(words):
            events += set_count(bits[own, word])
        for word in range(words if base >= 0 else np.uint64(0)):
            both += set_count(bits[own, word] & base_bits[base, word])
        out[2 * number] += events
        out[2 * number + 1] += both


@inline
def _sum_products(columns: Columns, base: Columns, duels: int, products: Integers, out: Integers, at: int) -> None:
    """A row of `products` is a column, another, and whether that other is the baseline's."""
    for number in range(len(products)):
        first, second = products[number, 0], products[number, 1]
        others = base if products[number, 2] else columns
        total = product = 0
        for duel in range(np.uint64(duels)):
            total += columns[first, duel]
            product += np.int64(columns[first, duel]) * others[second, duel]
        out[at + 2 * number] += total
        out[at + 2 * number + 1] += product


@inline
def _fill_histograms(columns: Columns, duels: int, histograms: Integers, out: Integers, at: int) -> None:
    """A row of `histograms` is a column, its number of bins, and another column with the bits that must be set."""
    for number in range(len(histograms)):
        column, flags, bits = histograms[number, 0], histograms[number, 2], histograms[number, 3]
        for first in range(0, duels, WIDTH):
            values = only(has(load_lanes(columns, flags, first), bits), load_lanes(columns, column, first))
            if first + WIDTH <= duels and highest(values) <= FEW_BINS:
                for value in range(highest(values) + 1):
                    out[np.uint64(at + value)] += count(values == value)
            else:
                for lane in range(min(WIDTH, duels - first)):
                    out[np.uint64(at + value_in(values, lane))] += 1
        at += histograms[number, 1]


@kernel
def put_in_order(ended: Columns, duels: int, columns: Columns) -> None:
    """From the order in which duels ended to that of their numbers, which are in the last column."""
    numbers = len(ended) - 1
    for column in range(numbers):
        for place in range(np.uint64(duels)):
            columns[column, np.uint32(ended[numbers, place])] = ended[column, place]


@kernel
def tally(
    columns: Columns,
    base_columns: Columns,
    duels: int,
    tests: Integers,
    rates: Integers,
    products: Integers,
    histograms: Integers,
    scratch: Integers,
    bits: Integers,
    base_bits: Integers,
    out: Integers,
) -> None:
    """Add a batch to `out`: two numbers for each rate, two for each product, then the histograms.

    `bits` gains a bit for each duel in which each rate's event happened, so a campaign's encounters add up in it.
    """
    _run_tests(columns, duels, tests, scratch)
    _count_rates(duels, rates, scratch, bits, base_bits, out)
    _sum_products(columns, base_columns, duels, products, out, 2 * len(rates))
    _fill_histograms(columns, duels, histograms, out, 2 * len(rates) + 2 * len(products))

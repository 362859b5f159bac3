"""A lane between two duels: reporting the one that is over, and starting the next."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.state import Fight
from analyzer.lanes import Bits, Mask, Record, as_lanes, has, inline, nowhere, rare, rule, shared
from analyzer.lanes.bits import COUNT, bits_at, clear_all, set_bit_at
from analyzer.lanes.layout import FLAGS_AT_ONCE, place
from analyzer.lanes.memory import flagged_rows, load_row, peek, poke, store_row
from analyzer.lanes.records import MARKED, WRITTEN
from analyzer.lanes.vectors import MASK_WORDS, lowest_bit, word_of

Columns = NDArray[np.int32]
SERIAL_ROW = place(Fight, "serial")


@inline
def _restart_bits(state: Bits, start: int, lanes: Mask) -> None:
    clear_all(state, lanes)
    while start:
        set_bit_at(state, lanes, lowest_bit(start))
        start &= start - 1


@rule
def first_start(duel: Fight) -> None:
    """Every row, written or not."""
    for row in range(len(duel.start)):
        store_row(duel, row, duel.start[row], ~nowhere())
    for row in duel.bit_rows:
        _restart_bits(bits_at(duel, row), duel.start[row], ~nowhere())


@inline
def _restart_block(duel: Fight, block: Record, first_row: int, rows: int, lanes: Mask) -> None:
    first = 0
    while first < rows:
        written, marked = flagged_rows(block, first, WRITTEN), flagged_rows(block, first, MARKED)
        while written:
            row, written = first + lowest_bit(written), written & (written - 1)
            store_row(block, row, duel.start[first_row + row], lanes)
        while marked:
            row, marked = first + lowest_bit(marked), marked & (marked - 1)
            _restart_bits(bits_at(block, row), duel.start[first_row + row], lanes)
        first += FLAGS_AT_ONCE


@rare
def _take_up(duel: Fight, fresh: Mask, first: int, carried: Columns) -> None:
    """What a campaign brings from the last encounter."""
    for word in range(MASK_WORDS):
        left = word_of(fresh, word)
        while left:
            lane, left = 64 * word + lowest_bit(left), left & (left - 1)
            for column in range(len(duel.carried)):
                poke(duel, duel.carried[column], lane, carried[column, first])
            first += 1
    for row in duel.carried_bits:
        clear_all(bits_at(duel, row), fresh)
        for bit in range(COUNT):
            set_bit_at(bits_at(duel, row), fresh & has(load_row(duel, row), 1 << bit), bit)


@rule
def start_duels(duel: Fight, free: Mask, started: int, duels: int, carried: Columns) -> Mask:
    """Give free lanes the next duels, as far as there are any."""
    _restart_block(duel, duel, 0, duel.rows, free)
    for number in range(len(duel.vehicles)):
        vehicle = duel.vehicles[number]
        _restart_block(duel, vehicle, duel.first_rows[number], vehicle.rows, free)
    for side in duel.sides:
        side.beaten &= ~free
        side.opened &= ~free
    duel.undecided |= free
    duel.quiet |= free
    fresh, serial = free, started
    for word in range(MASK_WORDS):
        left = word_of(free, word)
        while left:
            lane, left = 64 * word + lowest_bit(left), left & (left - 1)
            poke(duel, SERIAL_ROW, lane, serial)
            serial += 1
    if serial > duels:
        fresh &= duel.serial < duels
    if len(duel.carried):
        _take_up(duel, fresh, started, carried)
    return fresh


@inline
def _next_lane(word: int, left: int, otherwise: int) -> tuple[int, int]:
    return 64 * word + lowest_bit(left) if left else otherwise, left & (left - 1)


@inline
def _serial(duel: Fight, lane: int) -> np.uint64:
    return np.uint64(peek(duel, SERIAL_ROW, lane))


@shared
def report(duel: Fight, over: Mask, columns: Columns) -> None:
    """Each duel has its own place in the columns, so that two scenarios' duels can be paired."""
    for row in duel.kept_bits:
        store_row(duel, row, as_lanes(bits_at(duel, row)), ~nowhere())
    for word in range(MASK_WORDS):
        left = word_of(over, word)
        while left:  # four lanes at a time; the last ones are repeated to fill the four
            a, left = _next_lane(word, left, 0)
            b, left = _next_lane(word, left, a)
            c, left = _next_lane(word, left, a)
            d, left = _next_lane(word, left, a)
            at = _serial(duel, a), _serial(duel, b), _serial(duel, c), _serial(duel, d)
            column = np.uint64(0)
            for row in duel.kept:
                columns[column, at[0]], columns[column, at[1]] = peek(duel, row, a), peek(duel, row, b)
                columns[column, at[2]], columns[column, at[3]] = peek(duel, row, c), peek(duel, row, d)
                column += np.uint64(1)

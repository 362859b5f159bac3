"""A lane between two duels: reporting the one that is over, and starting the next."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.state import Fight
from analyzer.lanes import Bits, Mask, Record, as_lanes, has, inline, nowhere, out_of_line, rare, rule, short
from analyzer.lanes.bits import COUNT, bits_at, clear_all, set_bit_at
from analyzer.lanes.layout import FLAGS_AT_ONCE, place
from analyzer.lanes.memory import flagged_rows, load_row, peek, poke, store_row
from analyzer.lanes.records import MARKED, SHORTENED, WRITTEN
from analyzer.lanes.tables import append_rows
from analyzer.lanes.vectors import MASK_WORDS, lowest_bit, word_of

Columns = NDArray[np.int32]
SERIAL_ROW, BROUGHT_ROW = place(Fight, "serial"), place(Fight, "brought")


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
    for row in duel.short_rows:
        store_row(duel, row, short(duel.start[row]), ~nowhere())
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
        shortened = flagged_rows(block, first, SHORTENED)
        while shortened:
            row, shortened = first + lowest_bit(shortened), shortened & (shortened - 1)
            store_row(block, row, short(duel.start[first_row + row]), lanes)
        while marked:
            row, marked = first + lowest_bit(marked), marked & (marked - 1)
            _restart_bits(bits_at(block, row), duel.start[first_row + row], lanes)
        first += FLAGS_AT_ONCE


@rare
def _take_up(duel: Fight, fresh: Mask, carried: Columns) -> None:
    """What a campaign brings from the last encounter."""
    for column in range(len(duel.carried)):
        for word in range(MASK_WORDS):
            left = word_of(fresh, word)
            while left:
                lane, left = 64 * word + lowest_bit(left), left & (left - 1)
                poke(duel, BROUGHT_ROW, lane, carried[column, peek(duel, SERIAL_ROW, lane)])
        row, values = duel.carried[column], load_row(duel, BROUGHT_ROW)
        if row < 0:
            store_row(duel, ~row, short(values), fresh)
        else:
            store_row(duel, row, values, fresh)
    for row in duel.carried_bits:
        clear_all(bits_at(duel, row), fresh)
        for bit in range(COUNT):
            set_bit_at(bits_at(duel, row), fresh & has(load_row(duel, row), 1 << bit), bit)


@rule
def start_duels(duel: Fight, free: Mask, started: int, duels: int, deck: Columns, carried: Columns) -> Mask:
    """Give free lanes the next duels, as far as there are any."""
    _restart_block(duel, duel, 0, duel.rows, free)
    for number in range(len(duel.vehicles)):
        vehicle = duel.vehicles[number]
        _restart_block(duel, vehicle, duel.first_rows[number], vehicle.rows, free)
    for side in duel.sides:
        side.beaten &= ~free
        side.opened &= ~free
        side.won &= ~free
        side.got_away &= ~free
    duel.undecided |= free
    duel.quiet |= free
    duel.stirred |= free
    fresh, dealt = free, started
    for word in range(MASK_WORDS):
        left = word_of(free, word)
        while left:
            lane, left = 64 * word + lowest_bit(left), left & (left - 1)
            poke(duel, SERIAL_ROW, lane, deck[0, np.uint64(dealt)])
            dealt += 1
    if dealt > duels:
        fresh &= duel.serial < duels
    if len(duel.carried):
        _take_up(duel, fresh, carried)
    return fresh


@out_of_line
def report(duel: Fight, over: Mask, columns: Columns, reported: int) -> int:
    """Add these duels' kept rows to the columns, which so fill in the order that duels end. Returns how far."""
    for row in duel.kept_bits:
        store_row(duel, row, as_lanes(bits_at(duel, row)), ~nowhere())
    return append_rows(columns, reported, duel, duel.kept, over)

"""Lets rules treat "the attacker" or "the target" as one vehicle when it is a different copy in each duel.

`borrow` gathers those copies' rows onto their kind's stand-in, and `give_back` scatters them home. Where all the duels
mean the same vehicle, nothing is copied. The actor and its target are of different sides, so never of one kind.
"""

from collections.abc import Callable
from typing import TypeVar

from analyzer.engine.state import Fight, Vehicle, in_fight
from analyzer.lanes import Lanes, Mask, Numbers, Short, between, inline, nowhere, out_of_line, where
from analyzer.lanes.bits import bits_at, copy_bits
from analyzer.lanes.layout import FLAGS_AT_ONCE, place
from analyzer.lanes.memory import flagged_rows, forget_recent, is_same, load_row, load_short, store_row
from analyzer.lanes.records import MARKED, RECENT, SHORTENED, WRITTEN
from analyzer.lanes.vectors import first_lane, lowest_bit, value_in

V = TypeVar("V", bound=Vehicle)
# No rule writes these rows, but they differ from copy to copy.
NUMBER_ROW, LABEL_ROW = place(Vehicle, "number"), place(Vehicle, "label")


@inline
def of_kind(kind: Vehicle, numbers: Short) -> Mask:
    return between(numbers, kind.first, kind.first + kind.copies - 1)


@inline
def lend(duel: Fight, kind: Vehicle, number: int, lanes: Mask) -> None:
    """Add a copy to the kind's list of lenders, unless it has no lanes."""
    at = kind.first + kind.lenders
    duel.lender[at], duel.lent[at] = number, lanes
    kind.lenders += bool(lanes)


@inline
def _gather(duel: Fight, stand_in: Vehicle, rows: int, first: int, load: Callable[[Vehicle, int], Lanes]) -> None:
    """`rows` has a bit for each, from `first` on, and `load` reads that kind of row."""
    while rows:
        row, rows = first + lowest_bit(rows), rows & (rows - 1)
        values = load(duel.vehicles[duel.lender[stand_in.first]], row)
        for at in range(stand_in.first + 1, stand_in.first + stand_in.lenders):
            values = where(duel.lent[at], load(duel.vehicles[duel.lender[at]], row), values)
        store_row(stand_in, row, values, ~nowhere())


@out_of_line
def _fill(duel: Fight, stand_in: Vehicle) -> None:
    first = 0
    while first < stand_in.rows:
        _gather(duel, stand_in, flagged_rows(stand_in, first, WRITTEN) | (not first) << LABEL_ROW, first, load_row)
        _gather(duel, stand_in, flagged_rows(stand_in, first, SHORTENED) | (not first) << NUMBER_ROW, first, load_short)
        marked = flagged_rows(stand_in, first, MARKED)
        forget_recent(stand_in, first)
        while marked:
            row, marked = first + lowest_bit(marked), marked & (marked - 1)
            for at in range(stand_in.first, stand_in.first + stand_in.lenders):
                copy_bits(bits_at(stand_in, row), bits_at(duel.vehicles[duel.lender[at]], row), duel.lent[at])
        first += FLAGS_AT_ONCE


@out_of_line
def _empty(duel: Fight, stand_in: Vehicle) -> None:
    """Only what was written while it was borrowed."""
    first = 0
    while first < stand_in.rows:
        all_written = flagged_rows(stand_in, first, WRITTEN | RECENT)
        all_shortened = flagged_rows(stand_in, first, SHORTENED | RECENT)
        all_marked = flagged_rows(stand_in, first, MARKED | RECENT)
        for at in range(stand_in.first, stand_in.first + stand_in.lenders):
            home, lanes, written, marked = duel.vehicles[duel.lender[at]], duel.lent[at], all_written, all_marked
            while written:
                row, written = first + lowest_bit(written), written & (written - 1)
                store_row(home, row, load_row(stand_in, row), lanes)
            shortened = all_shortened
            while shortened:
                row, shortened = first + lowest_bit(shortened), shortened & (shortened - 1)
                store_row(home, row, load_short(stand_in, row), lanes)
            while marked:
                row, marked = first + lowest_bit(marked), marked & (marked - 1)
                copy_bits(bits_at(home, row), bits_at(stand_in, row), lanes)
        first += FLAGS_AT_ONCE


@inline
def from_lenders(duel: Fight[V], kind: V) -> V:
    if kind.lenders == 1:
        return duel.vehicles[duel.lender[kind.first]]
    _fill(duel, duel.blocks[kind.stand_in])
    return duel.blocks[kind.stand_in]


@out_of_line
def borrow(duel: Fight[V], numbers: Short, lanes: Mask) -> tuple[V, Mask]:
    """The vehicle that `numbers` names, and the lanes that it stands for: those that name one of the same kind."""
    kind = duel.vehicles[value_in(numbers, first_lane(lanes))]
    left, kind.lenders = lanes & of_kind(kind, numbers), 0
    lanes, number = left, kind.first
    while left:
        here = left & (numbers == number)
        lend(duel, kind, number, here)
        left, number = left & ~here, number + 1
    return from_lenders(duel, kind), lanes


@out_of_line
def borrow_first(duel: Fight[V], numbers: Numbers, lanes: Mask) -> tuple[V, Mask]:
    """The same, for the first of these vehicles that is still in the fight, or else the last. They are whole kinds."""
    last, at = len(numbers) - 1, 0
    while at < last and not lanes & in_fight(duel.vehicles[numbers[at]]):
        at += 1
    kind, left = duel.vehicles[numbers[at]], lanes
    kind.lenders = 0
    for number in range(numbers[at], kind.first + kind.copies):
        here = left if number == numbers[last] else left & in_fight(duel.vehicles[number])
        lend(duel, kind, number, here)
        left &= ~here
        if not left:
            break
    return from_lenders(duel, kind), lanes & ~left


@inline
def take_again(duel: Fight, vehicle: Vehicle) -> None:
    """Go on with a vehicle that was given back, and whose copies may have changed since."""
    if vehicle.copies > 1 and is_same(vehicle, duel.blocks[vehicle.stand_in]):
        _fill(duel, vehicle)


@inline
def give_back(duel: Fight, vehicle: Vehicle) -> None:
    if vehicle.copies > 1 and is_same(vehicle, duel.blocks[vehicle.stand_in]):
        _empty(duel, vehicle)

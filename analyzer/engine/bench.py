"""Lets rules treat "the attacker" or "the target" as one vehicle when it is a different copy in each duel.

`borrow` gathers those copies' rows onto their kind's bench, and `give_back` scatters them home. Where all the duels
mean the same vehicle, nothing is copied. The actor and its target are of different sides, so never of one kind.
"""

from typing import TypeVar

from analyzer.engine.state import Fight, Vehicle
from analyzer.lanes import Lanes, Mask, inline, rule, where
from analyzer.lanes.memory import FLAGS_AT_ONCE, changed_rows, is_same, load_row, peek, poke, store_row
from analyzer.lanes.records import place
from analyzer.lanes.vectors import as_mask, as_number, lowest_bit, value_in

V = TypeVar("V", bound=Vehicle)
NUMBER_ROW, LABEL_ROW = place(Vehicle, "number"), place(Vehicle, "label")
# Up to this many copies, a pass over each is quicker than a step for each lane.
FEW_COPIES = 16


@inline
def of_kind(kind: Vehicle, numbers: Lanes) -> Mask:
    return (numbers >= kind.first) & (numbers < kind.first + kind.copies)


@inline
def _gather(duel: Fight, bench: Vehicle, row: int, lanes: Mask) -> None:
    if bench.copies <= FEW_COPIES:
        numbers, values = bench.number, load_row(duel.vehicles[bench.first], row)
        for number in range(bench.first + 1, bench.first + bench.copies):
            values = where(numbers == number, load_row(duel.vehicles[number], row), values)
        store_row(bench, row, values, as_mask(-1))
        return
    left = as_number(lanes)
    while left:
        lane, left = lowest_bit(left), left & (left - 1)
        poke(bench, row, lane, peek(duel.vehicles[peek(bench, NUMBER_ROW, lane)], row, lane))


@inline
def _scatter(duel: Fight, bench: Vehicle, row: int, lanes: Mask) -> None:
    if bench.copies <= FEW_COPIES:
        numbers, values = bench.number, load_row(bench, row)
        for number in range(bench.first, bench.first + bench.copies):
            store_row(duel.vehicles[number], row, values, numbers == number)
        return
    left = as_number(lanes)
    while left:
        lane, left = lowest_bit(left), left & (left - 1)
        poke(duel.vehicles[peek(bench, NUMBER_ROW, lane)], row, lane, peek(bench, row, lane))


@rule
def _fill(duel: Fight, bench: Vehicle, lanes: Mask) -> None:
    for first in range(0, bench.rows, FLAGS_AT_ONCE):
        rows = changed_rows(bench, first) | (1 << LABEL_ROW if first == 0 else 0)
        while rows:
            _gather(duel, bench, first + lowest_bit(rows), lanes)
            rows &= rows - 1


@rule
def _empty(duel: Fight, bench: Vehicle, lanes: Mask) -> None:
    for first in range(0, bench.rows, FLAGS_AT_ONCE):
        rows = changed_rows(bench, first)
        while rows:
            _scatter(duel, bench, first + lowest_bit(rows), lanes)
            rows &= rows - 1


@inline
def borrow(duel: Fight[V], numbers: Lanes, lanes: Mask) -> tuple[V, Mask]:
    """The vehicle that `numbers` names, and the lanes that it stands for: those that name one of the same kind."""
    number = value_in(numbers, lowest_bit(as_number(lanes)))
    vehicle = duel.vehicles[number]
    here = lanes & of_kind(vehicle, numbers)
    if vehicle.copies > 1 and here & (numbers != number):
        vehicle = duel.blocks[vehicle.bench]
        store_row(vehicle, NUMBER_ROW, where(here, numbers, -1), as_mask(-1))
        _fill(duel, vehicle, here)
    return vehicle, here


@inline
def give_back(duel: Fight, vehicle: Vehicle, lanes: Mask) -> None:
    if vehicle.copies > 1 and is_same(vehicle, duel.blocks[vehicle.bench]):
        _empty(duel, vehicle, lanes)

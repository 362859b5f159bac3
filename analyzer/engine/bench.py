"""Lets rules treat "the attacker" or "the target" as one vehicle when it is a different copy in each duel.

`borrow` gathers those copies' rows onto their kind's bench, and `give_back` scatters them home. Where all the duels
mean the same vehicle, nothing is copied. The actor and its target are of different sides, so never of one kind.
"""

from typing import TypeVar

from analyzer.engine.state import Fight, Vehicle
from analyzer.lanes import Lanes, Mask, between, inline, nowhere, rare, where
from analyzer.lanes.bits import bits_at, copy_bits
from analyzer.lanes.layout import FLAGS_AT_ONCE, place
from analyzer.lanes.memory import flagged_rows, is_same, load_row, store_row
from analyzer.lanes.records import MARKED, WRITTEN
from analyzer.lanes.vectors import first_lane, lowest_bit, value_in

V = TypeVar("V", bound=Vehicle)
NUMBER_ROW, LABEL_ROW = place(Vehicle, "number"), place(Vehicle, "label")


@inline
def of_kind(kind: Vehicle, numbers: Lanes) -> Mask:
    return between(numbers, kind.first, kind.first + kind.copies - 1)


@inline
def _copy(vehicle: Vehicle, source: Vehicle, lanes: Mask) -> None:
    first = 0
    while first < vehicle.rows:
        written, marked = flagged_rows(vehicle, first, WRITTEN), flagged_rows(vehicle, first, MARKED)
        while written:
            row, written = first + lowest_bit(written), written & (written - 1)
            store_row(vehicle, row, load_row(source, row), lanes)
        while marked:
            row, marked = first + lowest_bit(marked), marked & (marked - 1)
            copy_bits(bits_at(vehicle, row), bits_at(source, row), lanes)
        first += FLAGS_AT_ONCE


@rare
def _fill(duel: Fight, bench: Vehicle, numbers: Lanes, lanes: Mask) -> None:
    numbers, labels = where(lanes, numbers, -1), bench.label
    store_row(bench, NUMBER_ROW, numbers, ~nowhere())
    for number in range(bench.first, bench.first + bench.copies):
        here = numbers == number
        if here:
            labels = where(here, duel.vehicles[number].label, labels)
            _copy(bench, duel.vehicles[number], here)
    store_row(bench, LABEL_ROW, labels, ~nowhere())


@rare
def _empty(duel: Fight, bench: Vehicle) -> None:
    numbers = bench.number
    for number in range(bench.first, bench.first + bench.copies):
        here = numbers == number
        if here:
            _copy(duel.vehicles[number], bench, here)


@inline
def borrow(duel: Fight[V], numbers: Lanes, lanes: Mask) -> tuple[V, Mask]:
    """The vehicle that `numbers` names, and the lanes that it stands for: those that name one of the same kind."""
    number = value_in(numbers, first_lane(lanes))
    vehicle, here = duel.vehicles[number], lanes & (numbers == number)
    if vehicle.copies > 1 and lanes & ~here & of_kind(vehicle, numbers):
        vehicle, here = duel.blocks[vehicle.bench], lanes & of_kind(vehicle, numbers)
        _fill(duel, vehicle, numbers, here)
    return vehicle, here


@inline
def give_back(duel: Fight, vehicle: Vehicle, lanes: Mask) -> None:
    if vehicle.copies > 1 and is_same(vehicle, duel.blocks[vehicle.bench]):
        _empty(duel, vehicle)

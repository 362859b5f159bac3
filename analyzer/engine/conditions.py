"""When an action or a quality may be used: its conditions, and its limit."""

from analyzer.engine.state import Fight, Vehicle
from analyzer.lanes import Many, Mask, Record, between, inline, only, where
from analyzer.lanes.memory import load_row

UNLIMITED, A_ROUND, A_TURN, A_FIGHT = range(4)
THE_ROUND = -1
USER_BITS = 12
ANYONE = (1 << USER_BITS) - 1


class Bound(Record):
    """One of the vehicle's rows, or THE_ROUND, must lie from `low` to `high`."""

    row: int
    low: int
    high: int


class Limit(Record):
    per: int
    times: int
    counter: int  # which of the vehicle's `uses`


@inline
def where_met(duel: Fight, vehicle: Vehicle, bounds: Many[Bound], lanes: Mask) -> Mask:
    for bound in bounds:
        value = duel.round if bound.row == THE_ROUND else load_row(vehicle, bound.row)
        lanes &= between(value, bound.low, bound.high) & (bound.low <= bound.high)
    return lanes


@inline
def within_limit(duel: Fight, vehicle: Vehicle, limit: Limit, user: int, lanes: Mask) -> Mask:
    if limit.per == UNLIMITED:
        return lanes
    uses = vehicle.uses[limit.counter]
    if limit.per == A_FIGHT:
        return lanes & (uses.times < limit.times)
    return lanes & (uses.last != ((duel.round << USER_BITS) | (user if limit.per == A_TURN else ANYONE)))


@inline
def note_use(duel: Fight, vehicle: Vehicle, limit: Limit, user: int, lanes: Mask) -> None:
    """People take their turns one after another, so the last user and round are all that a limit has to remember."""
    if limit.per == A_FIGHT:
        vehicle.uses[limit.counter].times += only(lanes, 1)
    elif limit.per != UNLIMITED:
        uses = vehicle.uses[limit.counter]
        uses.last = where(lanes, (duel.round << USER_BITS) | (user if limit.per == A_TURN else ANYONE), uses.last)

"""Where a condition holds, and where an action or a quality is within its limit and can be paid for."""

from analyzer.engine import declared as d
from analyzer.engine.copies import give_back
from analyzer.engine.declared import Limit, Price, Test, When
from analyzer.engine.ranges import range_between, reach_of
from analyzer.engine.state import Fight, Person, Uses, Vehicle, health_of, holds, is_named
from analyzer.lanes import (
    Lanes,
    Many,
    Mask,
    Short,
    between,
    everywhere,
    has,
    inline,
    maximum,
    nowhere,
    only,
    out_of_line,
    where,
)
from analyzer.lanes.hooks import hook
from analyzer.lanes.memory import load_row, load_short
from analyzer.lanes.vectors import first_lane, value_in

HUGE = 1 << 29


@hook
def read_vehicle(duel: Fight, vehicle: Vehicle, test: Test) -> tuple[Lanes, int]:
    """One of the rule set's own readings, and the whole of which it may be a share."""
    raise NotImplementedError


@hook
def lesser_whole(duel: Fight, vehicle: Vehicle, test: Test, whole: int) -> tuple[Mask, int]:
    """Where the whole of a share has shrunk, and to what."""
    raise NotImplementedError


@hook
def read_person(duel: Fight, vehicle: Vehicle, person: Person, test: Test) -> Lanes:
    raise NotImplementedError


@inline
def _count(duel: Fight, vehicle: Vehicle, reading: int) -> tuple[Lanes, int]:
    """Those still to arrive are among those left."""
    left, whole, enemies = everywhere(0), 0, reading >= d.ENEMIES_LEFT
    for number in range(len(duel.sides)):
        if (number != vehicle.side) == enemies:
            side = duel.sides[number]
            left += only(~side.beaten, side.standing)
            whole += len(side.friends)
    return (left if reading == d.ALLIES_LEFT or reading == d.ENEMIES_LEFT else whole - left), whole


@inline
def read(duel: Fight, me: Vehicle, it: Vehicle, who: int, test: Test) -> tuple[Lanes, int]:
    reading, value, whole = test.reading, everywhere(0), 1
    if test.of_people:
        part = who if test.part == d.ANYBODY and test.whose == d.OWN else test.part
        for person in it.crew:
            if part == d.ANYBODY or part == person.name or part == person.role:
                value = maximum(value, read_person(duel, it, person, test))
    elif reading >= d.OWN_READING:
        value, whole = read_vehicle(duel, it, test)
    elif reading >= d.ALLIES_LEFT:
        value, whole = _count(duel, it, reading)
    elif reading == d.HEALTH:
        value, whole = maximum(health_of(duel, it), 0), it.full_health
    elif reading == d.ROW:
        value = load_short(it, test.argument)
    elif reading == d.STATUS:
        value = only(has(it.status, test.status), 1)
    elif reading == d.STANDING:
        value = only(holds(it, test.argument), 1)
    elif reading == d.RANGE:
        value = range_between(duel, me, it)
    elif reading == d.IN_RANGE:
        value = only(range_between(duel, me, it) <= reach_of(duel, me), 1)
    elif reading == d.PROGRESS:
        value = duel.sides[it.side].progress
    elif reading == d.DAMAGE:
        value, whole = duel.incoming, duel.stakes
    elif reading > d.DAMAGE:
        value = only(duel.failed if reading == d.FAILED else duel.incoming > duel.slack, 1)
    else:
        value = duel.round if reading == d.ROUND else everywhere(1)
    return value, whole


@inline
def _lies_within(value: Lanes, whole: int, test: Test) -> Mask:
    low, high = test.low, test.high
    if test.of_whole:
        low, high = max(-(-low * whole // d.SHARE), -HUGE), min(high * whole // d.SHARE, HUGE)
    return (between(value, low, high) & (low <= high)) ^ test.negated


@out_of_line
def _passes(duel: Fight, me: Vehicle, it: Vehicle, who: int, test: Test) -> Mask:
    value, whole = read(duel, me, it, who, test)
    passed = _lies_within(value, whole, test)
    if test.of_whole:
        lessened, less = lesser_whole(duel, it, test, whole)
        if lessened:
            return (passed & ~lessened) | (_lies_within(value, less, test) & lessened)
    return passed


@inline
def _where_passed(duel: Fight, me: Vehicle, who: int, foe: Vehicle, targets: Short, test: Test, lanes: Mask) -> Mask:
    if test.whose == d.OWN:
        return lanes & _passes(duel, me, me, who, test)
    if test.whose == d.OF_NAMED:  # it must hold for every copy
        give_back(duel, me)
        give_back(duel, foe)
        for it in duel.vehicles:
            if is_named(it, test.name):
                lanes &= _passes(duel, me, it, who, test)
        return lanes
    if foe.side != me.side:
        return lanes & _passes(duel, me, foe, who, test)
    passed = nowhere()
    while lanes:
        number = value_in(targets, first_lane(lanes))
        here = lanes & (targets == number)
        if number >= 0 and duel.vehicles[number].side != me.side:
            passed |= here & _passes(duel, me, duel.vehicles[number], who, test)
        lanes &= ~here
    return passed


@out_of_line
def where_tested(duel: Fight, me: Vehicle, who: int, foe: Vehicle, targets: Short, when: When, lanes: Mask) -> Mask:
    """The target is `foe` or, if that is the vehicle itself, the enemy that `targets` numbers."""
    met, option = nowhere(), lanes
    for test in when.tests:
        if option:
            option = _where_passed(duel, me, who, foe, targets, test, option)
        if test.ends:
            met |= option
            if test.ends == d.ENDS_CONDITION:
                lanes, met = met, nowhere()
            option = lanes & ~met
    return lanes


@inline
def within_bounds(duel: Fight, me: Vehicle, when: When, lanes: Mask) -> Mask:
    if when.status:
        lanes &= has(me.status, when.status)
    for bound in when.bounds:
        if bound.row == duel.health_row:
            lanes &= between(load_row(me, bound.row), bound.low, bound.high)
        else:
            lanes &= between(
                duel.round if bound.row == d.THE_ROUND else load_short(me, bound.row), bound.low, bound.high
            )
        lanes &= bound.low <= bound.high
    return lanes


@inline
def where_met_facing(duel: Fight, me: Vehicle, who: int, foe: Vehicle, when: When, lanes: Mask) -> Mask:
    """`who` is the name of the person who acts, or ANYBODY."""
    lanes = within_bounds(duel, me, when, lanes)
    return where_tested(duel, me, who, foe, foe.number, when, lanes) if len(when.tests) else lanes


@inline
def within_limit(duel: Fight, vehicle: Vehicle, limit: Limit, user: Many[Uses], lanes: Mask) -> Mask:
    if limit.per == d.UNLIMITED:
        return lanes
    used = (user if limit.own else vehicle.uses)[limit.counter].used
    if limit.per == d.REFILLED:
        return lanes & (maximum(used - duel.round * limit.refill, 0) < limit.times)
    return lanes & (used < limit.times if limit.per == d.A_FIGHT else used != duel.round)


@inline
def note_use(duel: Fight, vehicle: Vehicle, limit: Limit, user: Many[Uses], lanes: Mask) -> None:
    if limit.per != d.UNLIMITED:
        uses = (user if limit.own else vehicle.uses)[limit.counter]
        used = everywhere(duel.round)
        if limit.per >= d.A_FIGHT:  # counting on from all that has been refilled, so that no round has to refill it
            used = maximum(uses.used, used * limit.refill) + 1
        uses.used = where(lanes, used, uses.used)


@hook
def can_afford(duel: Fight, me: Vehicle, person: Person, price: Price, lanes: Mask) -> Mask:
    raise NotImplementedError


@hook
def pay_price(duel: Fight, me: Vehicle, person: Person, foe: Vehicle, price: Price, lanes: Mask) -> None:
    """All but what is among its effects."""

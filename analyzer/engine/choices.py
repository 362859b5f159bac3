"""Which of their plans a person follows in a turn.

Someone who is learning makes one trial in each duel: in a round picked by the dice they note their situation, and
follow a plan picked at random. The rounds are the same in each attempt at a duel, and the plans are not.
"""

from analyzer.engine import declared as d
from analyzer.engine.chance import NEXT_DRAW, draw, label
from analyzer.engine.conditions import read
from analyzer.engine.state import Fight, Person, Vehicle
from analyzer.engine.targets import choose_target, where_met
from analyzer.lanes import Lanes, Mask, everywhere, inline, maximum, only, out_of_line, short, where
from analyzer.lanes.vectors import first_lane, shift_down, value_in

# The plan of those to whom no line with `then` applies.
OTHERWISE = 1
# A `trial` is its situation, and below that 1 + the plan.
PLAN_BITS, PLAN = 5, 31
HALF = 0xFFFF
WHEN, WHICH = label("trial"), label("plan")


@out_of_line
def _levels(duel: Fight, me: Vehicle, it: Vehicle, person: Person) -> Lanes:
    """The digits of the signs that are read off `it`, which is their own vehicle or their target."""
    digits, worth = everywhere(0), 1
    for at in range(len(person.signs) - 1, -1, -1):
        sign = person.signs[at]
        if (sign.test.whose == d.OF_TARGET) == (it.side != me.side):
            value, whole = read(duel, me, it, person.name, sign.test)
            for cut in sign.cuts:
                reached = value >= (-(-cut * whole // d.SHARE) if sign.test.of_whole else cut)
                digits = where(reached, digits + worth, digits)
        worth *= len(sign.cuts) + 1
    return digits


@inline
def _situation(duel: Fight, me: Vehicle, person: Person, lanes: Mask) -> Lanes:
    """The levels of their signs, as the digits of one number."""
    enemies, situation = duel.sides[me.side].enemies, _levels(duel, me, me, person)
    targets = choose_target(duel, me, person.name, person.target, lanes) if len(enemies) > 1 else short(enemies[0])
    while lanes:
        number = value_in(targets, first_lane(lanes))
        here = targets == number
        situation += only(here, _levels(duel, me, duel.vehicles[number], person))
        lanes &= ~here
    return situation


@inline
def _any_plan(duel: Fight, person: Person, key: Lanes) -> Lanes:
    return (draw(duel, key) & HALF) * person.choices >> 16


@out_of_line
def _practise(duel: Fight, me: Vehicle, person: Person, chosen: Lanes, lanes: Mask) -> Lanes:
    practice, key = duel.practice, me.label + person.label
    luck = draw(duel, key + WHEN)
    tries = lanes & (person.trial == 0) & ((luck & HALF) * maximum(practice.rounds + 1 - duel.round, 1) <= HALF)
    wanders = lanes & (shift_down(luck, 16) < practice.wander)
    if wanders:
        chosen = where(wanders, 2 << _any_plan(duel, person, key + (WHICH - NEXT_DRAW)), chosen)
    if tries:
        plan = _any_plan(duel, person, key + (WHICH + practice.attempt * NEXT_DRAW))
        chosen = where(tries, 2 << plan, chosen)
        person.trial = where(tries, (_situation(duel, me, person, tries) << PLAN_BITS) + plan + 1, person.trial)
    return chosen


@out_of_line
def choose_plan(duel: Fight, me: Vehicle, person: Person, lanes: Mask) -> Lanes:
    """The first whose condition holds as their turn starts."""
    chosen, left = everywhere(OTHERWISE), lanes
    for plan in person.plans:
        here = where_met(duel, me, person.name, person.target, plan.when, left)
        if here:
            chosen, left = where(here, plan.bit, chosen), left & ~here
    return _practise(duel, me, person, chosen, lanes) if person.choices else chosen

"""Effects as data: what actions and qualities do, whether built in or declared by a designer.

An effect that lasts fills a slot on a vehicle until a moment ends it. A rule asks for the `bonus` to a stat, which is
the sum of that stat's slots. The stats themselves, and effects that happen at once, are each rule set's own.
"""

from collections.abc import Callable
from typing import Any

from analyzer.engine.state import Fight, Vehicle, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Many, Mask, Record, everywhere, inline, maximum, minimum, only, rare
from analyzer.lanes.vectors import lowest_bit

# Moments in the life of the vehicle that holds an effect.
TURN_START, TURN_END, ROUND_END, IS_HIT, ATTACK_OVER, HAS_ATTACKED, WAS_SAVED, COUNT_AT_START, COUNT_AT_END = range(9)
MOMENTS = 9
SELF, TARGET, ALLY = range(3)
AT_ONCE = -1
BY_SUCCESSES = -1
# However often effects stack, sums of them stay far from overflowing.
MOST_STACKED = 10_000

GAINED = event("effect", "vehicle", "slot", "amount", "turns")


class Effect(Record):
    stat: int
    amount: int
    rolled: int  # dice to roll and add, or the amount for each success
    on: int
    slot: int
    adds: bool  # or else only the best counts
    harms: bool  # the amount is negative, so the best is the lowest
    rounds: int
    label: int


@inline
def _sum(vehicle: Vehicle, slots: int) -> Lanes:
    total = everywhere(0)
    while slots:
        total += vehicle.slots[lowest_bit(slots)].amount
        slots &= slots - 1
    return total


@inline
def affected(duel: Fight, vehicle: Vehicle, stat: int) -> bool:
    """False if nothing has ever changed this stat on this kind of vehicle."""
    return duel.slots_of[stat] & vehicle.held != 0


@inline
def bonus(duel: Fight, vehicle: Vehicle, stat: int) -> Lanes:
    return _sum(vehicle, duel.slots_of[stat] & vehicle.held)


@inline
def bonus_until(duel: Fight, vehicle: Vehicle, stat: int, moment: int) -> Lanes:
    return _sum(vehicle, duel.slots_of[stat] & duel.slots_ending[moment] & vehicle.held)


@inline
def end_effects(duel: Fight, vehicle: Vehicle, moment: int, lanes: Mask) -> None:
    slots = duel.slots_ending[moment] & vehicle.held
    while slots:
        slot = vehicle.slots[lowest_bit(slots)]
        slot.amount = only(~lanes, slot.amount)
        slots &= slots - 1


@rare
def _count_down(vehicle: Vehicle, slots: int, lanes: Mask) -> None:
    while slots:
        slot = vehicle.slots[lowest_bit(slots)]
        slot.turns -= only(lanes & (slot.turns > 0), 1)
        slot.amount = only(slot.turns > 0, slot.amount)
        slots &= slots - 1


@inline
def pass_moment(duel: Fight, vehicle: Vehicle, moment: int, counted: int, lanes: Mask) -> None:
    """The start or the end of its turn: effects that last until then end, and those with a count lose a round."""
    end_effects(duel, vehicle, moment, lanes)
    if duel.slots_ending[counted] & vehicle.held:
        _count_down(vehicle, duel.slots_ending[counted] & vehicle.held, lanes)


@inline
def _hold(duel: Fight, vehicle: Vehicle, effect: Effect, lanes: Mask, amount: Lanes, successes: Lanes) -> None:
    vehicle.held |= 1 << effect.slot
    slot = vehicle.slots[effect.slot]
    amount = only(lanes, amount)
    if effect.adds:
        slot.amount = minimum(maximum(slot.amount + amount, -MOST_STACKED), MOST_STACKED)
    else:
        slot.amount = minimum(slot.amount, amount) if effect.harms else maximum(slot.amount, amount)
    if effect.rounds:
        turns = maximum(successes, 1) if effect.rounds == BY_SUCCESSES else everywhere(effect.rounds)
        slot.turns = maximum(slot.turns, only(lanes, turns))
    tell(duel, lanes, GAINED, vehicle.number, effect.slot, slot.amount, slot.turns)


def effect_rule(amount_of: Callable[..., Lanes], at_once: Callable[..., None]) -> Callable[..., None]:
    """Make a rule set's `apply(duel, effects, me, foe, lanes, key, successes)` from its two parts:

    `amount_of(duel, effect, lanes, key, successes)` rolls or counts an amount, and
    `at_once(duel, source, vehicle, effect, lanes, amount, key)` carries out an effect that does not last.
    """

    @rare
    def help_ally(duel: Any, me: Any, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes, successes: Lanes) -> None:
        """The ally is the first other vehicle of that side that is still in the fight."""
        for number in duel.sides[me.side].friends:
            ally = duel.vehicles[number]
            here = lanes & in_fight(ally) & (me.number != number)
            lanes &= ~here
            if here and effect.slot == AT_ONCE:
                at_once(duel, me, ally, effect, here, amount, key)
            elif here:
                _hold(duel, ally, effect, here, amount, successes)

    @inline
    def apply(duel: Any, effects: Many[Effect], me: Any, foe: Any, lanes: Mask, key: Lanes, successes: Lanes) -> None:
        for effect in effects:
            amount = everywhere(effect.amount)
            if effect.rolled:
                amount += amount_of(duel, effect, lanes, key + effect.label, successes)
            vehicle = foe if effect.on == TARGET else me
            if effect.on == ALLY:
                help_ally(duel, me, effect, lanes, amount, key + effect.label, successes)
            elif effect.slot == AT_ONCE:
                at_once(duel, me, vehicle, effect, lanes, amount, key + effect.label)
            else:
                _hold(duel, vehicle, effect, lanes, amount, successes)

    return apply

"""Effects as data: what actions and qualities do, whether built in or declared by a designer.

An effect that lasts fills a slot on a vehicle until a moment ends it. A rule asks for the `bonus` to a stat, which is
the sum of that stat's slots. The stats themselves, and effects that happen at once, are each rule set's own.

An effect on one person lies in the vehicle's slot only while that person acts, so no rule has to ask who holds it.
"""

from analyzer.engine import declared as d
from analyzer.engine.declared import Effect
from analyzer.engine.goals import make_progress
from analyzer.engine.state import Fight, Holder, Person, Vehicle, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Many, Mask, Short, everywhere, inline, maximum, minimum, only, rare, short
from analyzer.lanes.hooks import hook
from analyzer.lanes.vectors import lowest_bit

# Moments in the life of the vehicle that holds an effect.
TURN_START, TURN_END, ROUND_END, IS_HIT, ATTACK_OVER, HAS_ATTACKED, WAS_SAVED, COUNT_AT_START, COUNT_AT_END = range(9)
COUNT_ROUNDS, MOMENTS = 9, 10
# However often effects stack, sums of them stay far from overflowing.
MOST_STACKED = 10_000

GAINED = event("effect", "vehicle", "slot", "amount", "turns")
CUT = event("cut", "vehicle", "amount", "left")


@hook
def amount_of(duel: Fight, effect: Effect, lanes: Mask, key: Lanes, successes: Lanes) -> Lanes:
    """The part of an amount that is rolled or counted."""
    raise NotImplementedError


@hook
def at_once(duel: Fight, source: Vehicle, it: Vehicle, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes) -> None:
    """Carry out an effect that does not last."""


@inline
def _sum(vehicle: Vehicle, slots: int) -> Short:
    total = short(0)
    while slots:
        total += vehicle.slots[lowest_bit(slots)].amount
        slots &= slots - 1
    return total


@inline
def affected(duel: Fight, vehicle: Vehicle, stat: int) -> bool:
    """False if nothing has ever changed this stat on this kind of vehicle."""
    return duel.slots_of[stat] & vehicle.held != 0


@inline
def bonus(duel: Fight, vehicle: Vehicle, stat: int) -> Short:
    return _sum(vehicle, duel.slots_of[stat] & vehicle.held)


@inline
def bonus_until(duel: Fight, vehicle: Vehicle, stat: int, moment: int) -> Short:
    return _sum(vehicle, duel.slots_of[stat] & duel.slots_ending[moment] & vehicle.held)


@inline
def _end(holder: Holder, slots: int, lanes: Mask) -> None:
    while slots:
        slot = holder.slots[lowest_bit(slots)]
        slot.amount = only(~lanes, slot.amount)
        slots &= slots - 1


@rare
def _end_personal(vehicle: Vehicle, slots: int, lanes: Mask) -> None:
    for person in vehicle.crew:
        _end(person, slots & person.held, lanes)


@inline
def end_effects(duel: Fight, vehicle: Vehicle, moment: int, lanes: Mask) -> None:
    slots = duel.slots_ending[moment] & vehicle.held
    if slots:
        _end(vehicle, slots, lanes)
        if slots & duel.personal and moment != HAS_ATTACKED:
            _end_personal(vehicle, slots, lanes)


@rare
def _count_down(holder: Holder, slots: int, lanes: Mask) -> None:
    slots &= holder.held
    while slots:
        slot = holder.slots[lowest_bit(slots)]
        slot.turns -= only(lanes & (slot.turns > 0), short(1))
        slot.amount = only(slot.turns > 0, slot.amount)
        slots &= slots - 1


@inline
def pass_moment(duel: Fight, vehicle: Vehicle, moment: int, counted: int, lanes: Mask) -> None:
    """The start or the end of its turn: effects that last until then end, and those with a count lose a round."""
    end_effects(duel, vehicle, moment, lanes)
    if duel.slots_ending[counted] & vehicle.held:
        _count_down(vehicle, duel.slots_ending[counted], lanes)
        for person in vehicle.crew:
            _count_down(person, duel.slots_ending[counted], lanes)


@rare
def _hand_over(giver: Holder, taker: Holder, slots: int) -> None:
    slots &= giver.held
    taker.held |= slots
    while slots:
        old, new = giver.slots[lowest_bit(slots)], taker.slots[lowest_bit(slots)]
        new.amount, new.turns, old.amount, old.turns = old.amount, old.turns, short(0), short(0)
        slots &= slots - 1


@inline
def step_up(duel: Fight, vehicle: Vehicle, person: Person) -> None:
    """Before one person acts."""
    if duel.personal:
        _hand_over(person, vehicle, duel.personal)


@inline
def step_down(duel: Fight, vehicle: Vehicle, person: Person) -> None:
    if duel.personal:
        _hand_over(vehicle, person, duel.personal)


@inline
def _hold(duel: Fight, vehicle: Vehicle, effect: Effect, lanes: Mask, amount: Short, successes: Lanes) -> None:
    vehicle.held |= 1 << effect.slot
    slot = vehicle.slots[effect.slot]
    amount = only(lanes, amount)
    if effect.adds:
        slot.amount = minimum(maximum(slot.amount + amount, -MOST_STACKED), MOST_STACKED)
    else:
        slot.amount = minimum(slot.amount, amount) if effect.harms else maximum(slot.amount, amount)
    if effect.rounds:
        turns = maximum(short(successes), 1) if effect.rounds == d.BY_SUCCESSES else short(effect.rounds)
        slot.turns = maximum(slot.turns, only(lanes, turns))
    tell(duel, lanes, GAINED, vehicle.number, effect.slot, slot.amount, slot.turns)


@rare
def _engines_own(duel: Fight, it: Vehicle, effect: Effect, lanes: Mask, amount: Lanes) -> None:
    if effect.stat == d.MAKES_PROGRESS:
        make_progress(duel, it, lanes, amount)
    elif effect.stat == d.GRANTS:
        duel.granted |= lanes
    else:
        left = maximum(duel.incoming + only(lanes, amount), 0)
        tell(duel, lanes, CUT, it.number, duel.incoming - left, left)
        duel.incoming = left


@rare
def _name_anew(me: Vehicle, foe: Vehicle, effect: Effect, lanes: Mask, amount: Lanes) -> Lanes:
    """The slot forgets whom it named. Returns the amount."""
    slot = me.slots[effect.slot]
    slot.turns = only(~lanes, slot.turns)
    if effect.names == d.NAMES_USER:
        return amount
    slot.amount = only(~lanes, slot.amount)
    return foe.number + 1


@inline
def _land(
    duel: Fight, me: Vehicle, it: Vehicle, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes, successes: Lanes
) -> None:
    if effect.slot != d.AT_ONCE:
        _hold(duel, it, effect, lanes, short(amount), successes)
    elif effect.stat < 0:
        _engines_own(duel, it, effect, lanes, amount)
    else:
        at_once(duel, me, it, effect, lanes, amount, key + effect.label)


@rare
def _land_on_friends(
    duel: Fight, me: Vehicle, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes, successes: Lanes
) -> None:
    """On every other vehicle of its side that is in the fight or, for an ally or a squadron, on the first."""
    for number in duel.sides[me.side].friends:
        friend = duel.vehicles[number]
        here = lanes & in_fight(friend) & (me.number != number)
        here &= effect.on != d.SQUADRON or friend.is_group
        if effect.on != d.SIDE:
            lanes &= ~here
        if here:
            own_key = key + friend.label if effect.on == d.SIDE else key
            _land(duel, me, friend, effect, here, amount, own_key, successes)


@inline
def _reaches_friends(effect: Effect) -> bool:
    return effect.on > d.TARGET and effect.on != d.PERSON


@rare
def _work_out(
    duel: Fight, me: Vehicle, foe: Vehicle, it: Vehicle, effect: Effect, lanes: Mask, key: Lanes, successes: Lanes
) -> None:
    """An effect that is more than a fixed amount on one vehicle."""
    amount = everywhere(effect.amount)
    if effect.rolled:
        amount += amount_of(duel, effect, lanes, key + effect.label, successes)
    if effect.names:
        amount = _name_anew(me, foe, effect, lanes, amount)
    if _reaches_friends(effect):
        _land_on_friends(duel, me, effect, lanes, amount, key, successes)
    if effect.on == d.SIDE or not _reaches_friends(effect):
        _land(duel, me, it, effect, lanes, amount, key, successes)


@inline
def apply(
    duel: Fight, effects: Many[Effect], me: Vehicle, foe: Vehicle, lanes: Mask, key: Lanes, successes: Lanes
) -> None:
    for effect in effects:
        it = foe if effect.on == d.TARGET else me
        if effect.rolled or effect.names or _reaches_friends(effect):
            _work_out(duel, me, foe, it, effect, lanes, key, successes)
        else:
            _land(duel, me, it, effect, lanes, everywhere(effect.amount), key, successes)

"""What effects mean in Genesys: amounts go by successes, and hull, strain, speed and position change at once."""

from analyzer.engine import effects
from analyzer.engine.declared import Effect
from analyzer.engine.effects import bonus
from analyzer.engine.movement import move
from analyzer.engine.state import Holder
from analyzer.lanes import Lanes, Mask, inline, maximum, minimum, only, rare, short
from analyzer.lanes.hooks import supplies
from analyzer.lanes.vectors import lowest_bit
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.criticals import critical_hit, hit_terrain
from analyzer.rules.genesys.kernel.harm import take_strain, take_trauma
from analyzer.rules.genesys.kernel.shields import overwhelm, zone_hit
from analyzer.rules.genesys.kernel.speed import change_speed
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person


@supplies(effects.amount_of)
@inline
def _for_successes(duel: Duel, effect: Effect, lanes: Mask, key: Lanes, successes: Lanes) -> Lanes:
    return maximum(successes, 0) * effect.rolled


@inline
def _lose_craft(duel: Duel, group: Craft, lanes: Mask, craft: Lanes) -> None:
    """Whole ones: the trauma that it has passes to the next."""
    hull = minimum(group.hull, group.craft * group.hull_each - 1) - craft * group.hull_each
    take_trauma(duel, group, lanes, group.hull - hull)


@inline
def _turn_to_strain(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes) -> None:
    duel.incoming -= only(lanes, amount)
    duel.converted |= lanes & (amount > 0)
    take_strain(duel, vehicle, lanes, short(amount))


@supplies(effects.at_once)
@rare
def _at_once(duel: Duel, source: Craft, vehicle: Craft, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes) -> None:
    if effect.stat == c.HULL_TRAUMA:
        take_trauma(duel, vehicle, lanes, amount)
    elif effect.stat == c.SYSTEM_STRAIN:
        take_strain(duel, vehicle, lanes, short(amount))
    elif effect.stat == c.HULL_REPAIR:
        take_trauma(duel, vehicle, lanes, amount - only(amount < 0, bonus(duel, source, c.HULL_REPAIRS)))
    elif effect.stat == c.STRAIN_REPAIR:
        take_strain(duel, vehicle, lanes, short(amount) - only(amount < 0, bonus(duel, source, c.STRAIN_REPAIRS)))
    elif effect.stat == c.ZONE_DEFENSE:
        overwhelm(duel, vehicle, zone_hit(source, vehicle), lanes, -amount)
    elif effect.stat == c.MINIONS:
        _lose_craft(duel, vehicle, lanes & (amount < 0) & vehicle.is_group, -amount)
    elif effect.stat == c.TO_STRAIN:
        _turn_to_strain(duel, vehicle, lanes & (not duel.ionized), minimum(amount, duel.incoming))
    elif effect.stat == c.CRITICAL_HIT:
        plus = duel.critical_step * (amount - 1)
        critical_hit(duel, vehicle, lanes & (amount > 0), plus, zone_hit(source, vehicle), source.component, key)
    elif effect.stat == c.COLLISION:
        hit_terrain(duel, vehicle, lanes & (amount == 1), False, key)
        hit_terrain(duel, vehicle, lanes & (amount > 1), True, key)
    elif effect.stat == c.SPEED:
        change_speed(duel, vehicle, lanes, short(amount))
    elif duel.moves:
        move(duel, vehicle, lanes, amount)


@rare
def end_users_effects(duel: Duel, vehicle: Craft, person: Person, lanes: Mask) -> None:
    """Those that were to last until this person's next turn."""
    slots = duel.slots_ending[c.USER_STARTS] & vehicle.held
    while slots:
        slot = vehicle.slots[lowest_bit(slots)]
        slot.amount = only(~lanes | (slot.turns != person.index + 1), slot.amount)
        slots &= slots - 1


@inline
def lose(vehicle: Craft, slots: int, lanes: Mask) -> None:
    slots &= vehicle.held
    while slots:
        slot = vehicle.slots[lowest_bit(slots)]
        slot.amount, slot.turns = only(~lanes, slot.amount), only(~lanes, slot.turns)
        slots &= slots - 1


@rare
def age_pilot_effects(duel: Duel, vehicle: Craft, lanes: Mask, turn_ends: bool) -> None:
    """An effect that lasts until the pilot's next turn ends has one turn to go, which it loses as that turn starts."""
    _age(duel, vehicle, lanes, turn_ends)
    if duel.personal:
        for person in vehicle.crew:
            _age(duel, person, lanes, turn_ends)


@inline
def _age(duel: Duel, holder: Holder, lanes: Mask, turn_ends: bool) -> None:
    slots = duel.slots_ending[c.PILOT_ENDS] & holder.held
    while slots:
        slot = holder.slots[lowest_bit(slots)]
        if turn_ends:
            slot.amount = only(~lanes | (slot.turns > 0), slot.amount)
        else:
            slot.turns = only(~lanes, slot.turns)
        slots &= slots - 1

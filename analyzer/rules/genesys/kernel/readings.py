"""What conditions read that only Genesys has."""

from analyzer.engine import conditions
from analyzer.engine.declared import ANYBODY, DAMAGE, HEALTH, Test
from analyzer.engine.effects import bonus
from analyzer.engine.state import in_fight
from analyzer.lanes import Lanes, Mask, changed, everywhere, has, inline, maximum, nowhere, only
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.shields import defense_of
from analyzer.rules.genesys.kernel.speed import reach_of
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person


@inline
def _ammunition(vehicle: Craft, name: int) -> Lanes:
    """Of one weapon, or of all that are limited."""
    total = everywhere(0)
    for weapon in vehicle.weapons:
        if weapon.limited if name == ANYBODY else weapon.name == name:
            total += weapon.ammo
    return total


@inline
def _squadron(duel: Duel, vehicle: Craft) -> Lanes:
    """The craft in the other minion groups of its side."""
    total = everywhere(0)
    for number in duel.sides[vehicle.side].friends:
        friend = duel.vehicles[number]
        total += only(in_fight(friend) & (vehicle.number != number), friend.craft)
    return total


@supplies(conditions.read_vehicle)
@inline
def read_vehicle(duel: Duel, vehicle: Craft, test: Test) -> tuple[Lanes, int]:
    reading, value = test.reading, everywhere(0)
    if reading == c.READS_STRAIN:
        return vehicle.whole_strain - vehicle.strain, vehicle.whole_strain
    if reading == c.READS_MINIONS:
        return vehicle.craft, max(vehicle.minions, 1)
    if reading == c.READS_ARMOR:
        value = maximum(vehicle.armor + bonus(duel, vehicle, c.ARMOR), 0)
    elif reading == c.READS_DEFENSE:
        value = defense_of(duel, vehicle, vehicle.facing if vehicle.large else c.BEST_ZONE)
    elif reading == c.READS_SHIELDED:
        value = only((vehicle.shields != 0) & (vehicle.stalled == 0), 1)
    elif reading == c.READS_DISARMED:
        value = only(reach_of(duel, vehicle) < 0, 1)
    elif reading == c.READS_SQUADRON:
        value = _squadron(duel, vehicle)
    elif reading == c.READS_SILHOUETTE:
        value = maximum(bonus(duel, vehicle, c.SILHOUETTE) + vehicle.size, 0)
    elif reading == c.READS_STORY:
        value = duel.teams[vehicle.side].points
    elif reading == c.READS_DESPAIR:
        value = duel.checked.despairs
    else:
        value = _ammunition(vehicle, test.part)
    return value, 1


@supplies(conditions.lesser_whole)
@inline
def halved_threshold(duel: Duel, vehicle: Craft, test: Test, whole: int) -> tuple[Mask, int]:
    if test.reading == DAMAGE:
        return duel.halved, (whole + duel.halves_up) >> 1
    of_threshold = test.reading == HEALTH or test.reading == c.READS_STRAIN
    halved = has(vehicle.harm, c.HALVED) if of_threshold and changed(vehicle, "hull_floor") else nowhere()
    return halved, (whole + duel.halves_up) >> 1


@supplies(conditions.read_person)
@inline
def read_person(duel: Duel, vehicle: Craft, person: Person, test: Test) -> Lanes:
    if test.reading == c.READS_AIM:
        return only(has(person.aim, c.AIMED), 1) + only(has(person.aim, c.AIMED_TWICE), 1)
    return person.strain + vehicle.crew_strain

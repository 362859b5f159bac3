"""Defense, zone by zone."""

from analyzer.engine.effects import affected, bonus
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, Short, changed, everywhere, inline, maximum, minimum, only, rare, short
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Craft, Duel

BYTE, EACH_ZONE = 255, 0x01010101
MOST_OVERWHELMED = 127
OVERWHELMED = event("overwhelmed", "vehicle", "zone", "amount")


@inline
def side_towards(vehicle: Craft, other: Craft) -> int:
    """For a large vehicle: the arc that it brings to bear on the other, and the zone in which the other hits it."""
    return vehicle.facing if other.approach == c.BEST_ZONE else other.approach


@inline
def zone_hit(me: Craft, foe: Craft) -> int:
    return side_towards(foe, me) if foe.large else c.BEST_ZONE


@inline
def in_zone(vehicle: Craft, zone: Lanes | int) -> Lanes:
    return (vehicle.shields >> zone * c.ZONE_BITS) & BYTE


@inline
def _left_in(vehicle: Craft, zone: int) -> Short:
    """Below 0, it eats into what effects add."""
    defense = short(in_zone(vehicle, zone))
    if changed(vehicle, "overwhelmed"):
        defense -= short((vehicle.overwhelmed >> zone * c.ZONE_BITS) & BYTE)
    return defense


@inline
def struck(vehicle: Craft, zone: int) -> Lanes:
    """Which zone that is. A small vehicle takes the better of fore and aft."""
    return only(_left_in(vehicle, 1) > _left_in(vehicle, 0), 1) if zone == c.BEST_ZONE else everywhere(zone)


@inline
def defense_varies(duel: Duel, vehicle: Craft) -> bool:
    damaged = changed(vehicle, "shields") or changed(vehicle, "shields_back") or changed(vehicle, "stalled")
    return damaged or changed(vehicle, "overwhelmed") or affected(duel, vehicle, c.DEFENSE)


@inline
def first_defense(duel: Duel, vehicle: Craft, zone: int) -> int:
    """As the fight starts."""
    zones = vehicle.first_defense
    return min(max(zones[0], zones[1]) if zone == c.BEST_ZONE else zones[zone], duel.most_defense)


@inline
def defense_of(duel: Duel, vehicle: Craft, zone: int) -> Short:
    defense = maximum(_left_in(vehicle, 0), _left_in(vehicle, 1)) if zone == c.BEST_ZONE else _left_in(vehicle, zone)
    if changed(vehicle, "shields_back"):
        defense -= only((vehicle.shields_back > duel.round) & (defense > 0), short(1))
    if affected(duel, vehicle, c.DEFENSE):
        defense += bonus(duel, vehicle, c.DEFENSE)
    defense = minimum(maximum(defense, 0), duel.most_defense)
    return only(vehicle.stalled == 0, defense) if changed(vehicle, "stalled") else defense


@rare
def overwhelm(duel: Duel, vehicle: Craft, zone: int, lanes: Mask, by: Lanes) -> None:
    """For the rest of the fight."""
    hit = struck(vehicle, zone)
    by = minimum(only(lanes, by), MOST_OVERWHELMED - ((vehicle.overwhelmed >> hit * c.ZONE_BITS) & BYTE))
    vehicle.overwhelmed += by << hit * c.ZONE_BITS
    tell(duel, lanes, OVERWHELMED, vehicle.number, hit, by)


@inline
def lower_every_zone(vehicle: Craft, lanes: Mask) -> None:
    """Adding 63 carries into a zone's seventh bit unless the zone is at 0."""
    vehicle.shields -= only(lanes, ((vehicle.shields + 63 * EACH_ZONE) >> 6) & EACH_ZONE)

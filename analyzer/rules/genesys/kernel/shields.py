"""Defense, zone by zone."""

from analyzer.engine.effects import affected, bonus
from analyzer.lanes import Lanes, Mask, changed, everywhere, inline, maximum, minimum, only
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Craft, Duel

BYTE, EACH_ZONE = 255, 0x01010101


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
def struck(vehicle: Craft, zone: int) -> Lanes:
    """Which zone that is. A small vehicle takes the better of fore and aft."""
    return only(in_zone(vehicle, 1) > in_zone(vehicle, 0), 1) if zone == c.BEST_ZONE else everywhere(zone)


@inline
def defense_varies(duel: Duel, vehicle: Craft) -> bool:
    damaged = changed(vehicle, "shields") or changed(vehicle, "shields_back") or changed(vehicle, "stalled")
    return damaged or affected(duel, vehicle, c.DEFENSE)


@inline
def first_defense(duel: Duel, vehicle: Craft, zone: int) -> int:
    """As the fight starts."""
    zones = vehicle.first_defense
    return min(max(zones[0], zones[1]) if zone == c.BEST_ZONE else zones[zone], duel.most_defense)


@inline
def defense_of(duel: Duel, vehicle: Craft, zone: int) -> Lanes:
    defense = maximum(in_zone(vehicle, 0), in_zone(vehicle, 1)) if zone == c.BEST_ZONE else in_zone(vehicle, zone)
    if changed(vehicle, "shields_back"):
        defense = maximum(defense - only(vehicle.shields_back > duel.round, 1), 0)
    if affected(duel, vehicle, c.DEFENSE):
        defense = maximum(defense + bonus(duel, vehicle, c.DEFENSE), 0)
    defense = minimum(defense, duel.most_defense)
    return only(vehicle.stalled == 0, defense) if changed(vehicle, "stalled") else defense


@inline
def lower_every_zone(vehicle: Craft, lanes: Mask) -> None:
    """Adding 63 carries into a zone's seventh bit unless the zone is at 0."""
    vehicle.shields -= only(lanes, ((vehicle.shields + 63 * EACH_ZONE) >> 6) & EACH_ZONE)

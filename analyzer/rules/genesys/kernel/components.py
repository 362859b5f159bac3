"""Knocking out a component: a weapon, the engines, the shields or the bridge."""

from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, Short, inline, maximum, only, out_of_line, short, where
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.shields import lower_every_zone
from analyzer.rules.genesys.kernel.speed import change_speed
from analyzer.rules.genesys.kernel.state import Craft, Duel, Weapon

WEAPON_OUT = event("weapon offline", "vehicle", "weapon", "back")
COMPONENT_OUT = event("component", "vehicle", "component", "back")


@inline
def working(duel: Duel, weapon: Weapon) -> Mask:
    return (weapon.ammo > 0) & (weapon.offline <= duel.round)


@inline
def take_offline(duel: Duel, vehicle: Craft, weapon: Weapon, lanes: Mask, back: Short) -> None:
    weapon.offline = maximum(weapon.offline, only(lanes, back))
    tell(duel, lanes, WEAPON_OUT, vehicle.number, weapon.index, back)


@out_of_line
def knock_out_weapon(duel: Duel, vehicle: Craft, lanes: Mask, back: Short) -> Mask:
    """Its most damaging working one. Returns where it had none."""
    for index in vehicle.strongest:
        if not lanes:
            break
        weapon = vehicle.weapons[index]
        here = lanes & working(duel, weapon)
        take_offline(duel, vehicle, weapon, here, back)
        lanes &= ~here
    return lanes


@inline
def _knock_out_shields(duel: Duel, vehicle: Craft, lanes: Mask, back: Short) -> Mask:
    here = lanes & (vehicle.shields != 0)
    if here:
        tell(duel, here, COMPONENT_OUT, vehicle.number, c.SHIELDS, back)
        lower_every_zone(vehicle, here & (back == c.FOR_GOOD))
        vehicle.shields_back = maximum(vehicle.shields_back, only(here & (back < c.FOR_GOOD), back))
    return lanes & ~here


@inline
def _knock_out_engines(duel: Duel, vehicle: Craft, lanes: Mask, back: Short) -> None:
    tell(duel, lanes, COMPONENT_OUT, vehicle.number, c.ENGINES, back)
    lost = lanes & (back == c.FOR_GOOD)
    vehicle.engines_back = maximum(vehicle.engines_back, only(lanes & ~lost, back))
    vehicle.top_speed = maximum(vehicle.top_speed - only(lost, short(1)), 0)
    change_speed(duel, vehicle, lanes, where(lost, -1, short(0)))
    duel.lingers = True


@out_of_line
def knock_out(duel: Duel, vehicle: Craft, choice: int, lanes: Mask, back: Short) -> None:
    """The chosen component is out until the round `back`. Failing that, the next of weapon, shields and engines is."""
    if choice == c.BRIDGE and vehicle.large:
        here = lanes & (vehicle.bridge_back <= duel.round)
        tell(duel, here, COMPONENT_OUT, vehicle.number, c.BRIDGE, back)
        vehicle.bridge_back = where(here, back, vehicle.bridge_back)
        lanes &= ~here
    if choice == c.BRIDGE or choice == c.WEAPON:
        lanes = knock_out_weapon(duel, vehicle, lanes, back)
    if choice != c.ENGINES and lanes:
        lanes = _knock_out_shields(duel, vehicle, lanes, back)
    if lanes:
        _knock_out_engines(duel, vehicle, lanes, back)

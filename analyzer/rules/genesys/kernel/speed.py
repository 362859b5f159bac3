"""Speed, the tables that go by it, and moving."""

from analyzer.engine import movement, ranges
from analyzer.engine.effects import affected, bonus
from analyzer.engine.state import can_act, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Mask,
    Numbers,
    Short,
    changed,
    has,
    inline,
    maximum,
    minimum,
    only,
    out_of_line,
    short,
    where,
)
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Craft, Duel

FASTEST = 100
NEW_SPEED = event("speed", "vehicle", "speed")


@inline
def from_table(table: Numbers, index: Short) -> Short:
    """The last number holds from there on."""
    value = short(table[0])
    for at in range(1, len(table)):
        if table[at] != table[at - 1]:
            value = where(index >= at, table[at], value)
    return value


@inline
def at_first_speed(table: Numbers, vehicle: Craft) -> int:
    return table[min(vehicle.first_speed, len(table) - 1)]


@inline
def at_speed(table: Numbers, vehicle: Craft) -> Short:
    return from_table(table, vehicle.speed) if changed(vehicle, "speed") else short(at_first_speed(table, vehicle))


@inline
def top_speed_of(duel: Duel, vehicle: Craft) -> Short:
    """No effect stops a vehicle, or moves one that cannot."""
    top = vehicle.top_speed
    if affected(duel, vehicle, c.TOP_SPEED):
        return only(top > 0, minimum(maximum(top + bonus(duel, vehicle, c.TOP_SPEED), 1), FASTEST))
    return top


@out_of_line
def change_speed(duel: Duel, vehicle: Craft, lanes: Mask, by: Short) -> None:
    """By 0 to bring `speed` into line with a new top speed, a hit to the engines, or a stall."""
    throttle = minimum(maximum(vehicle.throttle + by, 0), top_speed_of(duel, vehicle))
    speed = only(vehicle.stalled == 0, maximum(throttle - only(vehicle.engines_back > duel.round, short(1)), 0))
    tell(duel, lanes & (speed != vehicle.speed), NEW_SPEED, vehicle.number, speed)
    vehicle.throttle = where(lanes, throttle, vehicle.throttle)
    vehicle.speed = where(lanes, speed, vehicle.speed)


@inline
def keep_to_top_speed(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """An effect that raised it may just have ended."""
    if affected(duel, vehicle, c.TOP_SPEED):
        change_speed(duel, vehicle, lanes & in_fight(vehicle), short(0))


@supplies(ranges.reach_of)
@inline
def reach_of(duel: Duel, vehicle: Craft) -> Short:
    """The farthest band of its weapons that have ammunition and are not lost, or -1."""
    reach = short(-1)
    for weapon in vehicle.weapons:
        reach = maximum(reach, where((weapon.ammo > 0) & (weapon.offline < c.FOR_GOOD), short(weapon.farthest), -1))
    return reach


@supplies(movement.free_to_move)
@inline
def free_to_move(duel: Duel, vehicle: Craft) -> Mask:
    free = can_act(duel, vehicle) & ~has(vehicle.harm, c.IN_CHASE)
    return free & (vehicle.pinned == 0) & (vehicle.stalled == 0) & (vehicle.top_speed > 0)

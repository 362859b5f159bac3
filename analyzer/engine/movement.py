"""Range and movement on a line, in whole steps of which `duel.unit` make a band (a zone, in d6)."""

from analyzer.engine.state import FLED, Fight, Vehicle, in_fight, mark, take_out
from analyzer.engine.targets import NEAREST, choose_enemy, choose_target, gap
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, everywhere, has, inline, maximum, minimum, only, rare, rule, where

MOVED = event("move", "vehicle", "steps", "band")
FLEES = event("flees", "vehicle")
LAST_BAND, RECIPROCAL_BITS = 8, 20
FAR_AWAY = 1 << 20


def reciprocal(unit: int) -> int:
    """Dividing by multiplying. It is exact for units of up to 256 steps."""
    return -(-(1 << RECIPROCAL_BITS) // unit)


@inline
def band_of(duel: Fight, distance: Lanes) -> Lanes:
    return (minimum(distance, LAST_BAND * duel.unit) * duel.per_unit) >> RECIPROCAL_BITS


@inline
def range_between(duel: Fight, a: Vehicle, b: Vehicle) -> Lanes:
    return band_of(duel, gap(a.position, b.position)) if duel.placed else everywhere(duel.apart)


@rule
def _position_of_foe(duel: Fight, me: Vehicle, lanes: Mask) -> Lanes:
    """Of its target or, while it flees, of the nearest enemy."""
    enemies = duel.sides[me.side].enemies
    if len(enemies) == 1:
        return duel.vehicles[enemies[0]].position
    foes = choose_target(duel, me)
    if me.may_flee and lanes & (me.fleeing != 0):
        foes = where(me.fleeing != 0, choose_enemy(duel, me, NEAREST), foes)
    position = everywhere(0)
    for number in enemies:
        position = where(foes == number, duel.vehicles[number].position, position)
    return position


@rare
def wanted_move(duel: Fight, me: Vehicle, lanes: Mask, reach: Lanes) -> tuple[Lanes, Lanes]:
    """How far it would like to move, and where its foe is. `reach` is its longest range, or -1 if it is unarmed."""
    there = _position_of_foe(duel, me, lanes)
    distance = gap(there, me.position)
    band = band_of(duel, distance)
    if me.keep_range >= 0:
        closer = only(band != me.keep_range, distance - me.keep_range * duel.unit)
    else:
        reach = where(reach < 0, LAST_BAND, maximum(reach, duel.closest))
        closer = only(band > reach, distance - reach * duel.unit)
    if me.may_flee:
        closer = where(me.fleeing != 0, -FAR_AWAY, closer)
    foe_ahead = (there > me.position) | ((distance == 0) & (duel.sides[me.side].heading < 0))
    return only(lanes, where(foe_ahead, closer, -closer)), there


@rare
def move(duel: Fight, me: Vehicle, lanes: Mask, reach: Lanes, steps: Lanes) -> None:
    """Move up to so many steps, as `keep_range`, fleeing or the reach of its weapons would have it."""
    wanted, there = wanted_move(duel, me, lanes, reach)
    taken = minimum(maximum(wanted, -steps), steps)
    if taken != 0:
        before = gap(there, me.position)
        me.position += taken
        after = gap(there, me.position)
        tell(duel, taken != 0, MOVED, me.number, before - after, band_of(duel, after))


@inline
def start_fleeing(duel: Fight, vehicle: Vehicle, lanes: Mask) -> None:
    tell(duel, lanes & (vehicle.fleeing == 0), FLEES, vehicle.number)
    vehicle.fleeing |= only(lanes, 1)


@rare
def get_away(duel: Fight, lanes: Mask) -> None:
    """At a round's end, a fleeing vehicle that is beyond the farthest band of every enemy has fled."""
    anyone = False
    for vehicle in duel.vehicles:
        if vehicle.may_flee:
            clear = lanes & (vehicle.fleeing != 0) & in_fight(vehicle)
            for number in duel.sides[vehicle.side].enemies:
                enemy = duel.vehicles[number]
                clear &= ~in_fight(enemy) | (range_between(duel, vehicle, enemy) > duel.farthest)
            if clear:
                mark(vehicle, clear, FLED)
                anyone = True
    if anyone:  # only now, so that two who flee from each other both get away
        for vehicle in duel.vehicles:
            take_out(duel, vehicle, lanes & has(vehicle.status, FLED), FLED)

"""Which enemy is attacked. It is chosen afresh for each attack; ties go to the first in the file."""

from analyzer.engine import declared as d
from analyzer.engine.conditions import where_met_facing, where_tested, within_bounds
from analyzer.engine.copies import V, borrow, borrow_first
from analyzer.engine.declared import Preference, When
from analyzer.engine.order import NUMBER
from analyzer.engine.ranges import gap
from analyzer.engine.state import Fight, Person, Vehicle, health_of, in_fight, is_named
from analyzer.lanes import (
    Lanes,
    Many,
    Mask,
    Short,
    everywhere,
    inline,
    maximum,
    minimum,
    nowhere,
    out_of_line,
    rare,
    short,
    where,
)
from analyzer.lanes.vectors import lowest_bit

LEAST_APPEALING = 1 << 21
NOBODY = 0x7FFFFF00


@inline
def _score(duel: Fight, me: Vehicle, enemy: Vehicle, number: int, policy: int) -> Lanes:
    """The lowest is picked."""
    if policy == d.WEAKEST:
        return maximum(health_of(duel, enemy), 0)
    if policy == d.MOST_DANGEROUS:
        return everywhere(max(LEAST_APPEALING - enemy.danger, 0))
    if policy == d.SPREAD:
        return (number - duel.sides[me.side].last_target) & NUMBER
    if policy == d.NEAREST and duel.placed:
        return minimum(gap(me.position, enemy.position), LEAST_APPEALING)
    return everywhere(0)


@out_of_line
def nearest_enemy(duel: Fight, me: Vehicle) -> Short:
    enemies = duel.sides[me.side].enemies
    best = everywhere(NOBODY | enemies[0])
    for number in enemies:
        enemy = duel.vehicles[number]
        best = where(in_fight(enemy), minimum(best, _score(duel, me, enemy, number, d.NEAREST) << 8 | number), best)
    return short(best & NUMBER)


@rare
def eludes(duel: Fight, enemy: Vehicle, me: Vehicle) -> Mask:
    """Where this vehicle cannot attack that one."""
    slots, found = duel.eluding & enemy.held, nowhere()
    while slots:
        found |= enemy.slots[lowest_bit(slots)].amount == me.number + 1
        slots &= slots - 1
    return found


@inline
def _open_to(duel: Fight, me: Vehicle, enemy: Vehicle) -> Mask:
    return in_fight(enemy) & ~eludes(duel, enemy, me) if duel.eluding else in_fight(enemy)


@out_of_line
def choose_target(duel: Fight, me: Vehicle, who: int, preferences: Many[Preference], lanes: Mask) -> Short:
    """By the first line that fits any enemy, or else the first enemy. With none in the fight, it is the last.

    One that eludes it is chosen only if all do.
    """
    enemies = duel.sides[me.side].enemies
    chosen = short(enemies[len(enemies) - 1])
    for line in preferences:
        best = everywhere(NOBODY)
        for number in enemies:
            enemy = duel.vehicles[number]
            if line.policy != d.NAMED or is_named(enemy, line.name):
                fits = where_met_facing(duel, me, who, enemy, line.when, lanes & _open_to(duel, me, enemy))
                best = where(fits, minimum(best, _score(duel, me, enemy, number, line.policy) << 8 | number), best)
        chosen = where(best < NOBODY, short(best & NUMBER), chosen)
        lanes &= best == NOBODY
        if not lanes:
            break
    for at in range(2 * len(enemies)):
        if not lanes:
            break
        number = enemies[at if at < len(enemies) else at - len(enemies)]
        enemy = duel.vehicles[number]
        here = lanes & (_open_to(duel, me, enemy) if at < len(enemies) else in_fight(enemy))
        if here:
            chosen, lanes = where(here, number, chosen), lanes & ~here
    return chosen


@inline
def anyone_to_fight(duel: Fight, me: Vehicle) -> Mask:
    """Between two waves there may be nobody."""
    found = nowhere() if len(duel.arriving) else ~nowhere()
    if len(duel.arriving):
        for number in duel.sides[me.side].enemies:
            found |= in_fight(duel.vehicles[number])
    return found


@out_of_line
def _where_tested(duel: Fight, me: Vehicle, who: int, preferences: Many[Preference], when: When, lanes: Mask) -> Mask:
    targets = short(-1)
    if when.needs_target:
        enemies = duel.sides[me.side].enemies
        targets = choose_target(duel, me, who, preferences, lanes) if len(enemies) > 1 else short(enemies[0])
        if len(duel.arriving):
            targets = where(anyone_to_fight(duel, me), targets, -1)
    return where_tested(duel, me, who, me, targets, when, lanes)


@inline
def where_met(duel: Fight, me: Vehicle, who: int, preferences: Many[Preference], when: When, lanes: Mask) -> Mask:
    """For a condition outside an attack, whose target is the enemy that would be attacked now."""
    lanes = within_bounds(duel, me, when, lanes)
    return _where_tested(duel, me, who, preferences, when, lanes) if len(when.tests) and lanes else lanes


@inline
def where_met_by(duel: Fight, me: Vehicle, person: Person, who: int, foe: Vehicle, when: When, lanes: Mask) -> Mask:
    """Facing `foe` or, if that is the vehicle itself, whomever that person would attack."""
    if when.needs_target and foe.side == me.side:
        return where_met(duel, me, who, person.target, when, lanes)
    return where_met_facing(duel, me, who, foe, when, lanes)


@inline
def face_target(duel: Fight[V], me: Vehicle, who: int, preferences: Many[Preference], lanes: Mask) -> tuple[V, Mask]:
    """Borrow the target, for as many of these lanes as have one of the same kind. Give it back afterwards."""
    enemies = duel.sides[me.side].enemies
    if len(enemies) == 1:
        return duel.vehicles[enemies[0]], lanes
    if len(preferences) or duel.eluding:
        return borrow(duel, choose_target(duel, me, who, preferences, lanes), lanes)
    return borrow_first(duel, enemies, lanes)


@inline
def note_target(duel: Fight, me: Vehicle, preferences: Many[Preference], foe: Vehicle, lanes: Mask) -> None:
    """A side that spreads its fire gives each attack to the enemy after the one it attacked last."""
    for line in preferences:
        if line.policy == d.SPREAD:
            side = duel.sides[me.side]
            side.last_target = where(lanes, foe.number + 1, side.last_target)

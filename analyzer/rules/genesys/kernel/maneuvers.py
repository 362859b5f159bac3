"""The maneuvers that are the kernel's own. Each `can_` rule says where one is legal and of use."""

from analyzer.engine import actions
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    clear_bits,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    rule,
    set_bits,
    short,
    where,
)
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.budget import pay_maneuver
from analyzer.rules.genesys.kernel.harm import strain_to_spare, take_strain
from analyzer.rules.genesys.kernel.shields import in_zone, struck
from analyzer.rules.genesys.kernel.speed import change_speed, top_speed_of
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Person, Weapon

AIMS = event("aim", "vehicle", "person", "twice")
PREPARES = event("prepare", "vehicle", "weapon", "left")
ANGLES = event("angle", "vehicle", "zone", "defense")


@inline
def can_aim(person: Person) -> Mask:
    return ~has(person.aim, c.AIMED_TWICE)


@inline
def take_aim(duel: Duel, me: Craft, person: Person, lanes: Mask) -> None:
    """A Boost on the next attack, or two after two in a row."""
    twice = lanes & has(person.aim, c.AIMED) & ~has(person.aim, c.BROKEN_RUN)
    set_bits(person.aim, twice, c.AIMED_TWICE)
    set_bits(person.aim, lanes, c.AIMED)
    clear_bits(person.aim, lanes, c.BROKEN_RUN)
    tell(duel, lanes, AIMS, me.number, person.index, twice)


@supplies(actions.aim)
@inline
def aim(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    lanes &= can_aim(person)
    pay_maneuver(duel, me, person, action, lanes)
    take_aim(duel, me, person, lanes)


@inline
def end_aim(person: Person, lanes: Mask) -> None:
    clear_bits(person.aim, lanes, c.AIMED | c.AIMED_TWICE)


@inline
def _unprepared(weapon: Weapon) -> Mask:
    return (weapon.prepared < weapon.prepare) & (weapon.ammo > 0) & (weapon.offline < c.FOR_GOOD)


@inline
def can_prepare(me: Craft, person: Person) -> Mask:
    found = nowhere()
    for gun in person.guns:
        found |= _unprepared(me.weapons[gun.weapon])
    return found


@inline
def prepare(duel: Duel, me: Craft, person: Person, lanes: Mask) -> None:
    """The first of their weapons that needs it."""
    for gun in person.guns:
        weapon = me.weapons[gun.weapon]
        here = lanes & _unprepared(weapon)
        if here:
            weapon.prepared += only(here, short(1))
            tell(duel, here, PREPARES, me.number, weapon.index, weapon.prepare - weapon.prepared)
            lanes &= ~here


@inline
def _speed_to_spare(duel: Duel, me: Craft, action: Action) -> Short:
    if action.kind == c.ACCELERATING:
        return only(~has(me.harm, c.LOSING_SPEED) & (me.stalled == 0), top_speed_of(duel, me) - me.throttle)
    return only(~has(me.harm, c.NO_BRAKES), me.throttle)


@inline
def can_change_speed(duel: Duel, me: Craft, action: Action) -> Mask:
    return _speed_to_spare(duel, me, action) > 0


@inline
def accelerate(duel: Duel, me: Craft, action: Action, lanes: Mask) -> None:
    """Or decelerate: by n for n - 1 system strain, as far as there is strain to spare."""
    by = minimum(minimum(_speed_to_spare(duel, me, action), action.argument), strain_to_spare(duel, me) + 1)
    change_speed(duel, me, lanes, by if action.kind == c.ACCELERATING else -by)
    if action.argument > 1:
        take_strain(duel, me, lanes, maximum(by - 1, 0))


@rule
def _deflector_zones(me: Craft, action: Action) -> tuple[Lanes, Lanes]:
    """The zone to strengthen, and the other one that has the most Defense, or -1."""
    to = struck(me, me.facing if me.large and action.argument == c.BEST_ZONE else action.argument)
    source, most = everywhere(-1), everywhere(0)
    for zone in range(4):
        better = (to != zone) & (in_zone(me, zone) > most)
        source, most = where(better, zone, source), where(better, in_zone(me, zone), most)
    return to, source


@inline
def can_angle(duel: Duel, me: Craft, action: Action) -> Mask:
    to, source = _deflector_zones(me, action)
    return (source >= 0) & (in_zone(me, to) < duel.most_defense)


@inline
def angle_deflectors(duel: Duel, me: Craft, action: Action, lanes: Mask) -> None:
    to, source = _deflector_zones(me, action)
    me.shields += only(lanes, (1 << to * c.ZONE_BITS) - (1 << source * c.ZONE_BITS))
    tell(duel, lanes, ANGLES, me.number, to, in_zone(me, to))

"""Whether a weapon can fire, and what firing uses up."""

from analyzer.engine.ranges import range_between
from analyzer.engine.state import in_fight
from analyzer.engine.targets import eludes
from analyzer.lanes import Lanes, Mask, changed, everywhere, inline, nowhere, only, rule, short, where
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.shields import side_towards
from analyzer.rules.genesys.kernel.state import Craft, Duel, Weapon


@inline
def is_ready(duel: Duel, me: Craft, weapon: Weapon, lanes: Mask) -> Mask:
    if changed(weapon, "ready"):
        lanes &= weapon.ready <= duel.round
    if changed(weapon, "offline"):
        lanes &= weapon.offline <= duel.round
    if weapon.limited:
        lanes &= weapon.ammo > 0
    if weapon.prepare:
        lanes &= weapon.prepared >= weapon.prepare
    return lanes & (me.stalled == 0) if changed(me, "stalled") else lanes


@rule
def gunnery_barred(duel: Duel, me: Craft) -> Mask:
    """Nobody makes a Gunnery check while Engaged with any opponent."""
    engaged = nowhere()
    if not duel.gunnery_at_engaged and (duel.placed or duel.apart == 0):
        for number in duel.sides[me.side].enemies:
            engaged |= in_fight(duel.vehicles[number]) & (range_between(duel, me, duel.vehicles[number]) == 0)
    return engaged


@inline
def _bears(me: Craft, weapon: Weapon, foe: Craft) -> bool:
    """A small vehicle turns its fore arc to its target."""
    return weapon.arcs >> (side_towards(me, foe) if me.large else 0) & 1 != 0


@inline
def can_fire(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask) -> Mask:
    """It must be ready, reach the target, and have it in one of its arcs."""
    if not _bears(me, weapon, foe):
        return nowhere()
    if duel.eluding:
        lanes &= ~eludes(duel, foe, me)
    if duel.placed:
        band = range_between(duel, me, foe)
        lanes &= (band >= weapon.nearest) & (band <= weapon.farthest)
        if weapon.nearest and len(duel.sides[me.side].enemies) > 1:
            lanes &= ~gunnery_barred(duel, me)
    elif not weapon.nearest <= duel.apart <= weapon.farthest:
        return nowhere()
    return is_ready(duel, me, weapon, lanes)


@inline
def expend(duel: Duel, me: Craft, weapon: Weapon, lanes: Mask) -> None:
    if weapon.slow_firing or me.shares_weapons:
        weapon.ready = where(lanes, duel.round + (1 + weapon.slow_firing), weapon.ready)
    if weapon.limited:
        weapon.ammo -= only(lanes, short(1))
    if weapon.prepare and duel.prepares_each_shot:
        weapon.prepared = only(~lanes, weapon.prepared)


@inline
def why_not_fired(duel: Duel, me: Craft, weapon: Weapon, foe: Craft) -> Lanes:
    why = where(weapon.prepared < weapon.prepare, c.UNPREPARED, c.BUSY)
    why = where(weapon.offline > duel.round, c.OFFLINE, where(weapon.ready > duel.round, c.RELOADING, why))
    why = where(me.stalled != 0, c.STALLED, where(weapon.ammo == 0, c.NO_AMMO, why))
    why = where(range_between(duel, me, foe) > weapon.farthest, c.OUT_OF_RANGE, why)
    why = where(gunnery_barred(duel, me) & (weapon.nearest > 0), c.ENGAGED, why)
    why = where(eludes(duel, foe, me), c.ELUDED, why)
    return where(in_fight(foe), why if _bears(me, weapon, foe) else everywhere(c.OFF_ARC), c.NOBODY_THERE)

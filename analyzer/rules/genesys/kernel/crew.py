"""The actions with a check that are the kernel's own: their needs, their difficulties, and what they do."""

from analyzer.engine.effects import bonus
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, Short, inline, maximum, nowhere, only, short, where
from analyzer.lanes.shorts import over
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.harm import take_strain, take_trauma
from analyzer.rules.genesys.kernel.pools import easier_against
from analyzer.rules.genesys.kernel.speed import from_table, top_speed_of
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Person
from analyzer.rules.genesys.kernel.weapons import expend, is_ready
from analyzer.rules.genesys.parts import ADVANTAGE_SPEED

ADVANTAGE = event("advantage", "vehicle", "target", "undone", "gained")
DISCIPLINE = event("fire discipline", "vehicle", "gunners")
CO_PILOTS = event("co pilot", "vehicle", "downgrades")
BLANKET = event("blanket", "vehicle", "upgrades")


@inline
def has_advantage(me: Craft, foe: Craft) -> Mask:
    return me.advantage == foe.number + 1


@inline
def can_gain_advantage(duel: Duel, me: Craft, foe: Craft) -> Mask:
    return (top_speed_of(duel, me) >= ADVANTAGE_SPEED) & (me.stalled == 0) & ~has_advantage(me, foe)


@inline
def advantage_difficulty(duel: Duel, me: Craft, foe: Craft) -> Short:
    """1 if faster, 2 if equal, 3 if one slower, else 4; and 1 more to undo the foe's."""
    by_speed = from_table(duel.advantage_difficulties, foe.speed - me.speed + 1)
    return by_speed + only(has_advantage(foe, me), short(duel.undo_difficulty)) - easier_against(foe)


@inline
def gain_advantage(duel: Duel, me: Craft, foe: Craft, passed: Mask) -> None:
    undone = passed & has_advantage(foe, me)
    gained = passed if duel.undoing_gains else passed & ~undone
    foe.advantage = only(~undone, foe.advantage)
    me.advantage = where(gained, foe.number + 1, me.advantage)
    tell(duel, passed, ADVANTAGE, me.number, foe.number, undone, gained)


@inline
def _strain_to_remove(me: Craft, action: Action) -> Mask:
    return (me.strain < me.whole_strain) & (action.argument != c.HULL_ONLY)


@inline
def can_repair(me: Craft, action: Action) -> Mask:
    hull = (me.hull < me.full_health) & (me.hull_repaired == 0) & (action.argument != c.STRAIN_ONLY)
    return _strain_to_remove(me, action) | hull


@inline
def repair_difficulty(duel: Duel, me: Craft, action: Action) -> Short:
    """1 below half the threshold, 2 from half, and 3 above the threshold."""
    of_strain = _strain_to_remove(me, action)
    suffered = where(of_strain, me.whole_strain - me.strain, me.full_health - me.hull)
    threshold = where(of_strain, me.whole_strain - me.strain_floor, me.full_health - me.hull_floor)
    return from_table(
        duel.repair_difficulties, where(suffered > threshold, 2, only(2 * suffered >= threshold, short(1)))
    )


@inline
def damage_control(duel: Duel, me: Craft, action: Action, lanes: Mask, passed: Mask, successes: Short) -> None:
    of_strain = _strain_to_remove(me, action)
    take_strain(duel, me, passed & of_strain, -successes - bonus(duel, me, c.STRAIN_REPAIRS))
    take_trauma(duel, me, passed & ~of_strain, -successes - bonus(duel, me, c.HULL_REPAIRS))
    me.hull_repaired = where((lanes if duel.repair_attempt_counts else passed) & ~of_strain, 1, me.hull_repaired)


@inline
def fire_discipline(duel: Duel, me: Craft, passed: Mask, successes: Short) -> None:
    """A Boost for the next gunner, and for one more for each two extra successes."""
    me.disciplined = maximum(me.disciplined, only(passed, (successes + 1) >> 1))
    for person in me.crew:
        person.disciplined = only(~passed, person.disciplined)
    tell(duel, passed, DISCIPLINE, me.number, me.disciplined)


@inline
def co_pilot(duel: Duel, me: Craft, passed: Mask, successes: Short) -> None:
    me.co_piloted = maximum(me.co_piloted, only(passed, successes))
    tell(duel, passed, CO_PILOTS, me.number, me.co_piloted)


@inline
def can_blanket(duel: Duel, me: Craft, person: Person, lanes: Mask) -> Mask:
    found = nowhere()
    for gun in person.guns:
        found |= is_ready(duel, me, me.weapons[gun.weapon], lanes)
    return found & (me.speed <= duel.barrage_speed)


@inline
def blanket_barrage(duel: Duel, me: Craft, person: Person, lanes: Mask, passed: Mask, advantage: Short) -> None:
    """It fires the first of their weapons that is ready, in every direction. Of several, the thickest counts."""
    upgrades = over(maximum(advantage, 0), duel.blanket_upgrade_cost) + 1
    passed &= upgrades > me.blanket
    me.blanket = where(passed, upgrades, me.blanket)
    tell(duel, passed, BLANKET, me.number, upgrades)
    for gun in person.guns:
        weapon = me.weapons[gun.weapon]
        here = is_ready(duel, me, weapon, lanes)
        expend(duel, me, weapon, here)
        me.blanket_weapon = where(here & passed, weapon.index, me.blanket_weapon)
        lanes &= ~here

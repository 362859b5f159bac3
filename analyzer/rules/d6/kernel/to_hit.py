"""The attack roll against Defense: range, Aim, Auto-Fire, Double, points and Defend."""

from analyzer.engine.chance import label
from analyzer.engine.conditions import note_use, within_limit
from analyzer.engine.effects import WAS_SAVED, affected, bonus, bonus_until, end_effects
from analyzer.engine.qualities import AFTER_A_ROLL, note_roll, trigger, trigger_talents
from analyzer.engine.ranges import range_between
from analyzer.engine.state import Uses
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Many,
    Mask,
    Short,
    changed,
    clear_bits,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    rare,
    short,
    where,
)
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import (
    REROLL,
    SECOND_ROLL,
    pool,
    roll_plain,
    roll_pool,
    spend_force,
    spend_knowledge,
    spends_points,
)
from analyzer.rules.d6.kernel.state import Craft, Duel, Person, Weapon

DOUBLE = label("double")
FIRES = event("attack", "vehicle", "person", "weapon", "target", "zone", "aim", "dice_modifier", "auto_fire")
OUTCOME = event("outcome", "total", "defense", "hit", "defended")


@inline
def range_penalty(duel: Duel, zone: Short) -> Short:
    return where(zone >= s.EXTREME, duel.extreme_penalty, only(zone == s.LONG, short(duel.long_penalty)))


@inline
def aim_bonus(duel: Duel, person: Person, zone: Short) -> Short:
    """The higher of Gunnery and Sensors, doubled at Medium or closer."""
    return where(zone <= s.MEDIUM, duel.aim_factor * person.aim, short(person.aim))


@inline
def auto_fire(duel: Duel, weapon: Weapon, dice: Short) -> Short:
    """The dice moved from the attack to the damage: all that it may, leaving 1D."""
    return minimum(maximum(dice - duel.auto_fire_leaves, 0), weapon.auto_fire)


@inline
def user_of(duel: Duel, person: Person, weapon: Weapon) -> Many[Uses]:
    """Whom "once a turn" limits."""
    return weapon.uses if duel.each_weapon_once else person.uses


@inline
def defense_of(duel: Duel, foe: Craft) -> Short:
    defense = foe.defense
    if affected(duel, foe, s.DEFENSE):
        defense += bonus(duel, foe, s.DEFENSE)
    return defense + foe.to_helm if duel.divert_raises_defense else defense


@inline
def _is_modified(duel: Duel, me: Craft, person: Person, weapon: Weapon, lanes: Mask) -> bool:
    lasting = affected(duel, me, s.ATTACK) | affected(duel, me, s.ATTACK_DICE) | changed(me, "to_gunnery") | duel.reacts
    far, aimed = duel.placed | (duel.apart > s.MEDIUM), bool(lanes & has(person.life, s.AIMING))
    return lasting | far | aimed | weapon.double | (weapon.auto_fire > 0) | spends_points(person, s.ON_ATTACK)


@rare
def _modified_total(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask, skill: int
) -> Short:
    key, user, attribute = me.label + weapon.label, user_of(duel, person, weapon), person.dice_with[weapon.index]
    zone, aiming, moved = range_between(duel, me, foe), lanes & has(person.life, s.AIMING), short(0)
    aim, penalty = short(0), range_penalty(duel, zone)
    if aiming:
        aim, penalty = only(aiming, aim_bonus(duel, person, zone)), only(~(aiming & weapon.scope), penalty)
        clear_bits(person.life, aiming, s.AIMING)
    flat = bonus(duel, me, s.ATTACK) + me.to_gunnery + aim + skill
    modifier = bonus(duel, me, s.ATTACK_DICE) - penalty + spend_knowledge(duel, me, person, s.ON_ATTACK, lanes)
    dice = pool(duel, attribute, modifier)
    if weapon.auto_fire:
        moved = only(within_limit(duel, me, me.auto_fire_limit, user, lanes), auto_fire(duel, weapon, dice))
        note_use(duel, me, me.auto_fire_limit, user, moved > 0)
        duel.moved_dice = moved
    tell(duel, lanes, FIRES, me.number, person.index, weapon.index, foe.number, zone, aim, modifier, moved)
    total = roll_pool(duel, me, person, key, dice - moved, flat, lanes)
    if weapon.double:
        twice = within_limit(duel, me, me.double_limit, user, lanes)
        note_use(duel, me, me.double_limit, user, twice)
        total = where(
            twice, maximum(total, roll_pool(duel, me, person, key + DOUBLE, dice - moved, flat, twice)), total
        )
    if duel.reacts:
        note_roll(duel, total < defense_of(duel, foe))
        kind, none = weapon.damage_type, everywhere(0)
        trigger(duel, weapon.qualities, AFTER_A_ROLL, me, person, foe, kind, user, lanes, key, none)
        trigger_talents(duel, AFTER_A_ROLL, me, person, foe, kind, lanes, key, none)
        again = duel.granted
        total = where(again, roll_pool(duel, me, person, key + SECOND_ROLL, dice - moved, flat, again), total)
    if person.force_on & s.ON_ATTACK:
        again = spend_force(duel, me, person, s.ON_ATTACK, lanes & (total < defense_of(duel, foe)))
        if again:
            dice = pool(duel, attribute, modifier + 1)
            total = where(again, roll_pool(duel, me, person, key + REROLL, dice - moved, flat, again), total)
    return total


@inline
def roll_to_hit(duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask) -> tuple[Mask, Short]:
    """Where the total meets Defense, and by how much."""
    skill = person.gunnery + me.maneuverability
    if _is_modified(duel, me, person, weapon, lanes):
        total = _modified_total(duel, me, person, weapon, foe, lanes, skill)
    else:
        tell(duel, lanes, FIRES, me.number, person.index, weapon.index, foe.number, duel.apart, 0, 0, 0)
        total = roll_plain(duel, me, person, me.label + weapon.label, person.dice_with[weapon.index], skill, lanes)
    defense = defense_of(duel, foe)
    hit, defended = lanes & (total >= defense), nowhere()
    if duel.slots_ending[WAS_SAVED] & foe.held:  # Defend lasts until it turns a hit into a miss
        defended = lanes & ~hit & (total + bonus_until(duel, foe, s.DEFENSE, WAS_SAVED) >= defense)
        end_effects(duel, foe, WAS_SAVED, defended)
    tell(duel, lanes, OUTCOME, total, defense, hit, defended)
    return hit, total - defense

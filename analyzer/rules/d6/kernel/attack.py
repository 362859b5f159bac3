"""Attack: choosing a weapon and a target, the roll against Defense, and the Destiny Die's turns of fortune."""

from analyzer.engine.bench import borrow, give_back
from analyzer.engine.chance import label
from analyzer.engine.conditions import note_use, within_limit
from analyzer.engine.effects import ATTACK_OVER, HAS_ATTACKED, IS_HIT, WAS_SAVED, bonus, bonus_until, end_effects
from analyzer.engine.movement import range_between
from analyzer.engine.qualities import BEFORE_THE_ROLL, ON_A_HIT, ON_A_MISS, ON_BEING_HIT, ON_DAMAGE
from analyzer.engine.state import can_act, count_attack, in_fight
from analyzer.engine.targets import choose_target, note_target
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, changed, everywhere, inline, maximum, minimum, nowhere, only, rule, where
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.budget import can_pay, pay
from analyzer.rules.d6.kernel.damage import strike
from analyzer.rules.d6.kernel.dice import destiny_die, pool, reroll, roll_for, spend_force, spend_knowledge
from analyzer.rules.d6.kernel.effects import settle, trigger
from analyzer.rules.d6.kernel.state import Action, Craft, Duel, Person, Weapon, aboard

DOUBLE, BEING_HIT = label("double"), label("being hit")
FIRES = event("attack", "vehicle", "person", "weapon", "target", "zone", "aim", "dice_modifier", "auto_fire")
OUTCOME = event("outcome", "total", "defense", "hit", "defended")
DESTINY = event("destiny", "vehicle", "person", "good")


@inline
def range_penalty(duel: Duel, zone: Lanes) -> Lanes:
    return where(zone >= s.EXTREME, duel.extreme_penalty, only(zone == s.LONG, duel.long_penalty))


@inline
def aim_bonus(duel: Duel, person: Person, zone: Lanes) -> Lanes:
    """The higher of Gunnery and Sensors, doubled at Medium or closer."""
    return where(zone <= s.MEDIUM, duel.aim_factor * person.aim, person.aim)


@inline
def auto_fire(duel: Duel, weapon: Weapon, dice: Lanes) -> Lanes:
    """The dice moved from the attack to the damage: all that it may, leaving 1D."""
    return minimum(maximum(dice - duel.auto_fire_leaves, 0), weapon.auto_fire)


@inline
def shoot(duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask) -> None:
    """One attack, from the first die to the last consequence."""
    key, user, kind = (
        me.label + weapon.label,
        weapon.index if duel.each_weapon_once else person.index,
        weapon.damage_type,
    )
    has_qualities = len(weapon.qualities) > 0
    if has_qualities:
        trigger(duel, weapon.qualities, BEFORE_THE_ROLL, me, foe, kind, user, lanes, key, everywhere(0))
        lanes &= can_act(duel, me) & in_fight(foe)
    zone, aim, moved = range_between(duel, me, foe), everywhere(0), everywhere(0)
    penalty = range_penalty(duel, zone) if duel.placed or duel.apart > s.MEDIUM else everywhere(0)
    if changed(person, "aiming"):
        aiming = lanes & (person.aiming != 0)
        aim, penalty = only(aiming, aim_bonus(duel, person, zone)), only(~(aiming & weapon.scope), penalty)
        person.aiming = only(~lanes, person.aiming)
    flat = bonus(duel, me, s.ATTACK) + me.to_gunnery + aim + (person.gunnery + me.maneuverability)
    modifier = bonus(duel, me, s.ATTACK_DICE) - penalty + spend_knowledge(duel, me, person, s.ON_ATTACK, lanes)
    dice = pool(duel, person.dice_with[weapon.index], modifier)
    if weapon.auto_fire:
        moved = only(within_limit(duel, me, me.auto_fire_limit, user, lanes), auto_fire(duel, weapon, dice))
        note_use(duel, me, me.auto_fire_limit, user, moved > 0)
    tell(duel, lanes, FIRES, me.number, person.index, weapon.index, foe.number, zone, aim, modifier, moved)

    total = roll_for(duel, me, person, key, dice - moved, flat, lanes)
    if weapon.double:
        twice = within_limit(duel, me, me.double_limit, user, lanes)
        note_use(duel, me, me.double_limit, user, twice)
        total = where(twice, maximum(total, reroll(duel, me, person, key + DOUBLE, dice - moved, flat, twice)), total)
    defense = foe.defense + bonus(duel, foe, s.DEFENSE)
    if duel.divert_raises_defense:
        defense += foe.to_helm
    again = spend_force(duel, me, person, s.ON_ATTACK, lanes & (total < defense))
    if again:
        dice = pool(duel, person.dice_with[weapon.index], modifier + 1)
        total = where(again, reroll(duel, me, person, key, dice - moved, flat, again), total)
    margin = total - defense
    hit, defended = lanes & (margin >= 0), nowhere()
    if duel.slots_ending[WAS_SAVED] & foe.held:  # Defend lasts until it turns a hit into a miss
        defended = lanes & ~hit & (margin + bonus_until(duel, foe, s.DEFENSE, WAS_SAVED) >= 0)
        end_effects(duel, foe, WAS_SAVED, defended)
    tell(duel, lanes, OUTCOME, total, defense, hit, defended)
    count_attack(duel, me, lanes, hit)

    if has_qualities:
        trigger(duel, weapon.qualities, ON_A_HIT, me, foe, kind, user, hit, key, margin)
    if len(foe.when_hit):
        trigger(duel, foe.when_hit, ON_BEING_HIT, foe, me, kind, 0, hit, key + BEING_HIT, margin)
    damaged = strike(duel, me, person, weapon, foe, hit, moved, key) if hit else nowhere()
    end_effects(duel, foe, IS_HIT, hit)
    end_effects(duel, foe, ATTACK_OVER, lanes)
    end_effects(duel, me, ATTACK_OVER, lanes)
    end_effects(duel, me, HAS_ATTACKED, lanes)
    if has_qualities:
        trigger(duel, weapon.qualities, ON_A_MISS, me, foe, kind, user, lanes & ~hit, key, margin)
        trigger(duel, weapon.qualities, ON_DAMAGE, me, foe, kind, user, damaged, key, margin)
        settle(duel, weapon.qualities, me, foe, key, margin)
    if len(foe.when_hit):
        settle(duel, foe.when_hit, foe, me, key + BEING_HIT, margin)


@rule
def fire(duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask) -> None:
    if me.shares_weapons or duel.placed:
        weapon.fired = where(lanes, duel.round, weapon.fired)
    shoot(duel, me, person, weapon, foe, lanes)


@rule
def _enemy_acts_at_once(duel: Duel, enemy: Craft, me: Craft, lanes: Mask) -> None:
    """The target fires back with a weapon that has not fired this round."""
    for person in enemy.crew:
        for weapon in enemy.weapons:
            lanes &= can_act(duel, enemy) & in_fight(me)
            theirs = (enemy.stand_in == person.index + 1) | (person.fires[weapon.index] != 0)
            ready = (weapon.fired != duel.round) & (range_between(duel, enemy, me) <= weapon.reach)
            here = lanes & aboard(person) & theirs & ready
            if here:
                fire(duel, enemy, person, weapon, me, here)
                lanes &= ~here


@inline
def _attack_with(duel: Duel, me: Craft, person: Person, action: Action, weapon: Weapon, lanes: Mask) -> Mask:
    """Returns where it fired: where its target was in range."""
    targets, fired = choose_target(duel, me), nowhere()
    while lanes:
        foe, facing = borrow(duel, targets, lanes)
        lanes &= ~facing
        here = (
            facing & (range_between(duel, me, foe) <= weapon.reach)
            if duel.placed
            else facing & (duel.apart <= weapon.reach)
        )
        if not here:
            continue
        pay(person, action, here & ~person.extra_attack)
        person.extra_attack &= ~here
        note_target(duel, me, foe, here)
        bad = nowhere()
        if duel.destiny_good or duel.destiny_bad:
            good, bad = destiny_die(duel, person, me.label + weapon.label, here)
            person.extra_attack |= good
            tell(duel, good | bad, DESTINY, me.number, person.index, good)
        fire(duel, me, person, weapon, foe, here)
        if bad:
            _enemy_acts_at_once(duel, foe, me, bad)
        give_back(duel, foe, facing)
        fired |= here
    return fired


@inline
def attack(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    """Fire their weapons, first listed first, for as long as they can pay."""
    while lanes:
        passed_over, again = nowhere(), nowhere()
        for index in action.weapons:
            weapon = me.weapons[index]
            ready = lanes & (can_pay(person, action) | person.extra_attack) & ~person.heavy_fired
            if weapon.heavy_frame:
                ready &= ~person.attacked
            if me.shares_weapons or duel.placed:
                ready &= weapon.fired != duel.round
            if ready:
                fired = _attack_with(duel, me, person, action, weapon, ready)
                person.attacked |= fired
                person.heavy_fired |= fired & weapon.heavy_frame
                again, passed_over = again | (passed_over & fired), passed_over | (ready & ~fired)
                lanes &= can_act(duel, me) & aboard(person)
        lanes &= again & duel.placed  # a new target may be in range of a weapon that the last was not

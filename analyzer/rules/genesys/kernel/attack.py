"""An attack, from the choice of weapon and target to its last consequence, and a Guided shot's second try."""

from analyzer.engine.bench import borrow, give_back
from analyzer.engine.chance import NEXT_DRAW, label
from analyzer.engine.conditions import where_met
from analyzer.engine.effects import ATTACK_OVER, HAS_ATTACKED, IS_HIT, WAS_SAVED, bonus, end_effects
from analyzer.engine.movement import range_between
from analyzer.engine.qualities import BEFORE_THE_ROLL, ON_A_HIT, ON_A_MISS, ON_BEING_HIT, ON_DAMAGE
from analyzer.engine.state import ONE_ATTACK, count_attack, count_damage, in_fight, mark, undecided
from analyzer.engine.targets import choose_target, note_target
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, changed, everywhere, inline, maximum, minimum, nowhere, only, rule
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import dice
from analyzer.rules.genesys.kernel.criticals import critical_hit
from analyzer.rules.genesys.kernel.effects import settle, trigger
from analyzer.rules.genesys.kernel.hits import DEALT, armor_against, deal, meet_blanket, past_armor
from analyzer.rules.genesys.kernel.shields import zone_hit
from analyzer.rules.genesys.kernel.spending import spend, total_damage
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Gun, Person, Shot, Weapon
from analyzer.rules.genesys.kernel.targeting import gather_attack
from analyzer.rules.genesys.kernel.threats import threaten
from analyzer.rules.genesys.kernel.weapons import can_fire, expend

CRITICAL, BEING_HIT, SECOND_TRY = label("critical"), label("being hit"), label("second try")
MOST_TRIES = 20
FIRES = event("attack", "vehicle", "person", "weapon", "target", "band", "auto_fire", "second_try")
OUTCOME = event("outcome", "hit")
VOLLEY = event("barrage", "weapons")
BOOSTED = event("barrage damage", "damage")
PINNED = event("pinned", "vehicle", "difficulty")


@rule
def _roll_criticals(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, key: Lanes) -> None:
    """One roll a hit. Purchases beyond that add 10 each to the last roll."""
    shot = duel.shot
    rolls = minimum(shot.criticals, shot.hits if duel.spreads_criticals else everywhere(1))
    lanes, made = shot.critical & shot.damaging, 0
    while lanes:
        made += 1
        plus = duel.critical_step * (only(rolls == made, shot.criticals - rolls) + weapon.vicious)
        critical_hit(duel, foe, lanes, plus, shot.zone, me.component, key + (CRITICAL + made * NEXT_DRAW))
        lanes &= rolls > made


@inline
def _weigh_hit(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, shot: Shot, hit: Mask, successes: Lanes) -> None:
    """Each hit deals base damage + net successes - Armor."""
    raw, armor = successes + weapon.damage + bonus(duel, me, c.DAMAGE), armor_against(duel, weapon, foe)
    damage = past_armor(weapon, raw, armor)
    shot.successes, shot.raw, shot.armor, shot.damage, shot.hits = successes, raw, armor, damage, everywhere(1)
    shot.hit, shot.damaging = hit, hit & (damage > 0)
    shot.critical = shot.boosted = nowhere()


@inline
def _land(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, shot: Shot, key: Lanes) -> None:
    landed, total = shot.hit & in_fight(foe), total_damage(weapon, shot)
    tell(duel, landed, DEALT, foe.number, shot.raw, weapon.divisor, maximum(shot.armor, 0), shot.damage, shot.hits)
    tell(duel, shot.boosted, BOOSTED, total)
    dealt = deal(duel, weapon, foe, landed & shot.damaging, total)
    count_damage(duel, me, shot.hit & ~shot.damaging & (shot.damage == 0), dealt)
    if shot.critical:
        _roll_criticals(duel, me, weapon, foe, key)
    if weapon.tractor:
        foe.pinned = maximum(foe.pinned, only(shot.hit, weapon.tractor))
        tell(duel, shot.hit & in_fight(foe), PINNED, foe.number, foe.pinned)


@rule
def _qualities_after(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask, key: Lanes
) -> None:
    shot, qualities = duel.shot, weapon.qualities
    end_effects(duel, foe, ATTACK_OVER, lanes)
    end_effects(duel, me, ATTACK_OVER, lanes)
    trigger(duel, qualities, ON_A_MISS, me, foe, -1, person.index, lanes & ~shot.hit, key, shot.successes)
    trigger(duel, qualities, ON_DAMAGE, me, foe, -1, person.index, shot.damaging, key, shot.successes)
    settle(duel, qualities, me, foe, key, shot.successes)
    settle(duel, foe.when_hit, foe, me, key + BEING_HIT, shot.successes)


@rule
def resolve(duel: Duel, me: Craft, person: Person, gun: Gun, foe: Craft, lanes: Mask, salt: int) -> None:
    shot, weapon = duel.shot, me.weapons[gun.weapon]
    key, homebrew = me.label + (weapon.label + salt), len(weapon.qualities) + len(foe.when_hit) > 0
    band = range_between(duel, me, foe)
    tell(duel, lanes, FIRES, me.number, person.index, weapon.index, foe.number, band, shot.auto_fire, shot.second_try)
    unharmed = foe.strain == foe.whole_strain if weapon.ion else foe.hull == foe.whole_hull
    if homebrew:
        trigger(duel, weapon.qualities, BEFORE_THE_ROLL, me, foe, -1, person.index, lanes, key, everywhere(0))
        lanes &= undecided(duel) & in_fight(foe) & (in_fight(me) | shot.second_try)
    shot.zone = zone_hit(me, foe)
    gather_attack(duel, me, person, gun, weapon, foe, shot, lanes)
    symbols = dice.roll(duel, key, lanes)
    successes = dice.successes(symbols)
    hit = lanes & (successes > 0)
    tell(duel, lanes, OUTCOME, hit)
    count_attack(duel, me, lanes, hit)
    if homebrew:
        trigger(duel, weapon.qualities, ON_A_HIT, me, foe, -1, person.index, hit, key, successes)
        trigger(duel, foe.when_hit, ON_BEING_HIT, foe, me, -1, 0, hit, key + BEING_HIT, successes)
    _weigh_hit(duel, me, weapon, foe, shot, hit, successes)
    if duel.ends_in_attacks:
        end_effects(duel, foe, IS_HIT, hit)
        end_effects(duel, foe, WAS_SAVED, lanes & ~hit)
        end_effects(duel, me, HAS_ATTACKED, lanes)

    spending = lanes & (duel.guided_spends or not shot.second_try)
    shot.common, shot.rare = only(spending, maximum(dice.advantage(symbols), 0)), only(spending, dice.triumphs(symbols))
    spend(duel, me, person, gun, foe, shot, spending)
    _land(duel, me, weapon, foe, shot, key)
    if homebrew:
        _qualities_after(duel, me, person, weapon, foe, lanes, key)
    killed = hit & unharmed & ~in_fight(foe)
    if killed:
        mark(foe, killed, ONE_ATTACK)

    shot.common, shot.rare = (
        only(spending, maximum(-dice.advantage(symbols), 0)),
        only(spending, dice.despairs(symbols)),
    )
    if changed(foe, "blanket") and not (me.large or shot.second_try):
        meet_blanket(duel, me, foe, lanes, shot)
    threaten(duel, me, person, weapon, foe, shot, spending, key)


@rule
def _concentrate(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask) -> Mask:
    """All like weapons that can fire do so as one. Returns where at least two can."""
    lanes &= (me.speed <= duel.barrage_speed) & foe.large
    volley = everywhere(0)
    for index in weapon.likes:
        volley += only(can_fire(duel, me, me.weapons[index], foe, lanes), 1)
    lanes &= volley > 1
    for index in weapon.likes:
        if index != weapon.index:
            like = me.weapons[index]
            expend(duel, me, like, can_fire(duel, me, like, foe, lanes))
    duel.shot.volley = volley
    tell(duel, lanes, VOLLEY, volley)
    return lanes


@inline
def _fire_first(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask) -> None:
    """Fire the first of their weapons that can."""
    for gun in person.guns:
        weapon = me.weapons[gun.weapon]
        here = can_fire(duel, me, weapon, foe, lanes)
        if action.kind == c.BARRAGING and here:
            here = _concentrate(duel, me, weapon, foe, here)
        if here:
            lanes &= ~here
            person.action_used |= here
            me.has_attacked |= here
            note_target(duel, me, foe, here)
            expend(duel, me, weapon, here)
            shot = duel.shot
            shot.auto_fire, shot.second_try = gun.auto_fire and action.argument != 0, False
            shot.barrage = action.kind == c.BARRAGING
            resolve(duel, me, person, gun, foe, here, 0)


@inline
def attack(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    lanes = where_met(duel, me, action.when, lanes)
    if me.minions:
        lanes &= ~me.has_attacked
    targets = choose_target(duel, me)
    while lanes:
        foe, facing = borrow(duel, targets, lanes)
        _fire_first(duel, me, person, action, foe, facing)
        give_back(duel, foe, facing)
        lanes &= ~facing


@inline
def _try_again(duel: Duel, me: Craft, person: Person, lanes: Mask, salt: int) -> None:
    seeking, shot = person.seeking, duel.shot
    person.seeking = only(~lanes, seeking)
    shot.auto_fire, shot.barrage, shot.second_try = False, False, True
    for gun in person.guns:
        left = lanes & (seeking >> 8 == gun.index)
        while left:
            foe, facing = borrow(duel, (seeking & 255) - 1, left)
            resolve(duel, me, person, gun, foe, facing & in_fight(foe) & undecided(duel), salt)
            give_back(duel, foe, facing)
            left &= ~facing


@rule
def second_tries(duel: Duel, lanes: Mask) -> None:
    """At the round's end, each Guided shot that missed attacks again."""
    for me in duel.vehicles:
        for person in me.crew:
            tries = 0
            while changed(person, "seeking") and lanes & (person.seeking != 0) and tries < MOST_TRIES:
                tries += 1
                _try_again(duel, me, person, lanes & (person.seeking != 0), SECOND_TRY * tries)

"""An attack, from the choice of weapon and target to its last consequence, and a Guided shot's second try."""

from analyzer.engine import actions
from analyzer.engine.chance import NEXT_DRAW, label
from analyzer.engine.copies import borrow, give_back
from analyzer.engine.effects import (
    ATTACK_OVER,
    HAS_ATTACKED,
    IS_HIT,
    WAS_SAVED,
    affected,
    bonus,
    end_effects,
    step_down,
    step_up,
)
from analyzer.engine.morale import check_morale
from analyzer.engine.qualities import (
    AFTER_A_ROLL,
    BEFORE_THE_ROLL,
    ON_A_HIT,
    ON_A_MISS,
    ON_BEING_HIT,
    ON_DAMAGE,
    SOFTENING,
    answer,
    settle,
    trigger,
    trigger_talents,
)
from analyzer.engine.ranges import range_between
from analyzer.engine.state import ONE_ATTACK, YIELDED, can_act, count_attack, count_damage, in_fight, mark, undecided
from analyzer.engine.targets import face_target, note_target
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    changed,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    out_of_line,
    rare,
    short,
)
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import dice
from analyzer.rules.genesys.kernel.budget import use_action
from analyzer.rules.genesys.kernel.checks import look_at, roll_again
from analyzer.rules.genesys.kernel.criticals import critical_hit
from analyzer.rules.genesys.kernel.effects import lose
from analyzer.rules.genesys.kernel.harm import brace_anew
from analyzer.rules.genesys.kernel.hits import DEALT, armor_against, deal, meet_blanket, past_armor, softened
from analyzer.rules.genesys.kernel.purse import open_purse
from analyzer.rules.genesys.kernel.shields import zone_hit
from analyzer.rules.genesys.kernel.spending import boost_one_hit, spend, total_damage
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Gun, Person, Shot, Weapon
from analyzer.rules.genesys.kernel.story import call_on_story, pass_points
from analyzer.rules.genesys.kernel.talents import foresee
from analyzer.rules.genesys.kernel.targeting import gather_attack
from analyzer.rules.genesys.kernel.threats import threaten
from analyzer.rules.genesys.kernel.weapons import can_fire, expend, why_not_fired

CRITICAL, BEING_HIT, SECOND_TRY = label("critical"), label("being hit"), label("second try")
MOST_TRIES = 20
FIRES = event("attack", "vehicle", "person", "weapon", "target", "band", "auto_fire", "second_try")
OUTCOME = event("outcome", "hit")
HOLDS_FIRE = event("holds fire", "vehicle", "person", "weapon", "why")
VOLLEY = event("barrage", "weapons")
BOOSTED = event("one hit", "damage")
PINNED = event("pinned", "vehicle", "difficulty")


@out_of_line
def _roll_criticals(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, key: Lanes) -> None:
    """One roll a hit. Purchases beyond that add 10 each to the last roll."""
    shot = duel.shot
    rolls = minimum(shot.criticals, shot.hits if duel.spreads_criticals else short(1))
    lanes, made = shot.critical & shot.damaging, 0
    while lanes:
        made += 1
        plus = duel.critical_step * (only(rolls == made, shot.criticals - rolls) + weapon.vicious)
        critical_hit(duel, foe, lanes, plus, shot.zone, me.component, key + (CRITICAL + made * NEXT_DRAW))
        lanes &= rolls > made


@inline
def _weigh_hit(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, shot: Shot) -> None:
    """Each hit deals base damage + net successes - Armor."""
    raw, armor = shot.symbols.successes + weapon.damage, foe.armor - weapon.ignores
    if affected(duel, me, c.DAMAGE) or affected(duel, foe, c.ARMOR):
        raw, armor = raw + bonus(duel, me, c.DAMAGE), armor_against(duel, weapon, foe)
    if shot.barrage or len(weapon.qualities) or duel.reacts or len(duel.trace):
        shot.raw, shot.armor = raw, armor
    shot.damage, shot.hits = past_armor(weapon, raw, armor), short(1)
    shot.damaging = shot.hit & (shot.damage > 0)
    shot.critical = shot.boosted = shot.traded = nowhere()
    if duel.reacts and affected(duel, me, c.ONE_HIT):
        boost_one_hit(weapon, shot, shot.hit, bonus(duel, me, c.ONE_HIT))


@inline
def _land(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, shot: Shot, purpose: int) -> None:
    landed, total = shot.hit & in_fight(foe), total_damage(weapon, shot)
    tell(duel, landed, DEALT, foe.number, shot.raw, weapon.divisor, maximum(shot.armor, 0), shot.damage, shot.hits)
    tell(duel, shot.boosted, BOOSTED, total)
    stopped, landed = shot.hit & ~shot.damaging & ~shot.traded, landed & shot.damaging
    if foe.triggers & SOFTENING:
        key = me.label + purpose
        landed, total = softened(duel, me, weapon, foe, weapon.tag, landed, total, shot.damage, shot.hits, key)
        shot.damaging = landed
    count_damage(duel, me, stopped, deal(duel, weapon, foe, landed, total))
    if shot.critical:
        _roll_criticals(duel, me, weapon, foe, me.label + purpose)
    if weapon.tractor:
        foe.pinned = maximum(foe.pinned, only(shot.hit, short(weapon.tractor)))
        tell(duel, shot.hit & in_fight(foe), PINNED, foe.number, foe.pinned)


@rare
def _trigger(
    duel: Duel,
    moment: int,
    me: Craft,
    person: Person,
    weapon: Weapon,
    foe: Craft,
    lanes: Mask,
    key: Lanes,
    margin: Lanes,
) -> None:
    trigger(duel, weapon.qualities, moment, me, person, foe, weapon.tag, person.uses, lanes, key, margin)
    trigger_talents(duel, moment, me, person, foe, weapon.tag, lanes, key, margin)


@rare
def _roll_eventfully(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask, purpose: int
) -> None:
    """With Story Points before it, and perhaps a second roll. A Guided shot's second try is nobody's check."""
    call_on_story(duel, me, person, foe, c.ON_ATTACK, lanes)
    dice.roll(duel, me, purpose, lanes, duel.checked)
    look_at(duel)
    _trigger(duel, AFTER_A_ROLL, me, person, weapon, foe, lanes, me.label + purpose, everywhere(0))
    roll_again(duel, me, purpose)
    dice.take_symbols(duel.shot.symbols, duel.checked, lanes)


@rare
def _qualities_before(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask, purpose: int
) -> Mask:
    """Returns where the attack goes ahead."""
    _trigger(duel, BEFORE_THE_ROLL, me, person, weapon, foe, lanes, me.label + purpose, everywhere(0))
    return lanes & undecided(duel) & in_fight(foe) & (in_fight(me) | duel.shot.second_try)


@rare
def _qualities_on_a_hit(duel: Duel, me: Craft, person: Person, gun: Gun, foe: Craft, purpose: int) -> None:
    weapon = me.weapons[gun.weapon]
    if duel.reacts:
        foresee(duel, me, gun, foe)
    hit, key, successes = duel.shot.hit, me.label + purpose, duel.shot.symbols.successes
    _trigger(duel, ON_A_HIT, me, person, weapon, foe, hit, key, successes)
    answer(duel, ON_BEING_HIT, foe, me, weapon.tag, hit, key + BEING_HIT, successes)


@rare
def _end_effects(duel: Duel, me: Craft, foe: Craft, lanes: Mask) -> None:
    """Before anything is bought, so that what a free maneuver gives lasts until the next attack."""
    end_effects(duel, foe, IS_HIT, duel.shot.hit)
    end_effects(duel, foe, WAS_SAVED, lanes & ~duel.shot.hit)
    end_effects(duel, me, HAS_ATTACKED, lanes)
    if not duel.shot.second_try:
        lose(me, duel.slots_ending[c.AIM_ENDS], lanes)


@rare
def _qualities_after(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask, purpose: int
) -> None:
    shot, qualities, key, successes = duel.shot, weapon.qualities, me.label + purpose, duel.shot.symbols.successes
    end_effects(duel, foe, ATTACK_OVER, lanes)
    end_effects(duel, me, ATTACK_OVER, lanes)
    _trigger(duel, ON_A_MISS, me, person, weapon, foe, lanes & ~shot.hit, key, successes)
    _trigger(duel, ON_DAMAGE, me, person, weapon, foe, shot.damaging, key, successes)
    settle(duel, qualities, me, foe, key, successes)
    settle(duel, foe.when_hit, foe, me, key + BEING_HIT, successes)


@out_of_line
def resolve(duel: Duel, me: Craft, person: Person, gun: Gun, foe: Craft, lanes: Mask, salt: int) -> None:
    shot, weapon = duel.shot, me.weapons[gun.weapon]
    purpose, homebrew = weapon.label + salt, len(weapon.qualities) + len(foe.when_hit) + duel.reacts > 0
    band = range_between(duel, me, foe) if len(duel.trace) else short(0)
    tell(duel, lanes, FIRES, me.number, person.index, weapon.index, foe.number, band, shot.auto_fire, shot.second_try)
    unharmed, shot.zone = ~has(foe.status, c.HARMED), zone_hit(me, foe)
    brace_anew(duel, me, lanes)
    brace_anew(duel, foe, lanes)
    if homebrew:
        lanes = _qualities_before(duel, me, person, weapon, foe, lanes, purpose)
    gather_attack(duel, me, person, gun, weapon, foe, lanes)
    if duel.reacts and not shot.second_try:
        _roll_eventfully(duel, me, person, weapon, foe, lanes, purpose)
    else:
        dice.roll(duel, me, purpose, lanes, shot.symbols)
    hit = shot.hit = lanes & (shot.symbols.successes > 0)
    tell(duel, lanes, OUTCOME, hit)
    count_attack(duel, me, lanes, hit)
    if homebrew:
        _qualities_on_a_hit(duel, me, person, gun, foe, purpose)
    _weigh_hit(duel, me, weapon, foe, shot)
    if duel.ends_in_attacks:
        _end_effects(duel, me, foe, lanes)
    spends = duel.guided_spends or not shot.second_try
    if spends and len(gun.spend):
        open_purse(shot, gun.spend, shot.symbols.advantage, shot.symbols.triumphs)
        spend(duel, me, person, gun, foe, shot, lanes)
    _land(duel, me, weapon, foe, shot, purpose)
    if homebrew:
        _qualities_after(duel, me, person, weapon, foe, lanes, purpose)
    mark(foe, lanes & unharmed & ~in_fight(foe), ONE_ATTACK)
    if spends:
        open_purse(shot, person.threat, -shot.symbols.advantage, shot.symbols.despairs)
        if changed(foe, "blanket") and not (me.large or shot.second_try):
            meet_blanket(duel, me, foe, lanes, shot)
        threaten(duel, me, person, weapon, foe, shot, lanes, purpose)
    check_morale(duel, me, foe, lanes)
    if foe.may_yield:
        mark(foe, lanes & unharmed & has(foe.status, YIELDED), ONE_ATTACK)


@rare
def _concentrate(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask) -> Mask:
    """All like weapons that can fire do so as one. Returns where at least two can."""
    lanes &= (me.speed <= duel.barrage_speed) & foe.large
    volley = short(0)
    for index in weapon.likes:
        volley += only(can_fire(duel, me, me.weapons[index], foe, lanes), short(1))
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
        if action.barrage and here:
            here = _concentrate(duel, me, weapon, foe, here)
        if here:
            lanes &= ~here
            use_action(duel, me, person, action, here)
            person.has_fired |= here
            me.has_attacked |= here
            note_target(duel, me, person.target, foe, here)
            expend(duel, me, weapon, here)
            shot = duel.shot
            shot.auto_fire, shot.second_try = gun.auto_fire and action.argument != 0, False
            shot.barrage = action.barrage
            resolve(duel, me, person, gun, foe, here, 0)


@supplies(actions.attack)
@inline
def attack(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    if me.minions:
        lanes &= ~me.has_attacked
    while lanes:
        foe, facing = face_target(duel, me, person.name, person.target, lanes)
        _fire_first(duel, me, person, action, foe, facing)
        give_back(duel, foe)
        lanes &= ~facing


@rare
def tell_why_not(duel: Duel, me: Craft, person: Person, lanes: Mask) -> None:
    """For replay: of one who has a weapon, and has not fired."""
    lanes &= can_act(duel, me) & ~person.has_fired
    if lanes and person.fires:
        foe = face_target(duel, me, person.name, person.target, lanes)[0]
        for gun in person.guns:
            weapon = me.weapons[gun.weapon]
            tell(duel, lanes, HOLDS_FIRE, me.number, person.index, weapon.index, why_not_fired(duel, me, weapon, foe))


@inline
def _try_again(duel: Duel, me: Craft, person: Person, lanes: Mask, salt: int) -> None:
    seeking, shot = person.seeking, duel.shot
    person.seeking = only(~lanes, seeking)
    shot.auto_fire, shot.barrage, shot.second_try = False, False, True
    for gun in person.guns:
        left = lanes & (seeking >> 8 == gun.index)
        while left:
            foe, facing = borrow(duel, short(seeking & 255) - 1, left)
            step_up(duel, me, person)
            resolve(duel, me, person, gun, foe, facing & in_fight(foe) & undecided(duel), salt)
            step_down(duel, me, person)
            pass_points(duel)
            give_back(duel, foe)
            left &= ~facing


@rare
def second_tries(duel: Duel, lanes: Mask) -> None:
    """At the round's end, each Guided shot that missed attacks again, in the order that they were fired."""
    for tries in range(1, MOST_TRIES + 1):
        last = duel.launched
        due = lanes & (duel.landed < last)
        if not due:
            break
        while due:
            duel.landed += only(due, 1)
            for me in duel.vehicles:
                for person in me.crew:
                    if changed(person, "launch") and due & (person.launch == duel.landed):
                        _try_again(duel, me, person, due & (person.launch == duel.landed), SECOND_TRY * tries)
            due &= duel.landed < last

"""The `spend` list: what an attacker's Advantage and Triumph buy. Nothing is bought that could have no effect."""

from analyzer.engine.chance import NEXT_DRAW
from analyzer.engine.effects import bonus
from analyzer.engine.qualities import ON_A_HIT, ON_A_MISS, SOFTENING, applies, note_damage, use
from analyzer.engine.state import holds, in_fight
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    has,
    inline,
    maximum,
    minimum,
    only,
    out_of_line,
    rare,
    short,
    where,
)
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.components import knock_out
from analyzer.rules.genesys.kernel.effects import lose
from analyzer.rules.genesys.kernel.hits import (
    MOST_DAMAGE,
    armor_against,
    blast,
    past_armor,
    slack_of,
    spoil_aim,
    worth_blasting,
)
from analyzer.rules.genesys.kernel.purse import affordable, buy, buy_at, buy_gift, buy_maneuver, buy_many
from analyzer.rules.genesys.kernel.state import Craft, Duel, Gun, Person, Purchase, Shot, Weapon


@inline
def total_damage(weapon: Weapon, shot: Shot) -> Lanes:
    total = shot.damage * shot.hits
    if shot.boosted:
        total += only(shot.boosted, past_armor(weapon, shot.raw + shot.extra, shot.armor) - shot.damage)
    return total


@rare
def boost_one_hit(weapon: Weapon, shot: Shot, lanes: Mask, more: Short) -> None:
    shot.extra = only(shot.boosted, shot.extra) + only(lanes, more)
    lanes &= (more > 0) & (past_armor(weapon, shot.raw + shot.extra, shot.armor) > 0)
    shot.boosted |= lanes
    shot.damaging |= lanes


@inline
def _survives(duel: Duel, weapon: Weapon, foe: Craft, shot: Shot) -> Mask:
    """Where the target may still be in the fight after the damage bought so far."""
    return (total_damage(weapon, shot) <= slack_of(duel, weapon, foe)) | (foe.triggers & SOFTENING != 0)


@out_of_line
def _hits_wanted(duel: Duel, weapon: Weapon, foe: Craft, shot: Shot) -> Short:
    """How many more would take it out."""
    if foe.triggers & SOFTENING:
        return short(c.UNLIMITED)
    left = slack_of(duel, weapon, foe) - total_damage(weapon, shot)
    return only(left >= 0, short(minimum(maximum(left, 0), MOST_DAMAGE) // maximum(shot.damage, 1)) + 1)


@out_of_line
def _buy_criticals(duel: Duel, weapon: Weapon, foe: Craft, purchase: Purchase) -> None:
    """On a minion group there is no roll to add to, so each needs a hit of its own."""
    shot = duel.shot
    most = short(c.UNLIMITED)
    if foe.minions:
        most = shot.hits if duel.spreads_criticals else short(1)
    most = only(shot.damaging & _survives(duel, weapon, foe, shot), most)
    shot.criticals = buy_many(duel, shot, purchase, purchase.cost + foe.massive, most)
    shot.critical = shot.criticals > 0


@rare
def _buy_component(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    """In place of the damage, and so not once more damage or a critical has been bought."""
    shot = duel.shot
    lanes &= shot.damaging & (shot.hits == 1) & ~shot.critical & ~shot.boosted & _survives(duel, weapon, foe, shot)
    lanes = buy(duel, purchase, lanes)
    shot.damaging &= ~lanes
    shot.traded |= lanes
    shot.hits = only(~lanes, shot.hits)
    has_acted = (foe.last_turn == duel.round) | shot.second_try
    back = short(c.FOR_GOOD) if purchase.amount else duel.round + only(has_acted, short(1)) + duel.disabled_rounds
    knock_out(duel, foe, me.component, lanes, back)


@rare
def _buy_quality(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, bought: Purchase, lanes: Mask
) -> None:
    """A designer's own. It may change the damage or the Armor of this very attack."""
    shot, quality = duel.shot, (person.talents if bought.talent else weapon.qualities)[bought.amount]
    lanes &= shot.hit if quality.trigger == ON_A_HIT else ~shot.hit if quality.trigger == ON_A_MISS else shot.damaging
    for repeat in range(quality.repeats):
        if duel.reacts:
            note_damage(duel, foe, total_damage(weapon, shot), slack_of(duel, weapon, foe))
        lanes = applies(duel, quality, me, person, foe, weapon.tag, person.uses, lanes, shot.symbols.successes)
        lanes = buy(duel, bought, lanes)
        if not lanes:
            return
        damage, armor, once = bonus(duel, me, c.DAMAGE), armor_against(duel, weapon, foe), bonus(duel, me, c.ONE_HIT)
        key = me.label + (weapon.label + repeat * NEXT_DRAW)
        use(duel, quality, me, person, foe, person.uses, lanes, key, shot.symbols.successes)
        shot.raw += bonus(duel, me, c.DAMAGE) - damage
        shot.armor += armor_against(duel, weapon, foe) - armor
        shot.damage = past_armor(weapon, shot.raw, shot.armor)
        shot.damaging = (shot.hit & (shot.damage > 0) & ~shot.traded) | shot.boosted
        boost_one_hit(weapon, shot, lanes & shot.hit & ~shot.traded, bonus(duel, me, c.ONE_HIT) - once)


@inline
def _buy_blast(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    shot = duel.shot
    lanes = worth_blasting(duel, me, weapon, foe, lanes, shot)
    lanes = buy(duel, purchase, lanes & shot.hit) | buy_at(duel, purchase, duel.blast_on_a_miss, lanes & ~shot.hit)
    if lanes:
        blast(duel, me, weapon, foe, lanes, shot)


@inline
def _buy_broken_aim(duel: Duel, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    steady = holds(foe, duel.stay_slots)
    for person in foe.crew:
        steady |= has(person.aim, c.AIMED)
    buy(duel, purchase, lanes & steady)
    lose(foe, duel.stay_slots, lanes)
    spoil_aim(duel, foe, lanes)


@out_of_line
def _buy_other(duel: Duel, me: Craft, person: Person, gun: Gun, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    shot, kind, weapon = duel.shot, purchase.kind, me.weapons[gun.weapon]
    if kind == c.BLAST:
        _buy_blast(duel, me, weapon, foe, purchase, lanes)
        return
    lanes = affordable(shot, purchase, lanes & in_fight(foe))
    if not lanes:
        return
    if kind == c.GUIDED:
        lanes &= ~shot.hit & (duel.guided_repeats or not shot.second_try)
        lanes = buy(duel, purchase, lanes)
        person.seeking = where(lanes, (foe.number + 1) | (gun.index << 8), person.seeking)
        duel.launched += only(lanes, 1)
        person.launch = where(lanes, duel.launched, person.launch)
        duel.seeks = True
    elif kind == c.BARRAGE:
        if shot.barrage:
            lanes &= shot.hit & ~shot.traded & (past_armor(weapon, shot.raw + shot.volley, shot.armor) > 0)
            boost_one_hit(weapon, shot, buy(duel, purchase, lanes), shot.volley)
    elif kind == c.COMPONENT:
        _buy_component(duel, me, weapon, foe, purchase, lanes)
    elif kind == c.IGNORE_TERRAIN:
        buy(duel, purchase, lanes & duel.terrain)
        me.clear_until = where(lanes, duel.round + 1, me.clear_until)
    elif kind == c.BREAK_AIM:
        _buy_broken_aim(duel, foe, purchase, lanes)
    elif kind == c.QUALITY:
        _buy_quality(duel, me, person, weapon, foe, purchase, lanes)
    elif not shot.second_try:
        buy_maneuver(duel, me, person, foe, purchase, lanes, 0)


@inline
def spend(duel: Duel, me: Craft, person: Person, gun: Gun, foe: Craft, shot: Shot, lanes: Mask) -> None:
    """With other enemies to think of, nothing more is spent on one that the damage already takes out."""
    thrifty = len(duel.sides[me.side].enemies) > 1
    for purchase in gun.spend:
        if purchase.kind == c.MORE_HITS:
            if shot.auto_fire or purchase.amount < c.UNLIMITED:
                biting = shot.damaging & (shot.damage > 0) if shot.boosted else shot.damaging
                most = only(biting, short(purchase.amount))
                if thrifty:
                    most = minimum(most, _hits_wanted(duel, me.weapons[gun.weapon], foe, shot))
                shot.hits += buy_many(duel, shot, purchase, purchase.cost, most)
        elif purchase.kind == c.CRITICAL:
            _buy_criticals(duel, me.weapons[gun.weapon], foe, purchase)
        elif purchase.kind == c.GIFT:
            of_target = thrifty and purchase.to == c.TO_TARGET
            here = lanes & (~shot.damaging | _survives(duel, me.weapons[gun.weapon], foe, shot)) if of_target else lanes
            buy_gift(duel, me, person, foe, purchase, here)
        else:
            _buy_other(duel, me, person, gun, foe, purchase, lanes)

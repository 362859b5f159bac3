"""What Genesys asks of a talent: that it would do anything. And the damage that a gunner foresees as they choose."""

from analyzer.engine import qualities
from analyzer.engine.declared import TARGET, Effect, Quality
from analyzer.engine.effects import bonus
from analyzer.engine.qualities import ON_A_HIT, note_damage
from analyzer.lanes import Mask, has, inline, maximum, minimum, nowhere, rare, short
from analyzer.lanes.hooks import supplies
from analyzer.lanes.shorts import over, times
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.hits import armor_against, past_armor, slack_of
from analyzer.rules.genesys.kernel.shields import defense_of, zone_hit
from analyzer.rules.genesys.kernel.state import Craft, Duel, Gun, Person


@inline
def _of_use(duel: Duel, quality: Quality, effect: Effect, me: Craft, foe: Craft) -> Mask:
    shot = duel.shot
    if effect.stat == c.ZONE_DEFENSE and effect.on == TARGET:
        return defense_of(duel, foe, zone_hit(me, foe)) > 0
    if effect.stat == c.TO_STRAIN:
        bearable = (minimum(duel.incoming, effect.amount) <= me.strain - me.strain_floor) | me.survives_strain
        return nowhere() if duel.ionized or me.strain_as_trauma else bearable
    if effect.stat == c.ONE_HIT and quality.trigger == ON_A_HIT and not (len(quality.later) or effect.rolled):
        weapon, raw = me.weapons[shot.weapon], shot.raw + bonus(duel, me, c.ONE_HIT)
        return past_armor(weapon, raw + effect.amount, shot.armor) > past_armor(weapon, raw, shot.armor)
    return ~nowhere()


@supplies(qualities.can_use)
@inline
def can_use(duel: Duel, quality: Quality, me: Craft, person: Person, foe: Craft, lanes: Mask) -> Mask:
    for effect in quality.sole:
        lanes &= _of_use(duel, quality, effect, me, foe)
    return lanes & (person.at_helm or not quality.piloted)


@rare
def foresee(duel: Duel, me: Craft, gun: Gun, foe: Craft) -> None:
    """What an attack that has hit would deal, with all the further hits that its symbols could buy."""
    shot, weapon = duel.shot, me.weapons[gun.weapon]
    shot.weapon, duel.halved = gun.weapon, has(foe.harm, c.HALVED)
    shot.raw = shot.symbols.successes + weapon.damage + bonus(duel, me, c.DAMAGE)
    shot.armor = armor_against(duel, weapon, foe)
    common, triumphs, hits = maximum(shot.symbols.advantage, 0), shot.symbols.triumphs, short(0)
    for purchase in gun.spend:
        buys = duel.guided_spends or not shot.second_try
        if buys and purchase.kind == c.MORE_HITS and (shot.auto_fire or purchase.amount < c.UNLIMITED):
            plainly = minimum(over(common, purchase.cost), purchase.amount)
            luckily = minimum(triumphs, purchase.amount - plainly)
            common, triumphs, hits = (
                common - times(plainly, purchase.cost),
                triumphs - luckily,
                hits + plainly + luckily,
            )
    first = past_armor(weapon, shot.raw + bonus(duel, me, c.ONE_HIT), shot.armor)
    note_damage(duel, foe, first + hits * past_armor(weapon, shot.raw, shot.armor), slack_of(duel, weapon, foe))

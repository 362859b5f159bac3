"""What a hit does: the damage roll, scale, Armor and shields."""

from analyzer.engine.chance import label
from analyzer.engine.effects import affected, bonus
from analyzer.engine.qualities import ON_TAKING_DAMAGE, SOFTENING, soften
from analyzer.engine.state import count_damage, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    changed,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import destiny_die, roll, roll_each
from analyzer.rules.d6.kernel.effects import ignite
from analyzer.rules.d6.kernel.resolve import fate_threatens, suffer
from analyzer.rules.d6.kernel.state import Craft, Duel, Person, Weapon, downed

DAMAGE = label("damage")
# Far above any Resolve, and small enough to scale without overflowing.
MOST_DAMAGE, MOST_DAMAGE_DICE = 1 << 20, 100
ROLLED = event("damage roll", "bonus", "rolled", "destiny")
DEALT = event("damage", "target", "scale_steps", "armor", "damage")
BURNT_OUT = event("burn out", "vehicle")
SHRUGGED = event("unbreakable", "vehicle")


@inline
def scaled(duel: Duel, damage: Lanes, steps: int) -> Lanes:
    """Doubled for each step that the weapon is above its target, and halved for each step below, rounding once."""
    if steps >= 0:
        return damage * duel.powers[steps] if steps else damage
    over = duel.powers[-steps]
    return (damage + (over - 1 if duel.round_up else 0)) // over


@inline
def past_armor(duel: Duel, rolled: Lanes, after_scale: Lanes | int, steps: int, armor: Lanes) -> Lanes:
    if steps and duel.scale_after_armor:
        left = scaled(duel, maximum(rolled - armor, 0), steps) + after_scale
    else:
        left = scaled(duel, rolled, steps) + after_scale - armor
    return maximum(left, duel.minimum_damage)


@inline
def armor_from(duel: Duel, rating: Short, extra: Short, pierced: Mask) -> Short:
    """The rating, which Piercing halves, plus deflectors and shields."""
    armor = rating + extra
    if duel.armor_cap_on_bonuses:
        armor = minimum(armor, maximum(rating, duel.armor_cap))
    if duel.pierces_everything:
        return where(pierced, armor >> 1, armor)
    return armor - only(pierced, rating - (rating >> 1))


@inline
def armor_rating(duel: Duel, vehicle: Craft) -> Short:
    """Less Breaking and diverted power."""
    rating = short(vehicle.armor)
    if affected(duel, vehicle, s.ARMOR_LOST) or changed(vehicle, "diverted"):
        rating = maximum(rating + bonus(duel, vehicle, s.ARMOR_LOST) - vehicle.diverted, 0)
    return rating


@inline
def _pierced(duel: Duel, foe: Craft, hit: Mask) -> Mask:
    """Unbreakable ignores Piercing once between its turns."""
    pierced = hit & (bonus(duel, foe, s.ARMOR_HALVED) > 0)
    if foe.tags & s.UNBREAKABLE:
        shrugs = pierced & ~has(foe.used_up, s.UNBREAKABLE)
        set_bits(foe.used_up, shrugs, s.UNBREAKABLE)
        tell(duel, shrugs, SHRUGGED, foe.number)
        return pierced & ~shrugs
    return pierced


@inline
def _burns_out(duel: Duel, foe: Craft, shielded: Mask, damage: Lanes, lessened: Lanes, incinerating: Mask) -> Mask:
    """By default a shield is burnt out only where that prevents Downed or a Fate."""
    if duel.shields_burn != s.BURN_TO_SAVE:
        return shielded & (lessened < damage) & (duel.shields_burn == s.BURN_AT_ONCE)
    felled, still_felled = damage >= foe.resolve, lessened >= foe.resolve
    threat, _, ignorable = fate_threatens(duel, foe, damage, damage > 0, felled, incinerating)
    lesser_threat, _, lesser_ignorable = fate_threatens(duel, foe, lessened, lessened > 0, still_felled, incinerating)
    fights_on = ~has(foe.status, s.ONLY_NPCS) | duel.npcs_fight_on
    spares_a_fate = fights_on & threat & ~ignorable & (~lesser_threat | lesser_ignorable)
    return shielded & ((~downed(foe) & felled & ~still_felled) | spares_a_fate)


@rare
def _modified_damage(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, hit: Mask, aimed: Mask
) -> Lanes:
    """With qualities, shields, the Destiny Die or effects on the roll. `aimed` is where Auto-Fire moved no dice."""
    key, explosive, flat = (
        me.label + weapon.label + DAMAGE,
        aimed & weapon.explosive,
        bonus(duel, me, s.DAMAGE) + weapon.pips,
    )
    if explosive | (hit & ~aimed) or affected(duel, me, s.DAMAGE_DICE):
        dice = bonus(duel, me, s.DAMAGE_DICE) + weapon.dice + only(~aimed, duel.moved_dice)
        rolled = everywhere(roll_each(duel, key, minimum(maximum(dice, 0), MOST_DAMAGE_DICE), hit, explosive)) + flat
    else:
        rolled = roll(duel, key, weapon.dice, hit) + flat
    destiny, after_scale, steps = everywhere(0), everywhere(0), weapon.scale - foe.size
    if duel.destiny_good | duel.destiny_bad:
        good, bad = destiny_die(duel, person, key, hit & ~explosive)
        destiny = only(good, duel.destiny_damage) - only(bad, duel.destiny_damage)
        if duel.destiny_before_scale or not steps:
            rolled += destiny
        else:
            after_scale = destiny
    rolled = minimum(maximum(rolled, 0), MOST_DAMAGE)
    tell(duel, hit, ROLLED, flat, rolled, destiny)

    rating, extra, shielded = armor_rating(duel, foe), bonus(duel, foe, s.ARMOR), nowhere()
    pierced = _pierced(duel, foe, hit) if affected(duel, foe, s.ARMOR_HALVED) else nowhere()
    if foe.tags & weapon.shield:
        shielded = hit & ~has(foe.used_up, weapon.shield)
        extra += only(shielded, short(duel.shield_armor))
    if foe.tags & s.ABSORPTIVE:
        extra += only(explosive, short(duel.absorptive_armor))
    armor = armor_from(duel, rating, extra, pierced)
    damage = past_armor(duel, rolled, after_scale, steps, armor)
    if shielded:
        thicker = armor_from(duel, rating, extra + duel.burn_out_armor, pierced)
        lessened = past_armor(duel, rolled, after_scale, steps, thicker)
        burnt = _burns_out(duel, foe, shielded, damage, lessened, aimed & weapon.incinerate)
        set_bits(foe.used_up, burnt, weapon.shield)
        armor, damage = where(burnt, thicker, armor), where(burnt, lessened, damage)
        tell(duel, burnt, BURNT_OUT, foe.number)
    tell(duel, hit, DEALT, foe.number, steps, armor, damage)
    return damage


@inline
def _is_modified(duel: Duel, me: Craft, weapon: Weapon, foe: Craft) -> bool:
    lasting = affected(duel, me, s.DAMAGE) | affected(duel, me, s.DAMAGE_DICE) | affected(duel, foe, s.ARMOR_HALVED)
    others = weapon.auto_fire | foe.tags & weapon.shield | duel.destiny_good | duel.destiny_bad
    return lasting | weapon.explosive | (others != 0)


@inline
def strike(duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, hit: Mask) -> Mask:
    """Roll and deal a hit's damage. Returns where any got past Armor."""
    steps = weapon.scale - foe.size
    aimed = hit & (duel.moved_dice == 0) if weapon.auto_fire else hit  # or it is not Explosive, Burning or Incinerating
    if _is_modified(duel, me, weapon, foe):
        damage = _modified_damage(duel, me, person, weapon, foe, hit, aimed)
    else:
        rolled = maximum(roll(duel, me.label + (weapon.label + DAMAGE), weapon.dice, hit) + weapon.pips, 0)
        armor = armor_from(duel, armor_rating(duel, foe), bonus(duel, foe, s.ARMOR), nowhere())
        damage = past_armor(duel, rolled, 0, steps, armor)
        tell(duel, hit, ROLLED, weapon.pips, rolled, 0)
        tell(duel, hit, DEALT, foe.number, steps, armor, damage)
    damaged = hit & (damage > 0)
    stopped, key = hit & ~damaged, me.label + weapon.label
    if foe.triggers & SOFTENING:
        slack = maximum(foe.resolve - 1, 0)
        damage = soften(duel, ON_TAKING_DAMAGE, foe, me, weapon.damage_type, damaged, damage, slack, key)
        hit &= in_fight(foe)
        damaged = hit & (damage > 0)
    lost = suffer(duel, foe, hit, damaged, damage, aimed & weapon.incinerate, True, key)
    count_damage(duel, me, stopped, lost)
    if weapon.burning:
        ignite(duel, foe, aimed & (lost > 0) & in_fight(foe), duel.powers[max(steps, 0)], duel.powers[max(-steps, 0)])
    return damaged

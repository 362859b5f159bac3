"""What a hit does: the damage roll, scale, Armor and shields."""

from analyzer.engine.chance import label
from analyzer.engine.effects import affected, bonus
from analyzer.engine.state import count_damage, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, changed, everywhere, has, inline, maximum, minimum, nowhere, only, rule, where
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import destiny_die, roll
from analyzer.rules.d6.kernel.effects import ignite
from analyzer.rules.d6.kernel.resolve import fate_threatens, suffer
from analyzer.rules.d6.kernel.state import Craft, Duel, Person, Weapon, downed

DAMAGE = label("damage")
# Far above any Resolve, and small enough to scale without overflowing.
MOST_DAMAGE, MOST_DAMAGE_DICE = 1 << 20, 100
DEALT = event("damage", "target", "bonus", "rolled", "destiny", "scale_steps", "armor", "damage")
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
    if duel.scale_after_armor:
        left = scaled(duel, maximum(rolled - armor, 0), steps) + after_scale
    else:
        left = scaled(duel, rolled, steps) + after_scale - armor
    return maximum(left, duel.minimum_damage)


@inline
def armor_from(duel: Duel, rating: Lanes, extra: Lanes, pierced: Mask) -> Lanes:
    """The rating, which Piercing halves, plus deflectors and shields."""
    armor = rating + extra
    if duel.armor_cap_on_bonuses:
        armor = minimum(armor, maximum(rating, duel.armor_cap))
    if duel.pierces_everything:
        return where(pierced, armor >> 1, armor)
    return armor - only(pierced, rating - (rating >> 1))


@inline
def armor_rating(duel: Duel, vehicle: Craft) -> Lanes:
    """Less Breaking and diverted power."""
    rating = everywhere(vehicle.armor)
    if affected(duel, vehicle, s.ARMOR_LOST) or changed(vehicle, "diverted"):
        rating = maximum(rating + bonus(duel, vehicle, s.ARMOR_LOST) - vehicle.diverted, 0)
    return rating


@rule
def _pierced(duel: Duel, foe: Craft, hit: Mask) -> Mask:
    """Unbreakable ignores Piercing once between its turns."""
    pierced = hit & (bonus(duel, foe, s.ARMOR_HALVED) > 0)
    if foe.tags & s.UNBREAKABLE:
        shrugs = pierced & (foe.shrugged == 0)
        foe.shrugged |= only(shrugs, 1)
        tell(duel, shrugs, SHRUGGED, foe.number)
        return pierced & ~shrugs
    return pierced


@rule
def _burns_out(duel: Duel, foe: Craft, shielded: Mask, damage: Lanes, lessened: Lanes, incinerating: Mask) -> Mask:
    """By default a shield is burnt out only where that prevents Downed or a Fate."""
    if duel.shields_burn != s.BURN_TO_SAVE:
        return shielded & (lessened < damage) & (duel.shields_burn == s.BURN_AT_ONCE)
    stays_up = ~downed(foe) & (damage >= foe.resolve) & (lessened < foe.resolve)
    threat, _, ignorable = fate_threatens(duel, foe, damage, incinerating)
    lesser_threat, _, lesser_ignorable = fate_threatens(duel, foe, lessened, incinerating)
    fights_on = ~has(foe.status, s.ONLY_NPCS) | duel.npcs_fight_on
    return shielded & (stays_up | (fights_on & threat & ~ignorable & (~lesser_threat | lesser_ignorable)))


@inline
def strike(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, hit: Mask, moved: Lanes, key: Lanes
) -> Mask:
    """Roll and deal a hit's damage; `moved` is the dice from Auto-Fire. Returns where any got past Armor."""
    aimed = hit & (moved == 0)  # Auto-Fire is not Explosive, Burning or Incinerating
    explosive, incinerating = aimed & weapon.explosive, aimed & weapon.incinerate
    dice, flat = moved + weapon.dice, bonus(duel, me, s.DAMAGE) + weapon.pips
    if affected(duel, me, s.DAMAGE_DICE):
        dice = minimum(maximum(dice + bonus(duel, me, s.DAMAGE_DICE), 0), MOST_DAMAGE_DICE)
    rolled = roll(duel, key + DAMAGE, dice, hit, explosive) + flat
    destiny, after_scale = everywhere(0), everywhere(0)
    if duel.destiny_good or duel.destiny_bad:
        good, bad = destiny_die(duel, person, key + DAMAGE, hit & ~explosive)
        destiny = only(good, duel.destiny_damage) - only(bad, duel.destiny_damage)
        if duel.destiny_before_scale:
            rolled += destiny
        else:
            after_scale = destiny
    rolled, steps = minimum(maximum(rolled, 0), MOST_DAMAGE), weapon.scale - foe.size

    rating, extra, shielded = armor_rating(duel, foe), bonus(duel, foe, s.ARMOR), nowhere()
    pierced = _pierced(duel, foe, hit) if affected(duel, foe, s.ARMOR_HALVED) else nowhere()
    if foe.tags & (weapon.shield | s.ABSORPTIVE):
        shielded = hit & has(foe.tags & ~foe.burnt_out, weapon.shield)
        extra += only(shielded, duel.shield_armor) + only(
            explosive & (foe.tags & s.ABSORPTIVE != 0), duel.absorptive_armor
        )
    armor = armor_from(duel, rating, extra, pierced)
    damage = past_armor(duel, rolled, after_scale, steps, armor)
    if shielded:
        thicker = armor_from(duel, rating, extra + duel.burn_out_armor, pierced)
        lessened = past_armor(duel, rolled, after_scale, steps, thicker)
        burnt = _burns_out(duel, foe, shielded, damage, lessened, incinerating)
        if burnt:
            foe.burnt_out |= only(burnt, weapon.shield)
            armor, damage = where(burnt, thicker, armor), where(burnt, lessened, damage)
            tell(duel, burnt, BURNT_OUT, foe.number)
    tell(duel, hit, DEALT, foe.number, flat, rolled, destiny, steps, armor, damage)

    lost = suffer(duel, foe, hit, damage, incinerating, True, key)
    damaged = hit & (damage > 0)
    count_damage(duel, me, hit & ~damaged, lost)
    if weapon.burning:
        ignite(duel, foe, aimed & (lost > 0) & in_fight(foe), duel.powers[max(steps, 0)], duel.powers[max(-steps, 0)])
    return damaged

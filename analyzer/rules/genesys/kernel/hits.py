"""What a hit does: Armor, hull trauma or strain, and the hits that a Blast or a Blanket Barrage deals."""

from analyzer.engine.chance import NEXT_DRAW, label
from analyzer.engine.effects import bonus, end_effects
from analyzer.engine.qualities import ON_EACH_HIT, ON_TAKING_DAMAGE, SOFTENING, soften
from analyzer.engine.ranges import range_between
from analyzer.engine.state import count_damage, in_fight, mark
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
    nowhere,
    only,
    rare,
    short,
    where,
)
from analyzer.lanes.shorts import over, times
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.harm import brace, brace_anew, brace_left, suffer_trauma, take_strain
from analyzer.rules.genesys.kernel.maneuvers import end_aim
from analyzer.rules.genesys.kernel.state import Craft, Duel, Shot, Weapon

MOST_DAMAGE = 1 << 20  # far above any hull, and small enough to multiply by a number of hits
ENDLESS = 1 << 29
DEALT = event("damage", "target", "raw", "divisor", "armor", "damage", "hits")
BLANKET_HIT = event("blanket hit", "vehicle", "target", "half", "full")
STRUCK = label("struck")
BLASTED = event("blast", "target")


@inline
def armor_against(duel: Duel, weapon: Weapon, foe: Craft) -> Short:
    """Less Breach and Pierce; it may be below 0."""
    return foe.armor + bonus(duel, foe, c.ARMOR) - weapon.ignores


@inline
def past_armor(weapon: Weapon, raw: Short, armor: Short) -> Short:
    """A personal weapon deals a point for each full ten past ten times the Armor."""
    if weapon.divisor > 1:
        raw = short(maximum(raw, 0) // weapon.divisor)
    return maximum(raw - maximum(armor, 0), 0)


@inline
def spoil_aim(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    end_effects(duel, vehicle, c.AIM_ENDS, lanes)
    for person in vehicle.crew:
        end_aim(person, lanes)


@inline
def slack_of(duel: Duel, weapon: Weapon, foe: Craft) -> Lanes:
    """The most damage from this weapon that leaves it in the fight."""
    if weapon.ion and not foe.strain_as_trauma:
        return everywhere(ENDLESS) if foe.survives_strain else foe.strain - foe.strain_floor
    slack = foe.hull - foe.hull_floor
    return slack + maximum(brace_left(duel, foe), 0) if changed(foe, "braced") else slack


@rare
def softened(
    duel: Duel,
    me: Craft,
    weapon: Weapon,
    foe: Craft,
    tag: int,
    lanes: Mask,
    total: Lanes,
    each: Lanes,
    hits: Lanes,
    key: Lanes,
) -> tuple[Mask, Lanes]:
    """The target answers each hit, the hardest first, and then the whole. Returns where harm is left, and how much."""
    duel.converted, duel.ionized = nowhere(), weapon.ion and not foe.strain_as_trauma
    duel.halved = has(foe.harm, c.HALVED)
    left, hit, made = lanes & (hits > 0) & (foe.triggers >> ON_EACH_HIT & 1 != 0), total - each * (hits - 1), 0
    while left:
        made += 1
        rest = total - hit
        slack = slack_of(duel, weapon, foe) - rest
        total = where(
            left, rest + soften(duel, ON_EACH_HIT, foe, me, tag, left, hit, slack, key + made * NEXT_DRAW), total
        )
        left, hit = left & (hits > made), each
    total = soften(duel, ON_TAKING_DAMAGE, foe, me, tag, lanes, total, slack_of(duel, weapon, foe), key)
    return lanes & in_fight(foe) & ((total > 0) | duel.converted), total


@inline
def deal(duel: Duel, weapon: Weapon, foe: Craft, lanes: Mask, total: Lanes) -> Lanes:
    """Deal what got past Armor. Returns the hull that it took."""
    spoil_aim(duel, foe, lanes)
    mark(foe, lanes, c.HARMED)
    if weapon.ion and not foe.strain_as_trauma:
        take_strain(duel, foe, lanes, short(total))
        return everywhere(0)
    if changed(foe, "braced"):
        total -= brace(duel, foe, lanes, total)
    before = foe.hull
    suffer_trauma(duel, foe, lanes, total)
    return before - foe.hull


@rare
def _strike(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask, raw: Short, hits: Short) -> None:
    """Hits that are not an attack's own."""
    lanes &= in_fight(foe) & (hits > 0)
    armor = armor_against(duel, weapon, foe)
    damage = past_armor(weapon, raw, armor)
    tell(duel, lanes, DEALT, foe.number, raw, weapon.divisor, maximum(armor, 0), damage, hits)
    lanes, total = lanes & (damage > 0), damage * hits
    if foe.triggers & SOFTENING:  # as one blow, and of no skill
        key = me.label + (weapon.label + STRUCK)
        lanes, total = softened(duel, me, weapon, foe, 0, lanes, total, damage, everywhere(0), key)
    count_damage(duel, me, nowhere(), deal(duel, weapon, foe, lanes, total))


@inline
def _engaged(duel: Duel, foe: Craft, other: Craft) -> Mask:
    there = in_fight(other) & (other.number != foe.number)
    if not duel.placed:
        return there & (other.side == foe.side or duel.apart == 0)
    return there & (range_between(duel, foe, other) == 0)


@inline
def _caught(duel: Duel, vehicle: Craft) -> Short:
    """How many of its craft a Blast at it catches. Craft in flight are not engaged with each other."""
    return maximum(vehicle.craft, 1) if duel.blasts_minions else short(1)


@inline
def _blast_damage(weapon: Weapon, shot: Shot) -> Short:
    return only(shot.hit, shot.symbols.successes) + weapon.blast


@rare
def worth_blasting(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask, shot: Shot) -> Mask:
    """Where it would get past an enemy's Armor, and catch no friend."""
    raw = _blast_damage(weapon, shot)
    useful = (~shot.hit | (_caught(duel, foe) > 1)) & (past_armor(weapon, raw, armor_against(duel, weapon, foe)) > 0)
    if duel.blasts_neighbours:
        for other in duel.vehicles:
            if other.side == me.side:
                lanes &= ~(_engaged(duel, foe, other) & (other.number != me.number))
            else:
                useful |= _engaged(duel, foe, other) & (past_armor(weapon, raw, armor_against(duel, weapon, other)) > 0)
        lanes &= range_between(duel, me, foe) > 0
    return lanes & useful


@rare
def blast(duel: Duel, me: Craft, weapon: Weapon, foe: Craft, lanes: Mask, shot: Shot) -> None:
    """n + net successes to those engaged with the target; on a miss, n to the target as well."""
    raw = _blast_damage(weapon, shot)
    if duel.blasts_neighbours:
        for number in duel.sides[me.side].enemies:
            other = duel.vehicles[number]
            here = lanes & _engaged(duel, foe, other)
            if here:
                tell(duel, here, BLASTED, other.number)
                brace_anew(duel, other, here)
                _strike(duel, me, weapon, other, here, raw, _caught(duel, other))
    hits = _caught(duel, foe) - only(shot.hit, short(1))
    tell(duel, lanes & (hits > 0), BLASTED, foe.number)
    _strike(duel, me, weapon, foe, lanes, raw, hits)


@rare
def meet_blanket(duel: Duel, me: Craft, foe: Craft, lanes: Mask, shot: Shot) -> None:
    """Each two Threat of a small attacker are a hit at half the barrage's base damage, and each Despair one in full."""
    lanes &= (foe.blanket > 0) & in_fight(foe)
    half, full = only(lanes, over(shot.common, duel.blanket_hit_cost)), only(lanes, shot.rare)
    shot.common -= times(half, duel.blanket_hit_cost)
    shot.rare -= full
    shot.lucky &= ~lanes
    lanes &= half + full > 0
    tell(duel, lanes, BLANKET_HIT, foe.number, me.number, half, full)
    for weapon in foe.weapons:
        here = lanes & (foe.blanket_weapon == weapon.index)
        if here:
            halved = (weapon.damage + (1 if duel.blanket_rounds_up else 0)) >> 1
            _strike(duel, foe, weapon, me, here, short(halved), half)
            _strike(duel, foe, weapon, me, here, short(weapon.damage), full)

"""Critical hits: the roll, each thing that a row of the table can do, and collisions."""

from analyzer.engine.chance import label
from analyzer.engine.goals import take_out
from analyzer.engine.state import in_fight, mark, one_more
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    changed,
    everywhere,
    has,
    highest,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    out_of_line,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.lanes.vectors import bits_among
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.components import knock_out, knock_out_weapon
from analyzer.rules.genesys.kernel.dice import d100
from analyzer.rules.genesys.kernel.harm import brace, take_strain, take_trauma
from analyzer.rules.genesys.kernel.shields import BYTE, defense_of, lower_every_zone, struck
from analyzer.rules.genesys.kernel.speed import change_speed, from_table
from analyzer.rules.genesys.kernel.state import Craft, Duel

LAST_CRITICAL = label("critical of the disabled")
CRITICAL = event("critical", "vehicle", "d100", "total")
COLLIDES = event("collision", "vehicle", "target", "terrain", "major")
MINION_CRITICAL = event("minion critical", "vehicle")
GRAZED = event("minion collision", "vehicle", "d100", "total")
LAST = event("last critical", "vehicle", "d100", "total", "destroyed")
MOST_CRITICALS = 10_000
ON_SHIELDS = c.ZONE_DOWN | c.ZONE_GONE | c.ZONES_DOWN | c.ZONES_GONE
SELDOM = c.BARE_ARMOR_DOWN | c.ARMOR_GONE | c.SPEED_DOWN | c.SPEED_GONE | c.HALVED | c.DOOMED | c.VAPORIZED


@inline
def _row_for(duel: Duel, total: Lanes) -> tuple[Lanes, Lanes]:
    """Its effects and its strains, or neither below the first row."""
    effects, strains, highest_roll = everywhere(0), everywhere(0), highest(total)
    for row in range(len(duel.critical_rolls)):
        if duel.critical_rolls[row] > highest_roll:
            break
        reached = total >= duel.critical_rolls[row]
        effects = where(reached, duel.critical_effects[row], effects)
        strains = where(reached, duel.critical_strains[row], strains)
    return effects, strains


@inline
def _strip_shields(vehicle: Craft, effects: Lanes, zone: int) -> None:
    shift = struck(vehicle, zone) * c.ZONE_BITS
    there = (vehicle.shields >> shift) & BYTE
    lost = where(has(effects, c.ZONE_GONE), there, only(has(effects, c.ZONE_DOWN), minimum(there, 1)))
    vehicle.shields = only(~has(effects, c.ZONES_GONE), vehicle.shields - (lost << shift))
    lower_every_zone(vehicle, has(effects, c.ZONES_DOWN))


@inline
def _halve_thresholds(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """It is out at once if its trauma or strain is then above the threshold."""
    odd = 0 if duel.halves_up else 1
    vehicle.hull_floor = where(lanes, (vehicle.full_health + odd) >> 1, vehicle.hull_floor)
    vehicle.strain_floor = where(lanes, (vehicle.whole_strain + odd) >> 1, vehicle.strain_floor)
    take_trauma(duel, vehicle, lanes, everywhere(0))
    take_strain(duel, vehicle, lanes, short(0))


@rare
def _cripple(duel: Duel, vehicle: Craft, effects: Lanes, bare: Mask) -> None:
    """The effects that few rolls reach."""
    if has(effects, c.BARE_ARMOR_DOWN | c.ARMOR_GONE):
        armor = maximum(vehicle.armor - only(bare & has(effects, c.BARE_ARMOR_DOWN), short(1)), 0)
        vehicle.armor = only(~has(effects, c.ARMOR_GONE), armor)
    slowed = has(effects, c.SPEED_DOWN | c.SPEED_GONE)
    if slowed:
        top_speed = vehicle.top_speed - only(has(effects, c.SPEED_DOWN) & (vehicle.top_speed > 1), short(1))
        vehicle.top_speed = only(~has(effects, c.SPEED_GONE), top_speed)
        change_speed(duel, vehicle, slowed, short(0))
    if has(effects, c.DOOMED):
        vehicle.doom = where(has(effects, c.DOOMED) & (vehicle.doom == 0), duel.round + 1, vehicle.doom)
        duel.lingers = True
    take_out(duel, vehicle, has(effects, c.VAPORIZED), c.BY_CRITICAL | c.DESTROYED)
    if has(effects, c.HALVED):
        _halve_thresholds(duel, vehicle, has(effects, c.HALVED))


@inline
def _suffer_row(duel: Duel, vehicle: Craft, total: Lanes, zone: int, component: int) -> None:
    effects, strains = _row_for(duel, total)
    among, bare = bits_among(effects), vehicle.shields == 0
    harms = (c.BRIEF | c.LASTING) & among
    while harms:
        set_bits(vehicle.harm, has(effects, harms & -harms), harms & -harms)
        harms &= harms - 1
    if bits_among(strains) >> 16:
        vehicle.crew_strain += short(strains >> 16)
    if among & ON_SHIELDS:
        _strip_shields(vehicle, effects, zone)
    if among & (c.COMPONENT_HIT | c.COMPONENT_LOST):
        back = where(has(effects, c.COMPONENT_LOST), c.FOR_GOOD, duel.round + 2)
        knock_out(duel, vehicle, component, has(effects, c.COMPONENT_HIT | c.COMPONENT_LOST), back)
    if among & c.WEAPON_LOST:
        knock_out_weapon(duel, vehicle, has(effects, c.WEAPON_LOST), short(c.FOR_GOOD))
    if among & SELDOM:
        _cripple(duel, vehicle, effects, bare)
    strain = short((strains & BYTE) + only(bare, (strains >> 8) & BYTE))
    if strain > 0:
        take_strain(duel, vehicle, strain > 0, strain)


@out_of_line
def critical_hit(duel: Duel, vehicle: Craft, lanes: Mask, plus: Lanes, zone: int, component: int, key: Lanes) -> None:
    """d100, +10 for each critical that it has; 0 or less is nothing. `component` is the attacker's choice."""
    lanes &= in_fight(vehicle)
    rolled = d100(duel, key)
    total = rolled + plus + duel.critical_step * vehicle.criticals
    if vehicle.minions:
        tell(duel, lanes & (plus < 0), GRAZED, vehicle.number, rolled, rolled + plus)
        lanes &= rolled + plus > 0
        tell(duel, lanes, MINION_CRITICAL, vehicle.number)
        take_trauma(duel, vehicle, lanes, everywhere(vehicle.hull_each + 1))
    else:
        if changed(vehicle, "braced"):
            total -= 10 * brace(duel, vehicle, lanes, (maximum(total, 0) + 9) // 10)
        tell(duel, lanes, CRITICAL, vehicle.number, rolled, total)
        lanes &= total > 0
        _suffer_row(duel, vehicle, only(lanes, total), zone, component)
    vehicle.criticals = minimum(one_more(duel, vehicle.criticals, lanes), MOST_CRITICALS)


@rare
def collide(duel: Duel, vehicle: Craft, lanes: Mask, zone: int, speed: Short, cushion: int, key: Lanes) -> None:
    plus = from_table(duel.collision_bonus, speed) - cushion * defense_of(duel, vehicle, zone)
    critical_hit(duel, vehicle, lanes, plus, zone, c.WEAPON, key)


@rare
def hit_terrain(duel: Duel, vehicle: Craft, lanes: Mask, major: bool, key: Lanes) -> None:
    lanes &= in_fight(vehicle)
    if lanes:
        tell(duel, lanes, COLLIDES, vehicle.number, vehicle.number, True, major)
        cushion = duel.major_collision_defense if major else duel.minor_collision_defense
        collide(duel, vehicle, lanes, vehicle.facing if vehicle.large else c.BEST_ZONE, vehicle.speed, cushion, key)


@rare
def _roll_last(duel: Duel, vehicle: Craft, lanes: Mask) -> Mask:
    rolled = d100(duel, vehicle.label + LAST_CRITICAL)
    total = rolled + duel.critical_step * vehicle.criticals
    fatal = lanes & has(_row_for(duel, only(lanes, total))[0], c.DOOMED | c.VAPORIZED)
    tell(duel, lanes, LAST, vehicle.number, rolled, total, fatal)
    return fatal


@inline
def last_critical(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """The one that a disabled vehicle takes. It can only decide whether the wreck is destroyed, so it waits."""
    fatal = nowhere()
    if not vehicle.minions:
        if len(duel.trace) or lanes & (vehicle.criticals >= duel.fatal_after):
            fatal = _roll_last(duel, vehicle, lanes)
        vehicle.criticals = one_more(duel, vehicle.criticals, lanes)
    mark(vehicle, fatal, c.DESTROYED)
    mark(vehicle, lanes & ~fatal, c.DISABLED)

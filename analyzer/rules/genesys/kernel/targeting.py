"""The pool of an attack: its difficulty, and all that the attacker and the target add to it."""

from analyzer.engine.effects import bonus
from analyzer.engine.ranges import range_between
from analyzer.lanes import Mask, changed, has, inline, maximum, only, rare, short, where
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.crew import has_advantage
from analyzer.rules.genesys.kernel.maneuvers import end_aim
from analyzer.rules.genesys.kernel.pools import add, add_by_speed, add_effects, add_where, fresh_pool, open_pool
from analyzer.rules.genesys.kernel.shields import defense_of, defense_varies, first_defense
from analyzer.rules.genesys.kernel.speed import from_table
from analyzer.rules.genesys.kernel.state import Count, Craft, Duel, Gun, Person, Weapon

TAILSPIN_SETBACK = 2


@inline
def difficulty_at(duel: Duel, band: int, larger_by: int) -> int:
    """`larger_by` is the attacker's silhouette less the target's."""
    if duel.by_silhouette:
        return duel.by_size[0 if larger_by <= -2 else min(max(larger_by, 1), 4)]
    return duel.by_range[band] + duel.size_difficulty * (1 if larger_by >= 2 else -1 if larger_by <= -2 else 0)


@rare
def _add_for_size(duel: Duel, count: Count, me: Craft, foe: Craft) -> None:
    """Where the target counts as another silhouette than it has."""
    size = maximum(foe.size + bonus(duel, foe, c.SILHOUETTE) + bonus(duel, me, c.TARGET_SILHOUETTE), 0)
    difficulty = short(difficulty_at(duel, 0, -2))
    for larger_by in range(-1, 5):
        difficulty = where(me.size - size >= larger_by, difficulty_at(duel, 0, larger_by), difficulty)
    add(count, difficulty - difficulty_at(duel, 0, me.size - foe.size))


@inline
def _add_difficulty(duel: Duel, count: Count, me: Craft, foe: Craft) -> None:
    if duel.resizes:
        _add_for_size(duel, count, me, foe)
    count.fixed += duel.auto_fire_difficulty * duel.shot.auto_fire
    if duel.by_silhouette or not duel.placed:
        count.fixed += difficulty_at(duel, duel.apart, me.size - foe.size)
    else:
        count.fixed += difficulty_at(duel, 0, me.size - foe.size) - duel.by_range[0]
        add(count, from_table(duel.by_range, range_between(duel, me, foe)))


@rare
def _add_actions(duel: Duel, me: Craft, person: Person, foe: Craft, lanes: Mask) -> None:
    """What Fire Discipline, Gain the Advantage and a Blanket Barrage have left behind."""
    pool = duel.pool
    if changed(me, "disciplined"):
        boosted = lanes & (me.disciplined > 0) & (person.disciplined == 0)
        add_where(pool[c.BOOST], boosted, lanes, 1)
        me.disciplined -= only(boosted, short(1))
        person.disciplined = where(boosted, 1, person.disciplined)
    if changed(me, "advantage"):
        add_where(pool[c.UPGRADES], has_advantage(me, foe), lanes, duel.advantage_upgrades)
    if changed(foe, "advantage"):
        add_where(pool[c.DIFFICULTY_UPGRADES], has_advantage(foe, me), lanes, duel.advantage_upgrades)
    if changed(foe, "blanket") and not me.large:
        add(pool[c.DIFFICULTY_UPGRADES], foe.blanket)


@inline
def _add_attacker(duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask) -> None:
    pool = duel.pool
    pool[c.BOOST].fixed += weapon.accurate
    pool[c.SETBACK].fixed += weapon.inaccurate
    add_where(pool[c.BOOST], has(person.aim, c.AIMED), lanes, duel.aim_boosts)
    add_where(pool[c.BOOST], has(person.aim, c.AIMED_TWICE), lanes, duel.aim_boosts)
    end_aim(person, lanes)
    if changed(me, "harm"):
        add_where(pool[c.SETBACK], has(me.harm, c.TAILSPIN | c.TAILSPIN << c.AGED), lanes, TAILSPIN_SETBACK)
    if duel.acted:
        _add_actions(duel, me, person, foe, lanes)
    add_effects(duel, me, c.ATTACKS, lanes)


@inline
def _add_target(duel: Duel, foe: Craft, zone: int, lanes: Mask) -> None:
    pool = duel.pool
    if defense_varies(duel, foe):
        add(pool[c.SETBACK], defense_of(duel, foe, zone))
    else:
        pool[c.SETBACK].fixed += first_defense(duel, foe, zone)
    pool[c.DIFFICULTY_UPGRADES].fixed += foe.adversary
    if foe.fast:
        add_by_speed(pool[c.DIFFICULTY_UPGRADES], duel.target_upgrades, foe)
    if changed(foe, "harm"):
        add_where(pool[c.DIFFICULTY], has(foe.harm, c.EXPOSED), lanes, -1)
    add_effects(duel, foe, c.INCOMING, lanes)


@inline
def gather_attack(duel: Duel, me: Craft, person: Person, gun: Gun, weapon: Weapon, foe: Craft, lanes: Mask) -> None:
    """A Guided shot's second try has the weapon's own dice, and nothing from the attacker."""
    shot = duel.shot
    if shot.second_try:
        fresh_pool(duel, weapon.guided, 0)
        duel.pool[c.DIFFICULTY].fixed = duel.guided_difficulty
    else:
        open_pool(duel, me, person, gun, lanes)
        _add_difficulty(duel, duel.pool[c.DIFFICULTY], me, foe)
        _add_attacker(duel, me, person, weapon, foe, lanes)
    if duel.guided_meets_defenses or not shot.second_try:
        _add_target(duel, foe, shot.zone, lanes)
    if weapon.guided:
        add_effects(duel, foe, c.GUIDED_INCOMING, lanes)

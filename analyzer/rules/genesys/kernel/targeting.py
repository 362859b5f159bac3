"""The pool of an attack: its difficulty, and all that the attacker and the target add to it."""

from analyzer.engine.movement import range_between
from analyzer.lanes import Lanes, Mask, changed, everywhere, has, inline, maximum, only
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.crew import has_advantage
from analyzer.rules.genesys.kernel.maneuvers import aim_boosts
from analyzer.rules.genesys.kernel.pools import add_effects, easier_against, fresh_pool, open_pool
from analyzer.rules.genesys.kernel.shields import defense_of
from analyzer.rules.genesys.kernel.speed import at_speed, from_table
from analyzer.rules.genesys.kernel.state import Craft, Duel, Gun, Person, Pool, Shot, Weapon

TAILSPIN_SETBACK = 2


@inline
def difficulty_at(duel: Duel, band: int, larger_by: int) -> int:
    """`larger_by` is the attacker's silhouette less the target's."""
    if duel.by_silhouette:
        return duel.by_size[0 if larger_by <= -2 else min(max(larger_by, 1), 4)]
    return duel.by_range[band] + duel.size_difficulty * (1 if larger_by >= 2 else -1 if larger_by <= -2 else 0)


@inline
def _difficulty(duel: Duel, me: Craft, foe: Craft) -> Lanes:
    if duel.by_silhouette or not duel.placed:
        return everywhere(difficulty_at(duel, duel.apart, me.size - foe.size))
    by_size = difficulty_at(duel, 0, me.size - foe.size) - duel.by_range[0]
    return from_table(duel.by_range, range_between(duel, me, foe)) + by_size


@inline
def _add_attacker(duel: Duel, pool: Pool, me: Craft, person: Person, weapon: Weapon, foe: Craft, lanes: Mask) -> None:
    if weapon.accurate or weapon.inaccurate:
        pool.boost += weapon.accurate
        pool.setback += weapon.inaccurate
    if changed(person, "aim"):
        pool.boost += aim_boosts(person)
        person.aim = only(~lanes, person.aim)
    if changed(me, "disciplined"):
        pool.boost += only(me.disciplined > 0, 1)
        me.disciplined = maximum(me.disciplined - only(lanes, 1), 0)
    if changed(me, "harm"):
        pool.setback += only(has(me.harm, c.TAILSPIN | c.TAILSPIN << c.AGED), TAILSPIN_SETBACK)
    if changed(me, "advantage"):
        pool.upgrades += only(has_advantage(me, foe), duel.advantage_upgrades)
    if changed(foe, "advantage"):
        pool.difficulty_upgrades += only(has_advantage(foe, me), duel.advantage_upgrades)
    if changed(foe, "blanket") and not me.large:
        pool.difficulty_upgrades += foe.blanket
    add_effects(duel, pool, me, c.ATTACKS)


@inline
def _add_target(duel: Duel, pool: Pool, foe: Craft, zone: int) -> None:
    pool.setback += defense_of(duel, foe, zone)
    pool.difficulty_upgrades += at_speed(duel.target_upgrades, foe) + foe.adversary
    if changed(foe, "harm"):
        pool.difficulty -= easier_against(foe)
    add_effects(duel, pool, foe, c.INCOMING)


@inline
def gather_attack(
    duel: Duel, me: Craft, person: Person, gun: Gun, weapon: Weapon, foe: Craft, shot: Shot, lanes: Mask
) -> None:
    """A Guided shot's second try has the weapon's own dice, and nothing from the attacker."""
    if shot.second_try:
        pool = fresh_pool(duel, weapon.guided, 0)
        pool.difficulty = everywhere(duel.guided_difficulty)
    else:
        pool = open_pool(duel, me, person, gun, lanes)
        pool.difficulty = _difficulty(duel, me, foe) + (duel.auto_fire_difficulty if shot.auto_fire else 0)
        _add_attacker(duel, pool, me, person, weapon, foe, lanes)
    if duel.guided_meets_defenses or not shot.second_try:
        _add_target(duel, pool, foe, shot.zone)
    if weapon.guided:
        add_effects(duel, pool, foe, c.GUIDED_INCOMING)

"""Gathering a pool: skill, dice that were handed on, effects, and what Piloting alone gets."""

from analyzer.lanes import Lanes, Mask, changed, everywhere, has, inline, maximum, minimum, nowhere, only, rule, where
from analyzer.lanes.memory import load_row, store_row
from analyzer.lanes.vectors import lowest_bit
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.dice import roll
from analyzer.rules.genesys.kernel.speed import at_speed
from analyzer.rules.genesys.kernel.state import Check, Craft, Duel, Person, Pool

BYTE = 255
FULL = 0x40404040  # a count of dice handed on stops short of this bit, so that it cannot spill into the next
POOR_HANDLING = -3


@inline
def fresh_pool(duel: Duel, ability: Lanes | int, upgrades: Lanes | int) -> Pool:
    pool, none = duel.pool, everywhere(0)
    pool.ability, pool.upgrades = everywhere(ability), everywhere(upgrades)
    pool.boost = pool.setback = pool.difficulty = pool.difficulty_upgrades = none
    if duel.rare_parts:
        pool.downgrades = pool.difficulty_downgrades = pool.successes = pool.advantage = none
    return pool


@inline
def skill_pool(duel: Duel, me: Craft, check: Check) -> Pool:
    """The higher of characteristic and rank gives the dice, and the lower how many of them are upgraded."""
    rank = minimum(maximum(me.craft - 1, 0), duel.most_minion_rank) if check.by_minions else everywhere(check.rank)
    return fresh_pool(duel, maximum(rank, check.characteristic), minimum(rank, check.characteristic))


@inline
def add_effects(duel: Duel, pool: Pool, vehicle: Craft, which: int) -> None:
    slots = duel.pool_slots[which] & vehicle.held
    while slots:
        slot = lowest_bit(slots)
        part = duel.slot_parts[slot]
        store_row(pool, part, load_row(pool, part) + vehicle.slots[slot].amount, ~nowhere())
        slots &= slots - 1


@inline
def _who(me: Craft, person: Person) -> Lanes:
    return (person.index + 1 << 8) + me.number


@inline
def _with(gifts: Lanes, gift: int, lanes: Mask) -> Lanes:
    gifts += only(lanes, gift)
    return gifts - ((gifts & FULL) >> 6)


@inline
def hand_on(duel: Duel, me: Craft, person: Person, foe: Craft, gift: int, to: int, lanes: Mask) -> None:
    duel.hands_on = True
    if to == c.TO_SELF:
        person.gifts = _with(person.gifts, gift, lanes)
    elif to == c.TO_TARGET:
        foe.gifts = _with(foe.gifts, gift, lanes)
    else:
        team = duel.teams[me.side]
        team.gifts = _with(team.gifts, gift, lanes)
        if not duel.next_ally_may_be_self:
            team.giver = where(lanes, _who(me, person), team.giver)


@inline
def _take_gifts(duel: Duel, pool: Pool, me: Craft, person: Person, check: Check, lanes: Mask) -> None:
    team, counting = duel.teams[me.side], only(lanes, check.gifts)
    own, allied = person.gifts & counting, only(team.giver != _who(me, person), team.gifts & counting)
    person.gifts -= own
    team.gifts -= allied
    gifts = own + allied
    if check.at_the_controls and changed(me, "gifts"):
        gifts += me.gifts
        me.gifts = only(~lanes, me.gifts)
    pool.boost += gifts & BYTE
    pool.setback += (gifts >> 8) & BYTE
    pool.upgrades += (gifts >> 16) & BYTE
    pool.difficulty_upgrades += (gifts >> 24) & BYTE


@inline
def open_pool(duel: Duel, me: Craft, person: Person, check: Check, lanes: Mask) -> Pool:
    """All that any check of theirs starts from. It uses up the dice that were handed to them."""
    pool = skill_pool(duel, me, check)
    if duel.hands_on:
        _take_gifts(duel, pool, me, person, check, lanes)
    if changed(me, "harm"):
        pool.setback += only(has(me.harm, c.JOSTLED | c.JOSTLED << c.AGED), 1)
    return pool


@inline
def easier_against(foe: Craft) -> Lanes:
    return only(has(foe.harm, c.EXPOSED), 1)


@inline
def _add_piloting(duel: Duel, pool: Pool, me: Craft, person: Person, lanes: Mask) -> None:
    poor = me.handling + POOR_HANDLING if duel.handling_drops else min(me.handling, POOR_HANDLING)
    handling = where(has(me.harm, c.POOR_HANDLING), poor, me.handling)
    pool.boost += maximum(handling, 0)
    pool.setback += maximum(-handling, 0)
    pool.difficulty_upgrades += at_speed(duel.piloting_upgrades, me)
    if person.at_helm and changed(me, "co_piloted"):
        pool.difficulty_downgrades += me.co_piloted
        me.co_piloted = only(~lanes, me.co_piloted)


@rule
def make_check(
    duel: Duel, me: Craft, person: Person, check: Check, difficulty: Lanes, lanes: Mask, key: Lanes
) -> Lanes:
    """Any check but an attack. Returns its symbols."""
    pool = open_pool(duel, me, person, check, lanes)
    pool.difficulty = difficulty
    if check.piloting:
        _add_piloting(duel, pool, me, person, lanes)
    add_effects(duel, pool, me, c.CHECKS)
    return roll(duel, key, lanes)

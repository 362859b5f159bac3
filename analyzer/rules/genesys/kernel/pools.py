"""Gathering a pool: skill, dice that were handed on, and effects."""

from analyzer.engine.state import one_more
from analyzer.lanes import (
    Mask,
    Numbers,
    Short,
    changed,
    has,
    inline,
    maximum,
    minimum,
    only,
    out_of_line,
    short,
    where,
)
from analyzer.lanes.memory import peek_short
from analyzer.lanes.vectors import first_lane, lowest_bit
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.speed import at_first_speed, from_table
from analyzer.rules.genesys.kernel.state import Check, Count, Craft, Duel, Gifts, Person, Pile

ALL_GIFTS = (1 << c.GIFT_PARTS) - 1


@inline
def add(count: Count, more: Short) -> None:
    count.each = count.each + more if count.varies else more
    count.varies = True


@inline
def add_where(count: Count, some: Mask, lanes: Mask, more: int) -> None:
    """`lanes` are all that roll."""
    if not lanes & ~some:
        count.fixed += more
    elif lanes & some:
        add(count, only(some, short(more)))


@inline
def add_by_speed(count: Count, table: Numbers, vehicle: Craft) -> None:
    if changed(vehicle, "speed"):
        add(count, from_table(table, vehicle.speed))
    else:
        count.fixed += at_first_speed(table, vehicle)


@inline
def fresh_pool(duel: Duel, ability: int, upgrades: int) -> None:
    pool = duel.pool
    for part in range(c.PARTS if duel.rare_parts else c.DOWNGRADES):
        pool[part].fixed, pool[part].varies = 0, False
    pool[c.ABILITY].fixed, pool[c.ABILITY].varies, pool[c.UPGRADES].fixed = ability, False, upgrades


@inline
def rank_in(duel: Duel, me: Craft, check: Check) -> Short:
    return minimum(maximum(me.craft - 1, 0), duel.most_minion_rank) if check.by_minions else short(check.rank)


@inline
def skill_pool(duel: Duel, me: Craft, check: Check) -> None:
    """The higher of characteristic and rank gives the dice, and the lower how many of them are upgraded."""
    fresh_pool(duel, max(check.characteristic, check.rank), min(check.characteristic, check.rank))
    if check.by_minions:
        rank = rank_in(duel, me, check)
        duel.pool[c.ABILITY].fixed = duel.pool[c.UPGRADES].fixed = 0
        add(duel.pool[c.ABILITY], maximum(rank, check.characteristic))
        add(duel.pool[c.UPGRADES], minimum(rank, check.characteristic))


@inline
def add_effects(duel: Duel, vehicle: Craft, which: int, lanes: Mask) -> None:
    """A maneuver that is taken every turn gives the same in every duel, which is worth a look."""
    slots = duel.pool_slots[which] & vehicle.held
    while slots and lanes:
        slot = lowest_bit(slots)
        count, amount = duel.pool[duel.slot_parts[slot]], vehicle.slots[slot].amount
        usual = peek_short(vehicle.slots[slot], 0, first_lane(lanes))
        if lanes & (amount != usual):
            add(count, amount)
        else:
            count.fixed += usual
        slots &= slots - 1


@inline
def _is_from(pile: Pile, me: Craft, person: Person) -> Mask:
    return (pile.giver == person.index + 1) & (pile.aboard == me.number)


@inline
def _is_empty(pile: Pile) -> Mask:
    dice = short(0)
    for gift in pile.parts:
        dice += gift.dice
    return dice == 0


@inline
def _give(duel: Duel, gifts: Gifts, part: int, lanes: Mask) -> None:
    gifts.handed |= 1 << part
    gifts.parts[part].dice = one_more(duel, gifts.parts[part].dice, lanes)


@inline
def _hand_to_ally(duel: Duel, me: Craft, person: Person, part: int, lanes: Mask) -> None:
    piles = duel.teams[me.side].piles
    for at in range(len(piles)):
        pile, here = piles[at], lanes
        if at < len(piles) - 1:
            here &= _is_from(pile, me, person) | _is_empty(pile)
        _give(duel, pile, part, here)
        if not duel.next_ally_may_be_self:
            pile.giver, pile.aboard = where(here, person.index + 1, pile.giver), where(here, me.number, pile.aboard)
        lanes &= ~here
        if not lanes:
            break


@inline
def hand_on(duel: Duel, me: Craft, person: Person, foe: Craft, part: int, to: int, lanes: Mask) -> None:
    duel.handed = True
    if to == c.TO_ALLY:
        _hand_to_ally(duel, me, person, part, lanes)
    else:
        _give(duel, person.gifts if to == c.TO_SELF else foe.gifts, part, lanes)


@inline
def _take(duel: Duel, gifts: Gifts, parts: int, lanes: Mask) -> None:
    parts &= gifts.handed
    while parts:
        part, parts = lowest_bit(parts), parts & (parts - 1)
        taken = only(lanes, gifts.parts[part].dice)
        gifts.parts[part].dice -= taken
        add(duel.pool[part], taken)


@out_of_line
def _take_gifts(duel: Duel, me: Craft, person: Person, check: Check, lanes: Mask) -> None:
    parts = ALL_GIFTS if check.vehicle_skill else 1 << c.SETBACK
    _take(duel, person.gifts, parts, lanes)
    if check.at_the_controls:
        _take(duel, me.gifts, ALL_GIFTS, lanes)
    for pile in duel.teams[me.side].piles:
        if pile.handed & parts:
            _take(duel, pile, parts, lanes & ~_is_from(pile, me, person))


@inline
def open_pool(duel: Duel, me: Craft, person: Person, check: Check, lanes: Mask) -> None:
    """All that any check of theirs starts from. It uses up the dice that were handed to them."""
    skill_pool(duel, me, check)
    if duel.handed:
        _take_gifts(duel, me, person, check, lanes)
    if changed(me, "harm"):
        add_where(duel.pool[c.SETBACK], has(me.harm, c.JOSTLED | c.JOSTLED << c.AGED), lanes, 1)


@inline
def easier_against(foe: Craft) -> Short:
    return only(has(foe.harm, c.EXPOSED), short(1))

"""Any check but an attack: what opposes it, and what Piloting alone gets. And rolling any pool again."""

from analyzer.engine.chance import label
from analyzer.engine.qualities import AFTER_A_ROLL, note_roll, trigger_talents
from analyzer.lanes import (
    Mask,
    Short,
    changed,
    everywhere,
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
from analyzer.rules.genesys.kernel.dice import roll, take_symbols
from analyzer.rules.genesys.kernel.pools import add, add_by_speed, add_effects, open_pool, rank_in
from analyzer.rules.genesys.kernel.state import Check, Craft, Duel, Person, Symbols
from analyzer.rules.genesys.kernel.story import call_on_story

POOR_HANDLING = -3
SECOND_ROLL = label("second roll")


@inline
def _add_piloting(duel: Duel, me: Craft, person: Person, check: Check, lanes: Mask) -> None:
    pool, poor = duel.pool, me.handling + POOR_HANDLING if duel.handling_drops else min(me.handling, POOR_HANDLING)
    handling = where(has(me.harm, c.POOR_HANDLING), poor, short(me.handling))
    add(pool[c.BOOST], maximum(handling, 0))
    add(pool[c.SETBACK], maximum(-handling, 0))
    if check.by_speed:
        add_by_speed(pool[c.DIFFICULTY_UPGRADES], duel.piloting_upgrades, me)
    if person.at_helm and changed(me, "co_piloted"):
        add(pool[c.DIFFICULTY_DOWNGRADES], me.co_piloted)
        me.co_piloted = only(~lanes, me.co_piloted)
    add_effects(duel, me, c.PILOTING, lanes)


@rare
def _add_opposition(duel: Duel, foe: Craft, theirs: Check) -> None:
    """The foe's own pool, with Ability dice as Difficulty and Proficiency as Challenge."""
    rank = rank_in(duel, foe, theirs)
    add(duel.pool[c.DIFFICULTY], maximum(rank, theirs.characteristic))
    add(duel.pool[c.DIFFICULTY_UPGRADES], minimum(rank, theirs.characteristic))


@inline
def look_at(duel: Duel) -> None:
    note_roll(duel, duel.checked.successes <= 0)


@rare
def roll_again(duel: Duel, me: Craft, purpose: int) -> None:
    """The same pool, where that has been granted. The second result stands."""
    if duel.granted:
        duel.same_pool = True
        roll(duel, me, purpose + SECOND_ROLL, duel.granted, duel.rolled_again)
        duel.same_pool = False
        take_symbols(duel.checked, duel.rolled_again, duel.granted)


@out_of_line
def make_check(
    duel: Duel, me: Craft, person: Person, check: Check, foe: Craft, difficulty: Short, lanes: Mask, purpose: int
) -> Symbols:
    """Returns its symbols. With no foe, that is the vehicle itself."""
    open_pool(duel, me, person, check, lanes)
    add(duel.pool[c.DIFFICULTY], difficulty)
    duel.pool[c.SETBACK].fixed += check.setback
    if check.terrain:
        add(duel.pool[c.DIFFICULTY_UPGRADES], minimum(me.speed, (me.size + 1) >> 1))
    if check.opposed:
        _add_opposition(duel, foe, foe.opposing[check.opposed - 1])
    if check.piloting:
        _add_piloting(duel, me, person, check, lanes)
    add_effects(duel, me, c.CHECKS, lanes)
    if duel.reacts:
        call_on_story(duel, me, person, foe, c.ON_CHECK, lanes)
    roll(duel, me, purpose, lanes, duel.checked)
    if duel.reacts:
        look_at(duel)
        trigger_talents(duel, AFTER_A_ROLL, me, person, foe, check.tag, lanes, me.label + purpose, everywhere(0))
        roll_again(duel, me, purpose)
    return duel.checked

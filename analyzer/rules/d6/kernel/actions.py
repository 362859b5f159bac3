"""What d6 makes of an entry in a person's list: Aim, checks, and Divert Power."""

from analyzer.engine import actions
from analyzer.engine.effects import affected, bonus
from analyzer.engine.qualities import AFTER_A_ROLL, note_roll, trigger_talents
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
    only,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.lanes.hooks import supplies
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.budget import pay
from analyzer.rules.d6.kernel.damage import armor_rating
from analyzer.rules.d6.kernel.dice import (
    SECOND_ROLL,
    pool,
    roll_plain,
    roll_pool,
    spend_knowledge,
    spends_points,
    with_force,
)
from analyzer.rules.d6.kernel.state import Action, Check, Craft, Duel, Person, downed

AIMS = event("aim", "vehicle", "person")
CHECKED = event("check", "tn", "passed")
DIVERTS = event("divert", "vehicle", "amount", "to")


@supplies(actions.aim)
@inline
def aim(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    lanes &= ~has(person.life, s.AIMING)
    pay(duel, me, person, action, lanes)
    set_bits(person.life, lanes, s.AIMING)
    tell(duel, lanes, AIMS, me.number, person.index)


@rare
def divert_power(duel: Duel, me: Craft, action: Action, lanes: Mask, passed: Mask) -> None:
    """Up to 6 moves from Armor to the checks of one skill, or up to 3 on a failure."""
    power = minimum(where(passed, duel.divert_success, short(duel.divert_failure)), action.power_most)
    power = only(lanes, minimum(power, armor_rating(duel, me)) if duel.divert_needs_armor else power)
    me.diverted += power
    if action.power_to == s.TO_GUNNERY:
        me.to_gunnery += power
    elif action.power_to == s.TO_HELM:
        me.to_helm += power
    else:
        me.to_sensors += power
    tell(duel, lanes, DIVERTS, me.number, power, action.power_to)


@inline
def _tn(me: Craft, test: Check) -> Short:
    return where(downed(me), test.downed_tn, short(test.tn))


@rare
def _modified_check(duel: Duel, me: Craft, person: Person, foe: Craft, test: Check, lanes: Mask, key: Lanes) -> Mask:
    flat, by = short(test.bonus), test.powered
    if len(by):
        flat = maximum(flat, maximum(me.to_gunnery + by[s.TO_GUNNERY], me.to_helm + by[s.TO_HELM]))
        flat = maximum(flat, me.to_sensors + by[s.TO_SENSORS])
    flat += bonus(duel, me, s.CHECKS)
    modifier, tn = (
        bonus(duel, me, s.CHECK_DICE) + spend_knowledge(duel, me, person, test.occasion, lanes),
        _tn(me, test),
    )
    dice = pool(duel, test.dice, modifier)
    total = roll_pool(duel, me, person, key, dice, flat, lanes)
    if duel.reacts:
        note_roll(duel, total < tn)
        trigger_talents(duel, AFTER_A_ROLL, me, person, foe, 0, lanes, key, everywhere(0))
        total = where(duel.granted, roll_pool(duel, me, person, key + SECOND_ROLL, dice, flat, duel.granted), total)
    dice, failed = pool(duel, test.dice, modifier + 1), lanes & (total < tn)
    return (lanes & ~failed) | with_force(duel, me, person, key, dice, flat, tn, test.occasion, failed)


@supplies(actions.roll_check)
@inline
def roll_check(
    duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask, purpose: int
) -> tuple[Mask, Lanes]:
    test, key = action.check, me.label + purpose
    lasting = affected(duel, me, s.CHECKS) | affected(duel, me, s.CHECK_DICE) | duel.reacts
    if lasting | spends_points(person, test.occasion) | (len(test.powered) != 0) & changed(me, "diverted"):
        passed = _modified_check(duel, me, person, foe, test, lanes, key)
    else:
        passed = lanes & (roll_plain(duel, me, person, key, test.dice, test.bonus, lanes) >= _tn(me, test))
    tell(duel, lanes, CHECKED, _tn(me, test), passed)
    return passed, everywhere(0)


@supplies(actions.of_use)
@inline
def of_use(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask) -> Mask:
    """All that d6 asks of an action is in its conditions."""
    return lanes


@supplies(actions.carry_out)
@inline
def carry_out(
    duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask, passed: Mask, purpose: int
) -> None:
    if action.kind == s.DIVERTING:
        divert_power(duel, me, action, lanes, passed)


@supplies(actions.action_over)
@inline
def action_over(duel: Duel) -> None:
    """Nothing in d6 waits for that."""

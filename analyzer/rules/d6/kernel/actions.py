"""Reading a person's list of actions: Aim, Divert Power, and every action that is declared as data."""

from analyzer.engine.bench import borrow, give_back
from analyzer.engine.conditions import note_use, where_met, within_limit
from analyzer.engine.effects import bonus
from analyzer.engine.movement import range_between, wanted_move
from analyzer.engine.state import can_act
from analyzer.engine.targets import choose_target
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Many, Mask, changed, everywhere, inline, minimum, only, rule, where
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.attack import attack
from analyzer.rules.d6.kernel.budget import can_pay, pay
from analyzer.rules.d6.kernel.damage import armor_rating
from analyzer.rules.d6.kernel.dice import check
from analyzer.rules.d6.kernel.effects import apply
from analyzer.rules.d6.kernel.state import Action, Check, Craft, Duel, Person, aboard, downed

AIMS = event("aim", "vehicle", "person")
TAKES = event("action", "vehicle", "person", "action")
CHECKED = event("check", "tn", "passed")
DIVERTS = event("divert", "vehicle", "amount", "to")


@inline
def aim(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    lanes &= person.aiming == 0
    pay(person, action, lanes)
    person.aiming |= only(lanes, 1)
    tell(duel, lanes, AIMS, me.number, person.index)


@rule
def divert_power(duel: Duel, me: Craft, action: Action, lanes: Mask, passed: Mask) -> None:
    """Up to 6 moves from Armor to the checks of one skill, or up to 3 on a failure."""
    power = minimum(where(passed, duel.divert_success, duel.divert_failure), action.power_most)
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
def _passes(duel: Duel, me: Craft, person: Person, test: Check, lanes: Mask, key: Lanes) -> Mask:
    flat = bonus(duel, me, s.CHECKS) + test.bonus
    if test.powered and changed(me, "diverted"):
        flat += (
            me.to_gunnery * (test.powered & 1)
            + me.to_helm * (test.powered >> 1 & 1)
            + me.to_sensors * (test.powered >> 2)
        )
    tn = where(downed(me), test.downed_tn, test.tn)
    passed = check(duel, me, person, key, test.dice, bonus(duel, me, s.CHECK_DICE), flat, tn, test.occasion, lanes)
    tell(duel, lanes, CHECKED, tn, passed)
    return passed


@inline
def _perform(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask) -> None:
    pay(person, action, lanes)
    tell(duel, lanes, TAKES, me.number, person.index, action.number)
    key = me.label + (person.label + action.label)
    passed = _passes(duel, me, person, action.check, lanes, key) if action.check.dice else lanes
    note_use(duel, me, action.limit, person.index, passed if action.limits_successes else lanes)
    if action.kind == s.DIVERTING:
        divert_power(duel, me, action, lanes, passed)
    for part in range(3):
        effects = action.success if part == 0 else action.failure if part == 1 else action.cost
        here = passed if part == 0 else lanes & ~passed if part == 1 else lanes
        if len(effects) and here:
            apply(duel, effects, me, foe, here, key + part, everywhere(0))


@inline
def _declared(duel: Duel, me: Craft, person: Person, action: Action, lanes: Mask) -> None:
    lanes = within_limit(duel, me, action.limit, person.index, lanes)
    if action.wants_to_move:
        if not (duel.moves and me.step and lanes):
            return
        lanes &= wanted_move(duel, me, lanes, everywhere(me.reach))[0] != 0
    targets = choose_target(duel, me) if action.needs_target else me.number
    while lanes:
        foe, facing = borrow(duel, targets, lanes) if action.needs_target else (me, lanes)
        lanes, here = lanes & ~facing, facing
        if action.ranged:
            zone = range_between(duel, me, foe)
            here &= (zone >= action.nearest) & (zone <= action.farthest)
        _perform(duel, me, person, action, foe, here)
        if action.needs_target:
            give_back(duel, foe, facing)


@rule
def take_actions(duel: Duel, me: Craft, person: Person, actions: Many[Action], lanes: Mask) -> None:
    """Read the list once, top to bottom, taking each entry that is legal and can still be paid for."""
    for action in actions:
        here = lanes & can_pay(person, action)
        if not here:
            continue
        here = where_met(duel, me, action.when, here & can_act(duel, me) & aboard(person))
        if not here:
            continue
        if action.kind == s.ATTACKING:
            attack(duel, me, person, action, here)
        elif action.kind == s.AIMING:
            aim(duel, me, person, action, here)
        else:
            _declared(duel, me, person, action, here)

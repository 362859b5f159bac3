"""What Genesys makes of any maneuver or action but an attack: whether it is of use, its check, and its results."""

from analyzer.engine import actions
from analyzer.engine.chance import label
from analyzer.engine.declared import DECLARED
from analyzer.engine.effects import apply
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, inline, maximum, only, rare, short, where
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import crew, maneuvers
from analyzer.rules.genesys.kernel.checks import make_check
from analyzer.rules.genesys.kernel.harm import strain_to_spare
from analyzer.rules.genesys.kernel.pools import easier_against
from analyzer.rules.genesys.kernel.state import Action, Craft, Duel, Person, Symbols
from analyzer.rules.genesys.kernel.weapons import gunnery_barred

THREAT, DESPAIR = label("threat"), label("despair")
MIDDLE = 512  # of the ten bits that net successes or net Advantage take
CHECKED = event("check", "passed")


@rare
def _of_use(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask) -> Mask:
    kind = action.kind
    if action.strain:
        lanes &= strain_to_spare(duel, me) >= action.strain
    if action.check.gunnery:
        lanes &= ~gunnery_barred(duel, me)
    if action.hazard and action.check.terrain:
        lanes &= (me.clear_until < duel.round) & (me.speed > 0)
    if kind == c.PREPARING:
        return lanes & maneuvers.can_prepare(me, person)
    if kind == c.BRACING:
        lanes &= strain_to_spare(duel, me) > 0
        return lanes & ((me.braced == 0) | ((me.brace_used > 0) & duel.brace_in_all)) & (not me.strain_as_trauma)
    if kind == c.ACCELERATING or kind == c.DECELERATING:
        return lanes & maneuvers.can_change_speed(duel, me, action)
    if kind == c.ANGLING:
        return lanes & maneuvers.can_angle(duel, me, action)
    if kind == c.GAINING_ADVANTAGE:
        return lanes & crew.can_gain_advantage(duel, me, foe)
    if kind == c.REPAIRING:
        return lanes & crew.can_repair(me, action)
    if kind == c.BLANKETING:
        return crew.can_blanket(duel, me, person, lanes)
    return lanes


@supplies(actions.of_use)
@inline
def of_use(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask) -> Mask:
    plain = action.kind == DECLARED and not (action.strain or action.checked)
    return lanes if plain else _of_use(duel, me, person, action, foe, lanes)


@inline
def pace_of(symbols: Symbols) -> Lanes:
    """In a chase, more successes win, and then more Advantage."""
    return (symbols.successes + MIDDLE << 10) + (symbols.advantage + MIDDLE)


@supplies(actions.roll_check)
@rare
def roll_check(
    duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask, purpose: int
) -> tuple[Mask, Lanes]:
    difficulty = short(action.check.difficulty)
    if action.check.terrain:
        difficulty = maximum(me.speed, (me.size + 1) >> 1)
    elif action.kind == c.GAINING_ADVANTAGE:
        difficulty = crew.advantage_difficulty(duel, me, foe)
    elif action.kind == c.REPAIRING:
        difficulty = crew.repair_difficulty(duel, me, action)
    elif action.needs_target:
        difficulty -= easier_against(foe)
    symbols = make_check(duel, me, person, action.check, foe, difficulty, lanes, purpose)
    if action.hazard and action.check.piloting:
        me.pace = where(lanes & (me.pace == 0), pace_of(symbols), me.pace)
    tell(duel, lanes, CHECKED, symbols.successes > 0)
    return lanes & (symbols.successes > 0), symbols.successes


@rare
def _mishaps(duel: Duel, me: Craft, action: Action, foe: Craft, lanes: Mask, passed: Mask, key: Lanes) -> None:
    """What the check's Threat and Despair bring."""
    threat, despairs = -duel.checked.advantage, duel.checked.despairs
    worst = lanes & (despairs > 0) & ~passed & (len(action.failed_despair) > 0)
    for part in range(3):
        effects = action.threat if part == 0 else action.despair if part == 1 else action.failed_despair
        here = lanes & (threat > 0) if part == 0 else lanes & (despairs > 0) & ~worst if part == 1 else worst
        if here:
            apply(duel, effects, me, foe, here, key + (DESPAIR if part else THREAT), despairs if part else threat)


@rare
def _carry_out(duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask, passed: Mask) -> None:
    kind, symbols = action.kind, duel.checked
    successes = symbols.successes
    duel.acted |= kind >= c.GAINING_ADVANTAGE
    if kind == c.PREPARING:
        maneuvers.prepare(duel, me, person, lanes)
    elif kind == c.BRACING:
        me.braced, me.brace_used = where(lanes, me.size, me.braced), only(~lanes, me.brace_used)
    elif kind == c.ACCELERATING or kind == c.DECELERATING:
        maneuvers.accelerate(duel, me, action, lanes)
    elif kind == c.ANGLING:
        maneuvers.angle_deflectors(duel, me, action, lanes)
    elif kind == c.GAINING_ADVANTAGE:
        crew.gain_advantage(duel, me, foe, passed)
    elif kind == c.REPAIRING:
        crew.damage_control(duel, me, action, lanes, passed, successes)
    elif kind == c.DISCIPLINING:
        crew.fire_discipline(duel, me, passed, successes)
    elif kind == c.CO_PILOTING:
        crew.co_pilot(duel, me, passed, successes)
    else:
        crew.blanket_barrage(duel, me, person, lanes, passed, symbols.advantage)


@supplies(actions.carry_out)
@inline
def carry_out(
    duel: Duel, me: Craft, person: Person, action: Action, foe: Craft, lanes: Mask, passed: Mask, purpose: int
) -> None:
    if action.kind != DECLARED:
        _carry_out(duel, me, person, action, foe, lanes, passed)
    elif action.aims:
        maneuvers.take_aim(duel, me, person, lanes)
    elif action.mishaps:
        _mishaps(duel, me, action, foe, lanes, passed, me.label + purpose)

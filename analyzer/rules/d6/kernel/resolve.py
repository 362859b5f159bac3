"""Losing and regaining Resolve: Downed, ignoring a Fate, yielding and Burning."""

from analyzer.engine.chance import label
from analyzer.engine.movement import start_fleeing
from analyzer.engine.state import ONE_ATTACK, OUT, in_fight, mark, take_out
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, changed, has, inline, maximum, minimum, nowhere, only, rule, where
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import roll
from analyzer.rules.d6.kernel.fates import fallen_fates, regroup
from analyzer.rules.d6.kernel.state import Craft, Duel, downed

FIRE, JURY_RIG = label("burning"), label("jury-rig cost")
LOSES = event("loses", "vehicle", "amount", "resolve", "downed")
REGAINS = event("regains", "vehicle", "amount", "resolve")
IGNORES = event("ignores", "vehicle", "used", "allowance")
FORCED = event("fate", "vehicle", "too_big")
BURNS = event("burns", "vehicle", "damage")
AFTERMATH = event("aftermath", "vehicle", "resolve", "jury_rigged")


@inline
def fate_threatens(duel: Duel, vehicle: Craft, damage: Lanes, incinerating: Mask) -> tuple[Mask, Mask, Mask]:
    """Where this damage calls for a Fate, where it is too big to ignore, and where the crew can ignore it."""
    already, hurt = downed(vehicle), (damage > 0) | duel.zero_damage_counts
    felled = ~already & (damage >= vehicle.resolve) & (incinerating | duel.downing_forces_fate)
    too_big = damage > (vehicle.max_resolve >> 1 if duel.half_of_maximum else 0)
    too_big |= felled & incinerating & (not duel.incinerate_ignorable)
    return (already & hurt) | felled, too_big, ~too_big & (vehicle.ignored < vehicle.allowance) & duel.always_ignore


@inline
def _react(duel: Duel, vehicle: Craft, happening: int, lanes: Mask) -> None:
    if vehicle.yield_when == happening:
        take_out(duel, vehicle, lanes, s.YIELDED)
    elif vehicle.flee_when == happening:
        start_fleeing(duel, vehicle, lanes & in_fight(vehicle))


@rule
def _at_zero(
    duel: Duel, vehicle: Craft, fell: Mask, threatened: Mask, too_big: Mask, ignorable: Mask, key: Lanes
) -> None:
    mark(vehicle, fell, s.WAS_DOWNED)
    lost = fell & has(vehicle.status, s.ONLY_NPCS) & (not duel.npcs_fight_on)
    if lost:
        take_out(duel, vehicle, lost, s.DESTROYED)
        threatened &= ~lost
    if threatened:
        vehicle.ignored += only(threatened & (ignorable | (too_big & duel.big_hits_use_ignores)), 1)
        tell(duel, threatened & ignorable, IGNORES, vehicle.number, vehicle.ignored, vehicle.allowance)
    forced = threatened & ~ignorable
    if forced:
        vehicle.status |= only(forced, where(too_big, s.FATE_TOO_BIG, s.FATE_NO_ALLOWANCE))
        tell(duel, forced, FORCED, vehicle.number, too_big)
        died = fallen_fates(duel, vehicle, forced, too_big, key)
        regroup(duel, vehicle, forced)
        _react(duel, vehicle, s.AT_A_FATE, forced)
        _react(duel, vehicle, s.AT_A_DEATH, died)
    _react(duel, vehicle, s.WHEN_DOWNED, fell)


@inline
def suffer(
    duel: Duel, vehicle: Craft, lanes: Mask, damage: Lanes, incinerating: Mask, fateful: bool, key: Lanes
) -> Lanes:
    """Take damage that is already past Armor. Returns the Resolve lost."""
    threatened, too_big, ignorable = fate_threatens(duel, vehicle, damage, incinerating)
    before = vehicle.resolve
    after = maximum(before - only(lanes, damage), duel.lowest_resolve)
    vehicle.resolve = after
    fell = lanes & (before > 0) & (after <= 0)
    tell(duel, lanes & (before > after), LOSES, vehicle.number, before - after, after, fell)
    threatened &= lanes & fateful
    if fell | threatened:
        _at_zero(duel, vehicle, fell, threatened, too_big, ignorable, key)
        whole = fell & (before == vehicle.max_resolve)
        if whole:
            mark(vehicle, whole & has(vehicle.status, OUT), ONE_ATTACK)
    return before - after


@rule
def lose_resolve(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes, fateful: bool, key: Lanes) -> None:
    """Harm that is not an attack."""
    suffer(duel, vehicle, lanes & in_fight(vehicle) & (amount > 0), amount, nowhere(), fateful, key)


@inline
def regain(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes, makeshift: bool) -> None:
    before = vehicle.resolve
    after = minimum(before + only(lanes, amount), vehicle.max_resolve)
    vehicle.resolve = after
    if makeshift:
        vehicle.jury_rigs += only(after > before, 1)
    if duel.ignores_refresh and changed(vehicle, "ignored"):
        vehicle.ignored = only(after <= 0, vehicle.ignored)
    tell(duel, after > before, REGAINS, vehicle.number, after - before, after)


@rule
def burn(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """Burning: 1D past Armor at the start of each of its turns."""
    lanes = lanes & (vehicle.burning > 0)
    if lanes:
        key = vehicle.label + FIRE
        damage = roll(duel, key, vehicle.burning, lanes, nowhere())
        if duel.burning_scaled:
            over = vehicle.burn_over
            damage = (damage * vehicle.burn_times + (over - 1) * duel.round_up) // over
        tell(duel, lanes, BURNS, vehicle.number, damage)
        lose_resolve(duel, vehicle, lanes, damage, duel.burning_forces_fates, key)


@inline
def end_encounter(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """A Downed vehicle gains 1 Resolve; then one that gained from Jury-Rig loses 2D, to a minimum of 1."""
    wrecked = lanes & has(vehicle.status, s.DESTROYED | s.ABANDONED)
    lanes &= ~wrecked
    recovers, rigged = lanes & downed(vehicle), lanes & (vehicle.jury_rigs > 0)
    resolve = where(recovers, minimum(duel.downed_recovery, vehicle.max_resolve), vehicle.resolve)
    if rigged:
        uses = vehicle.jury_rigs if duel.jury_rig_each_use else minimum(vehicle.jury_rigs, 1)
        cost = roll(duel, vehicle.label + JURY_RIG, uses * duel.jury_rig_dice, rigged, nowhere())
        resolve = where(rigged, maximum(resolve - cost, 1), resolve)
    vehicle.resolve = only(~wrecked, resolve)
    tell(duel, recovers | rigged, AFTERMATH, vehicle.number, resolve, rigged)

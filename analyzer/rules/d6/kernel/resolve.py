"""Losing and regaining Resolve: Downed, ignoring a Fate, and Burning."""

from analyzer.engine.chance import label
from analyzer.engine.goals import take_out
from analyzer.engine.state import in_fight, mark, one_more
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    clear_bits,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    rare,
    rule,
    short,
    where,
)
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import roll, roll_each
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
def fate_threatens(
    duel: Duel, vehicle: Craft, damage: Lanes, hurts: Mask, empties: Mask, incinerating: Mask
) -> tuple[Mask, Mask, Mask]:
    """Where this damage calls for a Fate, where it is too big to ignore, and where the crew can ignore it.

    It `hurts` where it is above 0, and `empties` where it leaves no Resolve.
    """
    felled = ~downed(vehicle) & empties & (incinerating | duel.downing_forces_fate)
    threatened = (downed(vehicle) & (hurts | duel.zero_damage_counts)) | felled
    too_big = damage > vehicle.most_ignorable
    too_big |= felled & incinerating & (not duel.incinerate_ignorable)
    return threatened, too_big, ~too_big & (vehicle.ignored < vehicle.allowance) & duel.always_ignore


@rule
def _face_fates(duel: Duel, vehicle: Craft, lanes: Mask, too_big: Mask, key: Lanes) -> None:
    mark(vehicle, lanes & too_big, s.FATE_TOO_BIG)
    mark(vehicle, lanes & ~too_big, s.FATE_NO_ALLOWANCE)
    tell(duel, lanes, FORCED, vehicle.number, too_big)
    duel.stirred |= lanes
    fallen_fates(duel, vehicle, lanes, too_big, key)
    regroup(duel, vehicle, lanes)


@inline
def suffer(
    duel: Duel, vehicle: Craft, lanes: Mask, hurts: Mask, damage: Lanes, incinerating: Mask, fateful: bool, key: Lanes
) -> Lanes:
    """Take damage that is already past Armor, and that `hurts` where it is above 0. Returns the Resolve lost."""
    before = vehicle.resolve
    after = maximum(before - only(lanes, damage), duel.lowest_resolve)
    vehicle.resolve = after
    empty = lanes & (after <= 0)
    fell = empty & ~downed(vehicle)
    tell(duel, lanes & (before > after), LOSES, vehicle.number, before - after, after, fell)
    if not empty:
        return before - after
    if not duel.npcs_fight_on:
        take_out(duel, vehicle, fell & has(vehicle.status, s.ONLY_NPCS), s.DESTROYED)
    empty &= in_fight(vehicle) & fateful
    if empty:
        threatened, too_big, ignorable = fate_threatens(duel, vehicle, damage, hurts, empty, incinerating)
        threatened &= empty
        uses_one = threatened & (ignorable | (too_big & duel.big_hits_use_ignores))
        vehicle.ignored = one_more(duel, vehicle.ignored, uses_one)
        tell(duel, threatened & ignorable, IGNORES, vehicle.number, vehicle.ignored, vehicle.allowance)
        if threatened & ~ignorable:
            mark(vehicle, fell, s.DOWNED)
            _face_fates(duel, vehicle, threatened & ~ignorable, too_big, key)
    mark(vehicle, fell, s.DOWNED | s.WAS_DOWNED)
    return before - after


@rare
def lose_resolve(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes, fateful: bool, key: Lanes) -> None:
    """Harm that is not an attack."""
    lanes &= in_fight(vehicle) & (amount > 0)
    suffer(duel, vehicle, lanes, lanes, amount, nowhere(), fateful, key)


@inline
def regain(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes, makeshift: bool) -> None:
    """Regaining Resolve ends Downed."""
    before = vehicle.resolve
    after = minimum(before + only(lanes, maximum(amount, 0)), vehicle.full_health)
    vehicle.resolve = after
    if makeshift:
        vehicle.jury_rigs = one_more(duel, vehicle.jury_rigs, after > before)
    if lanes & downed(vehicle):
        clear_bits(vehicle.status, lanes & (after > 0), s.DOWNED)
        if duel.ignores_refresh:
            vehicle.ignored = only(after <= 0, vehicle.ignored)
    tell(duel, after > before, REGAINS, vehicle.number, after - before, after)


@rare
def burn(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """Burning: 1D past Armor at the start of each of its turns."""
    lanes = lanes & (vehicle.burning > 0)
    if lanes:
        key = vehicle.label + FIRE
        damage = everywhere(roll_each(duel, key, vehicle.burning, lanes, nowhere()))
        if duel.burning_scaled:
            over = vehicle.burn_over
            damage = (damage * vehicle.burn_times + (over - 1) * duel.round_up) // over
        tell(duel, lanes, BURNS, vehicle.number, damage)
        lose_resolve(duel, vehicle, lanes, damage, duel.burning_forces_fates, key)


@inline
def end_encounter(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """A Downed vehicle gains 1 Resolve; then one that gained from Jury-Rig loses 2D, to a minimum of 1."""
    wrecked = lanes & has(vehicle.status, s.DESTROYED | s.ABANDONED)
    if duel.escape_leaves:  # those who left come back to it
        for person in vehicle.crew:
            wrecked &= ~has(person.life, s.LEFT)
    lanes &= ~wrecked
    recovers, rigged = lanes & downed(vehicle), lanes & (vehicle.jury_rigs > 0)
    resolve = where(recovers, minimum(duel.downed_recovery, vehicle.full_health), vehicle.resolve)
    if rigged:
        key, dice = vehicle.label + JURY_RIG, duel.jury_rig_dice
        if duel.jury_rig_each_use:
            cost = roll_each(duel, key, short(vehicle.jury_rigs * dice), rigged, nowhere())
        else:
            cost = roll(duel, key, dice, rigged)
        resolve = where(rigged, maximum(resolve - cost, 1), resolve)
    vehicle.resolve = only(~wrecked, resolve)
    tell(duel, recovers | rigged, AFTERMATH, vehicle.number, resolve, rigged)

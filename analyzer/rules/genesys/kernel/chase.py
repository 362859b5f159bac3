"""What a pilot does as each round starts: the checks for hazards, and the contest of a chase."""

from analyzer.engine.actions import face_hazards
from analyzer.engine.chance import label
from analyzer.engine.declared import ANYBODY
from analyzer.engine.effects import step_down, step_up
from analyzer.engine.ranges import gap
from analyzer.engine.state import in_fight, undecided
from analyzer.engine.targets import choose_target
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    clear_bits,
    everywhere,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.actions import pace_of
from analyzer.rules.genesys.kernel.checks import make_check
from analyzer.rules.genesys.kernel.harm import brace_anew
from analyzer.rules.genesys.kernel.state import Craft, Duel
from analyzer.rules.genesys.kernel.story import pass_points

CHASE = label("chase")
ADRIFT = 1  # the pace of a vehicle that cannot move, which is below that of any roll

RACES = event("chase roll", "vehicle", "person")
CHASED = event("chase", "vehicle", "target", "steps", "band")


@rare
def take_helm(duel: Duel, me: Craft, lanes: Mask) -> None:
    """In a chase, the first hazard's Piloting check is also the chase's. In open space that has no difficulty."""
    pilot = me.crew[me.pilot]
    step_up(duel, me, pilot)
    me.pace = only(~lanes, me.pace)
    brace_anew(duel, me, lanes)
    face_hazards(duel, me, pilot, me.hazards, lanes)
    if duel.is_chase:
        adrift = (me.speed == 0) | (me.pinned != 0)
        rolls = lanes & in_fight(me) & (me.pace == 0) & ~adrift
        if rolls:
            tell(duel, rolls, RACES, me.number, pilot.index)
            symbols = make_check(duel, me, pilot, me.racing, me, short(0), rolls, CHASE)
            pass_points(duel)
            me.pace = where(rolls, pace_of(symbols), me.pace)
        me.pace = where(lanes & adrift, ADRIFT, me.pace)
    step_down(duel, me, pilot)


@inline
def _new_gap(duel: Duel, before: Lanes, lead: Lanes, faster: Lanes, nearest: int) -> Lanes:
    """The winner moves the range one band their way, and further by as much as they are faster.

    `lead` and `faster` are the quarry's over its pursuer.
    """
    opens = only(lead > 0, 1 + maximum(faster, 0)) - only(lead < 0, 1 + maximum(-faster, 0))
    return maximum(before + opens, minimum(before, nearest))


@inline
def _ahead(duel: Duel, quarry: Craft, pursuer: Lanes) -> Lanes:
    """The way that it runs: 1 or -1."""
    return where(quarry.position == pursuer, duel.sides[quarry.side].heading, where(quarry.position > pursuer, 1, -1))


@inline
def _run(duel: Duel, quarry: Craft, lanes: Mask) -> None:
    """Against the best of its pursuers."""
    pace, speed, position = everywhere(0), everywhere(0), everywhere(0)
    for number in duel.sides[quarry.side].enemies:
        it = duel.vehicles[number]
        best = in_fight(it) & (it.fleeing == 0) & (it.pace > pace)
        pace, speed, position = (
            where(best, it.pace, pace),
            where(best, it.speed, speed),
            where(best, it.position, position),
        )
    lanes &= pace > 0
    before = gap(quarry.position, position)
    after = _new_gap(duel, before, quarry.pace - pace, quarry.speed - speed, duel.closest)
    quarry.gain = only(lanes, (after - before) * _ahead(duel, quarry, position))
    set_bits(quarry.harm, lanes, c.IN_CHASE)


@inline
def _pursue(duel: Duel, me: Craft, lanes: Mask) -> None:
    """Its range to its own target goes by their two rolls alone."""
    targets, chased = choose_target(duel, me, ANYBODY, me.target, lanes), nowhere()
    for number in duel.sides[me.side].enemies:
        it = duel.vehicles[number]
        here = lanes & (targets == number) & in_fight(it) & (it.fleeing != 0)
        if here:
            before, nearest = gap(it.position, me.position), me.keep_range if me.keep_range >= 0 else duel.closest
            after = _new_gap(duel, before, it.pace - me.pace, it.speed - me.speed, nearest)
            me.position = where(here, it.position + it.gain - after * _ahead(duel, it, me.position), me.position)
            tell(duel, here, CHASED, me.number, number, before - after, after)
            chased |= here
    set_bits(me.harm, chased, c.IN_CHASE)


@rare
def chase(duel: Duel, lanes: Mask) -> None:
    """Those who flee, and those whose target does, move in no other way."""
    lanes &= undecided(duel)
    for it in duel.vehicles:
        clear_bits(it.harm, lanes, c.IN_CHASE)
        if it.may_flee:
            _run(duel, it, lanes & in_fight(it) & (it.fleeing != 0))
    for it in duel.vehicles:
        _pursue(duel, it, lanes & in_fight(it) & (it.fleeing == 0))
    for it in duel.vehicles:
        if it.may_flee:
            it.position += it.gain

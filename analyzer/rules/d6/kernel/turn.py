"""A d6 duel from Initiative to the encounter's end, and the kernel that plays it."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import loop, movement, ranges
from analyzer.engine.actions import face_hazards, take_actions
from analyzer.engine.chance import label
from analyzer.engine.copies import borrow, give_back
from analyzer.engine.effects import COUNT_AT_END, COUNT_AT_START, TURN_END, TURN_START, pass_moment, step_down, step_up
from analyzer.engine.morale import check_morale
from analyzer.engine.movement import move, move_away
from analyzer.engine.order import fill_slot, next_own_turn, start_over, take_place
from analyzer.engine.qualities import keeps_up, upkeep
from analyzer.engine.state import can_act, in_fight, mark, undecided
from analyzer.engine.trace import event, tell
from analyzer.engine.turnover import Columns
from analyzer.lanes import (
    Many,
    Mask,
    Short,
    changed,
    clear_bits,
    everywhere,
    has,
    inline,
    kernel,
    only,
    rare,
    rule,
    short,
)
from analyzer.lanes.hooks import supplies
from analyzer.lanes.memory import opener
from analyzer.rules.d6.kernel import actions, effects, readings, talents  # noqa: F401 - they supply hooks
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.attack import tell_why_not
from analyzer.rules.d6.kernel.budget import open_budget, put_budget_by, take_budget_up
from analyzer.rules.d6.kernel.dice import roll
from analyzer.rules.d6.kernel.fates import regroup
from analyzer.rules.d6.kernel.resolve import burn, end_encounter
from analyzer.rules.d6.kernel.state import Action, Craft, Duel, Person, aboard, downed

INITIATIVE = label("initiative")
ROLLS_INITIATIVE = event("initiative", "vehicle", "rolled")


@supplies(ranges.reach_of)
@inline
def reach_of(duel: Duel, vehicle: Craft) -> Short:
    return short(vehicle.reach)


@supplies(movement.free_to_move)
@inline
def free_to_move(duel: Duel, vehicle: Craft) -> Mask:
    return can_act(duel, vehicle) & (vehicle.step > 0)


@rare
def _carry_on(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """A campaign may have left seats empty, and changed its Resolve."""
    clear_bits(vehicle.status, lanes, s.DOWNED | s.WAS_DOWNED)
    mark(vehicle, lanes & (vehicle.resolve <= 0), s.DOWNED | s.WAS_DOWNED)
    regroup(duel, vehicle, lanes)


@supplies(loop.begin_duel)
@inline
def roll_initiative(duel: Duel, lanes: Mask) -> None:
    for number in range(len(duel.vehicles)):
        vehicle = duel.vehicles[number]
        if len(duel.carried):
            _carry_on(duel, vehicle, lanes)
        if len(duel.order):
            continue
        rank = everywhere(vehicle.turn_rank)
        if duel.rolled_initiative:
            rolled = roll(duel, vehicle.label + INITIATIVE, 1, lanes)
            tell(duel, lanes, ROLLS_INITIATIVE, vehicle.number, rolled)
            rank -= rolled * 2
        take_place(duel, number, lanes, rank)


@inline
def _act(duel: Duel, me: Craft, person: Person, listed: Many[Action], lanes: Mask) -> None:
    step_up(duel, me, person)
    take_actions(duel, me, person, listed, lanes & can_act(duel, me))
    step_down(duel, me, person)


@rule
def crew_step(duel: Duel, me: Craft, lanes: Mask) -> None:
    """Steps 1 and 2: last turn's effects end, fire burns, and the crew acts."""
    pass_moment(duel, me, TURN_START, COUNT_AT_START, lanes)
    if changed(me, "diverted"):
        me.diverted, me.to_gunnery = only(~lanes, me.diverted), only(~lanes, me.to_gunnery)
        me.to_helm, me.to_sensors = only(~lanes, me.to_helm), only(~lanes, me.to_sensors)
    if me.tags & s.UNBREAKABLE:
        clear_bits(me.used_up, lanes, s.UNBREAKABLE)
    if changed(me, "burning"):
        burning = lanes & (me.burning > 0)
        burn(duel, me, burning)
        check_morale(duel, me, me, burning)
    if keeps_up(me):
        upkeep(duel, me, lanes)
    if not me.has_crew_step:
        return
    for person in me.crew:
        if len(person.crew_step):
            open_budget(duel)
            _act(duel, me, person, person.crew_step, lanes & ~has(person.life, s.STANDS_IN))
            if person.in_both_steps or duel.dies_between_steps:
                put_budget_by(duel, person, lanes)


@rare
def _take_over(duel: Duel, me: Craft, person: Person, lanes: Mask) -> None:
    """With only what the crew's step has left of their turn."""
    open_budget(duel)
    take_budget_up(duel, person)
    _act(duel, me, person, person.taking_over, lanes)


@inline
def helm_step(duel: Duel, me: Craft, lanes: Mask) -> None:
    """Step 3: the vehicle moves, unless it is Downed, and the pilot and gunners act."""
    if duel.moves and me.step:
        move(duel, me, lanes & ~downed(me), everywhere(me.step))
    for person in me.crew:
        if duel.destiny_good | duel.destiny_bad:
            clear_bits(person.life, lanes, s.DESTINED)
        taking_over = lanes & has(person.life, s.STANDS_IN)
        if len(person.helm_step):
            open_budget(duel)
            if person.in_both_steps:
                take_budget_up(duel, person)
            _act(duel, me, person, person.helm_step, lanes & ~taking_over)
            if len(duel.trace):
                tell_why_not(duel, me, person, lanes & ~taking_over)
        if taking_over:
            _take_over(duel, me, person, taking_over)
    move_away(duel, me, lanes)
    pass_moment(duel, me, TURN_END, COUNT_AT_END, lanes)


@rare
def _face_hazards(duel: Duel, me: Craft, lanes: Mask) -> None:
    """The pilot does or, if they are gone, the first person left."""
    for choice in range(-1, len(me.crew)):
        person = me.crew[me.pilot if choice < 0 else choice]
        here = lanes & aboard(person)
        if here:
            step_up(duel, me, person)
            face_hazards(duel, me, person, person.hazards, here)
            step_down(duel, me, person)
            lanes &= ~here


@rare
def _crews_first(duel: Duel, lanes: Mask) -> None:
    while True:
        waiting = next_own_turn(duel) & lanes & undecided(duel)
        if not waiting:
            break
        me, here = borrow(duel, duel.coming_actor, waiting)
        fill_slot(duel, here)
        crew_step(duel, me, loop.ready_to_act(duel, me, here))
        give_back(duel, me)
    start_over(duel, lanes)


@supplies(loop.begin_round)
@inline
def begin_round(duel: Duel, lanes: Mask) -> None:
    if duel.has_hazards:
        facing = lanes & undecided(duel)
        for vehicle in duel.vehicles:
            _face_hazards(duel, vehicle, facing & in_fight(vehicle))
    if duel.crew_first:
        _crews_first(duel, lanes)


@supplies(loop.take_turn)
@inline
def take_turn(duel: Duel, me: Craft, part: int, lanes: Mask) -> None:
    if not duel.crew_first:
        crew_step(duel, me, lanes)
    helm_step(duel, me, lanes)


@supplies(loop.end_round)
@inline
def end_round(duel: Duel, lanes: Mask) -> None:
    """Nothing in d6 waits for the end of a round."""


@supplies(loop.end_duel)
@inline
def end_duel(duel: Duel, lanes: Mask) -> None:
    for vehicle in duel.vehicles:
        end_encounter(duel, vehicle, lanes)


_open = opener(Duel)


@kernel
def play(
    words: NDArray[np.int64],
    rows: NDArray[np.int32],
    keys: NDArray[np.int64],
    duels: int,
    deck: Columns,
    carried: Columns,
    columns: Columns,
) -> None:
    loop.play_duels(_open(words, rows), keys, duels, deck, carried, columns)

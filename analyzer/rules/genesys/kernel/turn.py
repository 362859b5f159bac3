"""A Genesys duel from Initiative to its end, and the kernel that plays it."""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import loop
from analyzer.engine.actions import take_actions
from analyzer.engine.chance import label
from analyzer.engine.effects import (
    COUNT_AT_END,
    COUNT_AT_START,
    TURN_END,
    TURN_START,
    end_effects,
    pass_moment,
    step_down,
    step_up,
)
from analyzer.engine.goals import take_out
from analyzer.engine.movement import move, move_away
from analyzer.engine.order import WHOLE_CREW, closes_turn, opens_turn, take_place
from analyzer.engine.qualities import keeps_up, upkeep
from analyzer.engine.state import LOST, NO_CAUSE, can_act, in_fight, mark, undecided
from analyzer.engine.trace import event, tell
from analyzer.engine.turnover import Columns
from analyzer.lanes import (
    Mask,
    changed,
    clear_bits,
    everywhere,
    has,
    inline,
    kernel,
    maximum,
    nowhere,
    only,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.lanes.hooks import supplies
from analyzer.lanes.layout import place
from analyzer.lanes.memory import opener, store_row
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import dice, readings  # noqa: F401 - it supplies hooks
from analyzer.rules.genesys.kernel.attack import second_tries, tell_why_not
from analyzer.rules.genesys.kernel.budget import open_budget
from analyzer.rules.genesys.kernel.chase import chase, take_helm
from analyzer.rules.genesys.kernel.checks import make_check
from analyzer.rules.genesys.kernel.criticals import last_critical
from analyzer.rules.genesys.kernel.effects import age_pilot_effects, end_users_effects
from analyzer.rules.genesys.kernel.harm import craft_left
from analyzer.rules.genesys.kernel.pools import skill_pool
from analyzer.rules.genesys.kernel.speed import at_speed, change_speed, keep_to_top_speed
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person
from analyzer.rules.genesys.kernel.story import pass_points

INITIATIVE, ANOTHER_SLOT, BREAK_FREE = label("initiative"), label("another slot"), label("break free")
ROLLS_INITIATIVE = event("initiative", "vehicle", "person")
STRUGGLES = event("tractor", "vehicle", "free")
# A rank in the order: the side that is not `first`, then fewer successes, then less Advantage, then no PC aboard.
LATE, PER_SUCCESS, PER_ADVANTAGE, BEST_ROLL = 1 << 11, 1 << 6, 1 << 1, 31
# Written by number, since they need no restart.
HULL_LEFT_ROW, STRAIN_LEFT_ROW = place(Craft, "hull_left"), place(Craft, "strain_left")


@rare
def _resume(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """Bring into line what a campaign has carried over."""
    vehicle.hull = where(lanes, maximum(vehicle.hull, vehicle.hull_floor), vehicle.hull)
    vehicle.strain = where(lanes, maximum(vehicle.strain, vehicle.strain_floor), vehicle.strain)
    if vehicle.minions:
        vehicle.craft = where(lanes, craft_left(vehicle, vehicle.hull), vehicle.craft)
    change_speed(duel, vehicle, lanes, short(0))
    mark(vehicle, lanes & ((vehicle.hull < vehicle.full_health) | (vehicle.strain < vehicle.whole_strain)), c.HARMED)
    take_out(duel, vehicle, lanes & has(vehicle.status, c.WRECKED), NO_CAUSE)


@supplies(loop.begin_duel)
@inline
def roll_initiative(duel: Duel, lanes: Mask) -> None:
    if len(duel.carried):
        for vehicle in duel.vehicles:
            _resume(duel, vehicle, lanes)
    for number in range(0 if len(duel.order) else len(duel.initiative_slots)):
        slot = duel.initiative_slots[number]
        vehicle = duel.vehicles[slot.vehicle]
        roller = vehicle.rollers[slot.aboard]
        rank = everywhere(vehicle.turn_rank + roller.npc)
        if duel.rolls_initiative:
            skill_pool(duel, vehicle, roller)
            tell(duel, lanes, ROLLS_INITIATIVE, vehicle.number, roller.person)
            symbols = duel.checked
            dice.roll(duel, vehicle, INITIATIVE + slot.aboard * ANOTHER_SLOT, lanes, symbols)
            rank += (BEST_ROLL - symbols.successes) * PER_SUCCESS
            rank += maximum(BEST_ROLL - symbols.advantage, 0) * PER_ADVANTAGE
        take_place(duel, number, lanes, rank)


@inline
def _age(me: Craft, lanes: Mask, bit: c.Harm) -> None:
    """This harm will pass when the turn that now starts has ended."""
    set_bits(me.harm, lanes & has(me.harm, bit), bit << c.AGED)
    clear_bits(me.harm, lanes, bit)


@rare
def _break_free(duel: Duel, me: Craft, lanes: Mask) -> None:
    pilot = me.crew[me.pilot]
    step_up(duel, me, pilot)
    symbols = make_check(duel, me, pilot, me.piloting, me, me.pinned, lanes, BREAK_FREE)
    pass_points(duel)
    step_down(duel, me, pilot)
    set_bits(me.harm, lanes & duel.breaking_free_is_action, c.STRUGGLED)
    free = lanes & (symbols.successes > 0)
    me.pinned = only(~free, me.pinned)
    tell(duel, lanes, STRUGGLES, me.number, free)


@inline
def _start_turn(duel: Duel, me: Craft, lanes: Mask) -> None:
    """All before its people act, down to its move."""
    pass_moment(duel, me, TURN_START, COUNT_AT_START, lanes)
    me.has_attacked = nowhere()
    if duel.buys_components:
        me.last_turn = where(lanes, duel.round, me.last_turn)
    if changed(me, "harm"):
        _age(me, lanes, c.JOSTLED)
        _age(me, lanes, c.OFF_COURSE)
        clear_bits(me.harm, lanes, c.EXPOSED)
        if lanes & has(me.harm, c.LOSING_SPEED):
            change_speed(duel, me, lanes & has(me.harm, c.LOSING_SPEED), short(-1))
    if changed(me, "blanket"):
        me.blanket = only(~lanes, me.blanket)
    if duel.tends_turns:
        keep_to_top_speed(duel, me, lanes)
    if keeps_up(me):
        upkeep(duel, me, lanes)
        pass_points(duel)
    if changed(me, "pinned") and lanes & (me.pinned > 0):
        _break_free(duel, me, lanes & (me.pinned > 0) & can_act(duel, me))
    if duel.moves:
        move(duel, me, lanes, at_speed(duel.bands_moved, me))


@inline
def _end_turn(duel: Duel, me: Craft, lanes: Mask) -> None:
    move_away(duel, me, lanes)
    if changed(me, "harm"):
        clear_bits(me.harm, lanes, (c.JOSTLED | c.OFF_COURSE) << c.AGED)
    pass_moment(duel, me, TURN_END, COUNT_AT_END, lanes)
    if duel.tends_turns:
        keep_to_top_speed(duel, me, lanes)


@inline
def _start_pilots_turn(duel: Duel, me: Craft, pilot: Person, lanes: Mask) -> None:
    end_effects(duel, me, c.PILOT_STARTS, lanes)
    if duel.slots_ending[c.PILOT_ENDS] & me.held:
        age_pilot_effects(duel, me, lanes, False)
    if changed(me, "braced"):
        me.braced = only(~lanes, me.braced)
    if changed(me, "harm"):
        _age(me, lanes, c.TAILSPIN)
        pilot.action_used = lanes & has(me.harm, c.STRUGGLED)


@inline
def _end_pilots_turn(duel: Duel, me: Craft, lanes: Mask) -> None:
    if duel.slots_ending[c.PILOT_ENDS] & me.held:
        age_pilot_effects(duel, me, lanes, True)
    if changed(me, "harm"):
        clear_bits(me.harm, lanes, c.TAILSPIN << c.AGED | c.STRUGGLED)


@supplies(loop.take_turn)
@inline
def take_turn(duel: Duel, me: Craft, part: int, lanes: Mask) -> None:
    if opens_turn(part):
        _start_turn(duel, me, lanes)
    if keeps_up(me):
        lanes &= can_act(duel, me)
    for person in me.crew:
        if part != WHOLE_CREW and part != person.part:
            continue
        open_budget(person)
        step_up(duel, me, person)
        if duel.tends_turns:
            end_users_effects(duel, me, person, lanes)
        if person.at_helm:
            _start_pilots_turn(duel, me, person, lanes)
        lanes = take_actions(duel, me, person, person.actions, lanes)
        if len(duel.trace):
            tell_why_not(duel, me, person, lanes)
        if person.at_helm:
            _end_pilots_turn(duel, me, lanes)
        step_down(duel, me, person)
    if closes_turn(me, part):
        _end_turn(duel, me, lanes)


@rare
def _recover(duel: Duel, lanes: Mask) -> None:
    for vehicle in duel.vehicles:
        keep_to_top_speed(duel, vehicle, lanes)
        if changed(vehicle, "flown"):
            vehicle.flown = only(~lanes, vehicle.flown)
        if changed(vehicle, "engines_back") and lanes & (vehicle.engines_back == duel.round):
            change_speed(duel, vehicle, lanes & in_fight(vehicle), short(0))


@supplies(loop.begin_round)
@inline
def begin_round(duel: Duel, lanes: Mask) -> None:
    if duel.lingers or duel.tends_turns:
        _recover(duel, lanes)
    if duel.has_hazards or duel.is_chase:
        lanes &= undecided(duel)
        for vehicle in duel.vehicles:
            take_helm(duel, vehicle, lanes & in_fight(vehicle))
        if duel.is_chase:
            chase(duel, lanes)


@supplies(loop.end_round)
@inline
def end_round(duel: Duel, lanes: Mask) -> None:
    if duel.seeks:
        second_tries(duel, lanes)
    if duel.lingers:
        lanes &= undecided(duel)
        for vehicle in duel.vehicles:
            if changed(vehicle, "doom"):
                take_out(duel, vehicle, lanes & (vehicle.doom == duel.round), c.BY_CRITICAL | c.DESTROYED)


@supplies(loop.end_duel)
@inline
def end_duel(duel: Duel, lanes: Mask) -> None:
    for vehicle in duel.vehicles:
        disabled = lanes & has(vehicle.status, c.BY_HULL) & ~has(vehicle.status, c.DESTROYED)
        if disabled:
            last_critical(duel, vehicle, disabled)
        if changed(vehicle, "doom"):
            mark(vehicle, lanes & (vehicle.doom > 0) & ~has(vehicle.status, c.DESTROYED), c.BREAKING_UP)
        if vehicle.has_pc:
            mark(vehicle, lanes & has(vehicle.status, LOST), c.PC_OUT)
        if vehicle.survives_strain:
            vehicle.strain = where(lanes, maximum(vehicle.strain, 0), vehicle.strain)
        store_row(vehicle, HULL_LEFT_ROW, maximum(vehicle.hull - vehicle.hull_floor, 0), lanes)
        store_row(vehicle, STRAIN_LEFT_ROW, maximum(vehicle.strain - vehicle.strain_floor, 0), lanes)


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

"""The main loop: it keeps every lane busy with a duel, and hands turns to the rule set.

Where the order of turns differs between duels, lanes are not in step. Each waits either for a turn of some kind of
vehicle or for the next round, and `lines` says which are served. A lane whose duel is over soon
reports it and takes the next from the `deck`, in which duels that start in the same order lie together.
"""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.arrivals import arrive, give_up_waiting, stay_away
from analyzer.engine.chance import key_round
from analyzer.engine.copies import V, give_back
from analyzer.engine.effects import COUNT_ROUNDS, ROUND_END, pass_moment
from analyzer.engine.goals import hold_out
from analyzer.engine.lines import serve_a_line
from analyzer.engine.morale import check_morale
from analyzer.engine.movement import get_away
from analyzer.engine.order import NUMBER, PART_SHIFT, draw_salt, order_code, reorder
from analyzer.engine.qualities import renew_passives
from analyzer.engine.state import (
    ACTED,
    DRAW,
    OPENER_SHIFT,
    RESULT,
    STALEMATE,
    Fight,
    Vehicle,
    can_act,
    in_fight,
    mark,
    one_more,
    undecided,
)
from analyzer.engine.trace import event, tell
from analyzer.engine.turnover import SERIAL_ROW, Columns, first_start, report, start_duels
from analyzer.lanes import WIDTH, Lanes, Mask, count, everywhere, inline, nowhere, out_of_line, rare, short, where
from analyzer.lanes.hooks import hook
from analyzer.lanes.layout import place
from analyzer.lanes.memory import load_lanes, store_lanes, store_row

LAST_ROUND_ROW = place(Vehicle, "last_round")

ROUND = event("round", "round")
TURN = event("turn", "vehicle", "part")
CAUGHT_OUT = event("surprised", "vehicle")
ENDED = event("end", "result", "round")


@hook
def begin_duel(duel: Fight, lanes: Mask) -> None:
    """Take up what a campaign has carried over, and roll Initiative."""


@hook
def begin_round(duel: Fight, lanes: Mask) -> None:
    """Hazards, and whatever else comes before the first turn."""


@hook
def take_turn(duel: Fight, me: Vehicle, part: int, lanes: Mask) -> None:
    """For the part of its crew that fills a slot."""


@hook
def end_round(duel: Fight, lanes: Mask) -> None:
    """Whatever waits for the round's end."""


@hook
def end_duel(duel: Fight, lanes: Mask) -> None:
    """The aftermath."""


@inline
def ready_to_act(duel: Fight, me: Vehicle, lanes: Mask) -> Mask:
    """Under that house rule, the surprised lose round 1."""
    return lanes & (duel.round > 1) if me.surprised and duel.surprise_round else lanes


@rare
def _by_goals(duel: Fight, result: Lanes) -> Lanes:
    """A side that has met its goal wins, whoever is left. If two have, it is a draw."""
    taken = nowhere()
    for number in range(len(duel.sides)):
        won = duel.sides[number].won
        result, taken = where(won, where(taken, DRAW, number), result), taken | won
    return result


@inline
def _decide(duel: Fight, over: Mask) -> None:
    result, opener = where(undecided(duel), STALEMATE, DRAW), everywhere(0)
    for number in range(len(duel.sides)):
        side = duel.sides[number]
        result = where(~side.beaten & ~undecided(duel), number, result)
        opener = where(side.opened, number + 1 << OPENER_SHIFT, opener)
    if duel.has_goals:
        result = _by_goals(duel, result)
    duel.result = result & RESULT | opener
    tell(duel, over, ENDED, result, duel.round)


@inline
def _in_order(duel: Fight[V], playing: Mask, turns: int) -> tuple[V, int, Mask, Mask, int]:
    """The next actor that can act, where the order is the same in every duel. All lanes then keep in step."""
    me, actor, lanes = duel.vehicles[0], 0, nowhere()
    while turns < len(duel.order) and not lanes:
        actor, turns = duel.order[turns], turns + 1
        me = duel.vehicles[actor & NUMBER]
        lanes = playing & can_act(duel, me)
    return me, actor >> PART_SHIFT, lanes, playing, turns


@inline
def _finish_round(duel: Fight, lanes: Mask) -> Mask:
    """Returns where the duel is over."""
    end_round(duel, lanes & undecided(duel))
    check_morale(duel, duel.vehicles[0], duel.vehicles[0], lanes)
    if duel.moves:
        get_away(duel, lanes & undecided(duel))
    if duel.has_goals:
        hold_out(duel, lanes & undecided(duel))
    if len(duel.arriving):
        give_up_waiting(duel, lanes & undecided(duel))
    if duel.slots_ending[ROUND_END] | duel.slots_ending[COUNT_ROUNDS]:
        for vehicle in duel.vehicles:
            pass_moment(duel, vehicle, ROUND_END, COUNT_ROUNDS, lanes)
    return lanes & (~undecided(duel) | (duel.round >= duel.max_rounds))


@out_of_line
def _begin(duel: Fight, lanes: Mask) -> None:
    draw_salt(duel, lanes)
    begin_duel(duel, lanes)


@inline
def _start_round(duel: Fight, lanes: Mask, fresh: Mask, keys: NDArray[np.int64]) -> None:
    duel.round = one_more(duel, duel.round, lanes)
    key_round(duel, keys)
    if fresh:
        _begin(duel, fresh)
    tell(duel, lanes, ROUND, duel.round)
    if not len(duel.order):
        reorder(duel, lanes)
    if len(duel.arriving):
        stay_away(duel, fresh)
        arrive(duel, lanes & undecided(duel))
    if len(duel.vehicles) > 2 or duel.has_goals:
        for vehicle in duel.vehicles:
            store_row(vehicle, LAST_ROUND_ROW, duel.round, lanes & in_fight(vehicle))
    if duel.has_passives:
        renew_passives(duel, lanes)
    check_morale(duel, duel.vehicles[0], duel.vehicles[0], lanes)
    begin_round(duel, lanes)


@inline
def _take_turns(duel: Fight, playing: Mask) -> Mask:
    """Returns where the round is over."""
    turns = 0
    while True:
        me, part, lanes, resting, turns = (
            _in_order(duel, playing, turns) if len(duel.order) else serve_a_line(duel, playing, turns)
        )
        if not lanes:
            return resting
        ready = ready_to_act(duel, me, lanes)
        tell(duel, lanes & ~ready & (part <= 1), CAUGHT_OUT, me.number)
        if ready:
            mark(me, ready, ACTED)
            tell(duel, ready, TURN, me.number, part)
            take_turn(duel, me, part, ready)
        give_back(duel, me)


@inline
def _foresee_orders(duel: Fight, keys: NDArray[np.int64], duels: int, deck: Columns) -> None:
    """Above each duel's number, write a code for its first order of turns. No result depends on that."""
    duel.round = short(1)
    for first in range(0, duels, WIDTH):
        store_row(duel, SERIAL_ROW, load_lanes(deck, 0, first), ~nowhere())
        key_round(duel, keys)
        _begin(duel, ~nowhere())
        store_lanes(deck, 0, first, order_code(duel) & -duel.sorting | duel.serial)


@inline
def play_duels(
    duel: Fight, keys: NDArray[np.int64], duels: int, deck: Columns, carried: Columns, columns: Columns
) -> None:
    first_start(duel)
    if duel.sorting:
        _foresee_orders(duel, keys, duels, deck)
        return
    started = reported = idled = 0
    playing = resting = over = nowhere()
    while True:
        fresh, idled = nowhere(), idled + count(~playing)
        if idled >= duel.patience or not playing:
            idled = 0
            if over:
                _decide(duel, over)
                end_duel(duel, over)
                reported = report(duel, over, columns, reported)
            if started < duels:
                fresh = start_duels(duel, ~playing, started, duels, deck, carried)
            started, playing, over = started + count(fresh), playing | fresh, nowhere()
            if not playing:
                return
        _start_round(duel, resting | fresh, fresh, keys)
        resting = _take_turns(duel, playing)
        over |= _finish_round(duel, resting)
        playing, resting = playing & ~over, resting & ~over

"""The main loop: it keeps every lane busy with a duel, and hands turns to the rule set.

Lanes need not be in step. Each waits either for a turn of some kind of vehicle or for the next round, and the loop
serves whichever most are waiting for. A lane whose duel is over reports it and starts the next.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.bench import borrow, give_back, of_kind
from analyzer.engine.chance import key_round
from analyzer.engine.effects import ROUND_END, end_effects
from analyzer.engine.movement import get_away
from analyzer.engine.order import draw_salt, owner_of, whose_turn
from analyzer.engine.state import DRAW, OPENER_SHIFT, RESULT, STALEMATE, Fight, undecided
from analyzer.engine.trace import event, tell
from analyzer.engine.turnover import Columns, first_start, report, start_duels
from analyzer.lanes import Mask, count, everywhere, inline, nowhere, only, where

Hook = Callable[..., None]

ROUND = event("round", "round")
TURN = event("turn", "vehicle")
ENDED = event("end", "result", "round")


@inline
def _decide(duel: Fight, over: Mask) -> None:
    result, opener = where(undecided(duel), STALEMATE, DRAW), everywhere(0)
    for number in range(len(duel.sides)):
        side = duel.sides[number]
        result = where(~side.beaten & ~undecided(duel), number, result)
        opener = where(side.opened, number + 1 << OPENER_SHIFT, opener)
    duel.result = result & RESULT | opener
    tell(duel, over, ENDED, result, duel.round)


@inline
def _next_turn(duel: Any, playing: Mask) -> tuple[Any, Mask, Mask]:
    """The vehicle whose turn most lanes wait for, those lanes, and the lanes whose round is over.

    There are no such lanes if more would rather go on to the next round.
    """
    turn, waiting = whose_turn(duel)
    waiting &= playing & undecided(duel)
    resting, chosen, me = playing & ~waiting, nowhere(), duel.kinds[0]
    if waiting:
        actors, most = owner_of(duel, turn), count(resting)
        for kind in duel.kinds:
            lanes = waiting & of_kind(kind, actors)
            if count(lanes) > most:
                chosen, most, me = lanes, count(lanes), kind
        duel.next_turn = where(chosen, turn + 1, duel.next_turn)
        if me.copies > 1 and chosen:
            me, chosen = borrow(duel, actors, chosen)
    return me, chosen, resting


def main_loop(begin_duel: Hook, begin_round: Hook, take_turn: Hook, end_round: Hook, end_duel: Hook) -> Hook:
    """Make a rule set's loop. Each hook takes `(duel, lanes)`, but `take_turn` takes `(duel, vehicle, lanes)`."""

    @inline
    def finish_round(duel: Any, lanes: Mask, columns: Columns) -> Mask:
        """Returns where the duel is over."""
        end_round(duel, lanes & undecided(duel))
        if duel.moves:
            get_away(duel, lanes & undecided(duel))
        if duel.slots_ending[ROUND_END]:
            for vehicle in duel.vehicles:
                end_effects(duel, vehicle, ROUND_END, lanes)
        over = lanes & (~undecided(duel) | (duel.round >= duel.max_rounds))
        if over:
            _decide(duel, over)
            end_duel(duel, over)
            report(duel, over, columns)
        return over

    @inline
    def start_round(duel: Any, lanes: Mask, fresh: Mask, keys: NDArray[np.int64]) -> None:
        duel.round += only(lanes, 1)
        duel.next_turn = only(~lanes, duel.next_turn)
        duel.first_round = duel.first_round & ~lanes | fresh
        key_round(duel, keys)
        if fresh:
            draw_salt(duel, fresh)
            begin_duel(duel, fresh)
        tell(duel, lanes, ROUND, duel.round)
        begin_round(duel, lanes)

    @inline
    def play(duel: Any, keys: NDArray[np.int64], duels: int, carried: Columns, columns: Columns) -> None:
        first_start(duel)
        started, playing, resting, free = 0, nowhere(), nowhere(), ~nowhere()
        while True:
            fresh = nowhere()
            if free and started < duels:
                fresh = start_duels(duel, free, started, duels, carried)
                started += count(fresh)
            playing = (playing & ~free) | fresh
            if not playing:
                return
            start_round(duel, (resting & ~free) | fresh, fresh, keys)
            while True:
                me, lanes, resting = _next_turn(duel, playing)
                if not lanes:
                    break
                tell(duel, lanes, TURN, me.number)
                take_turn(duel, me, lanes)
                give_back(duel, me, lanes)
            free = finish_round(duel, resting, columns)

    return play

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
from analyzer.engine.state import DRAW, STALEMATE, Fight, undecided
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, Record, count, inline, nowhere, only, rule, where
from analyzer.lanes.memory import FLAGS_AT_ONCE, changed_rows, peek, poke, store_row
from analyzer.lanes.records import place
from analyzer.lanes.vectors import as_mask, as_number, lowest_bit

Columns = NDArray[np.int32]
Hook = Callable[..., None]
SERIAL_ROW = place(Fight, "serial")

ROUND = event("round", "round")
TURN = event("turn", "vehicle")
ENDED = event("end", "result", "round")


@inline
def _restart_block(duel: Fight, block: Record, first_row: int, rows: int, lanes: Mask) -> None:
    for first in range(0, rows, FLAGS_AT_ONCE):
        changed = changed_rows(block, first)
        while changed:
            row = first + lowest_bit(changed)
            store_row(block, row, duel.start[first_row + row], lanes)
            changed &= changed - 1


@rule
def _start_duels(duel: Fight, free: Mask, started: int, duels: int, carried: Columns) -> Mask:
    """Give free lanes the next duels, as far as there are any."""
    _restart_block(duel, duel, 0, duel.rows, free)
    for number in range(len(duel.vehicles)):
        vehicle = duel.vehicles[number]
        _restart_block(duel, vehicle, duel.first_rows[number], vehicle.rows, free)
    left = as_number(free)
    while left and started < duels:
        lane, left = lowest_bit(left), left & (left - 1)
        poke(duel, SERIAL_ROW, lane, started)
        for column in range(len(duel.carried)):
            poke(duel, duel.carried[column], lane, carried[column, started])
        started += 1
    return free & ~as_mask(left)


@inline
def _decide(duel: Fight, over: Mask) -> None:
    result = where(undecided(duel), STALEMATE, DRAW)
    alone = duel.sides_left == 1
    for number in range(len(duel.sides)):
        result = where(alone & (duel.sides[number].standing > 0), number, result)
    duel.result = result
    tell(duel, over, ENDED, result, duel.round)


@rule
def _report(duel: Fight, over: Mask, columns: Columns) -> None:
    left = as_number(over)
    while left:
        lane, left = lowest_bit(left), left & (left - 1)
        serial = np.uint64(peek(duel, SERIAL_ROW, lane))
        column = np.uint64(0)
        for row in duel.kept:
            columns[column, serial] = peek(duel, row, lane)
            column += np.uint64(1)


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
            _report(duel, over, columns)
        return over

    @inline
    def start_round(duel: Any, lanes: Mask, fresh: Mask, keys: NDArray[np.int64]) -> None:
        duel.round += only(lanes, 1)
        duel.next_turn = only(~lanes, duel.next_turn)
        key_round(duel, keys)
        if fresh:
            draw_salt(duel, fresh)
            begin_duel(duel, fresh)
        tell(duel, lanes, ROUND, duel.round)
        begin_round(duel, lanes)

    @inline
    def play(duel: Any, keys: NDArray[np.int64], duels: int, carried: Columns, columns: Columns) -> None:
        for row in range(len(duel.start)):
            store_row(duel, row, duel.start[row], as_mask(-1))
        started, playing, resting, free = 0, nowhere(), nowhere(), as_mask(-1)
        while True:
            fresh = nowhere()
            if free and started < duels:
                fresh = _start_duels(duel, free, started, duels, carried)
                started += count(fresh)
            playing = (playing & ~free) | fresh
            if not playing:
                return
            start_round(duel, (resting & ~free) | fresh, fresh, keys)
            while True:
                turn, waiting = whose_turn(duel)
                waiting &= playing & undecided(duel)
                actors = owner_of(duel, turn)
                resting, chosen = playing & ~waiting, nowhere()
                most = count(resting)
                for kind in duel.kinds:
                    lanes = waiting & of_kind(kind, actors)
                    if count(lanes) > most:
                        chosen, most = lanes, count(lanes)
                if not chosen:
                    break
                duel.next_turn = where(chosen, turn + 1, duel.next_turn)
                me, lanes = borrow(duel, actors, chosen)
                tell(duel, lanes, TURN, me.number)
                take_turn(duel, me, lanes)
                give_back(duel, me, lanes)
            free = finish_round(duel, resting, columns)

    return play

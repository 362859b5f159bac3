"""Where the order of turns differs between duels: lanes wait in a line for each actor."""

from analyzer.engine.copies import V, borrow, from_lenders, lend, of_kind
from analyzer.engine.order import NUMBER, PART_SHIFT, fill_slot, next_own_turn, next_shared_turn
from analyzer.engine.state import Fight, undecided
from analyzer.lanes import Mask, count, inline, nowhere, out_of_line


@inline
def _line_up(duel: Fight, playing: Mask) -> None:
    waiting = (next_shared_turn(duel) if duel.slots_are_shared else next_own_turn(duel)) & playing & undecided(duel)
    duel.waiting, duel.resting = waiting, playing & ~waiting
    if duel.slots_are_shared:
        for at in range(len(duel.lines)):
            duel.lines[at] = nowhere()
        for side in duel.sides:
            for actor in side.queue:
                duel.lines[actor.line] |= waiting & side.is_next & actor.is_next
        return
    for at in range(len(duel.actors)):
        line = waiting & of_kind(duel.vehicles[duel.actors[at]], duel.coming_actor) if waiting else waiting
        duel.lines[at], waiting = line, waiting & ~line


@inline
def _call_up(duel: Fight[V], kind: V, line: int, lanes: Mask) -> V:
    """Those of this line who are next in their side's queue."""
    kind.lenders = 0
    for actor in duel.sides[kind.side].queue:
        if actor.line == line:
            actor.has_acted |= lanes & actor.is_next
            lend(duel, kind, actor.vehicle, lanes & actor.is_next)
    return from_lenders(duel, kind)


@inline
def _longest(duel: Fight) -> int:
    """Or -1, if more would rather go on to the next round."""
    longest, most = -1, count(duel.resting)
    for at in range(len(duel.lines)):
        if count(duel.lines[at]) > most:
            longest, most = at, count(duel.lines[at])
    return longest


@inline
def _next_round_the_crowd(duel: Fight) -> int:
    """Or -1, if nobody waits. Always serving the longest would leave stragglers, each to be served alone."""
    if not duel.waiting:
        return -1
    while True:
        duel.last_line = duel.last_line + 1 if duel.last_line + 1 < len(duel.lines) else 0
        if duel.lines[duel.last_line]:
            return duel.last_line


@out_of_line
def serve_a_line(duel: Fight[V], playing: Mask, served: int) -> tuple[V, int, Mask, Mask, int]:
    """An actor, its part, the lanes that wait for it, those whose round is over, and `served` anew.

    There are no such lanes if it is time to end a round. Lining up looks at every vehicle, so it waits until many
    have been `served`.
    """
    if not (0 < served < duel.review and duel.waiting):
        _line_up(duel, playing)
        served = 0
    at = _next_round_the_crowd(duel) if duel.crowded else _longest(duel)
    if at < 0:
        return duel.vehicles[0], 0, nowhere(), duel.resting, 0
    actor, lanes = duel.actors[at], duel.lines[at]
    duel.lines[at], duel.waiting = nowhere(), duel.waiting & ~lanes
    me = duel.vehicles[actor & NUMBER]
    fill_slot(duel, lanes)
    if duel.slots_are_shared:
        if me.copies == 1:  # all duels have the same queues, so going back lets those who lag catch up
            duel.last_line = -1
        me = _call_up(duel, me, at, lanes)
    elif me.copies > 1:
        me = borrow(duel, duel.coming_actor, lanes)[0]
    return me, actor >> PART_SHIFT, lanes, duel.resting, served + count(lanes)

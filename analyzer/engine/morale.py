"""Yielding and fleeing."""

from analyzer.engine.copies import give_back, take_again
from analyzer.engine.declared import ANYBODY
from analyzer.engine.goals import take_out
from analyzer.engine.state import YIELDED, Fight, Vehicle, in_fight, undecided
from analyzer.engine.targets import where_met
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, inline, nowhere, out_of_line, where

FLEES = event("flees", "vehicle")


@inline
def _waver(duel: Fight, it: Vehicle, lanes: Mask) -> Mask:
    """Returns where its nerve breaks."""
    yields, flees = nowhere(), nowhere()
    if it.may_yield:
        yields = where_met(duel, it, ANYBODY, it.target, it.yield_when, lanes & in_fight(it))
        take_out(duel, it, yields, YIELDED)
    if it.may_flee:
        flees = where_met(duel, it, ANYBODY, it.target, it.flee_when, lanes & in_fight(it) & (it.fleeing == 0))
        if flees:
            tell(duel, flees, FLEES, it.number)
            it.fleeing = where(flees, 1, it.fleeing)
    return yields | flees


@out_of_line
def _check_morale(duel: Fight, me: Vehicle, foe: Vehicle, lanes: Mask) -> None:
    give_back(duel, me)
    give_back(duel, foe)
    lanes, anyone = lanes & undecided(duel), False
    while lanes:  # one that breaks may break another
        broke = nowhere()
        for number in duel.wavering:
            broke |= _waver(duel, duel.vehicles[number], lanes)
        lanes, anyone = broke & undecided(duel), anyone or bool(broke)
    if anyone:
        take_again(duel, me)
        take_again(duel, foe)


@inline
def check_morale(duel: Fight, me: Vehicle, foe: Vehicle, lanes: Mask) -> None:
    """Everyone's. The two vehicles are those that may be borrowed just now."""
    if len(duel.wavering) and lanes & (duel.stirred | duel.watchful):
        _check_morale(duel, me, foe, lanes)
        duel.stirred &= ~lanes

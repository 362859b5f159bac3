"""Going out of the fight, and how a side wins or is beaten."""

from analyzer.engine.state import AWAY, FLED, LOST, OUT, Fight, Side, Status, Vehicle, in_fight, mark, undecided
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, has, inline, maximum, nowhere, only, rare, rule, short

GOALS = "defeat", "escape", "survive", "destroy", "progress"
DEFEAT, ESCAPE, SURVIVE, DESTROY, PROGRESS = range(5)

WENT_OUT = event("out", "vehicle", "cause")
MET_GOAL = event("goal", "side")
LOST_WARD = event("ward lost", "vehicle", "side")
ADVANCES = event("progress", "side", "amount", "total")


@inline
def beat(duel: Fight, side: Side, lanes: Mask) -> None:
    """The duel is over once only one side is left."""
    side.beaten |= lanes
    one, two = nowhere(), nowhere()
    for other in duel.sides:
        one, two = one | ~other.beaten, two | (one & ~other.beaten)
    duel.undecided &= two


@inline
def _win(duel: Fight, number: int, lanes: Mask) -> None:
    side = duel.sides[number]
    lanes &= ~side.beaten & ~side.won
    side.won |= lanes
    duel.undecided &= ~lanes
    tell(duel, lanes, MET_GOAL, number)


@rare
def _lose_ward(duel: Fight, vehicle: Vehicle, lanes: Mask) -> None:
    """Where other sides fight on, the beaten one leaves."""
    side = duel.sides[vehicle.side]
    tell(duel, lanes & ~side.beaten, LOST_WARD, vehicle.number, vehicle.side)
    beat(duel, side, lanes)
    for other in duel.blocks:
        if other.side == vehicle.side:
            mark(other, lanes & undecided(duel), AWAY)


@rare
def _see_to_goals(duel: Fight, vehicle: Vehicle, lanes: Mask, gone: Mask, fled: bool) -> None:
    """`gone` is where that was the last of its side."""
    side = duel.sides[vehicle.side]
    if fled:
        side.got_away |= lanes
    else:
        for number in range(len(duel.sides)):
            hunter = duel.sides[number]
            for quarry in hunter.quarry:
                hunter.progress += only(lanes & (vehicle.number == quarry), 1)
            if hunter.goal == DESTROY:
                _win(duel, number, lanes & (hunter.progress >= hunter.wanted))
        if vehicle.protected:
            _lose_ward(duel, vehicle, lanes)
    if side.goal == ESCAPE:
        _win(duel, vehicle.side, gone & side.got_away)


@rule
def _leave(duel: Fight, vehicle: Vehicle, lanes: Mask, fled: bool) -> None:
    side, gone = duel.sides[vehicle.side], lanes
    duel.stirred |= lanes
    mark(vehicle, lanes, OUT | AWAY)
    mark(vehicle, lanes & (not fled or side.goal != ESCAPE), LOST)
    if len(side.friends) > 1:
        side.standing -= only(lanes, short(1))
        gone &= side.standing == 0
    if duel.has_goals:
        _see_to_goals(duel, vehicle, lanes, gone, fled)
    beat(duel, side, gone)


@inline
def take_out(duel: Fight, vehicle: Vehicle, lanes: Mask, cause: Status) -> None:
    """Take a vehicle out of the fight. Only the first cause counts."""
    lanes &= in_fight(vehicle)
    if lanes:
        mark(vehicle, lanes, cause)
        tell(duel, lanes, WENT_OUT, vehicle.number, cause)
        _leave(duel, vehicle, lanes, cause == FLED)


@rare
def make_progress(duel: Fight, vehicle: Vehicle, lanes: Mask, amount: Lanes) -> None:
    side = duel.sides[vehicle.side]
    if side.goal == PROGRESS:
        lanes &= undecided(duel) & ~has(vehicle.status, OUT)
        side.progress = maximum(side.progress + only(lanes, amount), 0)
        tell(duel, lanes, ADVANCES, vehicle.side, amount, side.progress)
        _win(duel, vehicle.side, lanes & (side.progress >= side.wanted))


@rare
def hold_out(duel: Fight, lanes: Mask) -> None:
    """At a round's end."""
    for number in range(len(duel.sides)):
        if duel.sides[number].goal == SURVIVE:
            _win(duel, number, lanes & (duel.round >= duel.sides[number].wanted))

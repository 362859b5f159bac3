"""Range on a line, in whole steps of which `duel.unit` make a band (a zone, in d6)."""

from analyzer.engine.state import Fight, Vehicle
from analyzer.lanes import Lanes, Short, inline, minimum, short
from analyzer.lanes.hooks import hook
from analyzer.lanes.shorts import over

LAST_BAND = 8
FAR_AWAY = 1 << 20


@hook
def reach_of(duel: Fight, vehicle: Vehicle) -> Short:
    """The farthest band at which it can still fire, or -1."""
    raise NotImplementedError


@inline
def gap(a: Lanes, b: Lanes) -> Lanes:
    return abs(a - b)


@inline
def band_of(duel: Fight, distance: Lanes) -> Short:
    return minimum(over(short(distance), duel.unit), LAST_BAND)


@inline
def range_between(duel: Fight, a: Vehicle, b: Vehicle) -> Short:
    return band_of(duel, gap(a.position, b.position)) if duel.placed else short(duel.apart)

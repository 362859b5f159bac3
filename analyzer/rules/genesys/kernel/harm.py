"""Hull trauma and system strain: suffering them, removing them, and going out of the fight."""

from analyzer import limits
from analyzer.engine.goals import take_out
from analyzer.engine.state import in_fight, mark
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    changed,
    everywhere,
    has,
    inline,
    maximum,
    minimum,
    only,
    out_of_line,
    rare,
    short,
    where,
)
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.speed import change_speed
from analyzer.rules.genesys.kernel.state import Craft, Duel

TRAUMA = event("hull trauma", "vehicle", "amount", "total")
STRAINED = event("system strain", "vehicle", "amount", "total")
MINIONS = event("minions", "vehicle", "left")
STALLS = event("stall", "vehicle", "stalled")
BRACES = event("braced", "vehicle", "amount")


@inline
def craft_left(vehicle: Craft, hull: Lanes) -> Short:
    """A minion group loses a craft for each multiple of one craft's hull that its trauma exceeds."""
    return minimum(short(maximum(hull + vehicle.hull_each, 0) // vehicle.hull_each), vehicle.minions)


@inline
def suffer_trauma(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes) -> None:
    """It is out when its trauma exceeds the threshold."""
    hull = vehicle.hull - only(lanes, amount)
    vehicle.hull = maximum(hull, vehicle.hull_floor)
    tell(duel, lanes & (amount != 0), TRAUMA, vehicle.number, amount, vehicle.full_health - hull)
    if vehicle.minions:
        craft = where(lanes, craft_left(vehicle, hull), vehicle.craft)
        tell(duel, craft != vehicle.craft, MINIONS, vehicle.number, craft)
        vehicle.craft = craft
    broken = lanes & (hull < vehicle.hull_floor)
    take_out(duel, vehicle, broken, c.BY_HULL | c.DESTROYED if vehicle.fragile else c.BY_HULL)


@rare
def take_trauma(duel: Duel, vehicle: Craft, lanes: Mask, amount: Lanes) -> None:
    """For all but an attack's own hits. An amount below 0 is a repair, which brings no minion back."""
    most = everywhere(vehicle.full_health)
    if vehicle.minions:
        most = where(vehicle.craft < vehicle.minions, vehicle.craft * vehicle.hull_each - 1, most)
    mark(vehicle, lanes & in_fight(vehicle) & (amount > 0), c.HARMED)
    suffer_trauma(duel, vehicle, lanes & in_fight(vehicle), maximum(amount, vehicle.hull - most))


@rare
def _stall(duel: Duel, vehicle: Craft, lanes: Mask, over: Mask) -> None:
    """With someone to repair it, a vehicle above its threshold stays in, with no weapons, no Defense and speed 0."""
    lanes &= over ^ (vehicle.stalled != 0)
    if lanes:
        vehicle.stalled = where(lanes, only(over, short(1)), vehicle.stalled)
        tell(duel, lanes, STALLS, vehicle.number, over)
        change_speed(duel, vehicle, lanes, only(over & duel.stall_stops, -vehicle.throttle))


@inline
def suffer_strain(duel: Duel, vehicle: Craft, lanes: Mask, amount: Short) -> None:
    if vehicle.strain_as_trauma:
        take_trauma(duel, vehicle, lanes, maximum(amount, 0))
        return
    strain = vehicle.strain - only(lanes, amount)
    vehicle.strain = maximum(strain, -limits.HEALTH if vehicle.survives_strain else 0)
    tell(duel, lanes & (amount != 0), STRAINED, vehicle.number, amount, vehicle.whole_strain - strain)
    over = strain < vehicle.strain_floor
    if vehicle.survives_strain:
        _stall(duel, vehicle, lanes, over)
    else:
        take_out(duel, vehicle, lanes & over, c.BY_STRAIN | c.DISABLED)


@out_of_line
def take_strain(duel: Duel, vehicle: Craft, lanes: Mask, amount: Short) -> None:
    """An amount below 0 removes strain."""
    suffer_strain(duel, vehicle, lanes & in_fight(vehicle), maximum(amount, vehicle.strain - vehicle.whole_strain))


@inline
def strain_to_spare(duel: Duel, vehicle: Craft) -> Short:
    """The most system strain that it can take by choice."""
    spare = short(vehicle.hull) if vehicle.strain_as_trauma else vehicle.strain - vehicle.strain_floor
    if duel.strains_past_threshold:
        spare = short(limits.HEALTH)
    return only(~has(vehicle.harm, c.NO_STRAIN_BY_CHOICE), maximum(spare, 0))


@inline
def brace_left(duel: Duel, vehicle: Craft) -> Short:
    return minimum(vehicle.braced - vehicle.brace_used, strain_to_spare(duel, vehicle))


@inline
def brace_anew(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """Brace works each time the vehicle is attacked."""
    if changed(vehicle, "brace_used") and not duel.brace_in_all:
        vehicle.brace_used = only(~lanes, vehicle.brace_used)


@rare
def brace(duel: Duel, vehicle: Craft, lanes: Mask, wanted: Lanes) -> Short:
    """Returns how much system strain it takes in place of harm: all that it may."""
    taken = only(lanes, maximum(minimum(short(wanted), brace_left(duel, vehicle)), 0))
    if taken > 0:
        tell(duel, taken > 0, BRACES, vehicle.number, taken)
        take_strain(duel, vehicle, taken > 0, taken)
        vehicle.brace_used += taken
    return taken

"""Whose turn it is. Each duel has its own order of Initiative slots, so each lane keeps its own place in it.

A slot is filled by its own vehicle or, where slots belong to sides, by the next in that side's queue. What fills one is
an actor: a vehicle's number, and above it the part of its crew that acts.
"""

from analyzer.engine.chance import NEXT_DRAW, draw, label
from analyzer.engine.state import Fight, Queued, Side, Vehicle, in_fight, one_more, to_come
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, changed, everywhere, inline, minimum, nowhere, only, rare, rule, short, where
from analyzer.lanes.vectors import shift_down, unsigned_minimum

# A slot's `turn` is its rank, then its lot, then its number under a salt that makes even equal lots fair.
NUMBER, LOT_SHIFT, RANK_SHIFT = 255, 8, 18
# The part of an actor that is the whole crew. Others count from 1.
WHOLE_CREW, PART_SHIFT = 0, 8
DROPPED, MOST_DROPS = 1 << 12, 4000
LOT, SALT = label("lot"), label("salt")

DRAWS_LOT = event("lot", "slot", "lot")


@inline
def draw_salt(duel: Fight, lanes: Mask) -> None:
    if duel.lots:
        duel.salt = where(lanes, draw(duel, everywhere(SALT)) & NUMBER, duel.salt)


@rule
def take_place(duel: Fight, number: int, lanes: Mask, rank: Lanes) -> None:
    """The lowest rank, from 0 to 8,190, goes first; ties go by lot. Call it between rounds only."""
    slot = duel.initiative_slots[number]
    turn = (rank << RANK_SHIFT) | (duel.salt ^ number)
    if duel.lots:
        lot = draw(duel, duel.vehicles[slot.vehicle].label + (LOT + slot.aboard * NEXT_DRAW))
        turn |= shift_down(lot, 32 - RANK_SHIFT + LOT_SHIFT) << LOT_SHIFT
    tell(duel, lanes, DRAWS_LOT, number, turn & (1 << RANK_SHIFT) - 1)
    slot.turn = where(lanes, turn, slot.turn)


@inline
def order_code(duel: Fight) -> Lanes:
    """Who takes each turn of the round, as digits from the 31st bit down for as far as they fit."""
    choices = len(duel.sides) if duel.slots_are_shared else len(duel.initiative_slots)
    bits, code = 1, everywhere(0)
    while 1 << bits < choices:
        bits += 1
    for number in range(len(duel.initiative_slots)):
        slot, before = duel.initiative_slots[number], everywhere(0)
        digit = duel.vehicles[slot.vehicle].side if duel.slots_are_shared else number
        if digit:
            for other in duel.initiative_slots:
                before += only(other.turn < slot.turn, bits)
            code |= shift_down(digit << 31 - bits, minimum(before, 31))
    return code


@inline
def start_over(duel: Fight, lanes: Mask) -> None:
    duel.next_turn = only(~lanes, duel.next_turn)
    if duel.slots_are_shared:
        for side in duel.sides:
            for actor in side.queue:
                actor.has_acted &= ~lanes


@inline
def _yet_to_act(duel: Fight, actor: Queued) -> Mask:
    return in_fight(duel.vehicles[actor.vehicle]) & ~actor.has_acted


@inline
def _move_up(duel: Fight, side: Side) -> Mask:
    """The first in its queue who is yet to act is next. Returns where there is one."""
    found = nowhere()
    for actor in side.queue:
        actor.is_next = _yet_to_act(duel, actor) & ~found
        found |= actor.is_next
    return found


@inline
def next_shared_turn(duel: Fight) -> Mask:
    """Note the next turn of this round and whose it is, and say where there is one. The past wraps to huge gaps."""
    start, gap = duel.next_turn, everywhere(-1)
    for side in duel.sides:
        own = gap
        for number in side.initiative:
            slot = duel.initiative_slots[number]
            nearer = unsigned_minimum(own, slot.turn - start)
            own = where(to_come(duel.vehicles[slot.vehicle]), own, nearer) if len(duel.arriving) else nearer
        sooner = (own != gap) & _move_up(duel, side)
        for other in duel.sides:
            other.is_next &= ~sooner
        gap, side.is_next = where(sooner, own, gap), sooner
    duel.coming_turn = start + gap
    return gap >= 0


@inline
def next_own_turn(duel: Fight) -> Mask:
    """The same, where each vehicle fills its own slot."""
    start, gap = duel.next_turn, everywhere(-1)
    for slot in duel.initiative_slots:
        there = in_fight(duel.vehicles[slot.vehicle])
        if there:
            gap = where(there, unsigned_minimum(gap, slot.turn - start), gap)
    duel.coming_turn, duel.coming_actor = start + gap, short(((start + gap) ^ duel.salt) & NUMBER)
    return gap >= 0


@inline
def fill_slot(duel: Fight, lanes: Mask) -> None:
    duel.next_turn = where(lanes, duel.coming_turn + 1, duel.next_turn)
    duel.has_dropped &= ~lanes


@inline
def opens_turn(part: int) -> bool:
    """A vehicle's turn runs from when the first of its people acts until the last has."""
    return part <= 1


@inline
def closes_turn(vehicle: Vehicle, part: int) -> bool:
    return part == WHOLE_CREW or part == vehicle.parts


@rare
def is_followed(duel: Fight, me: Vehicle, lanes: Mask) -> Mask:
    """Where dropping the slot in use would put it behind one that someone else could fill."""
    lanes &= ~duel.has_dropped
    followed = nowhere()
    for number in range(len(duel.sides)):
        side = duel.sides[number]
        if duel.slots_are_shared and number == me.side:
            continue
        waiting = nowhere() if duel.slots_are_shared else ~nowhere()
        for actor in side.queue:
            waiting |= _yet_to_act(duel, actor)
        for at in side.initiative:
            slot = duel.initiative_slots[at]
            it = duel.vehicles[slot.vehicle]
            there = ~side.beaten & ~to_come(it) if duel.slots_are_shared else in_fight(it)
            followed |= there & ((slot.dropped > 0) | (waiting & (slot.turn >= duel.next_turn)))
            if not lanes & ~followed:
                return lanes
    return lanes & followed


@rare
def drop_to_last(duel: Fight, me: Vehicle, lanes: Mask) -> None:
    """The slot in use, from the next round on."""
    duel.drops = minimum(one_more(duel, duel.drops, lanes), MOST_DROPS)
    duel.has_dropped |= lanes
    for number in duel.sides[me.side].initiative:
        slot = duel.initiative_slots[number]
        here = lanes & (slot.turn == duel.next_turn - 1)
        slot.dropped, lanes = where(here, duel.drops, slot.dropped), lanes & ~here
        if not lanes:
            break


@rare
def _move_dropped(duel: Fight, lanes: Mask) -> None:
    for number in range(len(duel.initiative_slots)):
        slot = duel.initiative_slots[number]
        if lanes & (slot.dropped > 0):
            take_place(duel, number, lanes & (slot.dropped > 0), slot.dropped + DROPPED)
            slot.dropped = only(~lanes, slot.dropped)


@inline
def reorder(duel: Fight, lanes: Mask) -> None:
    """As a round starts."""
    start_over(duel, lanes)
    if changed(duel, "drops"):
        _move_dropped(duel, lanes)

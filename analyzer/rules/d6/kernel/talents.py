"""What d6 asks of a talent: that its holder is still aboard, and has the Force Points that it costs."""

from analyzer.engine import conditions, qualities
from analyzer.engine.declared import Price, Quality
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, inline, only, rare, short
from analyzer.lanes.hooks import supplies
from analyzer.rules.d6.kernel.state import Craft, Duel, Person, aboard

PAYS = event("pays", "vehicle", "person", "amount", "left")


@supplies(qualities.can_use)
@inline
def in_their_place(duel: Duel, quality: Quality, me: Craft, person: Person, foe: Craft, lanes: Mask) -> Mask:
    """With the pilot gone, the first person left is at the helm."""
    if quality.piloted and person.index != me.pilot:
        lanes &= ~aboard(me.crew[me.pilot]) & duel.helm_passes
        for index in range(person.index):
            lanes &= ~aboard(me.crew[index])
    return lanes & aboard(person) if quality.talent else lanes


@supplies(conditions.can_afford)
@inline
def can_afford(duel: Duel, me: Craft, person: Person, price: Price, lanes: Mask) -> Mask:
    return lanes & aboard(person) & (person.force >= price.points)


@supplies(conditions.pay_price)
@rare
def pay_price(duel: Duel, me: Craft, person: Person, foe: Craft, price: Price, lanes: Mask) -> None:
    person.force -= only(lanes, short(price.points))
    tell(duel, lanes, PAYS, me.number, person.index, price.points, person.force)

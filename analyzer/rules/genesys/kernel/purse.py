"""Paying for an entry of a spending list, and the purchases that both lists have."""

from analyzer.engine.chance import label
from analyzer.engine.state import can_act, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, inline, minimum, only, rare, shared
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.actions import allowed, perform
from analyzer.rules.genesys.kernel.budget import can_pay
from analyzer.rules.genesys.kernel.pools import hand_on
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person, Purchase, Shot

GIVEN = label("free maneuver")
BOUGHT = event("spend", "purchase", "times", "common", "rare")


@inline
def affordable(shot: Shot, purchase: Purchase) -> Mask:
    return (shot.common >= purchase.cost) | (shot.rare >= purchase.rare_cost)


@inline
def pay_once(duel: Duel, shot: Shot, purchase: Purchase, cost: Lanes | int, lanes: Mask) -> None:
    """With Advantage or Threat where they suffice, and otherwise with Triumph or Despair."""
    plainly = shot.common >= cost
    common, rare = only(lanes & plainly, cost), only(lanes & ~plainly, purchase.rare_cost)
    shot.common -= common
    shot.rare -= rare
    tell(duel, lanes, BOUGHT, purchase.number, 1, common, rare)


@inline
def buy_many(duel: Duel, shot: Shot, purchase: Purchase, cost: int, most: Lanes) -> Lanes:
    """Returns how many times it is bought. Multiplying is quicker than dividing, and exact for so few symbols."""
    plainly = minimum(shot.common if cost == 1 else shot.common * (0xFFFF // cost + 1) >> 16, most)
    rare = minimum(shot.rare, most - plainly)
    shot.common -= plainly * cost
    shot.rare -= rare
    tell(duel, plainly + rare > 0, BOUGHT, purchase.number, plainly + rare, plainly * cost, rare)
    return plainly + rare


@shared
def buy_gift(duel: Duel, me: Craft, person: Person, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    """Dice for a later check, if there is anyone to take them."""
    shot = duel.shot
    lanes &= affordable(shot, purchase)
    if purchase.to == c.TO_TARGET:
        lanes &= in_fight(foe)
    elif purchase.to == c.TO_ALLY and not (person.has_company or duel.next_ally_may_be_self):
        lanes &= duel.sides[me.side].standing > 1
    if not lanes:
        return
    pay_once(duel, shot, purchase, purchase.cost, lanes)
    hand_on(duel, me, person, foe, purchase.amount, purchase.to, lanes)


@rare
def buy_maneuver(duel: Duel, me: Craft, person: Person, foe: Craft, purchase: Purchase, lanes: Mask, salt: int) -> None:
    """`person`, aboard `me`, takes the first of their free maneuvers that is of use."""
    lanes &= can_act(duel, me)
    for action in person.free_maneuvers:
        if action.pilot_only or purchase.kind != c.PILOT_MANEUVER:
            here = allowed(duel, me, person, action, foe, can_pay(duel, me, person, action, lanes))
            if here:
                pay_once(duel, duel.shot, purchase, purchase.cost, here)
                perform(duel, me, person, action, foe, here, salt + purchase.kind * GIVEN)
                lanes &= ~here

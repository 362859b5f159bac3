"""Paying for an entry of a spending list, and the purchases that both lists have."""

from analyzer.engine.actions import allowed, perform
from analyzer.engine.chance import label
from analyzer.engine.conditions import where_met_facing
from analyzer.engine.declared import AIMING
from analyzer.engine.state import can_act, in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Many, Mask, Short, inline, maximum, minimum, nowhere, rare, rule, where
from analyzer.lanes.shorts import over, times
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.budget import can_pay
from analyzer.rules.genesys.kernel.maneuvers import aim, can_aim
from analyzer.rules.genesys.kernel.pools import hand_on
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person, Purchase, Shot

GIVEN = label("free maneuver")
BOUGHT = event("spend", "purchase", "times", "common", "rare")


@inline
def affordable(shot: Shot, purchase: Purchase, lanes: Mask) -> Mask:
    """Or nearly so: a price of two Triumphs passes with one."""
    found = lanes & (shot.common >= purchase.cost) if purchase.cost < c.NEVER else nowhere()
    return found | (lanes & shot.lucky)


@rule
def buy_at(duel: Duel, purchase: Purchase, cost: int, lanes: Mask) -> Mask:
    """Pay with Advantage or Threat where they suffice, and otherwise with Triumph or Despair. Returns where it can."""
    shot = duel.shot
    plainly = nowhere()
    if cost < c.NEVER:
        plainly = lanes & (shot.common >= cost)
        shot.common = where(plainly, shot.common - cost, shot.common)
        tell(duel, plainly, BOUGHT, purchase.number, 1, cost, 0)
    lanes &= ~plainly & shot.lucky
    if lanes:
        if purchase.rare_cost > 1:
            lanes &= shot.rare >= purchase.rare_cost
        shot.rare = where(lanes, shot.rare - purchase.rare_cost, shot.rare)
        shot.lucky = shot.rare > 0
        tell(duel, lanes, BOUGHT, purchase.number, 1, 0, purchase.rare_cost)
    return plainly | lanes


@inline
def buy(duel: Duel, purchase: Purchase, lanes: Mask) -> Mask:
    return buy_at(duel, purchase, purchase.cost, lanes)


@inline
def buy_many(duel: Duel, shot: Shot, purchase: Purchase, cost: int, most: Short) -> Short:
    """Returns how many times it is bought."""
    plainly = minimum(over(shot.common, cost), most)
    rare = minimum(shot.rare, most - plainly)
    if not purchase.last:
        shot.common -= times(plainly, cost)
        shot.rare -= rare
        shot.lucky = shot.rare > 0
    tell(duel, plainly + rare > 0, BOUGHT, purchase.number, plainly + rare, times(plainly, cost), rare)
    return plainly + rare


@inline
def open_purse(shot: Shot, purchases: Many[Purchase], common: Short, rare: Short) -> None:
    """A list of one entry that repeats has no need of `lucky`."""
    shot.common, shot.rare = maximum(common, 0), rare
    if len(purchases) != 1 or not purchases[0].repeats:
        shot.lucky = rare > 0


@inline
def buy_gift(duel: Duel, me: Craft, person: Person, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    """Dice for a later check, if there is anyone to take them."""
    if purchase.to == c.TO_TARGET:
        lanes &= in_fight(foe)
    elif purchase.to == c.TO_ALLY and not (person.has_company or duel.next_ally_may_be_self):
        lanes &= duel.sides[me.side].standing > 1
    lanes = buy(duel, purchase, lanes)
    if lanes:
        hand_on(duel, me, person, foe, purchase.amount, purchase.to, lanes)


@rare
def buy_maneuver(duel: Duel, me: Craft, person: Person, foe: Craft, purchase: Purchase, lanes: Mask, salt: int) -> None:
    """`person`, aboard `me`, takes the first of their free maneuvers that is of use. Nobody moves out of turn."""
    lanes &= can_act(duel, me)
    for action in person.free_maneuvers:
        out_of_turn = purchase.kind == c.FOE_MANEUVER
        if (action.pilot_only or purchase.kind != c.PILOT_MANEUVER) and not (action.moves and out_of_turn):
            here = where_met_facing(duel, me, person.name, foe, action.when, can_pay(duel, me, person, action, lanes))
            here = here & can_aim(person) if action.kind == AIMING else allowed(duel, me, person, action, foe, here)
            here = buy(duel, purchase, here)
            if here and action.kind == AIMING:
                aim(duel, me, person, action, here)
            elif here:
                perform(
                    duel, me, person, action, foe if action.needs_target else me, here, salt + purchase.kind * GIVEN
                )
            lanes &= ~here

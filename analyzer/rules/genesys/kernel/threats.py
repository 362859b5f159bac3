"""The `threat` list: what the foe buys with an attacker's Threat and Despair."""

from analyzer.engine.chance import label
from analyzer.engine.copies import give_back
from analyzer.engine.effects import step_down, step_up
from analyzer.engine.order import drop_to_last, is_followed
from analyzer.engine.ranges import range_between
from analyzer.engine.state import holds, in_fight
from analyzer.engine.trace import tell
from analyzer.lanes import (
    Lanes,
    Mask,
    has,
    inline,
    maximum,
    only,
    out_of_line,
    rare,
    set_bits,
    short,
    where,
)
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.budget import open_budget
from analyzer.rules.genesys.kernel.components import take_offline
from analyzer.rules.genesys.kernel.criticals import COLLIDES, collide
from analyzer.rules.genesys.kernel.effects import lose
from analyzer.rules.genesys.kernel.harm import suffer_strain
from analyzer.rules.genesys.kernel.maneuvers import end_aim
from analyzer.rules.genesys.kernel.purse import affordable, buy, buy_gift, buy_maneuver, buy_many
from analyzer.rules.genesys.kernel.shields import zone_hit
from analyzer.rules.genesys.kernel.speed import change_speed
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person, Purchase, Shot, Weapon

COLLISION, OTHER_PARTY = label("collision"), label("collided with")


@rare
def _lose_maneuver(duel: Duel, me: Craft, person: Person, purchase: Purchase, lanes: Mask) -> None:
    """The first of theirs that stands: one from their list, then Brace, then Aim."""
    left = lanes
    for slots in person.standing:
        here = left & holds(me, slots)
        lose(me, slots, here)
        end_aim(person, here & (slots & duel.slots_ending[c.AIM_ENDS] != 0))
        left &= ~here
    braced = left & (me.braced > me.brace_used) & person.at_helm
    aiming = left & ~braced & has(person.aim, c.AIMED)
    if braced:
        me.braced = only(~braced, me.braced)
    end_aim(person, aiming)
    buy(duel, purchase, (lanes & ~left) | braced | aiming)


@inline
def _drop_to_last(duel: Duel, me: Craft, foe: Craft, purchase: Purchase, lanes: Mask) -> None:
    """Unless it will be last in the next round anyway. A Guided shot's second try uses no slot."""
    if not duel.shot.second_try:
        give_back(duel, foe)  # it may just have gone out
        lanes = buy(duel, purchase, is_followed(duel, me, lanes))
        if lanes:
            drop_to_last(duel, me, lanes)


@rare
def _collision(duel: Duel, me: Craft, foe: Craft, purchase: Purchase, lanes: Mask, key: Lanes) -> None:
    """With terrain if there is any, since that spares the foe, and otherwise with the target if it is near enough."""
    major = purchase.kind == c.MAJOR_COLLISION
    if major:
        lanes &= ~duel.shot.hit
    terrain = lanes & (me.clear_until < duel.round) & duel.terrain
    rammed = lanes & ~terrain & in_fight(foe) & (range_between(duel, me, foe) <= duel.collision_band)
    if not terrain | rammed:
        return
    buy(duel, purchase, terrain | rammed)
    tell(duel, terrain | rammed, COLLIDES, me.number, foe.number, terrain, major)
    cushion = duel.major_collision_defense if major else duel.minor_collision_defense
    mine, theirs = me.speed, foe.speed
    if duel.collides_at_faster:
        mine = theirs = where(rammed, maximum(mine, theirs), mine)
    key += COLLISION * purchase.kind
    collide(duel, me, terrain | rammed, zone_hit(foe, me), mine, cushion, key)
    if rammed:
        collide(duel, foe, rammed, zone_hit(me, foe), theirs, cushion, key + OTHER_PARTY)


@out_of_line
def _buy_other(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, purchase: Purchase, lanes: Mask, purpose: int
) -> None:
    kind = purchase.kind
    lanes &= in_fight(me)
    if kind == c.LOSE_MANEUVER:
        _lose_maneuver(duel, me, person, purchase, lanes)
    elif kind == c.FOE_MANEUVER:
        pilot = foe.crew[foe.pilot]
        open_budget(pilot)
        step_up(duel, foe, pilot)
        buy_maneuver(duel, foe, pilot, me, purchase, lanes, weapon.label)
        step_down(duel, foe, pilot)
    elif kind >= c.MINOR_COLLISION:
        _collision(duel, me, foe, purchase, lanes, me.label + purpose)
    elif kind == c.DROP_TO_LAST:
        _drop_to_last(duel, me, foe, purchase, lanes)
    elif kind == c.SLOW_DOWN:
        lanes &= me.speed > 0
        lanes = buy(duel, purchase, lanes)
        change_speed(duel, me, lanes, short(-1))
    else:
        lanes = buy(duel, purchase, lanes)
        if kind == c.WEAPON_HIT:
            take_offline(duel, me, weapon, lanes, duel.round + 2)
        else:
            set_bits(me.harm, lanes, c.EXPOSED)


@inline
def threaten(
    duel: Duel, me: Craft, person: Person, weapon: Weapon, foe: Craft, shot: Shot, lanes: Mask, purpose: int
) -> None:
    for purchase in person.threat:
        if purchase.kind == c.STRAIN:
            suffer_strain(duel, me, lanes, buy_many(duel, shot, purchase, purchase.cost, short(c.UNLIMITED)))
        elif purchase.kind == c.GIFT:
            buy_gift(duel, me, person, foe, purchase, lanes)
        else:
            here = affordable(shot, purchase, lanes)
            if here:
                _buy_other(duel, me, person, weapon, foe, purchase, here, purpose)

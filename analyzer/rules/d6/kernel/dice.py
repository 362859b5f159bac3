"""Dice and checks: pools, Force Points, Knowledge Points and the Destiny Die."""

from analyzer.engine.chance import NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, everywhere, inline, maximum, minimum, nowhere, only, rule, where
from analyzer.lanes.vectors import shift_down
from analyzer.rules.d6.kernel.state import Craft, Duel, Person

REROLL, DESTINY = label("reroll"), label("destiny")
DIE = event("die", "face")
ROLLED = event("roll", "vehicle", "person", "bonus", "total")
POINT = event("point", "vehicle", "person", "force", "left")


@inline
def roll(duel: Duel, key: Lanes, dice: Lanes | int, lanes: Mask, explosive: Mask) -> Lanes:
    """The total of so many d6. One more die leaves the others as they fell, which keeps variants closely paired."""
    total, bits, rolled, wanted = everywhere(0), everywhere(0), 0, everywhere(dice)
    rolling = lanes & (wanted > 0)
    while rolling:
        if rolled & 3 == 0:
            bits = draw(duel, key + rolled * NEXT_DRAW)
        face, bits = peel(bits, 6)
        total += only(rolling, face)
        tell(duel, rolling, DIE, face + 1)
        if explosive:
            wanted += only(rolling & explosive & (face == 5), 1)
        rolled += 1
        rolling &= wanted > rolled
    return total + wanted


@inline
def pool(duel: Duel, attribute: int, modifier: Lanes | int) -> Lanes:
    """Dice modifiers net to at most 2D either way, and a pool stays within 1D to 7D."""
    net = minimum(maximum(modifier, -duel.modifier_cap), duel.modifier_cap)
    return minimum(maximum(attribute + net, duel.fewest_dice), duel.most_dice)


@inline
def spend_knowledge(duel: Duel, me: Craft, person: Person, occasion: int, lanes: Mask) -> Lanes:
    """A Knowledge Point adds 1D before the roll."""
    if not person.knowledge_on & occasion:
        return everywhere(0)
    spends = lanes & (person.knowledge > 0)
    person.knowledge -= only(spends, 1)
    tell(duel, spends, POINT, me.number, person.index, False, person.knowledge)
    return only(spends, 1)


@inline
def spend_force(duel: Duel, me: Craft, person: Person, occasion: int, failed: Mask) -> Mask:
    """A Force Point rerolls a failed check with +1D. Returns where it does."""
    if not person.force_on & occasion:
        return nowhere()
    spends = failed & (person.force > 0)
    person.force -= only(spends, 1)
    tell(duel, spends, POINT, me.number, person.index, True, person.force)
    return spends


@inline
def roll_for(duel: Duel, me: Craft, person: Person, key: Lanes, dice: Lanes, bonus: Lanes, lanes: Mask) -> Lanes:
    total = roll(duel, key, dice, lanes, nowhere()) + bonus
    tell(duel, lanes, ROLLED, me.number, person.index, bonus, total)
    return total


@rule
def reroll(duel: Duel, me: Craft, person: Person, key: Lanes, dice: Lanes, bonus: Lanes, lanes: Mask) -> Lanes:
    return roll_for(duel, me, person, key + REROLL, dice, bonus, lanes)


@inline
def check(
    duel: Duel,
    me: Craft,
    person: Person,
    key: Lanes,
    attribute: int,
    modifier: Lanes,
    bonus: Lanes,
    tn: Lanes,
    occasion: int,
    lanes: Mask,
) -> Mask:
    """Where the total meets the TN, with whatever points they spend on such an occasion."""
    modifier += spend_knowledge(duel, me, person, occasion, lanes)
    total = roll_for(duel, me, person, key, pool(duel, attribute, modifier), bonus, lanes)
    again = spend_force(duel, me, person, occasion, lanes & (total < tn))
    if again:
        total = where(again, reroll(duel, me, person, key, pool(duel, attribute, modifier + 1), bonus, again), total)
    return lanes & (total >= tn)


@rule
def destiny_die(duel: Duel, person: Person, key: Lanes, lanes: Mask) -> tuple[Mask, Mask]:
    """Where the d20 helps, and where it hurts. It has at most one effect until the roller's next turn."""
    face = shift_down(shift_down(draw(duel, key + DESTINY), 6) * 20, 26)
    lanes &= person.destined == 0
    good, bad = lanes & (face < duel.destiny_good), lanes & (face >= 20 - duel.destiny_bad)
    person.destined |= only(good | bad, 1)
    return good, bad

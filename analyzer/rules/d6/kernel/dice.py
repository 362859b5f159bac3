"""Dice and checks: pools, Force Points, Knowledge Points and the Destiny Die."""

from analyzer.engine.chance import FRACTION_BITS, NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    has,
    highest,
    inline,
    maximum,
    minimum,
    nowhere,
    only,
    out_of_line,
    rare,
    rule,
    set_bits,
    short,
)
from analyzer.lanes.shorts import share_of, times
from analyzer.lanes.vectors import shift_down
from analyzer.rules.d6.kernel.state import DESTINED, Craft, Duel, Person

REROLL, SECOND_ROLL, DESTINY = label("reroll"), label("second roll"), label("destiny")
# With six, the chance of any total or more is still right to within 5e-8.
DICE_A_DRAW = 6
SIXES = tuple(6**dice for dice in range(DICE_A_DRAW))
A_SIXTH = 0x10000 // 6 + 1  # near enough to divide exactly what is below 32,768
DIE = event("die", "face")
ROLLED = event("roll", "vehicle", "person", "bonus", "total")
DESTINY_FACE = event("destiny die", "face")
POINT = event("point", "vehicle", "person", "force", "left")


@inline
def _handful(duel: Duel, key: Lanes, dice: int) -> Short:
    """The total of the dice from one draw. Their faces are the digits of a number in base 6, as `peel` reads them."""
    bits, total = draw(duel, key), short(dice)
    if dice == DICE_A_DRAW:  # so that the number fits
        face, bits = peel(bits, 6)
        total, dice = total + face, dice - 1
    number = share_of(SIXES[dice], bits << 32 - FRACTION_BITS)
    total, carried = total + number, short(0)
    for _ in range(1, dice):
        number = share_of(A_SIXTH, number)
        carried += number
    return total - times(carried, 5)  # each 6 that is carried counts for only 1


@rare
def roll_each(duel: Duel, key: Lanes, dice: Short, lanes: Mask, explosive: Mask) -> Short:
    """The total of so many d6, where duels differ in their number. Each 6 of an Explosive roll adds another.

    One more die leaves the others as they fell, which keeps variants closely paired.
    """
    total, bits, rolled, dice = short(0), key, 0, only(lanes, dice)
    most = highest(dice)
    while rolled < most:
        face, bits = peel(bits if rolled % DICE_A_DRAW else draw(duel, key + rolled * NEXT_DRAW), 6)
        total += only(dice > rolled, face)
        tell(duel, dice > rolled, DIE, face + 1)
        if explosive:
            dice += only(explosive & (dice > rolled) & (face == 5), short(1))
        rolled += 1
        if explosive and rolled == most:
            most = highest(dice)
    return total + dice


@out_of_line
def _roll_more(duel: Duel, key: Lanes, dice: int, lanes: Mask) -> Short:
    if len(duel.trace):
        return roll_each(duel, key, short(dice), lanes, nowhere())
    total = short(0)
    for rolled in range(0, dice, DICE_A_DRAW):
        total += _handful(duel, key + rolled * NEXT_DRAW, min(dice - rolled, DICE_A_DRAW))
    return total


@inline
def roll(duel: Duel, key: Lanes, dice: int, lanes: Mask) -> Short:
    """The same dice, where their number is the same in every duel and nobody is told their faces."""
    return (
        _handful(duel, key, dice)
        if 0 < dice <= DICE_A_DRAW and not len(duel.trace)
        else _roll_more(duel, key, dice, lanes)
    )


@inline
def plain_pool(duel: Duel, attribute: int) -> int:
    """A pool stays within 1D to 7D."""
    return min(max(attribute, duel.fewest_dice), duel.most_dice)


@inline
def pool(duel: Duel, attribute: int, modifier: Short | int) -> Short:
    """The same, with dice modifiers, which net to at most 2D either way."""
    net = minimum(maximum(modifier, -duel.modifier_cap), duel.modifier_cap)
    return minimum(maximum(attribute + net, duel.fewest_dice), duel.most_dice)


@inline
def spend_knowledge(duel: Duel, me: Craft, person: Person, occasion: int, lanes: Mask) -> Short:
    """A Knowledge Point adds 1D before the roll."""
    if not person.knowledge_on & occasion:
        return short(0)
    spends = lanes & (person.knowledge > 0)
    person.knowledge -= only(spends, short(1))
    tell(duel, spends, POINT, me.number, person.index, False, person.knowledge)
    return only(spends, short(1))


@inline
def spend_force(duel: Duel, me: Craft, person: Person, occasion: int, failed: Mask) -> Mask:
    """A Force Point rerolls a failed check with +1D. Returns where it does."""
    if not person.force_on & occasion:
        return nowhere()
    spends = failed & (person.force > 0)
    person.force -= only(spends, short(1))
    tell(duel, spends, POINT, me.number, person.index, True, person.force)
    return spends


@inline
def spends_points(person: Person, occasion: int) -> bool:
    return (person.knowledge_on | person.force_on) & occasion != 0


@inline
def roll_plain(duel: Duel, me: Craft, person: Person, key: Lanes, attribute: int, bonus: int, lanes: Mask) -> Short:
    """A person's total, where nothing changes their pool."""
    total = roll(duel, key, plain_pool(duel, attribute), lanes) + bonus
    tell(duel, lanes, ROLLED, me.number, person.index, bonus, total)
    return total


@out_of_line
def roll_pool(duel: Duel, me: Craft, person: Person, key: Lanes, dice: Short, bonus: Short, lanes: Mask) -> Short:
    most = highest(only(lanes, dice))
    differ = lanes & (dice < most)
    total = (roll_each(duel, key, dice, lanes, nowhere()) if differ else roll(duel, key, most, lanes)) + bonus
    tell(duel, lanes, ROLLED, me.number, person.index, bonus, total)
    return total


@inline
def with_force(
    duel: Duel, me: Craft, person: Person, key: Lanes, dice: Short, bonus: Short, tn: Short, occasion: int, failed: Mask
) -> Mask:
    """Where a Force Point saves a failed check."""
    again = spend_force(duel, me, person, occasion, failed)
    return again & (roll_pool(duel, me, person, key + REROLL, dice, bonus, again) >= tn) if again else again


@rare
def check(
    duel: Duel,
    me: Craft,
    person: Person,
    key: Lanes,
    attribute: int,
    modifier: Short,
    bonus: Short,
    tn: Short,
    occasion: int,
    lanes: Mask,
) -> Mask:
    """Where the total meets the TN, with dice modifiers and whatever points they spend on such an occasion."""
    modifier += spend_knowledge(duel, me, person, occasion, lanes)
    passed = lanes & (roll_pool(duel, me, person, key, pool(duel, attribute, modifier), bonus, lanes) >= tn)
    dice = pool(duel, attribute, modifier + 1)
    return passed | with_force(duel, me, person, key, dice, bonus, tn, occasion, lanes & ~passed)


@rule
def destiny_die(duel: Duel, person: Person, key: Lanes, lanes: Mask) -> tuple[Mask, Mask]:
    """Where the d20 helps, and where it hurts. It has at most one effect until the roller's next turn."""
    face = shift_down(shift_down(draw(duel, key + DESTINY), 6) * 20, 26)
    lanes &= ~has(person.life, DESTINED)
    tell(duel, lanes, DESTINY_FACE, face)
    good, bad = lanes & (face < duel.destiny_good), lanes & (face >= 20 - duel.destiny_bad)
    set_bits(person.life, good | bad, DESTINED)
    return good, bad

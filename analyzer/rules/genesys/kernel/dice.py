"""Rolling a pool: upgrades, downgrades, and the symbols of all its dice added up in one word."""

from collections.abc import Callable
from typing import Any

from analyzer import limits
from analyzer.engine.chance import NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
    everywhere,
    highest,
    inline,
    lookup,
    maximum,
    minimum,
    only,
    out_of_line,
    rare,
    short,
    where,
)
from analyzer.lanes.vectors import shift_down
from analyzer.rules.genesys import dice
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Count, Craft, Duel

# Ten bits each for net successes and net Advantage, which start from the middle, and six each for Triumph and Despair.
MIDDLE, TEN_BITS, SIX_BITS = 512, 1023, 63
BLANK = MIDDLE | MIDDLE << 10
MOST_DICE = limits.DICE  # of each kind
MOST_AUTOMATIC = 100
# A draw has the bits for so many d12s, and for that many of both kinds of d8 or of d6.
FEW = 4
PAST_FEW_SIXES = 6**FEW
EIGHTS, SIXES, GOOD_TWELVES, BAD_TWELVES = (label("dice", name) for name in ("d8", "d6", "y", "r"))
LETTERS = tuple(dice.FACES)
DIE = event("die", "kind", "face")
ROLLED = event("roll", "successes", "advantage", "triumphs", "despairs")


@inline
def successes(symbols: Lanes) -> Short:
    return short(symbols & TEN_BITS) - MIDDLE


@inline
def advantage(symbols: Lanes) -> Short:
    return short((symbols >> 10) & TEN_BITS) - MIDDLE


@inline
def triumphs(symbols: Lanes) -> Short:
    return short((symbols >> 20) & SIX_BITS)


@inline
def despairs(symbols: Lanes) -> Short:
    return short(shift_down(symbols, 26))


@inline
def upgraded(count: Any, upgrades: Any) -> tuple[Any, Any]:
    """The d8s and d12s, from numbers or lanes. An upgrade turns a d8 into a d12, or adds a d8 if none is left."""
    half = (upgrades - count + 1) >> 1
    added = (half + abs(half)) >> 1  # one for every other upgrade beyond the count, and none below it
    twelves = upgrades - added
    return count + added - twelves, twelves


@inline
def downgraded(eights: Short, twelves: Short, downgrades: Short) -> tuple[Short, Short]:
    turned = minimum(twelves, downgrades)
    return eights + turned, twelves - turned


@inline
def in_each(count: Count) -> Short:
    return count.each + short(count.fixed) if count.varies else short(count.fixed)


@out_of_line
def _upgrade_each(duel: Duel, eights: Count, twelves: Count, downgrades: Count) -> None:
    small, large = upgraded(maximum(in_each(eights), 0), in_each(twelves))
    eights.each, twelves.each = downgraded(small, large, in_each(downgrades)) if duel.rare_parts else (small, large)
    eights.fixed, eights.varies, twelves.fixed, twelves.varies = 0, True, 0, True


@inline
def _upgrade(duel: Duel, eights: Count, twelves: Count, downgrades: Count) -> None:
    """From counts of dice and of upgrades to counts of d8s and of d12s: first the floor, last the downgrades."""
    if eights.varies or twelves.varies or duel.rare_parts:
        _upgrade_each(duel, eights, twelves, downgrades)
    else:
        eights.fixed, twelves.fixed = upgraded(max(eights.fixed, 0), twelves.fixed)


def _thrower(letter: str) -> Callable[..., Lanes]:
    """Make the rule that adds the dice of one kind to a total. It is given the bits for the first few."""
    faces = tuple(s + (a << 10) + (t << 20) + (d << 26) for s, a, t, d in map(dice.symbols, dice.FACES[letter]))
    kind, own_label = LETTERS.index(letter), label("die", letter)

    @inline
    def few(duel: Duel, bits: Lanes, count: Count, thrown: int, most: int, lanes: Mask, total: Lanes) -> Lanes:
        """One more die leaves the others as they fell, which keeps variants closely paired."""
        while True:
            face, bits = (bits & 7, bits >> 3) if len(faces) == 8 else peel(bits, len(faces))
            if count.varies:
                wanted = count.each > short(thrown - count.fixed)
                total = where(wanted, total + lookup(faces, face), total)
                tell(duel, lanes & wanted, DIE, kind, face)
            else:
                total += lookup(faces, face)
                tell(duel, lanes, DIE, kind, face)
            thrown += 1
            if thrown == most:
                return total

    @rare
    def further(duel: Duel, key: Lanes, count: Count, most: int, lanes: Mask, total: Lanes) -> Lanes:
        for thrown in range(FEW, most, FEW):
            bits = draw(duel, key + (own_label + thrown * NEXT_DRAW))
            total = few(duel, bits, count, thrown, min(thrown + FEW, most), lanes, total)
        return total

    @inline
    def throw(duel: Duel, vehicle: Craft, purpose: int, bits: Lanes, count: Count, lanes: Mask, total: Lanes) -> Lanes:
        most = count.fixed + highest(only(lanes, count.each)) if count.varies else count.fixed
        if most > 0:
            total = few(duel, bits, count, 0, min(most, FEW), lanes, total)
        if most > FEW:
            total = further(duel, vehicle.label + purpose, count, min(most, MOST_DICE), lanes, total)
        return total

    return throw


_proficiency, _ability, _boost, _challenge, _difficulty, _setback = map(_thrower, LETTERS)


@inline
def _any(count: Count) -> bool:
    return count.varies or count.fixed > 0


@inline
def _automatic(count: Count) -> Lanes:
    return minimum(maximum(in_each(count), -MOST_AUTOMATIC), MOST_AUTOMATIC)


@out_of_line
def roll(duel: Duel, vehicle: Craft, purpose: int, lanes: Mask) -> Lanes:
    """Roll `duel.pool`, and return its symbols."""
    pool = duel.pool
    if not duel.same_pool:
        _upgrade(duel, pool[c.ABILITY], pool[c.UPGRADES], pool[c.DOWNGRADES])
        _upgrade(duel, pool[c.DIFFICULTY], pool[c.DIFFICULTY_UPGRADES], pool[c.DIFFICULTY_DOWNGRADES])
    bits = draw(duel, vehicle.label + (purpose + EIGHTS))
    total = _ability(duel, vehicle, purpose, bits, pool[c.ABILITY], lanes, everywhere(BLANK))
    total = _difficulty(duel, vehicle, purpose, bits >> 3 * FEW, pool[c.DIFFICULTY], lanes, total)
    if _any(pool[c.UPGRADES]):
        bits = draw(duel, vehicle.label + (purpose + GOOD_TWELVES))
        total = _proficiency(duel, vehicle, purpose, bits, pool[c.UPGRADES], lanes, total)
    if _any(pool[c.DIFFICULTY_UPGRADES]):
        bits = draw(duel, vehicle.label + (purpose + BAD_TWELVES))
        total = _challenge(duel, vehicle, purpose, bits, pool[c.DIFFICULTY_UPGRADES], lanes, total)
    if _any(pool[c.BOOST]) or _any(pool[c.SETBACK]):
        bits = draw(duel, vehicle.label + (purpose + SIXES))
        total = _boost(duel, vehicle, purpose, bits, pool[c.BOOST], lanes, total)
        total = _setback(duel, vehicle, purpose, bits * PAST_FEW_SIXES, pool[c.SETBACK], lanes, total)
    if duel.rare_parts:
        total += _automatic(pool[c.SUCCESSES]) + (_automatic(pool[c.ADVANTAGE]) << 10)
    tell(duel, lanes, ROLLED, successes(total), advantage(total), triumphs(total), despairs(total))
    return total


@inline
def d100(duel: Duel, key: Lanes) -> Lanes:
    return shift_down(shift_down(draw(duel, key), 7) * 100, 25) + 1

"""Rolling a pool: upgrades, downgrades, and the symbols of all its dice added up in one word."""

from collections.abc import Sequence
from typing import Any

from analyzer import limits
from analyzer.engine.chance import NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, everywhere, highest, inline, lookup, maximum, minimum, only, shared, where
from analyzer.lanes.vectors import shift_down
from analyzer.rules.genesys import dice
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Count, Craft, Duel

# Ten bits each for net successes and net Advantage, which start from the middle, and six each for Triumph and Despair.
MIDDLE, TEN_BITS, SIX_BITS = 512, 1023, 63
BLANK = MIDDLE | MIDDLE << 10
MOST_DICE = limits.DICE  # of each kind
MOST_AUTOMATIC = 100
DICE_A_DRAW = 4
LETTERS = tuple(dice.FACES)


def _packed(letter: str) -> tuple[int, ...]:
    return tuple(s + (a << 10) + (t << 20) + (d << 26) for s, a, t, d in map(dice.symbols, dice.FACES[letter]))


PROFICIENCY, ABILITY, BOOST, CHALLENGE, DIFFICULTY, SETBACK = map(_packed, LETTERS)
Y, G, B, R, P, K = (label("die", letter) for letter in LETTERS)
DIE = event("die", "kind", "face")
ROLLED = event("roll", "successes", "advantage", "triumphs", "despairs")


@inline
def successes(symbols: Lanes) -> Lanes:
    return (symbols & TEN_BITS) - MIDDLE


@inline
def advantage(symbols: Lanes) -> Lanes:
    return ((symbols >> 10) & TEN_BITS) - MIDDLE


@inline
def triumphs(symbols: Lanes) -> Lanes:
    return (symbols >> 20) & SIX_BITS


@inline
def despairs(symbols: Lanes) -> Lanes:
    return shift_down(symbols, 26)


@inline
def upgraded(count: Any, upgrades: Any) -> tuple[Any, Any]:
    """The d8s and d12s, for plain numbers or for lanes. Each upgrade turns a d8 into a d12, or adds a d8 if none is left."""
    beyond = upgrades - count
    added = ((beyond + 1) >> 1) & ~(beyond >> 31)  # half of those beyond, and none below 0
    twelves = upgrades - added
    return count + added - twelves, twelves


@inline
def downgraded(eights: Lanes, twelves: Lanes, downgrades: Lanes) -> tuple[Lanes, Lanes]:
    turned = minimum(twelves, downgrades)
    return eights + turned, twelves - turned


@inline
def in_each(count: Count) -> Lanes:
    return count.each + count.fixed if count.varies else everywhere(count.fixed)


@inline
def _upgrade(duel: Duel, eights: Count, twelves: Count, downgrades: Count) -> None:
    """From counts of dice and of upgrades to counts of d8s and of d12s: first the floor, last the downgrades."""
    if eights.varies or twelves.varies or duel.rare_parts:
        small, large = upgraded(maximum(in_each(eights), 0), in_each(twelves))
        eights.each, twelves.each = downgraded(small, large, in_each(downgrades)) if duel.rare_parts else (small, large)
        eights.fixed, eights.varies, twelves.fixed, twelves.varies = 0, True, 0, True
    else:
        eights.fixed, twelves.fixed = upgraded(max(eights.fixed, 0), twelves.fixed)


@inline
def _throw(
    duel: Duel, faces: Sequence[int], kind: int, vehicle: Craft, purpose: int, count: Count, lanes: Mask, total: Lanes
) -> Lanes:
    """Add the dice of one kind. One more die leaves the others as they fell, which keeps variants closely paired."""
    most = min(count.fixed + highest(only(lanes, count.each)) if count.varies else count.fixed, MOST_DICE)
    thrown = 0
    while thrown < most:
        bits, last = draw(duel, vehicle.label + (purpose + thrown * NEXT_DRAW)), min(thrown + DICE_A_DRAW, most)
        while thrown < last:
            face, bits = peel(bits, len(faces))
            if count.varies:
                wanted = count.each > thrown - count.fixed
                total = where(wanted, total + lookup(faces, face), total)
                tell(duel, lanes & wanted, DIE, kind, face)
            else:
                total += lookup(faces, face)
                tell(duel, lanes, DIE, kind, face)
            thrown += 1
    return total


@inline
def _automatic(count: Count) -> Lanes:
    return minimum(maximum(in_each(count), -MOST_AUTOMATIC), MOST_AUTOMATIC)


@shared
def roll(duel: Duel, vehicle: Craft, purpose: int, lanes: Mask) -> Lanes:
    """Roll `duel.pool`, and return its symbols."""
    pool, total = duel.pool, everywhere(BLANK)
    _upgrade(duel, pool[c.ABILITY], pool[c.UPGRADES], pool[c.DOWNGRADES])
    _upgrade(duel, pool[c.DIFFICULTY], pool[c.DIFFICULTY_UPGRADES], pool[c.DIFFICULTY_DOWNGRADES])
    if duel.rare_parts:
        total += _automatic(pool[c.SUCCESSES]) + (_automatic(pool[c.ADVANTAGE]) << 10)
    total = _throw(duel, PROFICIENCY, 0, vehicle, purpose + Y, pool[c.UPGRADES], lanes, total)
    total = _throw(duel, ABILITY, 1, vehicle, purpose + G, pool[c.ABILITY], lanes, total)
    total = _throw(duel, BOOST, 2, vehicle, purpose + B, pool[c.BOOST], lanes, total)
    total = _throw(duel, CHALLENGE, 3, vehicle, purpose + R, pool[c.DIFFICULTY_UPGRADES], lanes, total)
    total = _throw(duel, DIFFICULTY, 4, vehicle, purpose + P, pool[c.DIFFICULTY], lanes, total)
    total = _throw(duel, SETBACK, 5, vehicle, purpose + K, pool[c.SETBACK], lanes, total)
    tell(duel, lanes, ROLLED, successes(total), advantage(total), triumphs(total), despairs(total))
    return total


@inline
def d100(duel: Duel, key: Lanes) -> Lanes:
    return shift_down(shift_down(draw(duel, key), 7) * 100, 25) + 1

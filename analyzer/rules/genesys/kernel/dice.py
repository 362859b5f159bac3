"""Rolling a pool: upgrades, downgrades, and the symbols that its dice come to."""

from collections.abc import Callable
from typing import Any

from analyzer import limits
from analyzer.engine.chance import NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    Short,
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
from analyzer.lanes.shorts import bits_of, lower_half
from analyzer.lanes.vectors import shift_down
from analyzer.rules.genesys import dice
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Count, Craft, Duel, Symbols

# The good dice of a handful add up in one number, and the bad in another: so many bits for each kind of symbol.
SYMBOL_BITS = 5
MOST_DICE = limits.DICE  # of each kind
MOST_AUTOMATIC = 100
# A handful has so many of each kind. A draw has the bits for that many d12s, or of both kinds of d8 or of d6.
FEW = 4
PAST_FEW_SIXES = 6**FEW
EIGHTS, SIXES, GOOD_TWELVES, BAD_TWELVES = (label("dice", name) for name in ("d8", "d6", "y", "r"))
LETTERS = tuple(dice.FACES)
DIE = event("die", "kind", "face")
ROLLED = event("roll", "successes", "advantage", "triumphs", "despairs")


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


def _thrower(letter: str) -> Callable[..., tuple[Short, int]]:
    """Make the rule that adds a handful's dice of one kind to a total. It is given the bits for the first handful."""
    shown = map(dice.symbols, dice.FACES[letter])
    faces = tuple(abs(s) + (abs(a) << SYMBOL_BITS) + (t + d << 2 * SYMBOL_BITS) for s, a, t, d in shown)
    kind, own_label = LETTERS.index(letter), label("die", letter)

    @inline
    def throw(
        duel: Duel, key: Lanes, bits: Lanes, count: Count, thrown: int, lanes: Mask, total: Short, largest: int
    ) -> tuple[Short, int]:
        """One more die leaves the others as they fell, which keeps variants closely paired."""
        most = min(count.fixed + highest(only(lanes, count.each)) if count.varies else count.fixed, MOST_DICE)
        if thrown and thrown < most:
            bits = draw(duel, key + (own_label + thrown * NEXT_DRAW))
        eights = lower_half(bits)
        for number in range(thrown, min(thrown + FEW, most)):
            if len(faces) == 8:
                face, eights = bits_of(eights, 0, 3), eights >> 3
            else:
                face, bits = peel(bits, len(faces))
            if count.varies:
                wanted = count.each > number - count.fixed
                total += only(wanted, lookup(faces, face))
                tell(duel, lanes & wanted, DIE, kind, face)
            else:
                total += lookup(faces, face)
                tell(duel, lanes, DIE, kind, face)
        return total, max(largest, most)

    return throw


_proficiency, _ability, _boost, _challenge, _difficulty, _setback = map(_thrower, LETTERS)


@inline
def _any(count: Count) -> bool:
    return count.varies or count.fixed > 0


@inline
def _handful(duel: Duel, vehicle: Craft, purpose: int, thrown: int, lanes: Mask) -> tuple[Short, Short, int]:
    """The next few dice of each kind: the total of the good, that of the bad, and the most that any kind has."""
    pool, key = duel.pool, vehicle.label + purpose
    bits = draw(duel, vehicle.label + (purpose + EIGHTS))
    good, most = _ability(duel, key, bits, pool[c.ABILITY], thrown, lanes, short(0), 0)
    bad, most = _difficulty(duel, key, bits >> 3 * FEW, pool[c.DIFFICULTY], thrown, lanes, short(0), most)
    if _any(pool[c.UPGRADES]):
        bits = draw(duel, vehicle.label + (purpose + GOOD_TWELVES))
        good, most = _proficiency(duel, key, bits, pool[c.UPGRADES], thrown, lanes, good, most)
    if _any(pool[c.DIFFICULTY_UPGRADES]):
        bits = draw(duel, vehicle.label + (purpose + BAD_TWELVES))
        bad, most = _challenge(duel, key, bits, pool[c.DIFFICULTY_UPGRADES], thrown, lanes, bad, most)
    if _any(pool[c.BOOST]) or _any(pool[c.SETBACK]):
        bits = draw(duel, vehicle.label + (purpose + SIXES))
        good, most = _boost(duel, key, bits, pool[c.BOOST], thrown, lanes, good, most)
        bad, most = _setback(duel, key, bits * PAST_FEW_SIXES, pool[c.SETBACK], thrown, lanes, bad, most)
    return good, bad, most


@inline
def _net(good: Short, bad: Short) -> tuple[Short, Short, Short, Short]:
    successes = bits_of(good, 0, SYMBOL_BITS) - bits_of(bad, 0, SYMBOL_BITS)
    advantage = bits_of(good, SYMBOL_BITS, SYMBOL_BITS) - bits_of(bad, SYMBOL_BITS, SYMBOL_BITS)
    return successes, advantage, good >> 2 * SYMBOL_BITS, bad >> 2 * SYMBOL_BITS


@rare
def _add_handfuls(duel: Duel, vehicle: Craft, purpose: int, most: int, lanes: Mask, symbols: Symbols) -> None:
    for thrown in range(FEW, most, FEW):
        good, bad, _ = _handful(duel, vehicle, purpose, thrown, lanes)
        successes, advantage, triumphs, despairs = _net(good, bad)
        symbols.successes += successes
        symbols.advantage += advantage
        symbols.triumphs += triumphs
        symbols.despairs += despairs


@inline
def _automatic(count: Count) -> Short:
    return minimum(maximum(in_each(count), -MOST_AUTOMATIC), MOST_AUTOMATIC)


@out_of_line
def roll(duel: Duel, vehicle: Craft, purpose: int, lanes: Mask, symbols: Symbols) -> None:
    """Roll `duel.pool`, and write its `symbols`."""
    pool = duel.pool
    if not duel.same_pool:
        _upgrade(duel, pool[c.ABILITY], pool[c.UPGRADES], pool[c.DOWNGRADES])
        _upgrade(duel, pool[c.DIFFICULTY], pool[c.DIFFICULTY_UPGRADES], pool[c.DIFFICULTY_DOWNGRADES])
    good, bad, most = _handful(duel, vehicle, purpose, 0, lanes)
    symbols.successes, symbols.advantage, symbols.triumphs, symbols.despairs = _net(good, bad)
    if most > FEW:
        _add_handfuls(duel, vehicle, purpose, most, lanes, symbols)
    if duel.rare_parts:
        symbols.successes += _automatic(pool[c.SUCCESSES])
        symbols.advantage += _automatic(pool[c.ADVANTAGE])
    tell(duel, lanes, ROLLED, symbols.successes, symbols.advantage, symbols.triumphs, symbols.despairs)


@rare
def take_symbols(symbols: Symbols, others: Symbols, lanes: Mask) -> None:
    symbols.successes = where(lanes, others.successes, symbols.successes)
    symbols.advantage = where(lanes, others.advantage, symbols.advantage)
    symbols.triumphs = where(lanes, others.triumphs, symbols.triumphs)
    symbols.despairs = where(lanes, others.despairs, symbols.despairs)


@inline
def d100(duel: Duel, key: Lanes) -> Lanes:
    return shift_down(shift_down(draw(duel, key), 7) * 100, 25) + 1

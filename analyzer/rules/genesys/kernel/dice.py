"""Rolling a pool: upgrades, downgrades, and the symbols of all its dice added up in one word."""

from collections.abc import Sequence

from analyzer import limits
from analyzer.engine.chance import NEXT_DRAW, draw, label, peel
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, everywhere, inline, lookup, maximum, minimum, only, rule
from analyzer.lanes.vectors import shift_down
from analyzer.rules.genesys import dice
from analyzer.rules.genesys.kernel.state import Duel

# Ten bits each for net successes and net Advantage, which start from the middle, and six each for Triumph and Despair.
MIDDLE, TEN_BITS, SIX_BITS = 512, 1023, 63
BLANK = MIDDLE | MIDDLE << 10
MOST_DICE = limits.DICE  # of each kind
MOST_AUTOMATIC = 100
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
def upgraded(count: Lanes, upgrades: Lanes) -> tuple[Lanes, Lanes]:
    """The d8s and d12s. Each upgrade turns a d8 into a d12, or adds a d8 if none is left."""
    steps = count + upgrades
    count = maximum(count, (steps + 1) >> 1)
    twelves = steps - count
    return count - twelves, twelves


@inline
def downgraded(eights: Lanes, twelves: Lanes, downgrades: Lanes) -> tuple[Lanes, Lanes]:
    turned = minimum(twelves, downgrades)
    return eights + turned, twelves - turned


@inline
def _throw(duel: Duel, faces: Sequence[int], kind: int, key: Lanes, count: Lanes, lanes: Mask, total: Lanes) -> Lanes:
    """Add the dice of one kind. One more die leaves the others as they fell, which keeps variants closely paired."""
    bits, thrown = everywhere(0), 0
    lanes &= count > 0
    while lanes:
        if thrown & 3 == 0:
            bits = draw(duel, key + thrown * NEXT_DRAW)
        face, bits = peel(bits, len(faces))
        total += only(count > thrown, lookup(faces, face))
        tell(duel, lanes, DIE, kind, face)
        thrown += 1
        lanes &= (count > thrown) & (thrown < MOST_DICE)
    return total


@inline
def _automatic(amount: Lanes) -> Lanes:
    return minimum(maximum(amount, -MOST_AUTOMATIC), MOST_AUTOMATIC)


@rule
def roll(duel: Duel, key: Lanes, lanes: Mask) -> Lanes:
    """Roll `duel.pool`: first the difficulty's floor, then every upgrade, then every downgrade."""
    pool, total = duel.pool, everywhere(BLANK)
    ability, proficiency = upgraded(pool.ability, pool.upgrades)
    if duel.rare_parts:
        ability, proficiency = downgraded(ability, proficiency, pool.downgrades)
        total += _automatic(pool.successes) + (_automatic(pool.advantage) << 10)
    total = _throw(duel, PROFICIENCY, 0, key + Y, proficiency, lanes, total)
    total = _throw(duel, ABILITY, 1, key + G, ability, lanes, total)
    total = _throw(duel, BOOST, 2, key + B, pool.boost, lanes, total)
    difficulty, challenge = upgraded(maximum(pool.difficulty, 0), pool.difficulty_upgrades)
    if duel.rare_parts:
        difficulty, challenge = downgraded(difficulty, challenge, pool.difficulty_downgrades)
    total = _throw(duel, CHALLENGE, 3, key + R, challenge, lanes, total)
    total = _throw(duel, DIFFICULTY, 4, key + P, difficulty, lanes, total)
    total = _throw(duel, SETBACK, 5, key + K, pool.setback, lanes, total)
    tell(duel, lanes, ROLLED, successes(total), advantage(total), triumphs(total), despairs(total))
    return total


@inline
def d100(duel: Duel, key: Lanes) -> Lanes:
    return shift_down(shift_down(draw(duel, key), 7) * 100, 25) + 1

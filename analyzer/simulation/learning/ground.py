"""Each side's range, where that decides what its lists should be: every pair of ranges gets a short course of its own.

Racing a range under lists that were learned for another misjudges it, and the sides then go round in circles.
"""

from collections.abc import Sequence
from itertools import product
from math import prod

import numpy as np

from analyzer import rules
from analyzer.engine.conduct import Changes
from analyzer.simulation.learning.bans import Waiting, is_plan, without
from analyzer.simulation.learning.openings import Choice, chooser, tactics_of
from analyzer.simulation.learning.playoff import Playoff, Rival, least
from analyzer.simulation.learning.school import School
from analyzer.simulation.learning.tutor import Term, Tutor

TERMS = Term(0.012, 0.2), Term(0.012, 0.1), Term(0.016)
MOST_PAIRS, SITUATIONS, IDLE, LEAST_EFFORT = 16, 200, 0.005, 0.2
# What further stalemates cost both sides, or one that cannot win would as soon keep out of everyone's reach.
STALLING = 0.25


def grounds_among(offered: Sequence[Choice]) -> list[list[Choice]]:
    """For each side that has a choice, the ranges that all of it could keep."""
    by_side: dict[str, list[Choice]] = {}
    for choice in offered:
        if choice.shapes_lists and choice.is_joint and None not in choice.changes.values():
            by_side.setdefault(choice.side, []).append(choice)
    return list(by_side.values()) if prod(map(len, by_side.values())) <= MOST_PAIRS else []


def _adapted(school: School, start: Changes, ranges: Sequence[Choice]) -> Changes:
    """Only the sides that take up these ranges practise, and they start from their usual lists."""
    sides = [choice.side for choice in ranges]
    habits = {
        path: value
        for path, value in start.items()
        if not (path.endswith(".actions") and chooser(school.fights[0], path) in sides)
    }
    school.take_up(habits | {path: value for choice in ranges for path, value in choice.changes.items()})
    school.take_stock()
    more = max(LEAST_EFFORT / school.effort, 1)  # no later term mends a wrong choice of range
    Tutor(school, Waiting.NEVER, sides=sides, situations=SITUATIONS).study(
        [term._replace(share=term.share * more) for term in TERMS]
    )
    return school.tactics


def choose_ground(school: School, grounds: list[list[Choice]]) -> None:
    """Take up the pair from which either side gains least by another range, once both have adapted to that."""
    start, sides = school.tactics, [school.sides.index(own[0].side) for own in grounds]
    usual = school.stock.stalemates
    tactics = [_adapted(school, start, pair) for pair in product(*grounds)]
    worth = [one.scores[sides] - STALLING * max(one.stalemates - usual, 0) for one in map(school.outcome, tactics)]
    scores = np.reshape(worth, (*map(len, grounds), len(sides)))
    gains = [scores[..., n].max(axis=n, keepdims=True) - scores[..., n] for n in range(len(sides))]
    school.take_up(tactics[least(np.max(gains, axis=0).ravel().tolist())])
    school.take_stock()


def scouted(school: School, grounds: list[list[Choice]]) -> list[Rival]:
    """How each side would play at each of its other ranges, by its lists so far and by some that it learns there."""
    now, fight = school.tactics, school.fights[0]
    others = [choice for own in grounds for choice in own if not choice.holds_in(school.played[0])]
    ways = [(one.side, way) for one in others for way in (now | one.changes, _adapted(school, now, [one]))]
    rivals = [Rival(side, tactics_of(fight, side, way)) for side, way in ways]
    school.take_up(now)
    school.take_stock()
    return rivals


def without_idle_moves(school: School, grounds: list[list[Choice]], playoff: Playoff) -> Changes:
    """The tactics so far, less what they say of moving, if that changes nothing and opens no way to gain."""
    tactics, moves = school.tactics, rules.conduct(school.fights[0].rules).moves
    plainer = tactics | {path: without(lines, moves) for path, lines in tactics.items() if path.endswith(".actions")}
    still = {path: value for path, value in plainer.items() if not path.endswith(".keep_range")}
    has_plans = any(is_plan(line) for path in plainer if path.endswith(".actions") for line in plainer[path])
    for other in [plainer] if has_plans else [still, plainer]:  # a plan may speak of the range
        if other != tactics and np.array_equal(school.outcome(other).scores, school.outcome(tactics).scores):
            school.take_up(other)
            fresh = Playoff(playoff.fight, playoff.scores, [*playoff.rivals, *scouted(school, grounds)])
            if fresh.weakness(other) <= playoff.weakness(tactics) + IDLE:
                return other
    return tactics

"""How much is left to gain after learning. This takes several minutes, and does not depend on the machine."""

from pathlib import Path

import analyzer
from analyzer.simulation.learning.coach import simply_played
from analyzer.simulation.learning.sparring import WHOLE, Pointers, Sparring
from analyzer.simulation.runner import Runner

EXAMPLES = Path(__file__).parents[1] / "scenarios"
EFFORT = 10
DUELS, FRESH = 200_000, 10**10


def _score(played, side):
    """What the side plays for, in points, on duels that no practice has seen."""
    ring = Sparring(played)
    size = min(ring.most_duels, DUELS // 10)
    firsts = range(FRESH, FRESH + DUELS, size)
    total = sum(int(ring.play(first, size, Pointers(())).scores[side].sum()) for first in firsts)
    return 100 * total / (WHOLE * size * len(firsts))


def _gain(scenario, coach, side):
    keys = [key for key in scenario.learners if scenario.side_of(key) == side]
    if not keys:
        return "written"
    found = coach.learn([scenario], keys, EFFORT, coach.learned(scenario)).tactics
    number = scenario.sides.index(side)
    return f"{_score(simply_played(scenario, found), number) - _score(coach.played(scenario), number):+.1f}"


def left_to_gain():
    """Points that each side of each example gains by ten times the practice, against the other's tactics."""
    for file in sorted(EXAMPLES.glob("[dg]*.toml")):
        scenario, coach = analyzer.load(file), Runner().coach
        gains = (f"{side} {_gain(scenario, coach, side)}" for side in scenario.sides)
        print(f"| `{file.stem}` | {' | '.join(gains)} |", flush=True)

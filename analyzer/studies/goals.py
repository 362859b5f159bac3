"""What a fight is meant to be, as bounds: its `[targets]`, its `intended`, and what no change may do to it."""

import math
from typing import Literal, NamedTuple

from analyzer.loading.campaigns import S, fights_of, with_each
from analyzer.scenario.sides import GRADES
from analyzer.simulation.findings import EVEN, EVEN_TEXT, FEW_STALEMATES
from analyzer.simulation.grades import Aim
from analyzer.simulation.sample import Sample
from analyzer.studies.study import Measure
from analyzer.text import UNKNOWN, Estimate

GRADE = Measure("grade", "the grade", "mean")
RARE, LONGEST = 1e-4, 2


class Goal(NamedTuple):
    """A grade is a range of hardness. A "guard" keeps a change from spoiling the fight."""

    kind: Literal["target", "intended", "guard"]
    measure: Measure
    low: float
    high: float
    aim: Aim | None = None

    @property
    def metrics(self) -> list[str]:
        return self.aim.metrics if self.aim else [self.measure.metric]

    def level(self, sample: Sample) -> Estimate:
        if not (graded := self.aim and self.aim.graded(sample)):
            return sample.estimate(self.measure.metric) or UNKNOWN
        ends = (graded.hardness if end == graded.grade else GRADES.index(end) + 0.5 for end in graded[-2:])
        return Estimate(graded.hardness, *ends)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def is_open(self, level: Estimate) -> bool:
        """Whether the interval lies across a bound."""
        return level.low < self.low <= level.high or level.low <= self.high < level.high

    def is_missed(self, level: Estimate) -> bool:
        return not (self.holds(level.value) or self.is_open(level))

    def straight(self, value: float) -> float:
        """On a scale along which a point of a stat does about as much everywhere, and a unit is a large step."""
        if self.measure.is_share:
            return math.log((value + RARE) / (1 - value + RARE))
        return value if self.aim else 4 * math.asinh(10 * value)

    def beyond(self, place: float) -> float:
        """How far outside its bounds a place on that scale is. It is below 0 inside them."""
        low = -math.inf if self.low <= 0 else self.straight(self.low)
        high = math.inf if self.measure.is_share and self.high >= 1 else self.straight(self.high)
        return math.inf if math.isnan(place) else max(low - place, place - high, -1)

    def __str__(self) -> str:
        if self.kind == "intended":
            return self.aim.intended if self.aim else f"even ({EVEN_TEXT})"
        ends = [f"{end * 100:.3g}%" if self.measure.is_share else f"{end:.3g}" for end in (self.low, self.high)]
        return f"at most {ends[1]}" if self.kind == "guard" else " to ".join(ends)


def intended(aim: Aim) -> Goal:
    if aim.intended == "even":
        return Goal("intended", Measure(f"safe_win.{aim.side}", f"{aim.side} wins safely", "rate"), *EVEN)
    rank = GRADES.index(aim.intended)
    return Goal("intended", GRADE, rank, math.nextafter(rank + 1, 0), aim)


def guards(today: Sample) -> list[Goal]:
    """No change may bring stalemates or double the fight's length. From a sample with `stalemate` and `rounds`."""
    stalemate, rounds = (today.estimate(name) or UNKNOWN for name in ("stalemate", "rounds"))
    most = {"stalemate": max(stalemate.high, FEW_STALEMATES), "rounds": LONGEST * rounds.value}
    return [Goal("guard", Measure(name, *today.about[name]), 0, high) for name, high in most.items()]


def under_simple_play(subject: S) -> S:
    """For a search, which has too many fights to learn tactics for each."""
    own = {
        fight: [f"vehicles.{key}.play" for key, v in fight.vehicles.items() if v.play] for fight in fights_of(subject)
    }
    return with_each(subject, {fight: {"play": "simple", **dict.fromkeys(paths)} for fight, paths in own.items()})

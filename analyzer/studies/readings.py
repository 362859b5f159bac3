"""Does the wording of the rules matter here?"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from analyzer.loading.campaigns import Subject, fights_of
from analyzer.scenario import describe
from analyzer.simulation.findings import Finding, fairness, is_win
from analyzer.simulation.learning.coach import BRISK
from analyzer.simulation.result import Result
from analyzer.simulation.runner import Runner
from analyzer.studies.experiment import Experiment, legal
from analyzer.studies.goals import under_simple_play
from analyzer.studies.study import Basis, Measured, Request
from analyzer.text import Estimate

MOST_DUELS = 500_000
MOST_TOLD = 3
# Beside a run, all readings together play no more than this share of its duels, within these bounds for each.
SHARE_OF_A_RUN, FEWEST_BESIDE, MOST_BESIDE = 0.5, 1_000, 20_000


class Flip(NamedTuple):
    path: str
    kind: str
    text: str
    now: Any
    to: Any
    level: Estimate
    change: Estimate


Found = Finding[Literal["unknown", "small", "matters most", "matters", "the rest", "decides"], Flip]


@dataclass(frozen=True)
class Flipped(Measured[Flip]):
    findings: list[Found]


@dataclass(frozen=True)
class Readings(Request[Flipped]):
    """Flip, one at a time, each reading and assumption that applies to this fight.

    A row for each alternative, the largest effect first: `path`, `kind`, `text`, `now`, `to`, the `value`, `low` and
    `high` of `metric` with it, and its `change`, `change_low` and `change_high`.
    """

    scenario: Subject
    metric: str | None = None

    def play(self, runner: Runner, only: Collection[str] | None = None) -> Flipped:
        trying = Experiment(self.scenario, self.metric, runner)
        rulings = {ruling.path: ruling for fight in fights_of(self.scenario) for ruling in describe.rulings(fight)}
        tried = [
            (ruling, other, variant)
            for ruling in rulings.values()
            if ruling.kind != "house rule" and (only is None or ruling.path in only)
            for other in ruling.others
            if (variant := legal(self.scenario, {ruling.path: other}))
        ]
        duels = trying.duels_for(self.duels, len(tried), MOST_DUELS)
        done = list(zip(tried, trying.play([variant for _, _, variant in tried], duels), strict=False))
        rows = [Flip(r.path, r.kind, r.text, r.value, to, o.level, o.change) for (r, to, _), o in done]
        rows.sort(key=lambda row: -row.change.size)
        basis = trying.basis(duels, [({r.path: to}, o) for (r, to, _), o in done if not o.same])
        return Flipped(basis, rows, [*_findings(rows, basis)])


def beside(run: Result, runner: Runner) -> Flipped:
    """A quick look, under the tactics of that run. For the readings that then seem to matter most, the crews adapt."""
    flips = sum(len(ruling.others) for ruling in describe.rulings(run.scenario) if ruling.kind != "house rule")
    duels = min(max(round(int(run.duels * SHARE_OF_A_RUN / (flips + 1)), -3), FEWEST_BESIDE), MOST_BESIDE, run.duels)
    found = Readings(under_simple_play(run.played), duels=duels).play(runner)
    rows, adapted, runner.coach.care = found.rows, set[str](), BRISK
    while run.scenario.learners and not runner.interrupted:
        largest = [*dict.fromkeys(row.path for row in rows if row.change.size > BRISK.near)][:MOST_TOLD]
        if not (paths := set(largest) - adapted):
            break
        again = Readings(run.scenario, duels=duels).play(runner, paths).rows
        rows = sorted([*again, *(row for row in rows if row.path not in paths)], key=lambda row: -row.change.size)
        adapted |= paths
    return Flipped(found.played, rows, [*_findings(rows, found.played)])


def _findings(rows: list[Flip], basis: Basis) -> Iterator[Found]:
    rows = [row for row in rows if not math.isnan(row.change.low)]
    notable = 0.01 if basis.measure.is_share else 0.01 * abs(basis.baseline.value)
    large = [row for row in rows if row.change.low > notable or row.change.high < -notable][:MOST_TOLD]
    rest = [row for row in rows if row not in large]
    bound = max((max(-row.change.low, row.change.high) for row in rest), default=0)
    if not large:
        yield Finding("small" if rows else "unknown", rest, Estimate(0, -bound, bound))
        return
    yield from (Finding("matters" if rank else "matters most", [row], row.change) for rank, row in enumerate(large))
    if rest:
        yield Finding("the rest", rest, Estimate(0, -bound, bound))
    now = fairness(basis.baseline) if is_win(basis.measure.metric) else "unsure"
    if now != "unsure" and (turning := [row for row in rows if fairness(row.level) not in (now, "unsure")]):
        yield Finding("decides", turning)

"""Do these scenarios still meet their `[targets]`?"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from analyzer.errors import InputError, listed
from analyzer.scenario.base import Scenario
from analyzer.simulation.intervals import USUAL_ALPHA
from analyzer.simulation.result import metric_named, metrics_of, runner_for
from analyzer.simulation.runner import Runner, Trial, check_duels
from analyzer.simulation.sample import Sample
from analyzer.studies.bench import usual_attrs
from analyzer.studies.study import UNKNOWN, Framed, Measure, Row, Study, level_of, no_targets
from analyzer.text import Estimate, counted

FIRST_LOOK, GROWTH, MOST_DUELS = 10_000, 4, 10_000_000


class Target(NamedTuple):
    measure: Measure
    low: float
    high: float


@Framed
def check(scenarios: Scenario | Sequence[Scenario], *, duels: int | None = None, **how: Any) -> Study:
    """Play each scenario until every target is clearly met or missed, or up to `duels` (ten million).

    A row for each target: `file`, `metric`, `target_low`, `target_high`, `value`, `low`, `high`, `duels`, `status`
    ("met", "missed" or "undecided") and whether it `passed`, which for an undecided one goes by its value. The
    intervals are widened so that, over all looks and targets of a file, any is wrong at most 5% of the time. `attrs`
    adds whether all `passed`.
    """
    scenarios = [scenarios] if isinstance(scenarios, Scenario) else scenarios
    wanted = [(scenario, targets_of(scenario)) for scenario in scenarios if scenario.targets]
    if not wanted:
        raise no_targets([scenario.origin.name for scenario in scenarios] or ["check"])
    runner, most = runner_for(how), check_duels(MOST_DUELS if duels is None else duels)
    runner.expect(len(wanted) * min(FIRST_LOOK, most))
    rows = [row for scenario, targets in wanted for row in _settle(scenario, targets, looks(most), runner)]
    passed = all(row["passed"] for row in rows) and not runner.interrupted
    attrs = usual_attrs("check", "Targets", most, runner) | {"passed": passed, "findings": findings(rows)}
    return Study(rows, attrs)


def targets_of(scenario: Scenario) -> list[Target]:
    known, found = metrics_of(scenario), []
    for written, (low, high) in scenario.bounds.items():
        where = f"{scenario.origin.name}, [targets]"
        name = metric_named(written, known, where)
        if known[name].is_share and not 0 <= low <= high <= 1:
            raise InputError(f"{where}: {written} is a chance, so its bounds lie from 0 to 1. For 45%, write 0.45.")
        found.append(Target(Measure(name, *known[name]), low, high))
    return found


def looks(most: int) -> list[int]:
    """The numbers of duels at which the targets are looked at. They are fixed before any is played."""
    found = [min(FIRST_LOOK, most)]
    while found[-1] < most:
        found.append(min(found[-1] * GROWTH, most))
    return found


def status_of(level: Estimate, low: float, high: float) -> str:
    if low <= level.low and level.high <= high:
        return "met"
    return "missed" if level.high < low or level.low > high else "undecided"


def _settle(scenario: Scenario, targets: list[Target], stops: list[int], runner: Runner) -> list[Row]:
    alpha = USUAL_ALPHA / (len(stops) * len(targets))
    names = list(dict.fromkeys(measure.metric for measure, _, _ in targets))
    sample: Sample | None = None
    rows: list[Row] = []
    for stop in stops:
        start = sample.duels if sample else 0
        for (more,) in runner.play([Trial([scenario], names)], stop - start, start):
            sample = sample + more if sample else more
        rows = [_row(scenario, target, sample, alpha) for target in targets]
        if runner.interrupted or all(row["status"] != "undecided" for row in rows):
            break
    return rows


def _row(scenario: Scenario, target: Target, sample: Sample | None, alpha: float) -> Row:
    measure, low, high = target
    level = (sample and sample.estimate(measure.metric, alpha)) or UNKNOWN
    return {
        "file": scenario.origin.name,
        "metric": measure.metric,
        "is_share": measure.is_share,
        "target_low": low,
        "target_high": high,
        **level._asdict(),
        "duels": sample.duels if sample else 0,
        "status": status_of(level, low, high),
        "passed": low <= level.value <= high,
    }


def bounds_text(row: Row) -> str:
    ends = row["target_low"], row["target_high"]
    return " to ".join(f"{end * 100:g}%" if row["is_share"] else f"{end:g}" for end in ends)


def findings(rows: list[Row]) -> list[str]:
    counts = {status: sum(row["status"] == status for row in rows) for status in ("met", "missed", "undecided")}
    if counts["met"] == len(rows):
        return [f"All {len(rows)} targets are met." if len(rows) > 1 else "The target is met."]
    tally = listed((f"{number} {status}" for status, number in counts.items() if number), "and")
    found = [f"Of {counted(len(rows), 'target')}: {tally}."]
    for row in (row for row in rows if row["status"] != "met" and row["duels"]):
        level = Measure(row["metric"], "", "rate" if row["is_share"] else "mean").level(level_of(row))
        text = f"{row['file']}: {row['metric']} is {level}"
        if math.isnan(row["value"]):
            found.append(f"{row['file']}: {row['metric']} has no value, since what it counts never happens. It fails.")
        elif row["status"] == "missed":
            found.append(f"{text}, {'below' if row['value'] < row['target_low'] else 'above'} {bounds_text(row)}.")
        else:
            fate = "passes" if row["passed"] else "fails"
            after = counted(row["duels"], "duel")
            found.append(
                f"{text}, too near an end of {bounds_text(row)} to call after {after}. It {fate} on its value."
            )
    return found

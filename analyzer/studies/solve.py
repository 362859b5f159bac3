"""Which value makes this fight even, or puts any metric where the designer wants it?"""

import math
from typing import Any

from analyzer.errors import InputError, listed
from analyzer.loading.fleet import Fleet
from analyzer.scenario.base import Scenario
from analyzer.studies import grid
from analyzer.studies.bench import Bench, Outcome
from analyzer.studies.study import Framed, Measure, Row, Study, level_of
from analyzer.studies.sweep import bench_for, slopes
from analyzer.text import Estimate

SCAN_DUELS, CLOSER_DUELS = 100_000, 1_000_000
MOST_CONTENDERS = 6


@Framed
def solve(
    scenario: Scenario,
    vary: grid.Vary,
    target: float | None = None,
    *,
    metric: str | None = None,
    against: Fleet | None = None,
    duels: int | None = None,
    **how: Any,
) -> Study:
    """Find the value of one path that brings `metric` nearest to `target`: for a chance, 0.5 if left out.

    Every value is played, so no bend in the curve is missed. Unless `duels` is given, the nearest ones are then played
    longer. A row for each value: the path's column, `value`, `low`, `high`, `duels` and whether it is `best`. `attrs`
    adds `path`, `current`, `target`, `best`, `reachable` and `monotonic` (None for values that have no order).
    """
    axes = grid.axes(scenario, vary)
    if len(axes) > 1:
        raise InputError(f"{scenario.origin.name}: solve varies one path. Keep one --vary, or use sweep for a grid.")
    axis, bench = axes[0], bench_for(scenario, axes, metric, against, how)
    target = _checked_target(target, bench)
    variants = [bench.scenario.set(changes) for changes in grid.points(axes)]
    first_duels = bench.duels_for(duels, len(variants), SCAN_DUELS)
    outcomes = bench.play(variants, first_duels)
    scan = [outcome.level(bench.measure.metric) for outcome in outcomes]
    if not scan and bench.runner.interrupted:
        raise KeyboardInterrupt
    if all(math.isnan(level.value) for level in scan):
        raise InputError(f"{scenario.origin.name}: {bench.measure.metric} is never defined here. Name another metric.")
    if duels is None:
        _look_closer(bench, variants, outcomes, _contenders(scan, target))
    rows = [
        {axis.path: value, **outcome.level(bench.measure.metric)._asdict(), "duels": outcome.sample.duels}
        for value, outcome in zip(axis.values, outcomes, strict=False)
    ]
    best = min(range(len(rows)), key=lambda number: _distance(level_of(rows[number]), target))
    rows = [row | {"best": number == best} for number, row in enumerate(rows)]
    known = [row for row in rows if not math.isnan(row["value"])]
    answer = {
        "path": axis.path,
        "current": grid.current(bench.scenario, axis.path),
        "target": target,
        "best": axis.values[best],
        "reachable": not (all(row["low"] > target for row in known) or all(row["high"] < target for row in known)),
        "monotonic": not all(slopes(scan)) if axis.ordered else None,
    }
    attrs = bench.attrs("solve", first_duels, findings(rows, answer, bench.measure))
    return Study(rows, attrs | answer | {"duels": rows[best]["duels"]})


def _checked_target(target: float | None, bench: Bench) -> float:
    if target is None and not bench.measure.is_share:
        metric = bench.measure.metric
        raise InputError(f"{bench.scenario.origin.name}: {metric} needs a target, as in --target {metric}=4.")
    target = 0.5 if target is None else target
    if not math.isfinite(target) or (bench.measure.is_share and not 0 <= target <= 1):
        raise InputError(
            f"{bench.scenario.origin.name}: the target for {bench.measure.metric} is {target:g}, which it can never "
            "be. Write a chance from 0 to 1, such as 0.05, or with a percent sign, as 5%."
        )
    return target


def _distance(level: Estimate, target: float) -> float:
    return math.inf if math.isnan(level.value) else abs(level.value - target)


def _could_be_nearer(level: Estimate, best: Estimate, target: float) -> bool:
    return _distance(level, target) - level.half_width <= _distance(best, target) + best.half_width


def _contenders(scan: list[Estimate], target: float) -> list[int]:
    """Those that could be nearest, and the neighbours of the one that seems to be."""
    best, *others = sorted(range(len(scan)), key=lambda number: _distance(scan[number], target))
    close = [number for number in others if _could_be_nearer(scan[number], scan[best], target)]
    return sorted({*close[:MOST_CONTENDERS], *range(max(best - 1, 0), min(best + 2, len(scan)))})


def _look_closer(bench: Bench, variants: list[Scenario], outcomes: list[Outcome], chosen: list[int]) -> None:
    duels = bench.duels_for(None, len(chosen), CLOSER_DUELS)
    closer = bench.play([variants[number] for number in chosen], duels)
    if bench.runner.interrupted:
        return
    for number, outcome in zip(chosen, closer, strict=True):
        outcomes[number] = outcome


def findings(rows: list[Row], answer: dict[str, Any], measure: Measure) -> list[str]:
    path, target = answer["path"], answer["target"]
    at = next(number for number, row in enumerate(rows) if row["best"])
    best, goal = rows[at], f"{target * 100:g}%" if measure.is_share else f"{target:g}"

    def gives(row: Row) -> str:
        return f"{grid.written(row[path])} gives {measure.level(level_of(row))}"

    chosen, level = grid.settings_text({path: best[path]}), measure.level(level_of(best))
    if len(rows) > 1 and all(row["value"] == best["value"] for row in rows):
        return [f"{path} does not move {measure}: it is {level} at every value tried, and the target is {goal}."]
    if answer["reachable"]:
        found = [f"{chosen} comes nearest to {goal}: {measure} is then {level}."]
    else:
        found = [f"{goal} is out of reach of the values tried. The nearest is {chosen}, where {measure} is {level}."]
    if neighbours := [*rows[max(at - 1, 0) : at], *rows[at + 1 : at + 2]]:
        found.append(f"Beside it, {listed(map(gives, neighbours), 'and')}.")
    rivals = [row for row in rows if not row["best"] and _could_be_nearer(level_of(row), level_of(best), target)]
    if rivals:
        names = listed((grid.written(row[path]) for row in rivals), most=6)
        found.append(f"At this number of duels, {names} could be as near.")
    if answer["monotonic"] is False:
        found.append("The curve is not monotonic: it both rises and falls, so values far apart may serve alike.")
    return found

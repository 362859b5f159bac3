"""How do outcomes move with one or more values?"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from analyzer.errors import listed
from analyzer.loading.fleet import Fleet
from analyzer.scenario.base import Scenario
from analyzer.simulation.findings import EVEN_TEXT, fairness, is_win
from analyzer.studies import grid
from analyzer.studies.bench import Bench
from analyzer.studies.field import side_varied
from analyzer.studies.study import Framed, Measure, Row, Rows, Study, level_of, opening
from analyzer.text import Estimate

MOST_DUELS = 200_000


def bench_for(
    scenario: Scenario, axes: Sequence[grid.Axis], metric: str | None, against: Fleet | None, how: dict[str, Any]
) -> Bench:
    """It is the side that is varied that meets a fleet."""
    side = side_varied(scenario, [axis.path for axis in axes]) if against else None
    return Bench(scenario, metric, how, against, side)


@Framed
def sweep(
    scenario: Scenario,
    vary: grid.Vary,
    *,
    metric: str | None = None,
    against: Fleet | None = None,
    duels: int | None = None,
    **how: Any,
) -> Study:
    """Play every combination of values on the same dice. `vary` maps paths to lists, or to text such as "2D..5D".

    A row for each point: a column for each path; the `value`, `low` and `high` of `metric`; its `change`,
    `change_low` and `change_high` from the unchanged scenario; `duels`; and a column with each metric's value.
    `attrs` adds `paths`, their `current` values, and `points`, which has every metric's interval.
    """
    axes = grid.axes(scenario, vary)
    bench = bench_for(scenario, axes, metric, against, how)
    settings = grid.points(axes)
    duels = bench.duels_for(duels, len(settings), MOST_DUELS)
    outcomes = bench.play([bench.scenario.set(changes) for changes in settings], duels, every_metric=True)
    rows, points = [], Rows()
    for changes, outcome in zip(settings, outcomes, strict=False):
        estimates = outcome.sample.estimates()
        values = {name: estimate.value for name, estimate in estimates.items()}
        rows.append(changes | outcome.columns(bench.measure.metric) | {"duels": outcome.sample.duels} | values)
        change = outcome.change(bench.measure.metric)
        points.append({"set": changes, "duels": outcome.sample.duels, "change": change, "metrics": estimates})
    current = {axis.path: grid.current(bench.scenario, axis.path) for axis in axes}
    attrs = bench.attrs("sweep", duels, findings(rows, axes, bench.measure))
    return Study(rows, attrs | {"paths": list(current), "current": current, "points": points})


def slopes(curve: Sequence[Estimate]) -> tuple[bool, bool]:
    """Whether it clearly rises anywhere, and whether it clearly falls anywhere."""
    known = [point for point in curve if not math.isnan(point.low)]
    lowest, highest = accumulate((p.high for p in known), min), accumulate((p.low for p in known), max)
    rises = any(point.low > before for point, before in zip(known, lowest, strict=True))
    return rises, any(point.high < before for point, before in zip(known, highest, strict=True))


def findings(rows: list[Row], axes: Sequence[grid.Axis], measure: Measure) -> list[str]:
    def at(row: Row) -> str:
        return grid.settings_text({axis.path: row[axis.path] for axis in axes})

    rows = [row for row in rows if not math.isnan(row["value"])]
    if not rows:
        return [f"{opening(str(measure))} is unknown at every point."]
    least, most = min(rows, key=lambda row: row["value"]), max(rows, key=lambda row: row["value"])
    low, high = measure.level(level_of(least)), measure.level(level_of(most))
    if len(rows) == 1:
        return [f"With {at(least)}, {measure} is {low}."]
    if not (most["low"] > least["high"] or most["change_low"] > least["change_high"]):
        paths = listed((axis.path for axis in axes), "and")
        stays = f"is {low} at every point" if least["value"] == most["value"] else f"stays from {low} to {high}"
        return [f"Varying {paths} makes no clear difference: {measure} {stays}."]
    found = [f"{opening(str(measure))} runs from {low} with {at(least)} to {high} with {at(most)}."]
    if len(axes) == 1 and axes[0].ordered:
        rises, falls = slopes([level_of(row) for row in rows])
        first, last = rows[0], rows[-1]
        if rises and falls:
            found.append("It is not monotonic: it rises in one part of the range and falls in another.")
        elif rises or falls:
            ends = " to ".join(grid.written(row[axes[0].path]) for row in (first, last))
            levels = " to ".join(measure.level(level_of(row)) for row in (first, last))
            found = [f"As {axes[0].path} goes from {ends}, {measure} {'rises' if rises else 'falls'} from {levels}."]
    if is_win(measure.metric):
        found += _even(rows, axes)
    return found


def _even(rows: list[Row], axes: Sequence[grid.Axis]) -> list[str]:
    even = [row for row in rows if fairness(level_of(row)) == "even"]
    if not even:
        return [f"No point is clearly an even fight ({EVEN_TEXT})."]
    values = [" and ".join(grid.written(row[axis.path]) for axis in axes) for row in even]
    paths = " and ".join(axis.path for axis in axes)
    places = listed(values if len(axes) == 1 else [f"({text})" for text in values], most=8)
    return [f"The fight is even ({EVEN_TEXT}) with {paths} at {places}."]

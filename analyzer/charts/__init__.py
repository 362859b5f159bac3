"""Charts, each written once for reports, notebooks and `--plot`. `chart` chooses among them."""

from collections.abc import Callable, Mapping
from typing import Any

from analyzer.charts import canvas, fleets, results, studies, sweeps
from analyzer.charts.bars import Bar, bars
from analyzer.charts.canvas import Chart
from analyzer.charts.lines import lines
from analyzer.errors import InputError, listed, suggest
from analyzer.scenario.fields import find
from analyzer.simulation.result import Result
from analyzer.studies.grid import written
from analyzer.studies.study import Row, Study, level_of

__all__ = ["KINDS", "Chart", "chart", "chart_table"]

# For each thing that can be drawn, its kinds of chart. The first is the usual one.
KINDS: dict[str, dict[str, Callable[[Any], Chart]]] = {
    "run": {"outcomes": results.outcomes, "survival": results.survival, "rounds": results.rounds},
    "odds": {"odds": results.odds},
    "pool": {"pool": results.pool},
    "sweep": {"heatmap": sweeps.heatmap, "curve": sweeps.curve, "points": sweeps.points},
    "solve": {"curve": sweeps.solution},
    "weights": {"weights": studies.weights},
    "compare": {"changes": studies.compare},
    "actions": {"choices": studies.choices, "removals": studies.removals},
    "best_actions": {"changes": studies.best_actions},
    "readings": {"changes": studies.readings},
    "lethality": {"campaign": studies.spared, "risks": studies.risks, "policies": studies.policies},
    "roster": {
        "ranking": fleets.ranking,
        "matchups": fleets.matchups,
        "prices": fleets.prices,
        "tiers": fleets.tiers,
        "foes": fleets.foes,
    },
    "check": {"targets": studies.targets},
}


def chart(subject: Any, kind: str | None = None) -> Chart:
    """Draw the result of `run`, `odds` or `pool_odds`, or the DataFrame of any study. Its title states the finding.

    A run has the kinds "outcomes", "survival" and "rounds"; a sweep "curve", "heatmap" and "points"; actions "choices"
    and "removals"; lethality "campaign", "risks" and "policies"; and a roster "ranking", "matchups", "prices", "tiers"
    and "foes".
    """
    name, content = _recognised(subject)
    kinds = KINDS[name]
    usual = "foes" if name == "roster" and content.attrs["ship"] else next(iter(kinds))
    chosen = find(kind or usual, kinds)
    if chosen is None:
        raise InputError(f"There is no {kind} chart of {name}. {suggest(kind or '', kinds)}")
    return kinds[chosen](content)


def _recognised(subject: Any) -> tuple[str, Any]:
    if isinstance(subject, Result):
        return "run", subject
    if isinstance(subject, Mapping) and "net_successes" in subject:
        return "pool", subject
    if hasattr(subject, "columns") and "study" in subject.attrs:
        subject = Study(subject.to_dict("records"), subject.attrs)
    if isinstance(subject, Study):
        return subject.attrs["study"], subject
    if hasattr(subject, "columns") and {"who", "what", "success"} <= set(subject.columns):
        return "odds", subject.to_dict("records")
    if isinstance(subject, list) and all(isinstance(row, dict) and "roll" in row for row in subject):
        return "odds", subject
    raise InputError(
        "chart draws what run, odds, pool_odds or a study gives. For a table of your own, use chart_table."
    )


def chart_table(
    table: Any,
    title: str,
    note: str = "",
    *,
    x: str | None = None,
    label: str | None = None,
    by: str | None = None,
    unit: str = "share",
    even: bool = False,
) -> Chart:
    """Draw your own DataFrame, or list of rows, of `value` and, unless it is exact, `low` and `high`.

    Name a column as `x` for curves, or as `label` for bars. `by` names one that splits the rows into curves or groups.
    `unit` is "share", "points" (a change in a share) or "number". `even` marks the band of an even fight.
    """
    given: list[Row] = table.to_dict("records") if hasattr(table, "columns") else list(table)
    if (x is None) == (label is None) or not given:
        raise InputError("chart_table needs some rows, and either x (for curves) or label (for bars).")
    if missing := [name for name in ("value", x, label, by) if name and name not in given[0]]:
        raise InputError(f"The table has no column {listed(missing)}. {suggest(missing[0], given[0])}")
    rows = [{"low": row["value"], "high": row["value"]} | row for row in given]
    band = canvas.EVEN if even else None
    if x:
        return lines(title, note, sweeps.scale_of(rows, x), sweeps.lines_of(rows, x, by), unit, band)
    found = [
        Bar(
            written(row[label or ""]),
            [level_of(row)],
            [canvas.ORANGE if row["value"] < 0 else canvas.BLUE],
            written(row[by]) if by else "",
            band,
        )
        for row in rows
    ]
    keys = [canvas.even_key()] if even else []
    return bars(title, note, found, unit, "percentage points" * (unit == "points"), keys)

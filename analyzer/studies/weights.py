"""What is one more, and one less, point of each stat worth?"""

import math
from typing import Any

from analyzer.errors import listed
from analyzer.loading.fleet import Fleet
from analyzer.scenario.base import Scenario
from analyzer.scenario.paths import plain
from analyzer.studies.bench import Bench, legal, stoppable
from analyzer.studies.exchange import exchange_rows
from analyzer.studies.stats import stats, steps, vehicle_named
from analyzer.studies.study import Framed, Measure, Row, Rows, Study, level_of, size, unmoved
from analyzer.text import counted

MOST_DUELS = 500_000


@Framed
def weights(
    scenario: Scenario,
    metric: str | None = None,
    *,
    vehicle: str | None = None,
    against: Fleet | None = None,
    duels: int | None = None,
    **how: Any,
) -> Study:
    """Step every stat, or those of one `vehicle`, up and down. A step that the rules forbid is left out.

    A row for each step, the weightiest stat first: `path`, `step` (1 or -1; 3 or -3 is a whole die), `step_text`,
    `now`, `to`, `vehicle`, `role`, the change in `metric` as `value`, `low` and `high`, and whether the step is
    `inert`. `attrs` adds `exchange`: how many more points of `health` do as much as one of the Armor or Defense at
    `path`. If even 50 do not, only its `low` is given.
    """
    key = vehicle_named(scenario, vehicle) if vehicle else None
    bench = Bench(scenario, metric, how, against, scenario.side_of(key) if key and (against or not metric) else None)
    keys = [key] if key else [k for k in scenario.vehicles if not against or scenario.side_of(k) == bench.side]
    found = [stat for stat in stats(bench.scenario) if stat.vehicle in ("", *keys)]
    tried = [
        (stat, step, variant)
        for stat in found
        for step in steps(bench.scenario, stat)
        if (variant := legal(bench.scenario, {stat.path: step.to}))
    ]
    duels = bench.duels_for(duels, len(tried) // 2, MOST_DUELS)  # about half prove inert, and are not played
    outcomes = bench.play([variant for _, _, variant in tried], duels)
    rows = []
    for (stat, step, _), outcome in zip(tried, outcomes, strict=False):
        change = outcome.change(bench.measure.metric)
        row = {"path": stat.path, "step": step.step, "step_text": step.text, "now": plain(stat.value), "to": step.to}
        rows.append(row | {"vehicle": stat.vehicle, "role": stat.role, **change._asdict(), "inert": outcome.same})
    rows, exchange = _ranked(rows), Rows()
    with stoppable(bench.runner):
        for health in (stat for stat in found if stat.role == "health"):
            exchange += exchange_rows(bench, health, rows, duels)
    return Study(rows, bench.attrs("weights", duels, findings(rows, exchange, bench.measure)) | {"exchange": exchange})


def _ranked(rows: list[Row]) -> list[Row]:
    weight: dict[str, float] = {}
    for row in rows:
        weight[row["path"]] = max(weight.get(row["path"], -1), size(level_of(row)) if abs(row["step"]) == 1 else -1)
    return sorted(rows, key=lambda row: -weight[row["path"]])


def _stat_name(path: str) -> str:
    return path.rpartition(".")[2].title()


def findings(rows: list[Row], exchange: list[Row], measure: Measure) -> list[str]:
    points = sorted((row for row in rows if abs(row["step"]) == 1), key=lambda row: -size(level_of(row)))
    clear = [row for row in points if level_of(row).clear]
    if not clear:
        return [f"No single point of any stat clearly moves {measure}."]
    top = clear[0]
    peers = [
        row["path"]
        for row in clear
        if row["path"] != top["path"]
        and abs(row["value"]) + level_of(row).half_width >= abs(top["value"]) - level_of(top).half_width
    ]
    step = f"One {'more' if top['step'] > 0 else 'less'} of {top['path']}"
    found = [f"{step} {'is among the weightiest steps' if peers else 'weighs most'}: it {_moves(top, measure)}."]
    if peers:
        found.append(f"{listed(dict.fromkeys(peers), 'and', 4)} can weigh as much.")
    for vehicle in dict.fromkeys(row["vehicle"] for row in exchange):
        own = [row for row in exchange if row["vehicle"] == vehicle]
        trades = [
            f"a point of {_stat_name(row['path'])} is worth {_about(row)} {_stat_name(row['health'])}" for row in own
        ]
        found.append(f"For {vehicle}, {listed(trades, 'and')}.")
    moving = {row["path"] for row in rows if not unmoved(level_of(row))}
    if idle := {row["path"] for row in rows} - moving:
        found.append(f"A step of any of {counted(len(idle), 'other stat')} changes nothing here.")
    return found


def _moves(row: Row, measure: Measure) -> str:
    return measure.moves(level_of(row), str(measure))


def _about(row: Row) -> str:
    if math.isnan(row["high"]):
        return f"at least {row['low']:.3g}"
    if level_of(row).half_width < 0.15 * row["value"]:
        return f"about {row['value']:.1f}"
    return f"{row['low']:.1f} to {row['high']:.1f}"

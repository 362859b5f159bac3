"""Does the wording of the rules matter here?"""

import math
from typing import Any

from analyzer.errors import listed
from analyzer.scenario import describe
from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import shown
from analyzer.simulation.findings import fairness, is_win
from analyzer.studies.bench import Bench, legal
from analyzer.studies.study import Framed, Row, Study, change_of, level_of, size
from analyzer.text import counted

MOST_DUELS = 500_000
MOST_TOLD = 3


@Framed
def readings(scenario: Scenario, metric: str | None = None, *, duels: int | None = None, **how: Any) -> Study:
    """Flip, one at a time, each reading and assumption that applies to this fight.

    A row for each alternative, the largest effect first: `path`, `kind`, `text`, `now`, `to`, the `value`, `low` and
    `high` of `metric` with it, and its `change`, `change_low` and `change_high`.
    """
    bench = Bench(scenario, metric, how)
    tried = [
        ({"path": ruling.path, "kind": ruling.kind, "text": ruling.text, "now": ruling.value, "to": other}, variant)
        for ruling in describe.rulings(scenario)
        if ruling.kind != "house rule"
        for other in ruling.others
        if (variant := legal(scenario, {ruling.path: other}))
    ]
    duels = bench.duels_for(duels, len(tried), MOST_DUELS)
    outcomes = bench.play([variant for _, variant in tried], duels)
    rows = [row | outcome.columns(bench.measure.metric) for (row, _), outcome in zip(tried, outcomes, strict=False)]
    rows.sort(key=lambda row: -size(change_of(row)))
    return Study(rows, bench.attrs("readings", duels, findings(rows, bench)))


def flip(row: Row) -> str:
    return f"{row['path'].removeprefix('options.')} = {shown(row['to'])}"


def findings(rows: list[Row], bench: Bench) -> list[str]:
    measure = bench.measure
    rows = [row for row in rows if not math.isnan(row["change_low"])]
    if not rows:
        return [f"No reading or assumption has an effect on {measure} that can be measured."]
    notable = 0.01 if measure.is_share else 0.01 * abs(bench.today.value)
    large = [row for row in rows if row["change_low"] > notable or row["change_high"] < -notable][:MOST_TOLD]
    rest = [row for row in rows if row not in large]
    bound = max((max(-row["change_low"], row["change_high"]) for row in rest), default=0)
    if not large:
        return [f"No other reading or assumption moves {measure} by more than {measure.amount(bound)}."]
    found = [f"The wording matters: {flip(large[0])} {measure.moves(change_of(large[0]), str(measure))}."]
    found += (f"{flip(row)} {measure.moves(change_of(row))}." for row in large[1:])
    if rest:
        found.append(f"Of {counted(len(rest), 'other')}, none moves it by more than {measure.amount(bound)}.")
    if is_win(measure.metric) and (now := fairness(bench.today)) != "unsure":
        turning = [flip(row) for row in rows if fairness(level_of(row)) not in (now, "unsure")]
        if turning:
            found.append(f"Whether the fight is even, or whom it favours, turns on {listed(turning, most=5)}.")
    return found

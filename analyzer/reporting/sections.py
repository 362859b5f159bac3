"""The sections that several kinds of report share: each plays a study, and says what it found."""

from typing import Any

from analyzer.charts import chart, wording
from analyzer.charts.bars import number_text
from analyzer.charts.studies import weights_headline
from analyzer.loading.fleet import Fleet
from analyzer.reporting import budget
from analyzer.reporting.page import Aside, Block, Bullets, Folded, Section, Table
from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import Table as Model
from analyzer.simulation.findings import fairness
from analyzer.studies.bench import legal
from analyzer.studies.stats import StatAt, stats
from analyzer.studies.study import Row, Study, change_cell, level_of
from analyzer.studies.sweep import sweep
from analyzer.text import Estimate

INTERVALS = (
    "Every number comes from simulated fights, and has a 95% interval that shows how far luck could have moved it. "
    'A change "in points" is in percentage points: from 50% to 55% is 5 points.'
)
LEAST_REACH, MOST_ON_A_CURVE, MOST_IN_A_GRID = 4, 13, 8


def points_cell(change: Estimate) -> str:
    """A change in a chance, with a real minus sign."""
    return change_cell(change, True).replace("-", "−")


def _values(scenario: Scenario, stat: StatAt, most: int, standing: str = "even") -> list[int]:
    """Evenly spaced around today's, and far enough to show a shape. An uneven fight reaches further towards even."""
    reach = max(LEAST_REACH, stat.value // 2)
    low, high = max(stat.value - reach * (1 + (standing == "high")), 0), stat.value + reach * (1 + (standing == "low"))
    step = -(-(high - low) // (most - 1)) if high - low > most + 1 else 1
    values = range(stat.value - (stat.value - low) // step * step, high + 1, step)
    return [value for value in values if legal(scenario, {stat.path: value})]


def defense_and_armor(
    scenario: Scenario, key: str, player: budget.Player, duels: int, against: Fleet | None = None
) -> Section:
    own = {stat.role: stat for stat in stats(scenario) if stat.vehicle == key}
    both = own["defense"], own["armor"]
    blocks: list[Block] = [
        f"Defense makes {key} harder to hit, and Armor takes damage off each hit. Here each is changed, with all else "
        "as it is."
    ]
    if isinstance(scenario.locate(own["defense"].path).values[-1], Model):
        blocks.append(Aside("Defense is given the same value in every zone."))
    for stat in both:
        vary = {stat.path: _values(scenario, stat, MOST_ON_A_CURVE)}
        study = player.study(sweep, scenario, vary, against=against, duels=duels)
        told = [
            sentence for sentence in study.attrs["findings"][1:] if not sentence.startswith(("This is ", "No point"))
        ]
        blocks += [chart(study), *(wording.plainly(sentence, [stat.path]) for sentence in told)]
    vary = {stat.path: _values(scenario, stat, MOST_IN_A_GRID, fairness(study.attrs["baseline"])) for stat in both}
    grid = player.study(sweep, scenario, vary, against=against, duels=budget.rounded(duels / 3))
    crosses = len({row["value"] < 0.5 for row in grid.rows}) > 1
    how = "The even line divides the designs above 50% from those below." if crosses else "No design here crosses 50%."
    return Section("Defense and Armor", [*blocks, chart(grid), Aside(f"Cells of one colour are equally strong. {how}")])


def worth(study: Study) -> Section:
    """Of the study `weights`."""
    paths = [row["path"] for row in study.rows]
    rows = [
        [wording.stat_name(row["path"]), f"{row['now']} → {_plain_value(row['to'])}", points_cell(level_of(row))]
        for row in study.rows
        if row["value"]
    ]
    steps = Folded("Every step that changes something", [Table(["Stat", "Step", "Points"], rows, [1, 2])])
    return Section(
        "What each stat is worth",
        [
            "Each stat is raised by one and lowered by one, and the same dice are rolled again. On dice such as 2D+1, "
            "it is the +1 that changes.",
            chart(study),
            Bullets([wording.plainly(sentence, paths) for sentence in study.attrs["findings"][1:]]),
            *([steps] if rows else []),
        ],
    )


def _plain_value(value: Any) -> str:
    return "/".join(map(str, value.values())) if isinstance(value, dict) else str(value)


def weightiest(study: Study) -> tuple[str, str]:
    return "Key stat", weights_headline(study)


def risks(study: Study) -> list[Block]:
    """Of the study `lethality`."""
    told = study.attrs["findings"]
    questions = tuple({f"{row['question']}:" for row in study.attrs["variants"]})
    general = [sentence for sentence in told[1:] if not sentence.startswith((*questions, "Over "))]
    blocks: list[Block] = [chart(study, "risks"), chart(study, "campaign"), Bullets(general)]
    if not study.attrs["campaign"]:
        again = "In that curve the same party fights again and again. Its ship is repaired, but its dead stay dead."
        blocks.append(Aside(again))
    if questions:
        blocks += [
            "How much of that risk is the players' own choice? Each row changes one thing.",
            chart(study, "policies"),
        ]
    return blocks


def share_text(row: Row) -> str:
    return number_text(level_of(row), "share")

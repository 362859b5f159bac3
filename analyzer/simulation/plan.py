"""How one scenario or campaign is played and tallied, and how its totals become a `Sample`."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer import rules
from analyzer.engine.metrics import Metric
from analyzer.engine.program import Program
from analyzer.scenario.base import Scenario
from analyzer.simulation.sample import About, Key, Sample
from analyzer.simulation.tables import Histogram, Tables, Wanted, tables_for
from analyzer.simulation.work import Arm, Stage

ENDED_IN = "ended in round"


def out_in(unit: str) -> str:
    """The name of the histogram of the round in which a vehicle went out, where 0 is never."""
    return f"out in round.{unit}"


def chosen_metrics(program: Program, names: Sequence[str] | None) -> list[Metric]:
    """Those of the named metrics that this scenario has, or all of them."""
    every = rules.game(program.scenario.rules).metrics(program)
    if names is None:
        return list(every)
    found: dict[str, Metric | None] = dict.fromkeys(names)
    missing = len(found)
    for metric in every:
        if metric.name in found:
            found[metric.name], missing = metric, missing - 1
        if not missing:
            break
    return [metric for metric in found.values() if metric]


def stage(program: Program, tables: Tables, carried: Sequence[int] = ()) -> Stage:
    """The caller will start the `carried` rows."""
    program.carry(carried)
    words = program.code.prepared(list(tables.columns), carried)
    read = tables.tests, tables.rates, tables.products, tables.histograms
    return Stage(program.code, words, len(tables.columns), read, tables.size, len(tables.rate_rows))


class Plan(NamedTuple):
    """For each encounter, what the workers get, and what is needed to read their totals."""

    arm: Arm
    tables: Sequence[Tables]

    def sample(self, totals: Sequence[Sequence[int]], duels: int, base: Sample | None) -> Sample:
        about: dict[str, About] = {}
        tallies: dict[Key, int] = {}
        for tables, numbers in zip(self.tables, totals, strict=True):
            about |= tables.about
            tallies |= tables.tallies(numbers)
        return Sample(duels, about, tallies | base.as_baseline if base else tallies)


def plan_scenario(scenario: Scenario, names: Sequence[str] | None, base: Plan | None = None) -> Plan:
    """With no `names`, every metric is tallied, and so are the rounds in which duels end and vehicles go out."""
    program = rules.game(scenario.rules).program(scenario)
    histograms: tuple[Histogram, ...] = ()
    if names is None:
        rows = {ENDED_IN: program.row("round")} | {out_in(p.unit.name): p.row("went_out") for p in program.placed}
        histograms = tuple(Histogram(name, row, scenario.max_rounds + 1) for name, row in rows.items())
    tables = tables_for(Wanted(tuple(chosen_metrics(program, names)), histograms), base.tables[-1] if base else None)
    return Plan([stage(program, tables)], [tables])

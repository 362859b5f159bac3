"""From a scenario's metrics to the tables that the tally kernel reads, and from its totals back to a `Sample`."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from analyzer import rules
from analyzer.engine.metrics import Mean, Metric, Rate
from analyzer.engine.program import Program
from analyzer.scenario.base import Scenario
from analyzer.simulation import sample
from analyzer.simulation.sample import About, Key, Sample
from analyzer.simulation.tally import COPIES, Table
from analyzer.simulation.work import Arm, Stage

ENDED_IN = "ended in round"
_NO_ROWS = np.zeros((0, 4), np.int64)


def out_in(unit: str) -> str:
    """The name of the histogram of the round in which a vehicle went out, where 0 is never."""
    return f"out in round.{unit}"


def _table(rows: Iterable[Sequence[int]]) -> Table:
    listed = list(rows)
    return np.array(listed, np.int64) if listed else _NO_ROWS


def about(metric: Metric) -> About:
    return About(metric.label, "rate" if isinstance(metric, Rate) else "mean" if metric.per is None else "ratio")


def chosen_metrics(program: Program, names: Sequence[str] | None) -> list[Metric]:
    """Those of the named metrics that this scenario has, or all of them."""
    every = rules.game(program.scenario.rules).metrics(program)
    if names is None:
        return list(every)
    found: dict[str, Metric] = {}
    for metric in every:
        if metric.name in names:
            found[metric.name] = metric
            if len(found) == len(names):
                break
    return [found[name] for name in names if name in found]


class Plan:
    """How one arm is played and tallied. With a `base`, it is also tallied against that, duel by duel."""

    def __init__(self, base: "Plan | None" = None) -> None:
        self.base = base
        self.about: dict[str, About] = {}
        self.rate_rows: dict[str, int] = {}
        self.mean_columns: dict[str, list[int]] = {}
        self.stages: list[Stage] = []
        self._keys: list[list[tuple[Key, int]]] = []  # by stage, where each tally lies in its totals

    @property
    def arm(self) -> Arm:
        return Arm(self.stages, len(self.rate_rows))

    def add_stage(
        self,
        program: Program,
        metrics: Sequence[Metric],
        histograms: bool = False,
        carried: Sequence[int] = (),
        kept: Sequence[int] = (),
        last: bool = True,
    ) -> Stage:
        """The `kept` rows become the first columns. A rate counts duels in which its event has happened yet."""
        columns = _Numbering(kept)
        keys: list[tuple[Key, int]] = []
        self.about |= {metric.name: about(metric) for metric in metrics}
        tests, rates = self._rates([m for m in metrics if isinstance(m, Rate)], columns, keys, last)
        products = self._products([m for m in metrics if isinstance(m, Mean)], columns, keys, 2 * len(rates))
        bins = self._histograms(program, columns, keys, 2 * (len(rates) + len(products))) if histograms else _NO_ROWS
        program.carry(carried)
        words = program.code.prepared(list(columns), carried)
        self.stages.append(Stage(program.code, words, len(columns), tests, rates, products, bins))
        self._keys.append(keys)
        return self.stages[-1]

    def _rates(
        self, rates: list[Rate], columns: "_Numbering", keys: list[tuple[Key, int]], last: bool
    ) -> tuple[Table, Table]:
        tests = _Numbering()
        width = max((len(rate.tests) for rate in rates), default=0) + 1
        rows = []
        for number, rate in enumerate(rates):
            own = self.rate_rows.setdefault(rate.name, len(self.rate_rows))
            base = self.base.rate_rows.get(rate.name, -1) if self.base and last else -1
            listed = [tests[columns[t.row], t.mask, t.value, t.expected - 1] for t in rate.tests]
            rows.append([own, base, rate.expected - 1, *listed, *[-1] * (width - len(listed))])
            keys.append(((rate.name, sample.EVENTS), 2 * number))
            if not last:
                keys.append(((rate.name, sample.BY_ENCOUNTER, len(self.stages)), 2 * number))
            elif base >= 0:
                keys.append(((rate.name, sample.BOTH), 2 * number + 1))
        return _table(tests), _table(rows)

    def _products(self, means: list[Mean], columns: "_Numbering", keys: list[tuple[Key, int]], at: int) -> Table:
        products = _Numbering()
        for mean in means:
            own = self.mean_columns[mean.name] = [columns[row] for row in (mean.row, mean.per) if row is not None]
            for (i, first), (j, second) in combinations_with_replacement(enumerate(own), 2):
                place = at + 2 * products[first, second, 0]
                keys += [((mean.name, sample.SUM, i), place), ((mean.name, sample.PRODUCT, i, j), place + 1)]
            for j, second in enumerate(self.base.mean_columns.get(mean.name, ()) if self.base else ()):
                for i, first in enumerate(own):
                    place = at + 2 * products[first, second, 1]
                    keys.append(((mean.name, sample.PRODUCT, i, sample.BASE_OWN + j), place + 1))
        return _table(products)

    @staticmethod
    def _histograms(program: Program, columns: "_Numbering", keys: list[tuple[Key, int]], at: int) -> Table:
        bins = program.scenario.max_rounds + 1
        sources = {ENDED_IN: program.row("round")}
        sources |= {out_in(p.unit.name): p.row("went_out") for p in program.placed}
        for number, name in enumerate(sources):
            keys += (((name, sample.BIN, bin), at + (number * bins + bin) * COPIES) for bin in range(bins))
        return _table([columns[row], bins] for row in sources.values())

    def sample(self, totals: Sequence[Sequence[int]], duels: int, base: Sample | None) -> Sample:
        tallies: dict[Key, int] = {}
        for keys, numbers in zip(self._keys, totals, strict=True):
            for key, place in keys:
                tallies[key] = sum(numbers[place : place + COPIES]) if key[1] == sample.BIN else numbers[place]
        for (name, what, *parts), number in base.tallies.items() if base else ():
            if what == sample.EVENTS:
                tallies[name, sample.BASE_EVENTS] = number
            elif what in (sample.SUM, sample.PRODUCT):
                tallies[name, what, *(sample.BASE_OWN + int(part) for part in parts)] = number
        return Sample(duels, self.about, tallies)


class _Numbering(dict):
    """Numbers things from 0, in the order that they are first asked for."""

    def __init__(self, first: Iterable[object] = ()) -> None:
        super().__init__((thing, number) for number, thing in enumerate(first))

    def __missing__(self, thing: object) -> int:
        self[thing] = number = len(self)
        return number


def plan_scenario(scenario: Scenario, names: Sequence[str] | None, base: Plan | None = None) -> Plan:
    """With no `names`, every metric is tallied, and so are the rounds in which duels end and vehicles go out."""
    program, plan = rules.game(scenario.rules).program(scenario), Plan(base)
    plan.add_stage(program, chosen_metrics(program, names), histograms=names is None)
    return plan

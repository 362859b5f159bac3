"""What did my edit do?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analyzer import limits, rules
from analyzer.errors import InputError, listed
from analyzer.scenario.base import Scenario
from analyzer.simulation.result import metrics_of
from analyzer.studies.bench import Bench, Outcome
from analyzer.studies.grid import written
from analyzer.studies.study import Framed, Measure, Study, size

Variants = Mapping[str, Scenario | Mapping[str, Any]] | Sequence[str] | Scenario | str | None
BASELINE = "baseline"
MOST_DUELS = 1_000_000
NOT_EDITS = "title", "variants", "targets", "include"


@Framed
def compare(
    scenario: Scenario, variants: Variants = None, *, metric: str | None = None, duels: int | None = None, **how: Any
) -> Study:
    """Play variants beside the scenario, on the same dice.

    `variants` is names from its `[variants]` (left out, all of them), another scenario, or a mapping from names of
    your own to scenarios or to changes. A row for each `variant` and `metric`, the baseline first: `value`, `low`,
    `high`, and the `change`, `change_low` and `change_high` from the baseline. `attrs` adds each variant's `edits`,
    and the `headline` metrics.
    """
    named = _named(scenario, variants)
    bench = Bench(scenario, metric, how)
    for name, variant in named.items():
        _check_comparable(name, variant, bench)
    duels = bench.duels_for(duels, len(named), MOST_DUELS)
    outcomes = dict(zip(named, bench.play(list(named.values()), duels, every_metric=True), strict=False))
    assert bench.baseline
    rows = [
        {"variant": name, "metric": each} | outcome.columns(each) | {"is_share": about.is_share}
        for name, outcome in [(_free_name(named), bench.baseline), *outcomes.items()]
        for each, about in outcome.sample.about.items()
    ]
    risks = [risk.metric for risk in rules.game(scenario.rules).risks(scenario) if risk.party]
    headline = list(dict.fromkeys([bench.measure.metric, f"win.{bench.side}", *risks[:1], "rounds"]))
    edits = {name: listed(_edits(scenario.source, named[name].source), "and", 6) or "nothing" for name in outcomes}
    attrs = bench.attrs("compare", duels, findings(outcomes, bench))
    return Study(rows, attrs | {"edits": edits, "headline": headline})


def _free_name(taken: Mapping[str, Scenario]) -> str:
    name = BASELINE
    while name in taken:
        name = f"({name})"
    return name


def _named(scenario: Scenario, variants: Variants) -> dict[str, Scenario]:
    if isinstance(variants, Scenario):
        return {variants.origin.name: variants}
    if isinstance(variants, Mapping):
        found = {name: v if isinstance(v, Scenario) else scenario.set(v) for name, v in variants.items()}
    else:
        names = [variants] if isinstance(variants, str) else variants or scenario.variants
        found = {name: scenario.variant(name) for name in names}
    if not found:
        raise InputError(
            f"{scenario.origin.name}: has nothing to compare with. Add a [variants.NAME] table, name a second file, "
            "or give an edit, as in --try courier.armor=4."
        )
    if len(found) > limits.VARIANTS:
        raise InputError(f"{scenario.origin.name}: {len(found)} variants are more than {limits.VARIANTS}. Use sweep.")
    return found


def _check_comparable(name: str, variant: Scenario, bench: Bench) -> None:
    base = bench.scenario
    if variant.rules != base.rules:
        raise InputError(
            f"{name}: is {variant.rules}, and {base.origin.name} is {base.rules}. Compare within one game."
        )
    if bench.measure.metric not in metrics_of(variant):
        raise InputError(
            f"{name}: has no metric {bench.measure.metric}, as {base.origin.name} has. Give its vehicles and sides the "
            "same keys, which also gives them the same dice, or choose a --metric that both have, such as rounds."
        )


def _edits(old: Mapping[str, Any], new: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key in {**old, **new}:
        before, after, path = old.get(key), new.get(key), prefix + key
        if before == after or path in NOT_EDITS:
            continue
        if isinstance(after, dict) and (isinstance(before, dict) or path == "options"):
            yield from _edits(before or {}, after, "" if path == "vehicles" else f"{path}.")
        elif after is None:
            yield f"no {path}"
        else:
            yield f"new {path}" if isinstance(after, dict) else f"{path} = {written(after)}"


def findings(outcomes: dict[str, Outcome], bench: Bench) -> list[str]:
    measure: Measure = bench.measure
    found: list[str] = []
    for name, outcome in sorted(outcomes.items(), key=lambda item: -size(item[1].change(measure.metric))):
        change, level = outcome.change(measure.metric), measure.level(outcome.level(measure.metric))
        start = "" if found else f" from {measure.level(bench.today)}"
        end = f",{start} to {level}" if change.clear else ""
        found.append(f"{name} {measure.moves(change, 'it' if found else str(measure))}{end}.")
    return found

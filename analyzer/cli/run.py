"""`analyzer run`: who wins, how long it takes, and who dies."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from analyzer.cli import options, output, session, terminal
from analyzer.errors import InputError
from analyzer.text import chance_text, counted, interval_text, value_text

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario
    from analyzer.simulation.result import Result

Precision = Annotated[
    float | None, typer.Option(metavar="P", help="Or play until every rate is known to within this, such as 0.001.")
]
Everything = Annotated[bool, typer.Option("--all", help="Also list every metric, by the name that studies take.")]


def run(
    file: options.File,
    foe: options.Foe = None,
    duels: options.Duels = None,
    precision: Precision = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    settings: options.Set = None,
    everything: Everything = False,
    json: options.Json = False,
    csv: options.Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Play a million duels: who wins, how long it takes, and who dies."""
    if duels is not None and precision is not None:
        raise InputError("Give --duels or --precision, not both.")
    scenario = options.scenario_from(file, settings, foe)
    output.check_outputs(force, csv, plot)
    terminal.warn_about(scenario)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.simulation import result as simulation

        result = simulation.run(scenario, duels, precision=precision, runner=runner)
    if json:
        output.print_json(_as_json(result), scenario)
    else:
        _show(result, everything)
    output.write_csv(csv, result.metric_rows(), force)
    output.write_chart(plot, result, force)


def _as_json(result: "Result") -> dict[str, Any]:
    from analyzer.scenario import describe
    from analyzer.simulation import findings

    return {
        "duels": result.duels,
        "seed": result.seed,
        "interrupted": result.interrupted,
        "verdict": findings.verdict(result),
        "reasons": findings.why_no_end(result) or findings.reasons(result),
        "warnings": describe.warnings(result.scenario),
        "metrics": result.estimates,
        "ended_in_round": result.ended_in,
    }


def _show(result: "Result", everything: bool) -> None:
    from analyzer.simulation import findings

    scenario = result.scenario
    terminal.say(findings.verdict(result), "bold")
    for sentence in findings.why_no_end(result) or findings.reasons(result):
        terminal.say(sentence)
    terminal.heading(f"{scenario.title or 'Outcomes'} ({counted(result.duels, 'duel')}, seed {result.seed})")
    terminal.table(["outcome", "chance", "95% interval"], _outcome_rows(result), numbers=[1])
    if result.risks:
        terminal.heading("Risks")
        rows = [[f"{risk.subject} {risk.verb}", *_cells(result, risk.metric)] for risk in result.risks]
        terminal.table(None, rows, numbers=[1])
    terminal.heading("Pace")
    terminal.table(None, [[findings.pace(result)]])
    terminal.table(
        ["side", "shoots first", "attacks", "that hit", "stopped by Armor", "damage"], _fire_rows(result), range(1, 6)
    )
    if everything:
        terminal.heading("Every metric")
        rows = [[name, *_cells(result, name), result.sample.about[name].label] for name in result.estimates]
        terminal.table(None, rows, numbers=[1])
    show_scenario(scenario)


def _cells(result: "Result", metric: str) -> list[str]:
    estimate, is_share = result.estimates[metric], result.sample.about[metric].is_share
    return [value_text(estimate, is_share), interval_text(estimate, is_share)]


def _outcome_rows(result: "Result") -> list[list[str]]:
    from analyzer.simulation import findings

    rows = []
    for label, depth, estimate in findings.outcomes(result):
        rows.append(["  " * depth + label, chance_text(estimate), interval_text(estimate, True)])
    return rows


def _fire_rows(result: "Result") -> list[list[str]]:
    def cell(metric: str) -> str:
        estimate = result.estimates.get(metric)
        if estimate is None:
            return "-"
        return f"{estimate.value:.1%}" if result.sample.about[metric].is_share else f"{estimate.value:.1f}"

    names = "first_shot", "attacks", "hit_rate", "stopped", "damage"
    return [[side, *(cell(f"{name}.{side}") for name in names)] for side in result.scenario.sides]


def show_scenario(scenario: "Scenario") -> None:
    """The stat blocks, and every default and ruling that the answer leaned on."""
    from analyzer.scenario import describe

    for key in scenario.vehicles:
        terminal.heading(describe.heading(scenario, key))
        terminal.table(None, scenario.stat_block(key))
    if homebrew := describe.homebrew_in_use(scenario):
        terminal.heading("Homebrew")
        terminal.table(None, homebrew.items())
    terminal.heading("Rules that this leaned on (change them under [options]; `analyzer readings` weighs them)")
    terminal.table(None, [[f"{describe.setting(scenario)} {describe.DEFAULT_NOTE}"]])
    rows = [
        [describe.ruling_text(r) + describe.DEFAULT * (not r.given), r.kind, r.text] for r in describe.rulings(scenario)
    ]
    terminal.table(None, rows)


COMMANDS = [run]

"""`analyzer run`: who wins, how long it takes, and who dies."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from analyzer.cli import inputs, options, output, session, terminal
from analyzer.errors import InputError
from analyzer.studies.study import level_cells
from analyzer.text import counted

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario
    from analyzer.simulation.result import Result


def _precision(text: str) -> float:
    try:
        return options.number(text)
    except ValueError:
        raise typer.BadParameter(f"{text[:40]} is not a number, such as 0.001 or 0.1%.") from None


Precision = Annotated[
    float | None,
    typer.Option(
        parser=_precision, metavar="P", help="In place of --duels: play until every rate is known to within this."
    ),
]
Everything = Annotated[bool, typer.Option("--all", help="Also list every metric, by the name that studies take.")]


def run(
    file: options.File,
    foe: options.Foe = None,
    precision: Precision = None,
    settings: options.Set = None,
    everything: Everything = False,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """Play a million duels: who wins, how soon, and who dies."""
    if play.duels is not None and precision is not None:
        raise InputError("Give --duels or --precision, not both.")
    outputs.check()
    scenario = inputs.scenario(file, foe, settings)
    with play.runner() as runner:
        from analyzer.simulation import result as simulation

        result = simulation.run(scenario, play.duels, precision=precision, runner=runner)
    if outputs.json:
        output.print_json(_as_json(result), scenario)
    else:
        _show(result, everything)
    outputs.write(result.metric_rows(), result)


def _as_json(result: "Result") -> dict[str, Any]:
    from analyzer.scenario import describe
    from analyzer.simulation import findings

    return {
        "duels": result.duels,
        "seed": result.seed,
        "interrupted": result.interrupted,
        "verdict": findings.verdict(result),
        "reasons": findings.reasons(result),
        "warnings": describe.warnings(result.scenario),
        "metrics": result.estimates,
        "ended_in_round": result.ended_in,
    }


def _show(result: "Result", everything: bool) -> None:
    from analyzer.simulation import findings

    scenario = result.scenario
    terminal.say(findings.verdict(result), "bold")
    for sentence in findings.reasons(result):
        terminal.say(sentence)
    terminal.heading(f"{scenario.title or 'Outcomes'} ({counted(result.duels, 'duel')}, seed {result.seed})")
    rows = [["  " * depth + label, *level_cells(chance, True)] for label, depth, chance in findings.outcomes(result)]
    terminal.table(["outcome", "chance", "95% interval"], rows, numbers=[1])
    if result.risks:
        terminal.heading("Risks")
        rows = [
            [f"{risk.subject} {risk.verb}", *_cells(result, risk.metric)] for risk in findings.distinct_risks(result)
        ]
        terminal.table(None, rows, numbers=[1])
    terminal.heading("Pace")
    terminal.aside(findings.pace(result))
    headers = ["side", "shoots first", "attacks", "that hit", "stopped by Armor", "damage"]
    terminal.table(headers, findings.exchange_of_fire(result, places=1, unknown="-"), numbers=range(1, 6))
    if everything:
        terminal.heading("Every metric")
        rows = [[name, *_cells(result, name), result.sample.about[name].label] for name in result.estimates]
        terminal.table(None, rows, numbers=[1])
    _show_scenario(scenario)


def _cells(result: "Result", metric: str) -> list[str]:
    return level_cells(result.estimates[metric], result.sample.about[metric].is_share)


def _show_scenario(scenario: "Scenario") -> None:
    """The stat blocks, and every default and ruling that the answer leaned on."""
    from analyzer.scenario import describe

    for key in scenario.vehicles:
        terminal.heading(describe.heading(scenario, key))
        terminal.table(None, scenario.stat_block(key))
    if homebrew := describe.homebrew_in_use(scenario):
        terminal.heading("Homebrew")
        terminal.table(None, homebrew.items())
    terminal.heading("Rules that this leaned on")
    terminal.aside("Change them under [options]. `analyzer readings` weighs them.")
    terminal.aside(f"{describe.setting(scenario)} {describe.DEFAULT_NOTE}")
    rows = [
        [describe.ruling_text(r) + describe.DEFAULT * (not r.given), r.kind, r.text] for r in describe.rulings(scenario)
    ]
    terminal.table(None, rows)


COMMANDS = [run]

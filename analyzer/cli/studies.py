"""What the commands of all studies share: their flags, and how a finished study reaches the user."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer import files
from analyzer.cli import inputs, options, output, terminal
from analyzer.studies.study import Study, level_cells
from analyzer.text import counted

if TYPE_CHECKING:
    from analyzer.loading.fleet import Fleet
    from analyzer.scenario.base import Scenario

Metric = Annotated[
    str | None, typer.Option("--metric", metavar="METRIC", help="What to go by. `run --all` lists them.")
]
Against = Annotated[
    str | None, typer.Option("--against", metavar="FLEET", help="Fight each ship of this fleet, and take the average.")
]
Vehicle = Annotated[str | None, typer.Option("--vehicle", metavar="KEY", help="Only this vehicle.")]
LEVEL = ["value", "95% interval"]


def prepared(
    file: str, foe: str | None, settings: Sequence[str] | None, outputs: output.Outputs, against: str | None = None
) -> tuple["Scenario", "Fleet | None"]:
    """Against a fleet, `file` may also be the name of one of its ships."""
    from analyzer.studies.field import alone

    outputs.check(against)
    if against and not foe and not files.names_a_file(file):
        fleet = inputs.fleet(against, inputs.Filters())
        scenario = alone(fleet, file).set(options.changes(settings))
        inputs.warn_about(scenario)
        return scenario, fleet
    scenario = inputs.scenario(file, foe, settings)
    return scenario, inputs.fleet(against, inputs.Filters(rules=scenario.rules)) if against else None


def deliver(
    study: Study,
    show: Callable[[Study], None],
    scenario: "Scenario | None",
    outputs: output.Outputs,
    rows: str = "rows",
    more: Mapping[Path, output.Rows] | None = None,
) -> None:
    """In JSON the table is called `rows`, unless `attrs` has a fuller form of it under that name."""
    if outputs.json:
        output.print_json({rows: study.rows} | study.attrs, scenario)
    else:
        for number, sentence in enumerate(study.attrs["findings"]):
            terminal.say(sentence, None if number else "bold")
        show(study)
    outputs.write(study.rows, study, more)


def heading(study: Study, each: str = "each", with_metric: bool = True) -> None:
    attrs = study.attrs
    metric = f": {attrs['metric']}" if with_metric and "metric" in attrs else ""
    terminal.heading(f"{attrs['title']}{metric} ({counted(attrs['duels'], 'duel')} {each}, seed {attrs['seed']})")


def change_header(study: Study, what: str = "change") -> str:
    return f"{what}, in points" if study.attrs["is_share"] else what


def baseline_line(study: Study) -> None:
    value, interval = level_cells(study.attrs["baseline"], study.attrs["is_share"])
    terminal.aside(f"Unchanged, it is {value} ({interval}).")

"""What the commands of all studies share: their flags, and how a finished study reaches the user."""

import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analyzer import files
from analyzer.cli import options, output, terminal
from analyzer.studies.study import Row, Study, level_of, unmoved
from analyzer.text import Estimate, change_text, counted, interval_text, value_text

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
MOST_NOTES = 5


def prepared(
    file: str, settings: Sequence[str] | None, force: bool, *outputs: Path | None, against: str | None = None
) -> tuple["Scenario", "Fleet | None"]:
    """Against a fleet, `file` may also be the name of one of its ships."""
    from analyzer.importers.fleets import load_fleet
    from analyzer.studies.field import alone

    is_file = os.path.exists(files.example_or_path(file)) or file.lower().endswith(".toml")  # noqa: PTH110
    fleet: Fleet | None
    if against and not is_file:
        fleet = load_fleet(against)
        scenario = alone(fleet, file).set(options.changes(settings))
    else:
        scenario = options.scenario_from(file, settings)
        fleet = load_fleet(against, rules=scenario.rules) if against else None
    output.check_outputs(force, *outputs)
    terminal.warn_about(scenario)
    if fleet:
        warn_about_fleet(fleet)
    return scenario, fleet


def warn_about_fleet(fleet: "Fleet") -> None:
    """What its import skipped or guessed."""
    notes = fleet.notes
    for note in notes[:MOST_NOTES]:
        terminal.note(f"Note: {note}")
    if len(notes) > MOST_NOTES:
        terminal.note(f"... and {len(notes) - MOST_NOTES:,} more notes, which `analyzer import` lists.")


def deliver(
    study: Study,
    show: Callable[[Study], None],
    scenario: "Scenario | None",
    json: bool,
    csv: Path | None,
    plot: Path | None,
    force: bool,
    rows: str = "rows",
) -> None:
    """In JSON the table is called `rows`, unless `attrs` has a fuller form of it under that name."""
    if json:
        output.print_json({rows: study.rows} | study.attrs, scenario)
    else:
        headline, *others = study.attrs["findings"]
        terminal.say(headline, "bold")
        for sentence in others:
            terminal.say(sentence)
        show(study)
    output.write_csv(csv, [{key: _cell(value) for key, value in row.items()} for row in study.rows], force)
    output.write_chart(plot, study, force)


def _cell(value: Any) -> Any:
    from analyzer.scenario.fields import shown

    return shown(value) if isinstance(value, list | dict) else value


def heading(study: Study, each: str = "each", with_metric: bool = True) -> None:
    attrs = study.attrs
    metric = f": {attrs['metric']}" if with_metric and "metric" in attrs else ""
    terminal.heading(f"{attrs['title']}{metric} ({counted(attrs['duels'], 'duel')} {each}, seed {attrs['seed']})")


def level_cells(row: Row, is_share: bool) -> list[str]:
    level = level_of(row)
    return ["-", ""] if math.isnan(level.value) else [value_text(level, is_share), interval_text(level, is_share)]


def change_cell(change: Estimate, is_share: bool) -> str:
    if math.isnan(change.low):
        return "-"
    return "0" if unmoved(change) else change_text(change, is_share)


def change_header(study: Study, what: str = "change") -> str:
    return f"{what}, in points" if study.attrs["is_share"] else what


def baseline_line(study: Study) -> None:
    value, interval = level_cells(study.attrs["baseline"]._asdict(), study.attrs["is_share"])
    terminal.table(None, [[f"Unchanged, it is {value} ({interval})."]])

"""`analyzer compare`: what an edit did."""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer import files
from analyzer.cli import inputs, options, output, session, studies, terminal
from analyzer.studies.study import Study, change_cell, change_of, level_cells, level_of

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario

Others = Annotated[
    list[str] | None, typer.Argument(metavar="OTHER", help="Edited copies of it, or its variants' names.")
]
Variant = Annotated[list[str] | None, typer.Option("--variant", metavar="NAME", help="One of its [variants].")]
Try = Annotated[list[str] | None, typer.Option("--try", metavar="PATH=VALUE", help="An edit, as a variant of its own.")]


def compare(
    file: options.File,
    others: Others = None,
    names: Variant = None,
    edits: Try = None,
    metric: studies.Metric = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """See what an edit did: named variants, or two files.

    With no other file, --variant or --try, it compares all of the file's [variants].
    """
    scenario, _ = studies.prepared(file, None, settings, outputs)
    variants = {other: _other(other, scenario, settings) for other in others or ()}
    variants |= {name: scenario.variant(name) for name in names or ()}
    variants |= {edit: scenario.set(options.changes([edit])) for edit in edits or ()}
    with play.runner() as runner:
        from analyzer.studies.compare import compare

        study = compare.study(scenario, variants or None, metric=metric, duels=play.duels, runner=runner)
    studies.deliver(study, _show, scenario, outputs)


def _other(name: str, scenario: "Scenario", settings: list[str] | None) -> "Scenario":
    from analyzer.scenario.fields import find

    if find(name, scenario.variants) and not files.names_a_file(name):
        return scenario.variant(name)
    return inputs.scenario(name, None, settings)


def _show(study: Study) -> None:
    metrics, edits = study.attrs["headline"], study.attrs["edits"]
    rows = []
    for metric in metrics:
        own = [row for row in study.rows if row["metric"] == metric]
        for number, row in enumerate(own):
            change = change_cell(change_of(row), row["is_share"]) if row["variant"] in edits else ""
            rows.append(
                ["" if number else metric, row["variant"], *level_cells(level_of(row), row["is_share"]), change]
            )
    studies.heading(study, with_metric=False)
    terminal.table(["metric", "variant", *studies.LEVEL, "change"], rows, numbers=[2, 4])
    terminal.aside("A change in a chance is in points.")
    terminal.heading("What differs")
    terminal.table(None, edits.items())


COMMANDS = [compare]

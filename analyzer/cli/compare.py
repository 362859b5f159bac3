"""`analyzer compare`: what an edit did."""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli import options, session, studies, terminal
from analyzer.studies.study import Study, change_of

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario

Others = Annotated[list[str] | None, typer.Argument(metavar="[OTHER]...", help="Edited copies of it.")]
Variant = Annotated[list[str] | None, typer.Option("--variant", metavar="NAME", help="One of its [variants].")]
Try = Annotated[list[str] | None, typer.Option("--try", metavar="PATH=VALUE", help="An edit, as a variant of its own.")]


def compare(
    file: options.File,
    others: Others = None,
    names: Variant = None,
    edits: Try = None,
    metric: studies.Metric = None,
    duels: options.Duels = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    settings: options.Set = None,
    json: options.Json = False,
    csv: options.Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """See what an edit did: named variants, or two files.

    With no other file, --variant or --try, it compares all of the file's [variants].
    """
    scenario, _ = studies.prepared(file, settings, force, csv, plot)
    variants: dict[str, Scenario] = {other: options.scenario_from(other, settings) for other in others or ()}
    for other in variants.values():
        terminal.warn_about(other)
    variants |= {name: scenario.variant(name) for name in names or ()}
    variants |= {edit: scenario.set(options.changes([edit])) for edit in edits or ()}
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.studies.compare import compare

        study = compare.study(scenario, variants or None, metric=metric, duels=duels, runner=runner)
    studies.deliver(study, _show, scenario, json, csv, plot, force)


def _show(study: Study) -> None:
    metrics, edits = study.attrs["headline"], study.attrs["edits"]
    rows = []
    for metric in metrics:
        own = [row for row in study.rows if row["metric"] == metric]
        for number, row in enumerate(own):
            change = studies.change_cell(change_of(row), row["is_share"]) if row["variant"] in edits else ""
            rows.append([metric * (not number), row["variant"], *studies.level_cells(row, row["is_share"]), change])
    studies.heading(study, with_metric=False)
    terminal.table(["metric", "variant", *studies.LEVEL, "change (chances in points)"], rows, numbers=[2, 4])
    terminal.heading("What differs")
    terminal.table(None, edits.items())


COMMANDS = [compare]

"""`analyzer actions`: whether the crew's actions are real choices, and which lists are best."""

from typing import Annotated

import typer

from analyzer.cli import options, output, session, studies, terminal
from analyzer.studies.study import Study, change_cell, change_of, level_cells, level_of
from analyzer.text import printable

Search = Annotated[bool, typer.Option("--search", help="Search for the best action lists instead.")]


def actions(
    file: options.File,
    foe: options.Foe = None,
    metric: studies.Metric = None,
    vehicle: studies.Vehicle = None,
    search: Search = False,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """See whether the crew's actions are real choices.

    It judges the players' side, or one --vehicle: each action, each seat and each quality.
    """
    scenario, _ = studies.prepared(file, foe, settings, outputs)
    with play.runner() as runner:
        from analyzer.studies.actions import actions
        from analyzer.studies.search import best_actions

        chosen = best_actions if search else actions
        study = chosen.study(scenario, metric, vehicle=vehicle, duels=play.duels, runner=runner)
    studies.deliver(study, _show_search if search else _show, scenario, outputs)


def _show(study: Study) -> None:
    from analyzer.studies.actions import otherwise, taken_away

    is_share, change = study.attrs["is_share"], studies.change_header(study)
    seats: dict[str, list[list[str]]] = {"": []}
    for row in study.rows:
        cells = [level_cells(level_of(row), is_share)[0], change_cell(change_of(row), is_share)]
        if row["test"] == "choice":
            title = f"What each action adds for {row['seat']} ({row['vehicle']}), over {otherwise(row)}"
            title += "" if row["higher_is_better"] else " (lower is better)"
            seats.setdefault(title, []).append([row["action"], *cells, row["verdict"]])
        else:
            seats[""].append([taken_away(row), *cells])
    studies.heading(study)
    terminal.table(["taken away", "value", change], seats.pop(""), numbers=[1, 2])
    studies.baseline_line(study)
    for title, rows in seats.items():
        terminal.heading(title)
        terminal.table(None, rows, numbers=[1, 2])


def _show_search(study: Study) -> None:
    from analyzer.scenario.fields import shown

    studies.heading(study, "afresh")
    rows = [[f"{r['seat']} ({r['vehicle']})", r["now"], r["best"] if r["changed"] else "the same"] for r in study.rows]
    terminal.table(["seat", "now", "best found"], rows)
    if study.attrs["set"]:
        terminal.heading("To keep them as a variant, add this to the file")
        terminal.write("[variants.best-actions]")
        for path, value in study.attrs["set"].items():
            terminal.write(printable(f"{shown(path)} = {shown(value)}"))


COMMANDS = [actions]

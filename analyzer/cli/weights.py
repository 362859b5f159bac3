"""`analyzer weights` and `analyzer readings`: what a point of each stat, and each wording of the rules, is worth."""

import textwrap

from analyzer.cli import options, output, session, studies, terminal
from analyzer.errors import listed
from analyzer.studies.study import Row, Study, change_cell, change_of, level_cells, level_of, unmoved

# What the columns beside a reading take up.
NUMBERS_WIDTH = 36


def weights(
    file: options.File,
    foe: options.Foe = None,
    metric: studies.Metric = None,
    vehicle: studies.Vehicle = None,
    against: studies.Against = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """Weigh one more and one less point of each stat."""
    scenario, fleet = studies.prepared(file, foe, settings, outputs, against)
    with play.runner() as runner:
        from analyzer.studies.weights import weights

        study = weights.study(scenario, metric, vehicle=vehicle, against=fleet, duels=play.duels, runner=runner)
    studies.deliver(study, _show_weights, scenario, outputs, "weights")


def readings(
    file: options.File,
    foe: options.Foe = None,
    metric: studies.Metric = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """See whether the wording of the rules matters here."""
    scenario, _ = studies.prepared(file, foe, settings, outputs)
    with play.runner() as runner:
        from analyzer.studies.readings import readings

        study = readings.study(scenario, metric, duels=play.duels, runner=runner)
    studies.deliver(study, _show_readings, scenario, outputs, "readings")


def _show_weights(study: Study) -> None:
    from analyzer.studies.grid import written

    by_path: dict[str, dict[int, Row]] = {}
    for row in study.rows:
        by_path.setdefault(row["path"], {})[row["step"]] = row
    idle = [path for path, steps in by_path.items() if all(unmoved(level_of(row)) for row in steps.values())]
    rows, is_share = [], study.attrs["is_share"]
    for path, steps in by_path.items():
        now = written(next(iter(steps.values()))["now"])
        for step in sorted({abs(step) for step in steps}) if path not in idle else ():
            cells = [change_cell(level_of(steps[n]), is_share) if n in steps else "" for n in (step, -step)]
            rows.append([path, now, *cells] if step == 1 else ["  by a whole die", "", *cells])
    studies.heading(study)
    headers = ["stat", "now", studies.change_header(study, "one more"), studies.change_header(study, "one less")]
    terminal.table(headers, rows, numbers=[1, 2, 3])
    studies.baseline_line(study)
    if idle:
        owners: dict[str, list[str]] = {}
        for owner, _, key in (path.rpartition(".") for path in idle):
            owners.setdefault(owner, []).append(key)
        terminal.heading("A step changes nothing")
        terminal.table(None, [[owner, ", ".join(keys)] for owner, keys in owners.items()])


def _show_readings(study: Study) -> None:
    from analyzer.studies.readings import flip

    def explained(row: Row) -> str:
        room = max(terminal.console().width - NUMBERS_WIDTH, NUMBERS_WIDTH)
        return textwrap.indent(textwrap.fill(f"{row['kind']}: {row['text']}", room), "  ")

    is_share = study.attrs["is_share"]
    moving = [row for row in study.rows if not unmoved(change_of(row))]
    rows = [
        [
            f"{flip(row)}\n{explained(row)}",
            level_cells(level_of(row), is_share)[0],
            change_cell(change_of(row), is_share),
        ]
        for row in moving
    ]
    studies.heading(study)
    terminal.table(["if instead", "value", studies.change_header(study)], rows, numbers=[1, 2])
    studies.baseline_line(study)
    if idle := [flip(row) for row in study.rows if row not in moving]:
        terminal.aside(f"These change nothing: {listed(idle, 'and', len(idle))}.")


COMMANDS = [weights, readings]

"""`analyzer weights` and `analyzer readings`: what a point of each stat, and each wording of the rules, is worth."""

from analyzer.cli import options, session, studies, terminal
from analyzer.errors import listed
from analyzer.studies.study import Row, Study, change_of, level_of, unmoved


def weights(
    file: options.File,
    metric: studies.Metric = None,
    vehicle: studies.Vehicle = None,
    against: studies.Against = None,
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
    """Weigh one more and one less point of each stat."""
    scenario, fleet = studies.prepared(file, settings, force, csv, plot, against=against)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.studies.weights import weights

        study = weights.study(scenario, metric, vehicle=vehicle, against=fleet, duels=duels, runner=runner)
    studies.deliver(study, _show_weights, scenario, json, csv, plot, force, "weights")


def readings(
    file: options.File,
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
    """See whether the wording of the rules matters here."""
    scenario, _ = studies.prepared(file, settings, force, csv, plot)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.studies.readings import readings

        study = readings.study(scenario, metric, duels=duels, runner=runner)
    studies.deliver(study, _show_readings, scenario, json, csv, plot, force, "readings")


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
            cells = [studies.change_cell(level_of(steps[n]), is_share) if n in steps else "" for n in (step, -step)]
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
    from analyzer.scenario.fields import shown

    def flip(row: Row) -> str:
        return f"{row['path'].removeprefix('options.')} = {shown(row['to'])}"

    is_share = study.attrs["is_share"]
    rows = [
        [
            flip(row),
            studies.level_cells(row, is_share)[0],
            studies.change_cell(change_of(row), is_share),
            row["kind"],
            row["text"],
        ]
        for row in study.rows
        if not unmoved(change_of(row))
    ]
    studies.heading(study)
    terminal.table(["if instead", "value", studies.change_header(study), "", ""], rows, numbers=[1, 2])
    studies.baseline_line(study)
    if idle := [flip(row) for row in study.rows if unmoved(change_of(row))]:
        terminal.table(None, [[f"These change nothing: {listed(idle, 'and', len(idle))}."]])


COMMANDS = [weights, readings]

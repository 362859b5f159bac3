"""`analyzer sweep` and `analyzer solve`: how outcomes move with a value, and which value hits a target."""

import math
from typing import Annotated

import typer

from analyzer.cli import options, output, session, studies, terminal
from analyzer.errors import InputError
from analyzer.studies.study import Row, Study, change_cell, change_of, level_cells, level_of

Vary = Annotated[
    list[str] | None,
    typer.Option("--vary", metavar="PATH=VALUES", help="Such as courier.armor=0..9, 10..40:5, 2D..5D or a,b,c."),
]
Target = Annotated[
    str, typer.Option("--target", metavar="METRIC=VALUE", help="Such as any_death.courier=5%. Left out, an even fight.")
]
BAR_WIDTH, MOST_COLUMNS, MOST_ROWS, NEIGHBOURS = 20, 14, 200, 3


def sweep(
    file: options.File,
    foe: options.Foe = None,
    vary: Vary = None,
    metric: studies.Metric = None,
    against: studies.Against = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """See how outcomes move with one or more values.

    Repeat --vary for a grid. All points roll the same dice.
    """
    from analyzer.studies import grid

    scenario, fleet = studies.prepared(file, foe, settings, outputs, against)
    grid.axes(scenario, vary or [])
    with play.runner() as runner:
        from analyzer.studies.sweep import sweep

        study = sweep.study(scenario, vary or [], metric=metric, against=fleet, duels=play.duels, runner=runner)
    studies.deliver(study, _show_sweep, scenario, outputs, "points")


def solve(
    file: options.File,
    foe: options.Foe = None,
    vary: Vary = None,
    target: Target = "",
    metric: studies.Metric = None,
    against: studies.Against = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """Find the value that makes a fight even, or meets a target."""
    from analyzer.studies import grid

    scenario, fleet = studies.prepared(file, foe, settings, outputs, against)
    grid.axes(scenario, vary or [])
    metric, goal = _target(target, metric) if target else (metric, None)
    with play.runner() as runner:
        from analyzer.studies.solve import solve

        study = solve.study(scenario, vary or [], goal, metric=metric, against=fleet, duels=play.duels, runner=runner)
    studies.deliver(study, _show_solve, scenario, outputs, "points")


def _target(text: str, metric: str | None) -> tuple[str | None, float]:
    name, _, number = (part.strip() for part in text.rpartition("="))
    if name and metric and name.casefold() != metric.casefold():
        raise InputError(f"--target is for {name[:80]}, and --metric is {metric[:80]}. Leave out --metric.")
    try:
        return name or metric, options.number(number)
    except ValueError:
        raise InputError(f"--target {text[:200]}: needs a number, as in win.blue=0.5 or win.blue=50%.") from None


def _setting(row: Row, path: str, today: object) -> str:
    from analyzer.studies.grid import written

    return written(row[path]) + " (now)" * (str(row[path]) in (str(today), f"{today}D"))


def _show_sweep(study: Study) -> None:
    paths = study.attrs["paths"]
    studies.heading(study)
    if len(paths) == 2 and len({str(row[paths[1]]) for row in study.rows}) <= MOST_COLUMNS:
        _show_grid(study)
    else:
        _show_points(study)
    studies.baseline_line(study)


def _show_points(study: Study) -> None:
    paths, current, is_share = (study.attrs[name] for name in ("paths", "current", "is_share"))
    top = 1 if is_share else max((row["value"] for row in study.rows if row["value"] > 0), default=1)
    rows = [
        [
            *(_setting(row, path, current[path]) for path in paths),
            *level_cells(level_of(row), is_share),
            change_cell(change_of(row), is_share),
            "#" * round(BAR_WIDTH * row["value"] / top) if row["value"] > 0 else "",
        ]
        for row in study.rows[:MOST_ROWS]
    ]
    headers = [*paths, *studies.LEVEL, studies.change_header(study), ""]
    if not terminal.fits(headers, rows):  # the bars go first
        headers, rows = headers[:-1], [row[:-1] for row in rows]
    terminal.table(headers, rows, numbers=[len(paths), len(paths) + 2])
    if len(study.rows) > MOST_ROWS:
        terminal.aside(f"... and {len(study.rows) - MOST_ROWS:,} more points, which --csv and --json give.")


def _show_grid(study: Study) -> None:
    (down, across), current = study.attrs["paths"], study.attrs["current"]
    widest = max((level_of(row).half_width for row in study.rows if not math.isnan(row["low"])), default=math.nan)

    def text(number: float) -> str:
        return "-" if math.isnan(number) else format(number, ".1%" if study.attrs["is_share"] else ".2f")

    cells = [
        (_setting(row, down, current[down]), _setting(row, across, current[across]), text(row["value"]))
        for row in study.rows
    ]
    terminal.aside(f"Down: {down}. Across: {across}.")
    terminal.matrix("", cells)
    terminal.aside(f"Each is known to within {text(widest)}.")


def _show_solve(study: Study) -> None:
    path, is_share = study.attrs["path"], study.attrs["is_share"]
    best = next(number for number, row in enumerate(study.rows) if row["best"])
    studies.heading(study, "at the nearest")
    rows = [
        [_setting(row, path, study.attrs["current"]), *level_cells(level_of(row), is_share), "nearest" * row["best"]]
        for row in study.rows[max(best - NEIGHBOURS, 0) : best + NEIGHBOURS + 1]
    ]
    terminal.table([path, *studies.LEVEL, ""], rows, numbers=[1])
    studies.baseline_line(study)


COMMANDS = [sweep, solve]

"""`analyzer check`: whether scenarios still meet their targets."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer import files
from analyzer.cli import INTERRUPTED, options, output, session, studies, terminal
from analyzer.errors import InputError, listed, nearest
from analyzer.studies.study import Study
from analyzer.text import counted

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Scenarios, or folders of them.")]
MISSED = 1


def check(
    names: Files,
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
    """Check that scenarios still meet their [targets].

    It exits with 1 on a miss. It plays on while a target is too close to call, up to --duels (ten million).
    """
    scenarios = [scenario.set(options.changes(settings)) for scenario in _with_targets(names)]
    output.check_outputs(force, csv, plot)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.studies.check import check

        study = check.study(scenarios, duels=duels, runner=runner)
    studies.deliver(study, _show, None, json, csv, plot, force, "targets")
    if not study.attrs["passed"]:
        raise typer.Exit(INTERRUPTED if runner.interrupted else MISSED)


def _files(names: list[str]) -> Iterator[str]:
    for name in names:
        yield from map(str, sorted(Path(name).glob("*.toml"))) if os.path.isdir(name) else [name]  # noqa: PTH112


def _with_targets(names: list[str]) -> list["Scenario"]:
    """A folder also holds libraries and campaigns. A key that is nearly `targets` is loaded, to be told as a typo."""
    from analyzer.loading.campaigns import load_campaign

    found, skipped = [], []
    for name in dict.fromkeys(_files(names)):
        keys = files.parse_toml(files.read_text(files.example_or_path(name)), name)
        scenario = load_campaign(name).encounters[0] if nearest("targets", keys) else None
        if scenario and scenario.targets:
            terminal.warn_about(scenario)
            found.append(scenario)
        else:
            skipped.append(name)
    if not found:
        raise InputError(
            f"{listed(names, 'and', 5)}: there are no [targets] to check. "
            'Add that table, with a line such as "safe_win.courier" = [0.45, 0.55].'
        )
    if skipped:
        terminal.note(f"No [targets] in {listed(skipped, 'or', 10)}.")
    return found


def _show(study: Study) -> None:
    from analyzer.studies.check import bounds_text

    for file in dict.fromkeys(row["file"] for row in study.rows):
        own = [row for row in study.rows if row["file"] == file]
        terminal.heading(f"{file} ({counted(own[0]['duels'], 'duel')}, seed {study.attrs['seed']})")
        rows = [[r["metric"], bounds_text(r), *studies.level_cells(r, r["is_share"]), r["status"]] for r in own]
        terminal.table(["metric", "target", "value", "interval", ""], rows, numbers=[2])


COMMANDS = [check]

"""`analyzer report`: one page on a fight, a campaign, a fleet or a ship."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analyzer import files
from analyzer.cli import options, roster, session, studies, terminal
from analyzer.errors import InputError, suggest

if TYPE_CHECKING:
    from analyzer.loading.campaigns import Campaign
    from analyzer.loading.fleet import Fleet
    from analyzer.scenario.base import Scenario

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A scenario, a campaign, any fleet that `roster` takes, or an example.")
]
Out = Annotated[Path, typer.Option("--out", "-o", metavar="OUT", help="The page to write: .html, or .md for a forum.")]
Ship = Annotated[str | None, typer.Option("--ship", metavar="NAME", help="Of a fleet: this ship against the rest.")]
Against = Annotated[
    str | None, typer.Option("--against", metavar="FLEET", help="Of a scenario: its own side against each of these.")
]
Tiers = Annotated[str | None, typer.Option("--tiers", metavar="A,B", help="Of a fleet: the crews to rank it with.")]
Kind = Annotated[
    str | None, typer.Option("--as", metavar="KIND", help="fight or roster, for a file that could be either.")
]
KINDS = "fight", "roster"


def report(
    file: File,
    out: Out,
    foe: options.Foe = None,
    ship: Ship = None,
    against: Against = None,
    kind: Kind = None,
    tiers: Tiers = None,
    name: roster.Names = None,
    silhouette: roster.Sizes = None,
    rules: roster.Rules = None,
    duels: options.Duels = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    settings: options.Set = None,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Write a balance report to post, as HTML or Markdown.

    Left out, --duels is chosen so that it takes a few seconds. Given, it is for each of the few hundred fights tried.
    """
    if kind and kind.lower() not in KINDS:
        raise InputError(f"--as {kind[:80]}: is not a kind of report. {suggest(kind, KINDS)}")
    files.check_report(out, force)
    filters = {"rules": rules, "name": name, "silhouette": silhouette}
    subject: Scenario | Campaign | Fleet
    fleet = None
    if against and not (foe or os.path.exists(files.example_or_path(file)) or file.lower().endswith(".toml")):  # noqa: PTH110
        subject, ship = _fleet(against, filters, settings), file
    elif foe or against or not _is_fleet(file, kind, bool(ship or tiers or name or silhouette)):
        subject = _fight(file, foe, rules, settings)
        fleet = _fleet(against, filters | {"rules": subject.rules}) if against else None
    else:
        subject = _fleet(file, filters, settings)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.reporting import report

        try:
            verdict = report(
                subject, out, ship=ship, against=fleet, tiers=tiers, duels=duels, overwrite=force, runner=runner
            )
        except KeyboardInterrupt:
            terminal.note("Stopped, so no report was written.")
            raise
    terminal.say(verdict, "bold")
    terminal.say(f"Wrote {out}" + f", with its charts in {files.charts_beside(out)}" * (out.suffix.lower() == ".md"))


def _is_fleet(file: str, kind: str | None, has_fleet_flags: bool) -> bool:
    """A file of three or more vehicles that says nothing of sides or crews is a fleet, and not a free-for-all."""
    from analyzer import rules
    from analyzer.importers import sheets
    from analyzer.loading.fleet import OF_ONE_FIGHT
    from analyzer.loading.tables import KINDS as SHELVES
    from analyzer.loading.tables import value_at
    from analyzer.scenario.fields import find

    if kind or has_fleet_flags:
        return (kind or "roster").lower() == "roster"
    path = files.example_or_path(file)
    is_import = path.suffix.lower() in (*sheets.ENDINGS, ".zip", ".xml", ".xls", ".ods") or os.path.isdir(path)  # noqa: PTH112
    if is_import or find(file, rules.names()):
        return True
    raw = files.parse_toml(files.read_text(path), file)
    if any(find(key, raw) for key in SHELVES[1:]):
        return True
    vehicles = value_at(raw, "vehicles")
    if not isinstance(vehicles, dict) or any(find(key, raw) for key in ("campaign", "first", "variants", "targets")):
        return False
    keys = [key for vehicle in vehicles.values() if isinstance(vehicle, dict) for key in vehicle]
    return len(vehicles) > 2 and not any(find(key, OF_ONE_FIGHT) for key in keys)


def _fleet(source: str, filters: dict[str, Any], settings: list[str] | None = None) -> "Fleet":
    from analyzer.importers.fleets import load_fleet

    fleet = load_fleet(source, **filters).set(options.changes(settings))
    studies.warn_about_fleet(fleet)
    return fleet


def _fight(file: str, foe: str | None, rules: str | None, settings: list[str] | None) -> "Scenario | Campaign":
    from analyzer.loading.campaigns import Campaign, load_any
    from analyzer.loading.scenarios import duel

    subject = (duel(file, foe, rules) if foe else load_any(file)).set(options.changes(settings))
    for scenario in subject.scenarios if isinstance(subject, Campaign) else [subject]:
        terminal.warn_about(scenario)
    return subject


COMMANDS = [report]

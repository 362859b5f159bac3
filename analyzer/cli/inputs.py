"""The fight or the fleet that a command line names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer import files
from analyzer.cli import options, terminal
from analyzer.errors import InputError
from analyzer.text import counted

if TYPE_CHECKING:
    from analyzer.loading.campaigns import Campaign
    from analyzer.loading.fleet import Fleet
    from analyzer.scenario.base import Scenario

Names = Annotated[
    list[str] | None, typer.Option("--name", metavar="A,B", help="Only ships with one of these in their name.")
]
Sizes = Annotated[
    list[str] | None, typer.Option("--silhouette", metavar="SIZES", help="Only these sizes, such as 3, 3..4 or 3,5.")
]
MOST_NOTES = 5


@dataclass(frozen=True)
class Filters:
    """Which part of a fleet to take."""

    name: Names = None
    silhouette: Sizes = None
    rules: options.Rules = None

    def load(self, source: str) -> "Fleet":
        from analyzer.importers.fleets import load_fleet

        name, silhouette = options.joined(self.name), options.joined(self.silhouette)
        return load_fleet(source, rules=self.rules, name=name, silhouette=silhouette)


def fleet(source: str, filters: Filters, settings: Sequence[str] | None = None) -> "Fleet":
    """With a note of what its import skipped or guessed."""
    found = filters.load(source).set(options.changes(settings))
    for note in found.notes[:MOST_NOTES]:
        terminal.note(f"Note: {note}")
    if len(found.notes) > MOST_NOTES:
        terminal.note(f"... and {counted(len(found.notes) - MOST_NOTES, 'more note')}, which `analyzer import` lists.")
    return found


def scenario(file: str, foe: str | None, settings: Sequence[str] | None) -> "Scenario":
    from analyzer.loading import scenarios

    _check_names(file, foe)
    found = (scenarios.duel(file, foe) if foe else scenarios.load(file)).set(options.changes(settings))
    warn_about(found)
    return found


def scenario_or_campaign(file: str, foe: str | None, settings: Sequence[str] | None) -> "Scenario | Campaign":
    from analyzer.loading.campaigns import Campaign, load_any

    if foe:
        return scenario(file, foe, settings)
    _check_names(file, foe)
    found = load_any(file).set(options.changes(settings))
    for each in found.scenarios if isinstance(found, Campaign) else [found]:
        warn_about(each)
    return found


def _check_names(file: str, foe: str | None) -> None:
    """A command takes one file or two ships, and never one ship or two files."""
    is_file = files.names_a_file(file)
    if foe and is_file and not _is_ship(file):
        raise InputError(
            f"{foe[:80]}: cannot follow the file {file}. Name one file, or two library ships. "
            "To set two files side by side, use `analyzer compare`."
        )
    if not foe and not is_file and _is_ship(file):
        raise InputError(
            f"{file}: is a library ship, not a file. Name its foe too, or write a scenario with `analyzer new {file}`."
        )


def _is_ship(name: str) -> bool:
    from analyzer.loading.library import built_in_entries

    try:
        return bool(built_in_entries(name, ["vehicles"]))
    except InputError:
        return False


def warn_about(scenario: "Scenario") -> None:
    from analyzer.scenario import describe

    for warning in describe.warnings(scenario):
        terminal.note(f"Warning: {warning}")

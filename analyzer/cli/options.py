"""The arguments and flags that several commands share, and what they stand for."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analyzer import files, limits
from analyzer.errors import InputError

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario


def duel_count(text: str) -> int:
    """As people type large numbers: 1000000, 1,000,000 or 1e6."""
    try:
        number = float(str(text).replace(",", ""))
    except ValueError:
        number = 0
    if not 1 <= number <= limits.DUELS or not number.is_integer():
        raise typer.BadParameter(f"{text[:40]} is not a whole number from 1 to {limits.DUELS:,}.")
    return int(number)


def chart_file(path: Path | None) -> Path | None:
    if path:
        files.ending_of(path, files.CHART_ENDINGS)
    return path


File = Annotated[str, typer.Argument(metavar="FILE", help="A scenario, or the name of an example.")]
Foe = Annotated[str | None, typer.Argument(metavar="[FOE]", help="Or, in place of a file, two library ships' names.")]
Duels = Annotated[int | None, typer.Option("--duels", parser=duel_count, metavar="N", help="How many duels to play.")]
Seed = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed rolls the same dice.")]
Threads = Annotated[
    int | None, typer.Option("--threads", min=1, max=limits.THREADS, metavar="T", help="Left out, every core.")
]
Scheduler = Annotated[str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")]
Set = Annotated[
    list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change a value, as in courier.armor=4.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write the table to this file.")]
Plot = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", callback=chart_file, help="Also draw a chart: .png, .svg or .pdf."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]


def changes(settings: Sequence[str] | None) -> dict[str, Any]:
    """What `--set` asks for."""
    from analyzer.scenario.paths import parse_value

    found = {}
    for setting in settings or ():
        path, equals, value = setting.partition("=")
        if not (equals and path.strip() and value.strip()):
            raise InputError(f"--set {setting[:200]}: needs a path and a value, as in --set courier.armor=4.")
        found[path.strip()] = parse_value(value)
    return found


def scenario_from(file: str, settings: Sequence[str] | None = None, foe: str | None = None) -> "Scenario":
    from analyzer.loading import scenarios

    return (scenarios.duel(file, foe) if foe else scenarios.load(file)).set(changes(settings))

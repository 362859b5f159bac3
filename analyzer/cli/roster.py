"""`analyzer roster`: a whole fleet, ranked and priced."""

from pathlib import Path
from typing import Annotated

import typer

from analyzer.cli import options, output, session, studies, terminal
from analyzer.studies.study import Row, Study
from analyzer.text import counted

Source = Annotated[
    str, typer.Argument(metavar="FLEET", help="A library, a scenario, a spreadsheet, OggDude data, or d6 or genesys.")
]
Ship = Annotated[str | None, typer.Option("--ship", metavar="NAME", help="One ship's match-ups and fair price.")]
Tiers = Annotated[str, typer.Option("--tiers", metavar="A,B", help="Crews: rookie, ordinary, veteran, ace, or all.")]
Names = Annotated[str | None, typer.Option("--name", metavar="A,B", help="Only ships with one of these in their name.")]
Sizes = Annotated[str | None, typer.Option("--silhouette", metavar="N", help="Only these sizes, such as 3 or 3..4.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="GAME", help="For a sheet that leaves the game open.")]
Matchups = Annotated[Path | None, typer.Option("--matchups", metavar="FILE", help="Write every match-up as CSV.")]
Fresh = Annotated[bool, typer.Option("--no-cache", help="Neither reuse nor keep match-ups.")]
LARGEST_MATRIX, MOST_FOES = 16, 20


def roster(
    source: Source,
    ship: Ship = None,
    tiers: Tiers = "ordinary",
    name: Names = None,
    silhouette: Sizes = None,
    rules: Rules = None,
    matchups: Matchups = None,
    fresh: Fresh = False,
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
    """Rank a fleet, and see which ships are mispriced.

    Every pair plays --duels. Match-ups are kept, so a roster that was stopped goes on, and an edit plays only its own.
    """
    from analyzer.importers.fleets import load_fleet

    fleet = load_fleet(source, rules=rules, silhouette=silhouette, name=name).set(options.changes(settings))
    ship = fleet.find(ship) if ship else None
    output.check_outputs(force, csv, plot, matchups)
    studies.warn_about_fleet(fleet)
    with session.playing(seed, threads, scheduler) as runner:
        from analyzer.studies.roster import roster

        study = roster.study(fleet, tiers=tiers, ship=ship, duels=duels, cache=not fresh, runner=runner)
    if study.attrs["reused"]:
        terminal.note(f"Reused {counted(study.attrs['reused'], 'match-up')} from an earlier roster.")
    studies.deliver(study, _show, None, json, csv, plot, force, "ships")
    output.write_csv(matchups, study.attrs["matchups"], force)


def _show(study: Study) -> None:
    studies.heading(study, "a pair")
    for tier in dict.fromkeys(row["tier"] for row in study.rows):
        ships, matchups = ([r for r in rows if r["tier"] == tier] for rows in (study.rows, study.attrs["matchups"]))
        if study.attrs["tiers"] != ["ordinary"]:
            terminal.heading(f"With {tier} crews")
        if study.attrs["ship"]:
            _show_ships([row for row in ships if row["ship"] == study.attrs["ship"]])
            _show_foes([row for row in matchups if row["ship"] == study.attrs["ship"]])
        else:
            _show_ships(ships)
            if len(ships) <= LARGEST_MATRIX:
                _show_matrix(ships, matchups)
    terminal.say()
    terminal.say(
        "A score is the share of duels won, plus half of those that nobody wins. Each ship goes first in half."
    )


def _show_ships(ships: list[Row]) -> None:
    def credits(price: float | None) -> str:
        return f"{price:,.0f}" if price else ""

    rows = [
        [
            row["rank"],
            row["ship"],
            f"{row['rating']:.0f} ± {row['rating_high'] - row['rating']:.0f}",
            f"{row['score']:.1%}",
            credits(row["price"]),
            credits(row["fair_price"]),
            ", ".join(filter(None, [row["pricing"], row["dominated_by"] and f"dominated by {row['dominated_by']}"])),
        ]
        for row in ships
    ]
    terminal.table(["", "ship", "rating", "score", "price", "fair price", ""], rows, numbers=[0, 2, 3, 4, 5])


def _show_matrix(ships: list[Row], matchups: list[Row]) -> None:
    scores = {(row["ship"], row["foe"]): f"{row['value'] * 100:.0f}" for row in matchups}
    rows = [
        [row["rank"], row["ship"], *(scores.get((row["ship"], foe["ship"]), "-") for foe in ships)] for row in ships
    ]
    terminal.say()
    headers = ["", "% against", *(str(row["rank"]) for row in ships)]
    terminal.table(headers, rows, numbers=[0, *range(2, len(headers))])


def _show_foes(matchups: list[Row]) -> None:
    rows = [
        [row["foe"], *studies.level_cells(row, True), f"{row['win']:.1%}", f"{row['loss']:.1%}", f"{row['rounds']:.1f}"]
        for row in sorted(matchups, key=lambda row: -row["value"])
    ]
    if len(rows) > MOST_FOES:
        rows[MOST_FOES // 2 : -MOST_FOES // 2] = [[f"... {len(rows) - MOST_FOES} more"]]
    terminal.say()
    terminal.table(["against", "score", "95% interval", "wins", "loses", "rounds"], rows, numbers=[1, 3, 4, 5])


COMMANDS = [roster]

"""`analyzer roster`: a whole fleet, ranked and priced."""

from pathlib import Path
from typing import Annotated

import typer

from analyzer.cli import inputs, options, output, session, studies, terminal
from analyzer.studies.study import Row, Study, level_cells, level_of
from analyzer.text import counted

Source = Annotated[
    str, typer.Argument(metavar="FLEET", help="A library, a scenario, a spreadsheet, OggDude data, or d6 or genesys.")
]
Matchups = Annotated[Path | None, typer.Option("--matchups", metavar="FILE.csv", help="Write every match-up as CSV.")]
Fresh = Annotated[bool, typer.Option("--no-cache", help="Neither reuse nor keep match-ups.")]
LARGEST_MATRIX, MOST_FOES = 16, 20


def roster(
    source: Source,
    ship: options.Ship = None,
    tiers: options.Tiers = None,
    matchups: Matchups = None,
    fresh: Fresh = False,
    settings: options.Set = None,
    *,
    filters: inputs.Filters,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """Rank a fleet, and see which ships are mispriced.

    Every pair plays --duels. Match-ups are kept, so a roster that was stopped goes on, and an edit plays only its own.
    """
    outputs.check(source, matchups)
    fleet = inputs.fleet(source, filters, settings)
    ship = fleet.find(ship) if ship else None
    crews = options.joined(tiers) or "ordinary"
    with play.runner() as runner:
        from analyzer.studies.roster import roster

        study = roster.study(fleet, tiers=crews, ship=ship, duels=play.duels, cache=not fresh, runner=runner)
    if study.attrs["reused"]:
        terminal.note(f"Reused {counted(study.attrs['reused'], 'match-up')} from an earlier roster.")
    studies.deliver(study, _show, None, outputs, "ships", {matchups: study.attrs["matchups"]} if matchups else None)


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
    digits = len(str(len(ships)))
    cells = [
        (f"{row['rank']:>{digits}}  {row['ship']}", str(foe["rank"]), scores.get((row["ship"], foe["ship"]), "-"))
        for row in ships
        for foe in ships
    ]
    terminal.say()
    terminal.matrix("% against", cells)


def _show_foes(matchups: list[Row]) -> None:
    rows = [
        [
            row["foe"],
            *level_cells(level_of(row), True),
            f"{row['win']:.1%}",
            f"{row['loss']:.1%}",
            f"{row['rounds']:.1f}",
        ]
        for row in sorted(matchups, key=lambda row: -row["value"])
    ]
    if len(rows) > MOST_FOES:
        rows[MOST_FOES // 2 : -MOST_FOES // 2] = [[f"... {len(rows) - MOST_FOES} more"]]
    terminal.say()
    terminal.table(["against", "score", "95% interval", "wins", "loses", "rounds"], rows, numbers=[1, 3, 4, 5])


COMMANDS = [roster]

"""The report of a roster."""

import math
from collections.abc import Sequence

from analyzer.charts import chart
from analyzer.charts import fleets as charts
from analyzer.importers.writing import library_text
from analyzer.loading.fleet import Fleet
from analyzer.reporting import budget, homebrew, sections, sources
from analyzer.reporting.page import Aside, Block, Bullets, Figure, Folded, Page, Section, Table
from analyzer.scenario import describe
from analyzer.studies.field import alone
from analyzer.studies.roster import USUAL_DUELS, roster
from analyzer.studies.study import Row, Study, level_of
from analyzer.text import chance_text, counted, percent

DUELS, MOST_FOR_ALL_TIERS, MOST_CARDS = 12_000_000, 12, 100
MOST_FOES, MOST_UNFOLDED = 8, 16
TERMS = (
    "Each pair of ships fought {duels}, with the same crews and each going first in half. A score is the share of "
    "those duels won, plus half of those that nobody wins."
)
# How the findings of a roster begin, and a label for each.
LABELS = {
    "Overpriced": "Too dear",
    "Underpriced": "Too cheap",
    "Dominated": "Outclassed",
    "It is dominated": "Outclassed",
    "Most fights": "Pace",
    "From ": "Crews",
    "It scores best": "Best against",
    "It scores worst": "Worst against",
}


def played(fleet: Fleet, player: budget.Player, tiers: str, ship: str | None = None) -> Study:
    pairs = max(math.comb(len(fleet.ships), 2), 1) * (4 if tiers == "all" else len(tiers.split(",")))
    return player.study(
        roster, fleet, tiers=tiers, ship=ship, cache=False, duels=budget.rounded(DUELS / pairs, USUAL_DUELS)
    )


def labelled(sentence: str) -> tuple[str, str]:
    label = next((label for start, label in LABELS.items() if sentence.startswith(start)), None)
    return label or ("A circle" if ", which beats " in sentence else "Price"), sentence


def terms(study: Study) -> str:
    return f"{TERMS.format(duels=counted(study.attrs['duels'], 'time'))} {sections.INTERVALS}"


def roster_page(fleet: Fleet, player: budget.Player, tiers: str | None) -> Page:
    chosen = tiers or ("all" if len(fleet.ships) <= MOST_FOR_ALL_TIERS else "ordinary")
    study = played(fleet, player, chosen)
    ships, matrix = charts.ships_of(study), chart(study, "matchups")
    verdict, *told = study.attrs["findings"]
    found = [("Balance", matrix.title), *map(labelled, told)]
    found += [("Length", _length(study)), ("Closest", _closest(study))][: max(3 - len(found), 0)]
    table = _standings(ships)
    crews = "A better crew can help one hull more than another, so the fleet was ranked again with other crews."
    parts = [
        Section(
            "Ranking",
            [
                chart(study),
                table if len(ships) <= MOST_UNFOLDED else Folded("Ratings", [table]),
                Aside("A lead of 100 in rating is a score of about 64%."),
            ],
        ),
        Section(
            "Match-ups",
            [
                matrix,
                Bullets(
                    [_closest(study), _length(study), *(text for label, text in found if label in ("Pace", "A circle"))]
                ),
            ],
        ),
        prices_section(study),
        Section("Crews", [crews, chart(study, "tiers")]) if len(study.attrs["tiers"]) > 1 else None,
        homebrew.section(_brewed(fleet, study, player)),
        Section("Stat blocks", stat_blocks(fleet, [row["ship"] for row in ships])),
        assumptions(fleet),
        sources.reproduction(player, ["fleet.toml", "--as", "roster", "--tiers", chosen], as_files(fleet)),
    ]
    figures = [
        Figure(f"{len(ships):,}", "ships"),
        *(
            Figure(percent(row["score"], 0), f"mean score of {row['ship']}, ranked {end}")
            for row, end in ((ships[0], "first"), (ships[-1], "last"))
        ),
    ]
    kind = f"Fleet report · {sources.game_of(fleet.rules)}"
    return Page(kind, sources.file_name(fleet.name), verdict, found[:5], terms(study), [p for p in parts if p], figures)


def spread(fleet: Fleet, foes: Sequence[Row]) -> Fleet:
    """Against a large fleet, a few foes from the hardest to the easiest stand in for all."""
    ranked = [row["foe"] for row in sorted(foes, key=lambda row: row["value"])]
    count = min(len(ranked), MOST_FOES)
    return fleet.only([ranked[(2 * n + 1) * len(ranked) // (2 * count)] for n in range(count)])


def _brewed(fleet: Fleet, study: Study, player: budget.Player) -> homebrew.Lines:
    """Each entry is weighed on the best ship that has it."""
    lines: homebrew.Lines = []
    for key in (row["ship"] for row in charts.ships_of(study)):
        ship = alone(fleet, key)
        if set(describe.homebrew_in_use(ship)) - {name for name, _, _ in lines}:
            foes = spread(fleet, [row for row in charts.matchups_of(study) if row["ship"] == key])
            lines += homebrew.worth(ship, player, budget.for_a_variant(ship), foes, ", against this fleet")
    return lines


def _length(study: Study) -> str:
    rounds = sorted(row["rounds"] for row in charts.matchups_of(study))
    span = " to ".join(dict.fromkeys(f"{end:.1f}" for end in (rounds[0], rounds[-1])))
    return f"A match-up lasts {span} rounds on average."


def _closest(study: Study) -> str:
    row = min(charts.matchups_of(study), key=lambda row: abs(row["value"] - 0.5))
    score = chance_text(level_of(row))
    return f"No match-up came out closer than {row['ship']} against {row['foe']}, with a score of {score}."


def price_text(price: float | None) -> str:
    return f"{price:,.0f}" if price else "–"


def _standings(ships: Sequence[Row]) -> Table:
    rows = [
        [
            str(row["rank"]),
            row["ship"] if row["name"].casefold() == row["ship"].casefold() else f"{row['ship']} ({row['name']})",
            f"{row['rating']:.0f} ± {row['rating_high'] - row['rating']:.0f}",
            row["dominated_by"],
        ]
        for row in ships
    ]
    columns = 4 if any(row["dominated_by"] for row in ships) else 3
    return Table(["Rank", "Ship", "Rating", "Dominated by"][:columns], [row[:columns] for row in rows], [2])


def prices_section(study: Study) -> Section | None:
    ships = charts.priced(study)
    if not ships:
        return None
    how = (
        "The going price is what ships of that strength cost in this fleet. It counts only fighting, and not cargo, "
        "speed in a chase or anything else that a buyer may pay for."
    )
    rows = [[row["ship"], price_text(row["price"]), price_text(row["fair_price"]), row["pricing"]] for row in ships]
    table = Table(["Ship", "Price", "Going price", "Verdict"], rows, [1, 2])
    return Section("Prices", [how, chart(study, "prices"), Folded("Every price", [table])])


def stat_blocks(fleet: Fleet, keys: Sequence[str]) -> list[Block]:
    fights = {key: alone(fleet, key) for key in keys[:MOST_CARDS]}
    found = [
        sources.card(fight, next(iter(fight.vehicles)), fleet.ships[key].name or key) for key, fight in fights.items()
    ]
    rest = [Aside("The other ships are in the file at the end.")] if len(keys) > MOST_CARDS else []
    shown = [Folded(f"{counted(len(found), 'ship')}, with ordinary crews", found)] if len(found) > 1 else found
    return [*shown, *rest]


def assumptions(fleet: Fleet) -> Section:
    notes = [Folded(f"What the import skipped or guessed ({len(fleet.notes):,})", [Bullets(fleet.notes)])]
    fights = [alone(fleet, key) for key in list(fleet.ships)[:MOST_CARDS]]
    return sources.assumptions(fights, notes if fleet.notes else [])


def as_files(fleet: Fleet) -> dict[str, str]:
    return {"fleet.toml": library_text(fleet, "a report").partition("\n\n")[2]}

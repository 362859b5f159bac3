"""The report of a roster, and that of one ship or side against a fleet."""

import math
from collections.abc import Iterator, Sequence

from analyzer.charts import chart
from analyzer.charts import fleets as charts
from analyzer.importers.writing import library_text, scenario_text
from analyzer.loading.fleet import Fleet
from analyzer.reporting import budget, sections, sources
from analyzer.reporting.page import Aside, Block, Bullets, Figure, Folded, Page, Section, Table
from analyzer.scenario.base import Scenario
from analyzer.simulation.runner import Trial
from analyzer.studies.bench import Outcome
from analyzer.studies.field import Field, alone, with_rules_of
from analyzer.studies.roster import USUAL_DUELS, roster
from analyzer.studies.study import Row, Study, level_of
from analyzer.studies.weights import weights
from analyzer.text import Estimate, chance_text, counted, percent

DUELS, MOST_FOR_ALL_TIERS, MOST_FOES, MOST_CARDS = 12_000_000, 12, 6, 100
TERMS = (
    "Each pair of ships fought {duels}, with the same crews and each going first in half. A score is the share of "
    "those duels won, plus half of those that nobody wins."
)
# How the findings of a roster begin, and a label for each.
LABELS = {
    "Overpriced": "Overpriced",
    "Underpriced": "Underpriced",
    "Dominated": "Outclassed",
    "It is dominated": "Outclassed",
    "Most fights": "Pace",
    "From ": "Crews",
    "It scores best": "Best against",
    "It scores worst": "Worst against",
}


def _roster(fleet: Fleet, player: budget.Player, tiers: str, ship: str | None = None) -> Study:
    pairs = max(math.comb(len(fleet.ships), 2), 1) * (4 if tiers == "all" else len(tiers.split(",")))
    study = player.study(
        roster, fleet, tiers=tiers, ship=ship, cache=False, duels=budget.rounded(DUELS / pairs, USUAL_DUELS)
    )
    return study


def _labelled(sentence: str) -> tuple[str, str]:
    label = next((label for start, label in LABELS.items() if sentence.startswith(start)), None)
    return label or ("A circle" if ", which beats " in sentence else "Price"), sentence


def _about(study: Study) -> str:
    return f"{TERMS.format(duels=counted(study.attrs['duels'], 'time'))} {sections.INTERVALS}"


def roster_page(fleet: Fleet, player: budget.Player, tiers: str | None) -> Page:
    chosen = tiers or ("all" if len(fleet.ships) <= MOST_FOR_ALL_TIERS else "ordinary")
    study = _roster(fleet, player, chosen)
    ships, matrix = charts.ships_of(study), chart(study, "matchups")
    verdict, *told = study.attrs["findings"]
    found = [("Balance", matrix.title), *map(_labelled, told)]
    found += [("Length", _length(study)), ("Closest", _closest(study))][: max(3 - len(found), 0)]
    crews = "A better crew does not help every hull alike."
    parts = [
        Section(
            "Ranking", [chart(study), _standings(ships), Aside("A lead of 100 in rating is a score of about 64%.")]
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
        _prices(study),
        Section("Crews", [crews, chart(study, "tiers")]) if len(study.attrs["tiers"]) > 1 else None,
        Section("Stat blocks", _stat_blocks(fleet, [row["ship"] for row in ships])),
        _assumptions(fleet),
        sources.reproduction(player, ["fleet.toml", "--as", "roster", "--tiers", chosen], _text(fleet)),
    ]
    figures = [
        Figure(f"{len(ships):,}", "ships"),
        *(
            Figure(percent(row["score"], 0), f"mean score of {row['ship']}, ranked {end}")
            for row, end in ((ships[0], "first"), (ships[-1], "last"))
        ),
    ]
    kind = f"Fleet report · {sources.game_of(fleet.rules)}"
    return Page(
        kind, sources.file_name(fleet.name), verdict, found[:5], _about(study), [p for p in parts if p], figures
    )


def _length(study: Study) -> str:
    rounds = sorted(row["rounds"] for row in charts.matchups_of(study))
    span = " to ".join(dict.fromkeys(f"{end:.1f}" for end in (rounds[0], rounds[-1])))
    return f"A match-up lasts {span} rounds on average."


def _closest(study: Study) -> str:
    row = min(charts.matchups_of(study), key=lambda row: abs(row["value"] - 0.5))
    score = chance_text(level_of(row))
    return f"No match-up came out closer than {row['ship']} against {row['foe']}, with a score of {score}."


def _credits(price: float | None) -> str:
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


def _prices(study: Study) -> Section | None:
    ships = charts.priced(study)
    if not ships:
        return None
    how = (
        "The going price is what ships of that strength cost in this fleet. It counts only fighting, and not cargo, "
        "speed in a chase or anything else that a buyer may pay for."
    )
    rows = [[row["ship"], _credits(row["price"]), _credits(row["fair_price"]), row["pricing"]] for row in ships]
    table = Table(["Ship", "Price", "Going price", "Verdict"], rows, [1, 2])
    return Section("Prices", [how, chart(study, "prices"), Folded("Every price", [table])])


def _stat_blocks(fleet: Fleet, keys: Sequence[str]) -> list[Block]:
    fights = {key: alone(fleet, key) for key in keys[:MOST_CARDS]}
    found = [
        sources.card(fight, next(iter(fight.vehicles)), fleet.ships[key].name or key) for key, fight in fights.items()
    ]
    rest = [Aside("The other ships are in the file at the end.")] * (len(keys) > MOST_CARDS)
    shown = [Folded(f"{counted(len(found), 'ship')}, with ordinary crews", found)] if len(found) > 1 else found
    return [*shown, *sources.homebrew(fights.values()), *rest]


def _assumptions(fleet: Fleet) -> Section:
    notes = [Folded(f"What the import skipped or guessed ({len(fleet.notes):,})", [Bullets(fleet.notes)])]
    fights = [alone(fleet, key) for key in list(fleet.ships)[:MOST_CARDS]]
    return sources.assumptions(fights, notes * bool(fleet.notes))


def _text(fleet: Fleet) -> dict[str, str]:
    return {"fleet.toml": library_text(fleet, "a report").partition("\n\n")[2]}


def _against(
    scenario: Scenario, fleet: Fleet, foes: Sequence[Row], player: budget.Player
) -> tuple[list[Section], list[tuple[str, str]]]:
    """Against a large fleet, a few foes from the easiest to the hardest stand in for all."""
    ranked = [row["foe"] for row in sorted(foes, key=lambda row: row["value"])]
    count = min(len(ranked), MOST_FOES)
    few = fleet.only([ranked[(2 * n + 1) * len(ranked) // (2 * count)] for n in range(count)])
    key, duels = budget.leading(scenario), budget.for_a_variant(scenario)
    parts = [sections.defense_and_armor(scenario, key, player, duels, few)]
    told = f"This section and the next average the chance to win against {', '.join(few.ships)}."
    told += " They are spread evenly from its hardest foe to its easiest." * (count < len(ranked))
    parts[0] = parts[0]._replace(blocks=[Aside(told), *parts[0].blocks])
    if budget.seats_in(scenario, [key]) > budget.MOST_SEATS:
        return parts, []
    weighed = player.study(weights, scenario, vehicle=key, against=few, duels=duels)
    return [*parts, sections.worth(weighed)], [sections.weightiest(weighed)]


def ship_page(fleet: Fleet, ship: str, player: budget.Player) -> Page:
    study = _roster(fleet, player, "ordinary", ship)
    key = study.attrs["ship"]
    own = next(row for row in study.rows if row["ship"] == key)
    foes = [row for row in study.attrs["matchups"] if row["ship"] == key]
    verdict, *told = study.attrs["findings"]
    studied, key_stat = _against(alone(fleet, key), fleet, foes, player)
    parts = [
        Section("Stat block", _stat_blocks(fleet, [key])),
        Section("Match-ups", [chart(study, "foes"), chart(study, "ranking")]),
        _prices(study),
        *studied,
        _assumptions(fleet),
        sources.reproduction(player, ["fleet.toml", "--ship", key], _text(fleet)),
    ]
    figures = [Figure(percent(own["score"]), "mean score"), Figure(f"{own['rating']:.0f}", "rating")]
    figures += [
        Figure(_credits(own[name]), label)
        for name, label in (("price", "price"), ("fair_price", "going price"))
        if own[name]
    ]
    title = f"{own['name']} against {sources.file_name(fleet.name)}"
    found = [*map(_labelled, told), *key_stat][:5]
    return Page(
        f"Ship report · {sources.game_of(fleet.rules)}",
        title,
        verdict,
        found,
        _about(study),
        [p for p in parts if p],
        figures,
    )


def _each_foe(scenario: Scenario, fleet: Fleet, player: budget.Player, duels: int) -> tuple[list[Row], Estimate]:
    field = Field(fleet, scenario.our_side, scenario)
    ours, metric = field.cleared(with_rules_of(scenario, fleet)), f"safe_win.{scenario.our_side}"
    played = player.runner.play((Trial([field.fight(ours, foe)], [metric], foe) for foe in fleet.ships), duels)
    player.go_on()
    first, *others = samples = [sample for (sample,) in played]
    rows = [{"foe": foe, **Outcome(s).level(metric)._asdict()} for foe, s in zip(fleet.ships, samples, strict=True)]
    return rows, Outcome(sum(others, first)).level(metric)


def _ends(foes: Sequence[Row]) -> Iterator[tuple[str, str]]:
    for label, pick in ("Best against", max), ("Worst against", min):
        row = pick(foes, key=lambda row: row["value"])
        yield label, f"Against {row['foe']} it wins safely {chance_text(level_of(row))} of the time."


def side_page(scenario: Scenario, fleet: Fleet, player: budget.Player) -> Page:
    """A scenario's own side, with its own crew, against each ship of a fleet in place of its enemy."""
    side, duels = scenario.our_side, player.duels or budget.rounded(budget.in_all(scenario) / 4 / len(fleet.ships))
    foes, mean = _each_foe(scenario, fleet, player, duels)
    each = charts.against_each(side, foes, f"Chance to win safely; {counted(duels, 'duel')} against each.")
    studied, key_stat = _against(scenario, fleet, foes, player)
    ours = [sources.card(scenario, key) for key in scenario.vehicles if scenario.side_of(key) == side]
    texts = {"fight.toml": scenario_text(scenario)} | _text(fleet)
    parts = [
        Section(
            "Stat blocks",
            [*sources.cards(ours), *sources.homebrew([scenario]), *_stat_blocks(fleet, list(fleet.ships))],
        ),
        Section("Match-ups", [each]),
        *studied,
        sources.assumptions([scenario]),
        sources.reproduction(player, ["fight.toml", "--against", "fleet.toml"], texts),
    ]
    return Page(
        f"Ship report · {sources.game_of(fleet.rules)}",
        f"{side} against {sources.file_name(fleet.name)}",
        f"Against {counted(len(foes), 'ship')} in turn, {side} wins safely {chance_text(mean)} of the time.",
        [("Balance", each.title), *_ends(foes), *key_stat],
        f"Foes have ordinary crews. A win is safe unless it comes {scenario.kinds_of_win[2]}. {sections.INTERVALS}",
        parts,
    )

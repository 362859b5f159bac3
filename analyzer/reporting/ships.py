"""The report of one ship, or of a scenario's own side, against a fleet."""

from collections.abc import Iterator, Sequence

from analyzer.charts import chart
from analyzer.charts import fleets as charts
from analyzer.importers.writing import scenario_text
from analyzer.loading.fleet import Fleet
from analyzer.reporting import budget, fleets, homebrew, sections, sources
from analyzer.reporting.page import Aside, Figure, Page, Section
from analyzer.scenario.base import Scenario
from analyzer.simulation.runner import Trial
from analyzer.studies.bench import Outcome
from analyzer.studies.field import Field, alone, with_rules_of
from analyzer.studies.study import Row, level_of
from analyzer.studies.weights import weights
from analyzer.text import Estimate, chance_text, counted, percent


def _against(
    scenario: Scenario, fleet: Fleet, foes: Sequence[Row], player: budget.Player
) -> tuple[list[Section | None], list[tuple[str, str]]]:
    few = fleets.spread(fleet, foes)
    key, duels = budget.leading(scenario), budget.for_a_variant(scenario)
    parts = [sections.defense_and_armor(scenario, key, player, duels, few)]
    told = f"From here on, each number is an average of the chances against {', '.join(few.ships)}."
    told += " They are spread evenly from its hardest foe to its easiest." * (len(few.ships) < len(foes))
    parts[0] = parts[0]._replace(blocks=[Aside(told), *parts[0].blocks])
    brewed = homebrew.section(homebrew.worth(scenario, player, duels, few))
    if budget.seats_in(scenario, [key]) > budget.MOST_SEATS:
        return [*parts, brewed], []
    weighed = player.study(weights, scenario, vehicle=key, against=few, duels=duels)
    return [*parts, sections.worth(weighed), brewed], [sections.weightiest(weighed)]


def ship_page(fleet: Fleet, ship: str, player: budget.Player) -> Page:
    study = fleets.played(fleet, player, "ordinary", ship)
    key = study.attrs["ship"]
    own = next(row for row in study.rows if row["ship"] == key)
    foes = [row for row in study.attrs["matchups"] if row["ship"] == key]
    verdict, *told = study.attrs["findings"]
    studied, key_stat = _against(alone(fleet, key), fleet, foes, player)
    parts = [
        Section("Stat block", fleets.stat_blocks(fleet, [key])),
        Section("Match-ups", [chart(study, "foes"), chart(study, "ranking")]),
        fleets.prices_section(study),
        *studied,
        fleets.assumptions(fleet),
        sources.reproduction(player, ["fleet.toml", "--ship", key], fleets.as_files(fleet)),
    ]
    figures = [Figure(percent(own["score"]), "mean score"), Figure(f"{own['rating']:.0f}", "rating")]
    figures += [
        Figure(fleets.price_text(own[name]), label)
        for name, label in (("price", "price"), ("fair_price", "going price"))
        if own[name]
    ]
    title = f"{own['name']} against {sources.file_name(fleet.name)}"
    found = [*map(fleets.labelled, told), *key_stat][:5]
    return Page(
        f"Ship report · {sources.game_of(fleet.rules)}",
        title,
        verdict,
        found,
        fleets.terms(study),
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
    texts = {"fight.toml": scenario_text(scenario)} | fleets.as_files(fleet)
    parts = [
        Section(
            "Stat blocks",
            [*sources.cards(ours), *fleets.stat_blocks(fleet, list(fleet.ships))],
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
        [part for part in parts if part],
    )

"""The report of a campaign."""

from collections.abc import Iterator
from itertools import groupby

import tomlkit

from analyzer.charts import chart_table, wording
from analyzer.errors import listed
from analyzer.importers.writing import scenario_text
from analyzer.loading.campaigns import Campaign
from analyzer.reporting import budget, homebrew, sections, sources
from analyzer.reporting.page import Aside, Block, Figure, Folded, Page, Section, Table
from analyzer.scenario import describe
from analyzer.scenario.base import Scenario
from analyzer.simulation import findings
from analyzer.simulation.result import Result, run
from analyzer.studies.lethality import lethality, losses
from analyzer.studies.study import Study, level_of, opening
from analyzer.text import chance_text, counted

# A campaign is played about so many times over: as it is, and once for each way to play it.
PLAYINGS, MOST_DUELS, MOST_IN_FULL = 18, 1_000_000, 12


def page(campaign: Campaign, player: budget.Player) -> Page:
    scenarios, fights = campaign.scenarios, len(campaign.encounters)
    total = min(map(budget.in_all, scenarios))
    study = player.study(lethality, campaign, duels=budget.rounded(total / PLAYINGS / fights, MOST_DUELS))
    each = player.duels or budget.rounded(total / 8 / len(scenarios), MOST_DUELS)
    fresh = []
    for scenario in scenarios:
        fresh.append(run(scenario, each, runner=player.runner))
        player.go_on()
    carried = listed(["lives lost", "escapes spent", *campaign.carry], "and")
    brewed = [
        line
        for scenario in scenarios
        for line in homebrew.worth(scenario, player, each, where=f", in {sources.title_of(scenario)}")
    ]
    parts = [
        Section("The encounters", [_encounters(campaign, fresh), *_stat_blocks(scenarios)]),
        Section("Winning", _wins(study)),
        Section("Lethality", sections.risks(study)),
        homebrew.section(brewed),
        sources.assumptions(scenarios, [f"What carries over from fight to fight: {carried}. The enemy starts fresh."]),
        sources.reproduction(player, ["campaign.toml"], _texts(campaign)),
    ]
    return Page(
        f"Campaign report · {sources.game_of(campaign.rules)}",
        campaign.title or sources.file_name(campaign.name),
        study.attrs["findings"][0],
        list(_findings(study))[:5],
        f"The whole campaign was played {counted(study.attrs['duels'], 'time')}. A PC is a player's character. "
        + sections.INTERVALS,
        [part for part in parts if part],
        list(_figures(study)),
    )


def _named(row: dict[str, str]) -> str:
    return f"encounter {row['encounter']} ({sources.file_name(row['title'])})"


def _hardest(study: Study) -> str:
    wins = study.attrs["wins"]
    least, most = (pick(wins, key=lambda row: row["value"]) for pick in (min, max))
    if len(wins) == 1 or least["high"] >= most["low"]:
        return f"The party wins each encounter about {chance_text(level_of(least))} of the time."
    ends = (f"{chance_text(level_of(row))} in {_named(row)}" for row in (most, least))
    return f"The party's chance to win runs from {' down to '.join(ends)}."


def _findings(study: Study) -> Iterator[tuple[str, str]]:
    questions = dict.fromkeys(row["question"] for row in study.attrs["variants"])
    told = study.attrs["findings"][1:]
    general = [sentence for sentence in told if sentence.partition(":")[0] not in questions]
    yield "Risk", " ".join(general)
    yield "Winning", _hardest(study)
    for question, _, answer in (sentence.partition(": ") for sentence in told if sentence not in general):
        yield question, opening(answer)


def _figures(study: Study) -> Iterator[Figure]:
    yield Figure(f"{study.attrs['encounters']:,}", "encounters")
    for row in losses(study.rows)[:3]:
        yield Figure(chance_text(level_of(row)), f"{row['subject']} {row['event']}")


def _runs(campaign: Campaign) -> list[tuple[Scenario, int]]:
    return [(scenario, len(list(same))) for scenario, same in groupby(campaign.encounters)]


def _encounters(campaign: Campaign, fresh: list[Result]) -> Table:
    verdicts = {result.scenario: f"{findings.headline(result)} {findings.pace(result)}" for result in fresh}
    times = {scenario: campaign.encounters.count(scenario) for scenario in verdicts}
    rows = [[sources.title_of(scenario), f"{times[scenario]:,}", verdict] for scenario, verdict in verdicts.items()]
    return Table(["Encounter", "Times", "By itself, for a fresh party"], rows, [1])


def _stat_blocks(scenarios: list[Scenario]) -> Iterator[Block]:
    for scenario in scenarios[:MOST_IN_FULL]:
        blocks = [sources.card(scenario, key) for key in scenario.vehicles]
        yield Folded(
            f"Stat blocks: {sources.title_of(scenario)}",
            [*blocks, Aside(f"{describe.setting(scenario)} {describe.DEFAULT_NOTE}")],
        )


def _wins(study: Study) -> list[Block]:
    rows = [row | {"name": f"{row['encounter']}. {sources.file_name(row['title'])}"} for row in study.attrs["wins"]]
    note = f"Chance to win each encounter, after those before it. {wording.INTERVALS}"
    if len(rows) > MOST_IN_FULL:
        return [chart_table(rows, _hardest(study), note.replace(wording.INTERVALS, wording.SHADING), x="encounter")]
    return [chart_table(rows, _hardest(study), note, label="name")]


def _texts(campaign: Campaign) -> dict[str, str]:
    names = {scenario: f"encounter-{number}.toml" for number, scenario in enumerate(campaign.scenarios, 1)}
    encounters = [{"file": names[scenario], "repeat": times} for scenario, times in _runs(campaign)]
    whole = {"title": campaign.title, "campaign": {"carry": list(campaign.carry), "encounters": encounters}}
    return {"campaign.toml": tomlkit.dumps(whole)} | {name: scenario_text(s) for s, name in names.items()}

"""The report of one scenario."""

from collections.abc import Iterator

from analyzer.charts import chart
from analyzer.importers.writing import scenario_text
from analyzer.reporting import budget, homebrew, remedy, sections, sources
from analyzer.reporting.page import Aside, Block, Bullets, Figure, Folded, Heading, Log, Page, Section, Table
from analyzer.scenario import describe
from analyzer.scenario.base import Scenario
from analyzer.simulation import findings
from analyzer.simulation.result import Result, run, usual_metric
from analyzer.simulation.single import replay
from analyzer.studies.actions import actions
from analyzer.studies.bench import Outcome
from analyzer.studies.check import Target, bounds_text, status_of, targets_of
from analyzer.studies.compare import compare
from analyzer.studies.lethality import lethality
from analyzer.studies.readings import readings
from analyzer.studies.study import Study, change_of, level_cells
from analyzer.studies.weights import weights
from analyzer.text import chance_text, counted

MOST_LOG_LINES, MOST_READINGS, MOST_FINDINGS = 400, 5, 5


def page(scenario: Scenario, player: budget.Player) -> Page:
    duels = budget.for_a_variant(scenario)
    targets = targets_of(scenario)
    result = run(scenario, player.duels, runner=player.runner)
    player.go_on()
    weighed, acted = _crew_studies(scenario, player, duels)
    read = player.study(readings, scenario, duels=duels)
    as_fight = ["--as", "fight"] if len(scenario.sides) > 2 else []
    parts = [
        _ships(scenario),
        _outcomes(result, targets),
        Section("Round by round", [findings.pace(result), chart(result, "rounds"), chart(result, "survival")]),
        _lethality(result, player, duels),
        sections.defense_and_armor(scenario, budget.leading(scenario), player, duels),
        sections.worth(weighed) if weighed else _too_large("What each stat is worth", "weights"),
        _actions(acted) if acted else _too_large("What each action is worth", "actions"),
        homebrew.section(homebrew.worth(scenario, player, duels)),
        _variants(player.study(compare, scenario, duels=duels)) if scenario.variants else None,
        _readings(read),
        _told(result),
        sources.assumptions([scenario], [Bullets(describe.warnings(scenario))]),
        sources.reproduction(player, ["fight.toml", *as_fight], {"fight.toml": scenario_text(scenario)}),
    ]
    return Page(
        f"Balance report · {sources.game_of(scenario.rules)}",
        sources.title_of(scenario),
        findings.verdict(result),
        list(_findings(result, player, weighed, read))[:MOST_FINDINGS],
        f"{_terms(result)} {sections.INTERVALS}",
        [part for part in parts if part],
        list(_figures(result)),
    )


def _crew_studies(scenario: Scenario, player: budget.Player, duels: int) -> tuple[Study | None, Study | None]:
    """Of every vehicle or, in a fight of many different ones, of the leading one."""
    key = budget.leading(scenario)
    if budget.seats_in(scenario, [key]) > budget.MOST_SEATS:
        return None, None
    only = key if budget.seats_in(scenario, list(scenario.vehicles)) > budget.MOST_SEATS else None
    weighed, acted = (player.study(study, scenario, vehicle=only, duels=duels) for study in (weights, actions))
    return weighed, acted


def _too_large(title: str, command: str) -> Section:
    return Section(
        title, [f"This crew is too large to try seat by seat in a report. The command analyzer {command} does it."]
    )


def _terms(result: Result) -> str:
    scenario = result.scenario
    played = f"This fight was played {counted(result.duels, 'time')}, and each playing is called a duel."
    played += " Later sections play fewer, so their numbers can differ a little."
    safe = f" A win is safe unless it comes {scenario.kinds_of_win[2]}."
    pcs = " A PC is a player's character." if any(unit.vehicle.has_pc for unit in scenario.units) else ""
    return f"{played}{pcs}{safe} A fight is even from {findings.EVEN_TEXT}."


def _figures(result: Result) -> Iterator[Figure]:
    side = result.scenario.our_side
    win, safe = result[f"win.{side}"], result[usual_metric(result.scenario)]
    if safe.value < win.value:
        yield Figure(chance_text(safe), f"{side} wins safely")
    yield Figure(chance_text(win), f"{side} wins")
    if result.risks:
        risk = findings.distinct_risks(result)[0]
        yield Figure(chance_text(result[risk.metric]), f"{risk.subject} {risk.verb}")
    elif len(result.scenario.sides) == 2:
        foe = next(other for other in result.scenario.sides if other != side)
        yield Figure(chance_text(result[f"win.{foe}"]), f"{foe} wins")
    yield Figure(f"{result['rounds'].value:.1f}", "rounds on average")


def _findings(result: Result, player: budget.Player, weighed: Study | None, read: Study) -> Iterator[tuple[str, str]]:
    yield "Why", " ".join(findings.reasons(result)) or _matched(result)
    if risk := findings.risk(result):
        yield "Risk", risk
    yield "Pace", findings.pace(result)
    yield remedy.finding(result, player)
    yield sections.weightiest(weighed) if weighed else ("Rules", read.attrs["findings"][0])


def _matched(result: Result) -> str:
    """For a fight in which neither of the two best sides clearly leads."""
    a, b = findings.leaders(result)
    wins = " and ".join(chance_text(result[f"win.{side}"]) for side in (a, b))
    damage = " and ".join(f"{result[f'damage.{side}'].value:.1f}" for side in (a, b))
    return f"Neither {a} nor {b} has a clear lead: they win {wins} of fights, and deal {damage} damage a fight."


def _ships(scenario: Scenario) -> Section:
    blocks = sources.cards([sources.card(scenario, key) for key in scenario.vehicles])
    return Section("Stat blocks", [*blocks, Aside(f"{describe.setting(scenario)} {describe.DEFAULT_NOTE}")])


def _outcomes(result: Result, targets: list[Target]) -> Section:
    rows = [
        ["… " * depth + label, *level_cells(chance, True)]
        for label, depth, chance in findings.outcomes(result)
        if chance.value or label not in ("draw", "stalemate")
    ]
    blocks: list[Block] = [chart(result), Table(["Outcome", "Chance", "95% interval"], rows, [1, 2])]
    blocks += [Heading("The exchange of fire"), _fire(result)]
    if targets:
        blocks += [Heading("The designer's targets"), _targets(result, targets)]
    return Section("Outcomes", blocks)


def _targets(result: Result, targets: list[Target]) -> Table:
    rows = []
    for measure, low, high in targets:
        level = Outcome(result.sample).level(measure.metric)
        bounds = bounds_text({"target_low": low, "target_high": high, "is_share": measure.is_share})
        rows.append([measure.label, bounds, measure.level(level), status_of(level, low, high)])
    return Table(["Measure", "Target", "Result", "Verdict"], rows, [1, 2])


def _fire(result: Result) -> Table:
    headers = ["Side", "Shoots first", "Attacks a fight", "That hit", "Hits stopped by Armor", "Damage dealt"]
    return Table(headers, findings.exchange_of_fire(result, places=0, unknown="–"), range(1, 6))


def _lethality(result: Result, player: budget.Player, duels: int) -> Section | None:
    if not any(unit.vehicle.has_pc for unit in result.scenario.units):
        return None
    return Section("Lethality", sections.risks(player.study(lethality, result.scenario, duels=duels)))


def _actions(study: Study) -> Section:
    how = (
        "Each action is tried alone in each seat, and taken whenever it can be. One that adds less than half of what "
        "the best one adds is weak, and one that does harm is a trap."
    )
    blocks: list[Block] = [how, chart(study), Bullets(study.attrs["findings"])]
    if any(row["test"] == "choice" for row in study.rows) and any(row["test"] != "choice" for row in study.rows):
        blocks += ["And what would be lost without what they do today?", chart(study, "removals")]
    return Section("What each action is worth", blocks)


def _variants(study: Study) -> Section:
    attrs = study.attrs
    rows = [
        [row["variant"], attrs["edits"].get(row["variant"], "as it is"), sections.share_text(row)]
        for row in study.rows
        if row["metric"] == attrs["metric"]
    ]
    table = Table(["Variant", "What it changes", attrs["label"]], rows, [2])
    return Section("Variants", ["The designer's own alternatives, each played on the same dice.", chart(study), table])


def _readings(study: Study) -> Section:
    rows = [
        [
            f"{row['text']} ({row['path'].removeprefix('options.')})",
            f"{sources.answer(row['now'])} → {sources.answer(row['to'])}",
            sections.points_cell(change_of(row)),
        ]
        for row in study.rows[:MOST_READINGS]
        if change_of(row).clear
    ]
    how = "Where the rules are unclear or silent, a ruling had to be made. Here each is changed in turn."
    if not rows:
        return Section("Readings that matter", [how, *study.attrs["findings"]])
    table = Table(["Ruling", "Changed", "Points"], rows, [2])
    return Section("Readings that matter", [how, chart(study), table])


def _told(result: Result) -> Section:
    blocks: list[Block] = ["Two of the duels, to check against the rule book."]
    extreme = "deadliest" if result.risks else "longest"
    picks = {
        "typical": "It has the commonest ending, and is of middling length.",
        "deadliest": "Of the first duels, none cost more.",
        "longest": "Of the first duels, none took longer.",
    }
    for pick in "typical", extreme:
        told = replay(result.scenario, pick, seed=result.seed)
        lines = told.lines()
        end = "".join(event["text"] for event in told.events if event["event"] == "end")
        ending = f"{picks[pick]} This is duel {told.duel:,}: {end}"
        if len(lines) > MOST_LOG_LINES:
            gap = f"… {len(lines) - MOST_LOG_LINES:,} lines left out. The command analyzer replay tells it whole."
            lines[MOST_LOG_LINES // 2 : -MOST_LOG_LINES // 2] = [(0, gap)]
        blocks += [
            Heading(f"{'A' if pick == 'typical' else 'The'} {pick} fight"),
            ending,
            Folded("Roll by roll", [Log(lines)]),
        ]
    return Section("Two fights, roll by roll", blocks)

"""Charts of one run, and of exact odds."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from analyzer.charts import canvas as c
from analyzer.charts.bars import Bar, bars
from analyzer.charts.canvas import Chart
from analyzer.charts.lines import Line, Scale, columns, lines
from analyzer.charts.wording import INTERVALS, SHADING
from analyzer.simulation import findings
from analyzer.simulation.result import Result
from analyzer.studies.study import Row, level_of
from analyzer.text import Estimate, chance_text, counted, percent

# Rounds that fewer fights reach, and amounts that are rarer, would only flatten a chart.
NEARLY_ALL, RARE = 0.995, 0.0005
MOST_SIDES_IN_FULL = 4


def outcomes(result: Result) -> Chart:
    scenario, rows = result.scenario, []
    ours = scenario.our_side
    for side in sorted(scenario.sides, key=lambda side: (side != ours, -result[f"win.{side}"].value)):
        strong, light = (c.BLUE, c.SKY) if side == ours else (c.ORANGE, c.AMBER)
        win, safe, clean = (result[f"{kind}.{side}"] for kind in ("win", "safe_win", "clean_win"))
        kinds = {"wins": win}
        if safe.value < win.value:
            kinds["wins safely"] = safe
        if clean.value < safe.value and len(scenario.sides) <= MOST_SIDES_IN_FULL:
            kinds[f"wins, {scenario.kinds_of_win[0]}"] = clean
        judged = "wins safely" if "wins safely" in kinds else "wins"
        for (how, chance), colour in zip(kinds.items(), (strong, light, light), strict=False):
            band = findings.EVEN if (side, how) == (ours, judged) else None
            rows.append(Bar(f"{side} {how}", [chance], [colour], band=band))
    rows += (Bar(name, [result[name]], [c.GREY]) for name in ("draw", "stalemate") if result[name].value)
    note = f"Share of {counted(result.duels, 'duel')}. {INTERVALS}"
    return bars(findings.headline(result), note, rows, "share", keys=[c.even_key()])


def survival(result: Result) -> Chart:
    units, last = result.scenario.units, max(result.round_by_which(NEARLY_ALL), 1)
    curves: dict[str, dict[float, Estimate]] = {unit.name: {} for unit in units}
    for row in result.survival_rows():
        if row["round"] <= last:
            curves[row["vehicle"]][row["round"]] = level_of(row)
    ranked = sorted(units, key=lambda unit: -curves[unit.name][last].value)
    few = len(units) <= len(c.COLOURS)
    order = sorted(units, key=lambda unit: unit.side != result.scenario.our_side)
    shown = order if len(result.scenario.sides) <= len(c.COLOURS) else ranked
    found = [Line(unit.name if few else unit.side, curves[unit.name]) for unit in shown]
    (best, most), (worst, least) = ((unit.name, curves[unit.name][last]) for unit in (ranked[0], ranked[-1]))
    title = f"By round {last}, every vehicle is about as likely to be in the fight: {chance_text(most)}."
    if most.low > least.high:
        title = (
            f"By round {last}, {best} is still in the fight {chance_text(most)} of the time, "
            f"against {chance_text(least)} for {worst}."
        )
    note = (
        f"Chance not to be out of the fight by each round's end{'' if few else ', a line for each vehicle'}. {SHADING}"
    )
    return lines(title, note, Scale("round", range(last + 1)), found)


def rounds(result: Result) -> Chart:
    last = result.round_by_which(NEARLY_ALL)
    shares = {row["round"]: level_of(row) for row in result.round_rows()[:last]}
    title = f"A fight lasts {result['rounds'].value:.1f} rounds on average."
    return columns(
        title, f"Share of {counted(result.duels, 'duel')} that end in each round. {INTERVALS}", "round", shares
    )


def _exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def odds(rows: Sequence[Row]) -> Chart:
    if not rows:
        return bars("Nobody in this fight makes a roll.", "", [], "share")
    people = dict(zip(dict.fromkeys(row["who"] for row in rows), cycle(c.COLOURS[:2])))
    found = [Bar(row["what"], [_exactly(row["success"])], [people[row["who"]]], row["who"]) for row in rows]
    chances = sorted(row["success"] for row in rows)
    span = " to ".join(dict.fromkeys(percent(chance, 0) for chance in (chances[0], chances[-1])))
    return bars(f"As the fight starts, rolls succeed {span} of the time.", "Exact chance of each roll.", found, "share")


def pool(chances: Mapping[str, Any]) -> Chart:
    shares = {net: _exactly(chance) for net, chance in sorted(chances["net_successes"].items()) if chance >= RARE}
    title = f"This pool succeeds {percent(chances['success'])} of the time."
    note = "Exact chance of each number of successes, less failures. A check passes on 1 or more."
    return columns(title, note, "net successes", shares, [c.BLUE if net > 0 else c.GREY for net in shares])

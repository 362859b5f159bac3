"""Charts of a roster."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter
from matplotlib.transforms import Bbox

from analyzer.charts import canvas as c
from analyzer.charts import wording
from analyzer.charts.bars import Bar, bars
from analyzer.charts.canvas import Canvas, Chart, fitted, width_of
from analyzer.charts.heat import Side, heat
from analyzer.charts.lines import lines
from analyzer.charts.sweeps import lines_of, scale_of
from analyzer.errors import listed
from analyzer.simulation.findings import EVEN, fairness
from analyzer.studies.standings import main_tier
from analyzer.studies.study import Row, Study, level_of
from analyzer.text import Estimate, counted

SCORE = "A score is the share of duels won, plus half of those that nobody wins"
PRICING = {"overpriced": (c.ORANGE, "^"), "underpriced": (c.GREEN, "v"), "": (c.BLUE, "o")}
FAIRNESS_COLOURS = {"high": c.BLUE, "low": c.ORANGE, "even": c.GREY, "unsure": c.GREY}


def ships_of(study: Study) -> list[Row]:
    """With the crews that the findings speak of."""
    tier = main_tier(study.rows)
    return [row for row in study.rows if row["tier"] == tier]


def matchups_of(study: Study) -> list[Row]:
    tier = main_tier(study.rows)
    return [row for row in study.attrs["matchups"] if row["tier"] == tier]


def score_of(row: Row) -> Estimate:
    return Estimate(row["score"], row["low"], row["high"])


def ranking(study: Study) -> Chart:
    ship = study.attrs["ship"]
    rows = [
        Bar(row["ship"], [score_of(row)], [c.BLUE if ship in (None, row["ship"]) else c.GREY])
        for row in ships_of(study)
    ]
    note = f"Mean score against all others; {wording.played(study.attrs, 'a pair')}. {SCORE}. {wording.INTERVALS}"
    return bars(study.attrs["findings"][0], note, rows, "share")


def matchups(study: Study) -> Chart:
    ships, own = [row["ship"] for row in ships_of(study)], matchups_of(study)
    number = {ship: n for n, ship in enumerate(ships)}
    grid = np.full((len(ships), len(ships)), np.nan)
    for row in own:
        grid[number[row["ship"]], number[row["foe"]]] = row["value"]
    even = sum(fairness(level_of(row)) == "even" for row in own) // 2
    title = f"Of {counted(len(own) // 2, 'match-up')}, {even or 'none'} {'is' if even < 2 else 'are'} clearly even."
    widest = max(level_of(row).half_width for row in own)
    note = (
        f"Score of each row's ship against each column's, in percent; {wording.played(study.attrs, 'a pair')}. "
        f"Each is known to within {widest * 100:.1f} points."
    )
    ranks = [str(n) for n in range(1, len(ships) + 1)]
    down = Side("", [f"{ship} ({rank})" for ship, rank in zip(ships, ranks, strict=True)])
    return heat(title, note, Side("against the ship of this rank", ranks), down, grid, "win")


def against_each(name: str, rows: Sequence[Row], note: str) -> Chart:
    """One ship's, or one side's, result against each `foe`."""
    ranked = sorted(rows, key=lambda row: -row["value"])
    standing = [fairness(level_of(row)) for row in ranked]
    found = [
        Bar(row["foe"], [level_of(row)], [FAIRNESS_COLOURS[stands]], band=EVEN)
        for row, stands in zip(ranked, standing, strict=True)
    ]
    title = (
        f"Of {counted(len(rows), 'foe')}, {name} has the edge over {standing.count('high') or 'none'} "
        f"and is outmatched by {standing.count('low') or 'none'}."
    )
    return bars(title, f"{note} {wording.INTERVALS}", found, "share", keys=[c.even_key()])


def foes(study: Study) -> Chart:
    """Of the roster's `ship`, or else of the strongest."""
    ship = study.attrs["ship"] or ships_of(study)[0]["ship"]
    own = [row for row in matchups_of(study) if row["ship"] == ship]
    return against_each(ship, own, f"Its score against each; {wording.played(study.attrs, 'a pair')}. {SCORE}.")


def tiers(study: Study) -> Chart:
    """The two ships that move the most come first and last, where a crowded chart names them."""
    first, last = ({r["ship"]: r["score"] for r in study.rows if r["tier"] == study.rows[n]["tier"]} for n in (0, -1))
    order = sorted(last, key=lambda ship: -abs(first.get(ship, last[ship]) - last[ship]))
    order = [*order[:1], *order[2:], *order[1:2]]
    rows = [row | {"value": row["score"]} for ship in order for row in study.rows if row["ship"] == ship]
    title = next((text for text in study.attrs["findings"] if text.startswith("From ")), study.attrs["findings"][0])
    note = f"Mean score when every ship has a crew of this tier. {wording.SHADING}"
    return lines(title, note, scale_of(rows, "tier")._replace(name="crew"), lines_of(rows, "tier", "ship"))


def priced(study: Study) -> list[Row]:
    """In a DataFrame a missing price is NaN, which is not above 0 either."""
    return [row for row in ships_of(study) if (row["price"] or 0) > 0]


def prices(study: Study) -> Chart:
    ships = priced(study)
    if not ships:
        return ranking(study)
    fair = [row for row in ships if (row["fair_price"] or 0) > 0]
    names = {"": "fairly priced" if fair else "a ship", "overpriced": "overpriced", "underpriced": "underpriced"}
    kinds = {kind: own for kind in PRICING if (own := [row for row in ships if row["pricing"] == kind])}
    keys = [(names[k], Line2D([], [], color=PRICING[k][0], marker=PRICING[k][1], linestyle="")) for k in kinds]
    if fair:
        keys.append(("going price", Line2D([], [], color=c.GREY, linestyle="--")))
    note = f"Price against rating, which is higher for a ship that wins more. {wording.INTERVALS}"
    canvas = Canvas(_prices_title(ships, bool(fair)), note, 230, (56, 8, 32), keys)
    axes = canvas.axes
    for kind, own in kinds.items():
        ratings, costs, lows, highs = ([r[k] for r in own] for k in ("rating", "price", "rating_low", "rating_high"))
        axes.scatter(ratings, costs, 36, PRICING[kind][0], marker=PRICING[kind][1], linewidths=0, zorder=3)
        axes.hlines(costs, lows, highs, c.INK, linewidths=0.8, zorder=4)
    if fair:
        ends = fair[0], fair[-1]
        axes.plot([row["rating"] for row in ends], [row["fair_price"] for row in ends], "--", color=c.GREY)
    _price_axes(canvas)
    _name_points(canvas, sorted(ships, key=lambda row: (row["ship"] != study.attrs["ship"], not row["pricing"])))
    return canvas.done(
        listed((f"{r['ship']} costs {r['price']:,.0f} and rates {r['rating']:.0f}" for r in ships), "and", 8)
    )


def _prices_title(ships: Sequence[Row], has_line: bool) -> str:
    if not has_line:
        return "These prices give no going rate for strength."
    groups = {kind: [row["ship"] for row in ships if row["pricing"] == kind] for kind in ("overpriced", "underpriced")}
    told = [f"{listed(own, 'and', 3)} {'is' if len(own) == 1 else 'are'} {kind}" for kind, own in groups.items() if own]
    return f"{'; '.join(told)}." if told else "No ship is clearly mispriced."


def _price_axes(canvas: Canvas) -> None:
    axes = canvas.axes
    axes.set_yscale("log")
    axes.margins(0.1)
    low, high = axes.get_ylim()
    decades = math.log10(high / low)
    axes.yaxis.set_major_locator(
        LogLocator(subs=(1,) if decades > 3 else (1, 2, 5) if decades > 1 else (1, 2, 3, 5, 7))
    )
    axes.yaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}" if high < 1e7 else "{x:.0e}"))
    c.number_ticks(axes.xaxis, "number")
    axes.grid()
    canvas.name_x("rating")


def _name_points(canvas: Canvas, ships: Sequence[Row]) -> None:
    """Each name takes the first free place beside its point. One that finds none is left out."""
    axes, scale = canvas.axes, c.POINTS / canvas.figure.dpi
    frame = Bbox(axes.bbox.get_points() * scale)
    spots = axes.transData.transform([(row["rating"], row["price"]) for row in ships]) * scale
    taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in spots]
    for row, (x, y) in zip(ships, spots, strict=True):
        name = fitted(row["ship"], 90, 1, c.SMALL)
        width = width_of(name, c.SMALL)
        for dx, dy in (6, -5), (-width - 6, -5), (-width / 2, 5), (-width / 2, -16), (4, 1), (-width - 4, -14):
            box = Bbox.from_bounds(x + dx, y + dy, width, 11)
            if frame.contains(*box.min) and frame.contains(*box.max) and not box.count_overlaps(taken):
                taken.append(box)
                point = row["rating"], row["price"]
                axes.annotate(name, point, (dx, dy), textcoords="offset points", va="bottom", size=c.SMALL, color=c.INK)
                break

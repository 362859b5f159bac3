"""Charts of `sweep` and `solve`, and of any table of estimates."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.charts import canvas as c
from analyzer.charts import wording
from analyzer.charts.bars import Bar, bars
from analyzer.charts.canvas import Chart
from analyzer.charts.heat import Side, heat
from analyzer.charts.lines import Line, Scale, Spot, lines
from analyzer.studies.grid import written
from analyzer.studies.study import Row, Study, level_of

# Longer values, such as lists of actions, get a row each.
LONGEST_TICK = 10


def _shown(value: Any) -> Any:
    """Numbers stay numbers, so that a curve keeps their distances."""
    return value if type(value) in (int, float) else written(value)


def scale_of(rows: Sequence[Row], column: str) -> Scale:
    return Scale(wording.stat_name(column), list(dict.fromkeys(_shown(row[column]) for row in rows)))


def lines_of(rows: Sequence[Row], x: str, by: str | None = None, prefix: str = "") -> list[Line]:
    scale, found = scale_of(rows, x), dict[str, Line]()
    for row in rows:
        label, place = f"{prefix}{written(row[by])}" if by else "", scale.place(_shown(row[x]))
        if place is not None:
            found.setdefault(label, Line(label, {})).estimates[place] = level_of(row)
    return list(found.values())


def _headline(study: Study, paths: Sequence[str]) -> str:
    return wording.plainly(study.attrs["findings"][0], paths)


def _today(study: Study, scale: Scale, value: Any) -> list[Spot]:
    place = None if value is None else scale.place(_shown(value))
    return [] if place is None else [Spot(f"today ({written(value)})", place, study.attrs["baseline"].value)]


def _curves(study: Study, paths: Sequence[str], scale: Scale, found: list[Line], spots: list[Spot]) -> Chart:
    attrs = study.attrs
    note, unit = f"{wording.level_note(attrs)} {wording.SHADING}", "share" if attrs["is_share"] else "number"
    band = c.even_band(attrs["metric"])
    return lines(_headline(study, paths), note, scale, found, unit, band, spots, attrs.get("target"))


def curve(study: Study) -> Chart:
    """With two paths, a line for each value of the second."""
    x, *others = paths = study.attrs["paths"]
    scale, by = scale_of(study.rows, x), others[0] if others else None
    if len(others) > 1 or any(len(str(value)) > LONGEST_TICK for value in scale.values):
        return points(study)
    found = lines_of(study.rows, x, by, f"{wording.stat_name(by)} " if by else "")
    return _curves(study, paths, scale, found, _today(study, scale, study.attrs["current"][x]))


def solution(study: Study) -> Chart:
    path, scale = study.attrs["path"], scale_of(study.rows, study.attrs["path"])
    spots = _today(study, scale, study.attrs["current"]) + [
        Spot(f"nearest ({written(row[path])})", scale.place(_shown(row[path])) or 0, row["value"])
        for row in study.rows
        if row["best"]
    ]
    return _curves(study, [path], scale, lines_of(study.rows, path), spots)


def _span(study: Study) -> str:
    measure, known = wording.measure_of(study.attrs), [row for row in study.rows if not math.isnan(row["value"])]
    if not known or study.attrs["findings"][0].startswith("Varying"):  # no point clearly differs from another
        return _headline(study, study.attrs["paths"])
    least, most = (measure.level(level_of(pick(known, key=lambda row: row["value"]))) for pick in (min, max))
    first, second = map(wording.stat_name, study.attrs["paths"])
    owner, has_owner, _ = first.partition("'s ")
    both = f"{first} and {second.removeprefix(owner + has_owner) if has_owner else second}"
    today = measure.level(study.attrs["baseline"])
    return f"Together, {both} move {measure} from {least} to {most}. Today it is {today}."


def heatmap(study: Study) -> Chart:
    attrs, paths = study.attrs, study.attrs["paths"]
    if len(paths) != 2:
        return curve(study)
    xs, ys = (list(dict.fromkeys(written(row[path]) for row in study.rows)) for path in paths)
    ys.reverse()
    grid = np.full((len(ys), len(xs)), np.nan)
    for row in study.rows:
        grid[ys.index(written(row[paths[1]])), xs.index(written(row[paths[0]]))] = row["value"]
    x, y = (None if attrs["current"][path] is None else written(attrs["current"][path]) for path in paths)
    today = (ys.index(y), xs.index(x)) if x in xs and y in ys else None
    is_win, widest = bool(c.even_band(attrs["metric"])), np.nanmax([0, *(level_of(r).half_width for r in study.rows)])
    note = f"{wording.level_note(attrs)} Each is known to within {wording.measure_of(attrs).amount(widest)}."
    across, down = (Side(wording.stat_name(path), labels) for path, labels in zip(paths, (xs, ys), strict=True))
    unit = "win" if is_win else "share" if attrs["is_share"] else "number"
    return heat(_span(study), note, across, down, grid, unit, is_win, today)


def points(study: Study) -> Chart:
    """Every point as a row, the highest first. It serves any number of paths."""
    attrs, band = study.attrs, c.even_band(study.attrs["metric"])
    rows = [
        Bar(", ".join(written(row[path]) for path in attrs["paths"]), [level_of(row)], band=band)
        for row in sorted(study.rows, key=lambda row: -row["value"])
    ]
    names = ", ".join(map(wording.stat_name, attrs["paths"]))
    note = f"{wording.level_note(attrs)} Rows give {names}. {wording.INTERVALS}"
    keys = [c.even_key()] if band else []
    return bars(_headline(study, attrs["paths"]), note, rows, "share" if attrs["is_share"] else "number", keys=keys)

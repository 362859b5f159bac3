"""Charts of the studies that weigh changes, of `lethality` and of `check`."""

from collections.abc import Sequence

from analyzer.charts import canvas as c
from analyzer.charts import wording
from analyzer.charts.bars import Bar, bars, number_text
from analyzer.charts.canvas import Chart, Keys
from analyzer.charts.lines import lines
from analyzer.charts.sweeps import lines_of, scale_of
from analyzer.studies import actions as judged
from analyzer.studies.check import bounds_text
from analyzer.studies.grid import written
from analyzer.studies.lethality import losses
from analyzer.studies.study import UNKNOWN, Row, Study, change_of, level_of, opening, size
from analyzer.text import Estimate, chance_text, counted

MOST_STATS, MOST_READINGS, MOST_CHOICES, MOST_PEOPLE = 14, 8, 30, 5
RARE = 0.001
VERDICT_COLOURS = {
    judged.DOMINATES: c.GREEN,
    judged.REAL: c.BLUE,
    judged.WEAK: c.SKY,
    judged.UNCLEAR: c.GREY,
    judged.TRAP: c.ORANGE,
}


def _by_sign(label: str, change: Estimate) -> Bar:
    return Bar(label, [change], [c.GREY if not change.clear else c.BLUE if change.value > 0 else c.ORANGE])


def _changes(study: Study, title: str, rows: Sequence[Bar], more: str = "", keys: Keys = ()) -> Chart:
    return bars(title, f"{wording.change_note(study.attrs)} {more}", rows, *wording.change_scale(study.attrs), keys)


def _left_out(number: int, noun: str) -> str:
    return f"{counted(number, f'lesser {noun}')} left out." if number > 0 else ""


def weights(study: Study) -> Chart:
    steps: dict[str, dict[int, Estimate]] = {}
    for row in (row for row in study.rows if abs(row["step"]) == 1):
        steps.setdefault(row["path"], {})[row["step"]] = level_of(row)
    moving = [path for path, own in steps.items() if any(size(change) > 0 for change in own.values())]
    rows = [
        Bar(wording.stat_name(path), [steps[path].get(n, UNKNOWN) for n in (1, -1)]) for path in moving[:MOST_STATS]
    ]
    keys = [("one more", c.swatch(c.BLUE)), ("one less", c.swatch(c.ORANGE))]
    return _changes(study, weights_headline(study), rows, _left_out(len(moving) - MOST_STATS, "stat"), keys)


def weights_headline(study: Study) -> str:
    return wording.plainly(study.attrs["findings"][0], (row["path"] for row in study.rows))


def compare(study: Study) -> Chart:
    attrs = study.attrs
    own = [row for row in study.rows if row["metric"] == attrs["metric"] and row["variant"] in attrs["edits"]]
    rows = [_by_sign(row["variant"], change_of(row)) for row in sorted(own, key=lambda row: -row["change"])]
    return _changes(study, attrs["findings"][0] if attrs["findings"] else "No variant was played.", rows)


def readings(study: Study) -> Chart:
    moving = [row for row in study.rows if size(change_of(row)) > 0]
    rows = [
        _by_sign(f"{wording.stat_name(row['path'])}: {written(row['to'])}", change_of(row))
        for row in moving[:MOST_READINGS]
    ]
    return _changes(study, study.attrs["findings"][0], rows, _left_out(len(moving) - MOST_READINGS, "alternative"))


def choices(study: Study) -> Chart:
    own = [row for row in study.rows if row["test"] == "choice"]
    if not own:
        return removals(study)
    if len(own) > MOST_CHOICES:
        own = [row for row in own if row["verdict"] != judged.UNCLEAR] or own
    rows = [Bar(row["action"], [change_of(row)], [VERDICT_COLOURS[row["verdict"]]], _seat(row)) for row in own]
    keys = [
        (name, c.swatch(colour)) for name, colour in VERDICT_COLOURS.items() if any(r["verdict"] == name for r in own)
    ]
    note = wording.change_note(study.attrs, "What taking an action whenever possible adds to")
    title = study.attrs["findings"][0].partition(" Taken whenever possible")[0]
    return bars(title, note, rows, *wording.change_scale(study.attrs), keys)


def _seat(row: Row) -> str:
    return f"{row['seat']} ({row['vehicle']}), against {judged.otherwise(row)}"


def removals(study: Study) -> Chart:
    own = sorted(
        (row for row in study.rows if row["test"] != "choice" and row["action"] != judged.ATTACK),
        key=lambda row: -size(change_of(row)),
    )
    measure = wording.measure_of(study.attrs)
    title = study.attrs["findings"][0]
    if own:
        title = f"{opening(judged.taken_away(own[0]))} {measure.moves(change_of(own[0]), str(measure))}."
    return _changes(study, title, [_by_sign(judged.taken_away(row), change_of(row)) for row in own])


def best_actions(study: Study) -> Chart:
    return _changes(study, study.attrs["findings"][0], [_by_sign("the best lists found", study.attrs["change"])])


def _distinct(study: Study) -> list[str]:
    """Whom to show, the party first and then those most at risk."""
    main = sorted(losses(study.rows), key=lambda row: (not row["party"], -row["value"]))
    return [row["subject"] for row in main[: MOST_PEOPLE + 1]]


def risks(study: Study) -> Chart:
    people = _distinct(study)
    rows = [
        Bar(row["event"], [level_of(row)], [c.ORANGE if row["main"] else c.GREY], subject)
        for subject in people
        for row in study.rows
        if row["subject"] == subject and (row["main"] or (row["value"] >= RARE and subject == people[0]))
    ]
    span = counted(study.attrs["duels"], "campaign" if study.attrs["campaign"] else "fight")
    rows = [
        row if row.group == people[0] else row._replace(label=f"{row.group} {row.label}", group="one by one")
        for row in rows
    ]
    return bars(study.attrs["findings"][0], f"Share of {span}. {wording.INTERVALS}", rows, "share")


def spared(study: Study) -> Chart:
    attrs, people = study.attrs, _distinct(study)
    rows = [
        row | level_of(row).complement._asdict()
        for subject in people
        for row in attrs["curve"]
        if row["subject"] == subject
    ]
    if not rows:
        return risks(study)
    last = level_of(rows[attrs["encounters"]])
    span = counted(attrs["encounters"], "encounter" if attrs["campaign"] else "such fight")
    title = f"Over {span}, the chance that {people[0]} {attrs['verb']} is {chance_text(last)}."
    note = (
        f"Chance that it has happened by the end of each, in {counted(attrs['duels'], 'campaign')}. {wording.SHADING}"
    )
    return lines(title, note, scale_of(rows, "encounter"), lines_of(rows, "encounter", "subject"))


def policies(study: Study) -> Chart:
    attrs = study.attrs
    own = [row for row in attrs["variants"] if row["metric"] == attrs["risk"]]
    if not own:
        return risks(study)
    wins = {(row["question"], row["variant"]): [level_of(row)] for row in attrs["variants"] if row["event"] == "wins"}
    rows = [
        Bar(
            row["variant"],
            [level_of(row), *wins.get((row["question"], row["variant"]), [])],
            (c.ORANGE, c.BLUE),
            row["question"],
        )
        for row in own
    ]
    loss = f"{_distinct(study)[0]} {attrs['verb']}"
    least, most = (chance_text(level_of(pick(own, key=lambda row: row["value"]))) for pick in (min, max))
    title = f"Depending on how it is played, the chance that {loss} runs from {least} to {most}."
    if least == most:
        title = f"However it is played, the chance that {loss} is {least}."
    keys = [(loss, c.swatch(c.ORANGE)), ("the party wins", c.swatch(c.BLUE))] if wins else []
    span = counted(attrs["duels"], "campaign" if attrs["campaign"] else "duel")
    return bars(title, f"{span} each. {wording.INTERVALS}", rows, "share", keys=keys)


def targets(study: Study) -> Chart:
    """Each target is drawn on its own scale, from its lower bound to its upper."""
    colours = {"met": c.BLUE, "missed": c.ORANGE, "undecided": c.GREY}
    several = len({row["file"] for row in study.rows}) > 1
    rows = []
    for row in study.rows:
        low, span = row["target_low"], (row["target_high"] - row["target_low"]) or 1
        place = Estimate(*(min(max((end - low) / span, -1), 2) for end in level_of(row)))
        text = number_text(level_of(row), "share" if row["is_share"] else "number")
        band = 0, (row["target_high"] - low) / span
        label = f"{row['metric']} ({bounds_text(row)})"
        rows.append(Bar(label, [place], [colours[row["status"]]], row["file"] * several, band, text))
    keys = [("target", c.swatch(c.BAND)), *((name, c.swatch(colour)) for name, colour in colours.items())]
    note = f"Where each result lies in its target; one far outside stands at the edge. {wording.INTERVALS}"
    return bars(study.attrs["findings"][0], note, rows, "none", keys=keys, dots=True)

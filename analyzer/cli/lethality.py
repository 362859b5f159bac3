"""`analyzer lethality`: the risk to the players, in one fight and over a campaign."""

from typing import Annotated

import typer

from analyzer import limits
from analyzer.cli import inputs, options, output, session, studies, terminal
from analyzer.errors import listed
from analyzer.studies.study import Row, Study, level_cells, level_of

File = Annotated[str, typer.Argument(metavar="FILE", help="A scenario or a campaign, or the name of an example.")]
Encounters = Annotated[
    int | None,
    typer.Option("--encounters", min=1, max=limits.ENCOUNTERS, metavar="N", help="How many fights in a row."),
]
Carry = Annotated[
    list[str] | None, typer.Option("--carry", metavar="WHAT", help="Also carry this between fights, such as resolve.")
]
MOST_ENCOUNTERS = 20


def lethality(
    file: File,
    foe: options.Foe = None,
    encounters: Encounters = None,
    carry: Carry = None,
    settings: options.Set = None,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """See how likely a PC is to die, in a fight or a campaign."""
    from analyzer.loading.campaigns import Campaign

    outputs.check()
    subject = inputs.scenario_or_campaign(file, foe, settings)
    carry = [word.strip() for words in carry or () for word in words.split(",")]
    with play.runner() as runner:
        from analyzer.studies.lethality import lethality

        study = lethality.study(subject, encounters=encounters, carry=carry, duels=play.duels, runner=runner)
    studies.deliver(study, _show, None if isinstance(subject, Campaign) else subject, outputs, "risks")


def _crossed(corner: str, cells: list[tuple[str, str, Row]]) -> None:
    terminal.matrix(corner, [(line, column, level_cells(level_of(row), True)[0]) for line, column, row in cells])


def _without_twin(study: Study) -> Study:
    """A party of one has no column of its own."""
    from analyzer.studies.lethality import losses

    twins = {row["subject"] for row in study.rows} - {row["subject"] for row in losses(study.rows)}

    def others(rows: list[Row]) -> list[Row]:
        return [row for row in rows if row["subject"] not in twins]

    return Study(others(study.rows), study.attrs | {name: others(study.attrs[name]) for name in ("curve", "variants")})


def _show(study: Study) -> None:
    study = _without_twin(study)
    attrs = study.attrs
    studies.heading(study, "in each encounter" if attrs["campaign"] else "of one fight")
    seen = {row["event"] for row in study.rows if row["value"] or row["main"]}
    _crossed("", [(row["event"], row["subject"], row) for row in study.rows if row["event"] in seen])
    widest = max(row["high"] - row["low"] for row in study.rows) / 2
    unseen = list(dict.fromkeys(row["event"] for row in study.rows if row["event"] not in seen))
    never = f" Never seen: {'; '.join(unseen)}." if unseen else ""
    terminal.aside(f"Each is known to within {widest:.2%}.{never}")
    if attrs["curve"]:
        _show_curve(study)
    for question in dict.fromkeys(row["question"] for row in attrs["variants"]):
        terminal.heading(question)
        own = [row for row in attrs["variants"] if row["question"] == question]
        _crossed("", [(row["variant"], f"{row['subject']} {row['event']}", row) for row in own])


def _show_curve(study: Study) -> None:
    attrs = study.attrs
    last = attrs["encounters"]
    carried = f", carrying over {listed(attrs['carry'], 'and')}" if attrs["carry"] else ""
    shown = {*range(last, 0, last // -MOST_ENCOUNTERS), 1}
    lines = {n: str(n) for n in shown} | {w["encounter"]: f"{w['encounter']}  {w['title']}" for w in attrs["wins"]}
    cells = [(row["subject"], row) for row in attrs["curve"]] + [("wins this one", row) for row in attrs["wins"]]
    terminal.heading(f"The chance to have been spared, after each fight in a row{carried}")
    _crossed("fight", [(lines[row["encounter"]], column, row) for column, row in cells if row["encounter"] in shown])


COMMANDS = [lethality]

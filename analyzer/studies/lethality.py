"""How likely are the players to lose a character, or their ship, in one fight and over many?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from analyzer import limits, rules
from analyzer.engine.game import Risk
from analyzer.errors import InputError, listed
from analyzer.loading.campaigns import Campaign, repeated
from analyzer.scenario.base import Scenario
from analyzer.simulation.campaign import campaign_risks, encounter_metric
from analyzer.simulation.result import runner_for
from analyzer.simulation.runner import Runner, Subject, Trial, check_duels
from analyzer.simulation.sample import Sample
from analyzer.studies.bench import Outcome, people_in, sensible_duels, usual_attrs
from analyzer.studies.study import Framed, Measure, Row, Rows, Study, change_of, level_of
from analyzer.text import Estimate, chance_text, counted

MOST_DUELS = 1_000_000
USUAL_ENCOUNTERS = 10
EVEN = 0.5
# Each longer campaign gets this fraction of a study's usual work.
LONGER_SHARE = 32


@Framed
def lethality(
    subject: Scenario | Campaign,
    *,
    encounters: int | None = None,
    carry: Sequence[str] = (),
    duels: int | None = None,
    **how: Any,
) -> Study:
    """The risks of one fight, or of a whole campaign, and what they depend on.

    A row for each `subject` (the `party`, or one of it) and `event`: its `metric`, `value`, `low` and `high`. The
    `main` event is the loss itself, and the others say how it comes about. `attrs` adds:

    - `curve`: for each `subject` and `encounter` from 0, the chance to have been spared so far. For it a scenario is
      really fought `encounters` times (10) by the same party, which takes along what `carry` names.
    - `even_chance`: the number of `fights`, from `low` to `high`, after which a first loss is as likely as not. Each is
      None if that is not `within` so many.
    - `variants`: for each `question`, `variant` and `subject`, the risk and its paired change.
    - `wins`, for a campaign: the chance to win each `encounter`.
    """
    runner = runner_for(how)
    campaign = _as_campaign(subject, encounters, carry)
    subject = campaign if isinstance(subject, Campaign) else subject
    ours = campaign_risks(campaign)
    if not ours:
        raise InputError(f"{campaign.name}: has no PC, so there is nobody to lose. Give a person pc = true.")
    risks = ours if isinstance(subject, Campaign) else rules.game(subject.rules).risks(subject)
    variants = dict(_variants(subject))
    size = _people(subject) * (len(variants) + 2) + _people(campaign)
    duels = sensible_duels(size, MOST_DUELS) if duels is None else check_duels(duels)
    runner.expect(duels * (len(variants) + 3))
    played = runner.play([Trial([each]) for each in dict.fromkeys([subject, campaign])], duels)
    if not played:
        raise KeyboardInterrupt
    sample, repeats = played[0][0], played[-1][0] if len(played) > 1 or subject is campaign else None
    rows, fights = _risk_rows(risks, sample), len(campaign.encounters)
    found = {
        "risk": ours[0].metric,
        "verb": ours[0].verb,
        "campaign": subject is campaign,
        "encounters": fights,
        "carry": list(campaign.carry),
        "curve": _curve_rows(ours, repeats) if repeats else Rows(),
        "wins": _win_rows(campaign, sample) if subject is campaign else Rows(),
        "variants": _variant_rows(subject, variants, ours, duels, runner),
        "even_chance": _even_chance(campaign, ours[0].metric, repeats, runner) if repeats else None,
    }
    attrs = usual_attrs("lethality", campaign.title or campaign.name, sample.duels, runner) | found
    return Study(rows, attrs | {"findings": findings(rows, ours, found)})


def _as_campaign(subject: Subject, encounters: int | None, carry: Sequence[str]) -> Campaign:
    carry = [carry] if isinstance(carry, str) else carry
    if encounters is not None and not 1 <= encounters <= limits.ENCOUNTERS:
        raise InputError(f"The number of encounters is {encounters}, but must be from 1 to {limits.ENCOUNTERS:,}.")
    if isinstance(subject, Scenario):
        return repeated(subject, encounters or USUAL_ENCOUNTERS, carry)
    carried = repeated(subject.encounters[0], 1, [*subject.carry, *carry]).carry
    return replace(_lasting(subject, encounters or len(subject.encounters)), carry=tuple(dict.fromkeys(carried)))


def _lasting(campaign: Campaign, encounters: int) -> Campaign:
    """Cut short, or begun again from its first encounter."""
    return replace(campaign, encounters=list(islice(cycle(campaign.encounters), encounters)))


def _people(subject: Subject) -> int:
    return sum(map(people_in, subject.encounters if isinstance(subject, Campaign) else [subject]))


def _variants(subject: Subject) -> Iterator[tuple[tuple[str, str], Subject]]:
    scenarios = subject.scenarios if isinstance(subject, Campaign) else [subject]
    changes: dict[tuple[str, str], dict[Scenario, Any]] = {}
    for scenario in scenarios:
        for question, answers in scenario.risk_variants().items():
            for name, own in answers.items():
                changes.setdefault((question, name), {})[scenario] = own
    questions = list(dict.fromkeys(question for question, _ in changes))
    for names in sorted(changes, key=lambda names: questions.index(names[0])):
        try:
            each = changes[names]
            yield names, subject.changed(each) if isinstance(subject, Campaign) else subject.set(each[subject])
        except InputError:  # such as fleeing, where three sides have no positions
            continue


def _who(risk: Risk) -> Row:
    return {"subject": risk.subject, "party": risk.party}


def _risk_rows(risks: list[Risk], sample: Sample) -> list[Row]:
    return [
        _who(risk) | {"event": event, "metric": metric, **level._asdict(), "main": metric == risk.metric}
        for risk in risks
        for event, metric in {risk.verb: risk.metric, **risk.details}.items()
        if (level := sample.estimate(metric))
    ]


def _curve_rows(risks: list[Risk], sample: Sample) -> Rows:
    return Rows(
        _who(risk) | {"event": risk.verb, "encounter": number} | lost.complement._asdict()
        for risk in risks
        for number, lost in enumerate([Estimate(0.0, 0.0, 0.0), *sample.curve(risk.metric)])
    )


def _win_rows(campaign: Campaign, sample: Sample) -> Rows:
    return Rows(
        {"encounter": number, "title": scenario.title or scenario.origin.name}
        | Outcome(sample).level(encounter_metric(number, "win"))._asdict()
        for number, scenario in enumerate(campaign.encounters, 1)
    )


def _variant_rows(
    subject: Subject, variants: dict[tuple[str, str], Subject], risks: list[Risk], duels: int, runner: Runner
) -> Rows:
    """For one fight they also give the chance to win, since that is what yielding and fleeing cost."""
    told = {risk.metric: (risk.subject, risk.verb) for risk in risks}
    if isinstance(subject, Scenario):
        told[f"win.{subject.our_side}"] = subject.our_side, "wins"
    samples = runner.compare(subject, variants.values(), list(told), duels)
    return Rows(
        {"question": question, "variant": name, "subject": who, "event": event, "metric": metric}
        | Outcome(sample).columns(metric)
        for (question, name), sample in zip(variants, samples[1:], strict=False)
        for metric, (who, event) in told.items()
    )


def _even_chance(campaign: Campaign, metric: str, sample: Sample, runner: Runner) -> dict[str, int | None]:
    """A campaign that is too short to get there is fought again, longer, with fewer parties."""
    curve = sample.curve(metric)
    while curve[-1].low < EVEN and len(curve) < limits.ENCOUNTERS and not runner.interrupted:
        longer = _lasting(campaign, min(len(curve) * 5, limits.ENCOUNTERS))
        duels = min(sensible_duels(LONGER_SHARE * _people(longer), MOST_DUELS), sample.duels)
        for (more,) in runner.play([Trial([longer], [metric])], duels):
            curve = more.curve(metric)

    def first(end: str) -> int | None:
        return next((number for number, lost in enumerate(curve, 1) if getattr(lost, end) >= EVEN), None)

    return {"fights": first("value"), "low": first("high"), "high": first("low"), "within": len(curve)}


def losses(rows: list[Row]) -> list[Row]:
    """Each subject's main row. A party of one is shown as that one."""
    main = [row for row in rows if row["main"]]
    is_alone = len(main) == 2 and main[0]["party"] and main[0]["value"] == main[1]["value"]
    return main[1:] if is_alone else main


def findings(rows: list[Row], ours: list[Risk], found: dict[str, Any]) -> list[str]:
    levels, first = {row["metric"]: level_of(row) for row in rows}, ours[0]
    each = sorted((risk for risk in ours if risk.party != first.party), key=lambda risk: -levels[risk.metric].value)
    span = f"Over these {counted(found['encounters'], 'encounter')}" if found["campaign"] else "In one fight"
    alone = len(each) == 1 and levels[each[0].metric] == levels[first.metric]
    loss = f"{(each[0] if alone else first).subject} {first.verb}"
    told = [f"{span}, the chance that {loss} is {chance_text(levels[first.metric])}."]
    if each and not alone:
        parts = (f"{risk.subject} {risk.verb} in {chance_text(levels[risk.metric])}" for risk in each)
        told.append(f"Of all {'campaigns' if found['campaign'] else 'fights'}, {listed(parts, 'and', 5)}.")
    if found["curve"] and not found["campaign"] and found["encounters"] > 1:
        spared = level_of(found["curve"][found["encounters"]])
        lost = chance_text(spared.complement)
        carried = f", carrying over {listed(found['carry'], 'and')}" if found["carry"] else ""
        told.append(f"Over {found['encounters']} such fights in a row{carried}, the chance that {loss} is {lost}.")
    if found["even_chance"]:
        told.append(_even_text(found["even_chance"], loss, found["encounters"] if found["campaign"] else None))
    own = [row for row in found["variants"] if row["metric"] == first.metric]
    for question in dict.fromkeys(row["question"] for row in own):
        told.append(_question_text(question, [row for row in own if row["question"] == question]))
    return told


def _even_text(even: dict[str, Any], loss: str, length: int | None) -> str:
    again = ", if the campaign starts over" if length and (even["high"] or even["within"]) > length else ""
    if even["low"] is None:
        return f"Even after {counted(even['within'], 'fight')}{again}, the chance that {loss} is below one half."
    if even["high"] is None:
        fights = f"at least {counted(even['low'], 'fight')}"
    else:
        fights = counted(even["high"], "fight")
        if even["low"] != even["high"]:
            fights = f"{even['low']} to {fights}"
    return f"It takes {fights} to reach an even chance that {loss}{again}."


def _question_text(question: str, rows: list[Row]) -> str:
    least, most = min(rows, key=lambda row: row["value"]), max(rows, key=lambda row: row["value"])
    if change_of(most).low > change_of(least).high:
        ends = (f'{chance_text(level_of(row))} with "{row["variant"]}"' for row in (least, most))
        return f"{question}: the risk runs from {' to '.join(ends)}."
    if least["value"] == most["value"]:
        return f"{question}: no difference was seen."
    bound = Measure("", "", "rate").amount(change_of(most).high - change_of(least).low)
    return f"{question}: this moves the risk by no more than {bound}."

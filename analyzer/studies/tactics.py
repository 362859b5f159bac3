"""How do the crews play this fight, and what is that worth?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from analyzer import rules
from analyzer.scenario.base import Scenario
from analyzer.scenario.paths import plain
from analyzer.simulation.findings import Finding
from analyzer.simulation.learning import openings
from analyzer.simulation.learning.bans import name_of
from analyzer.simulation.learning.coach import simply_played, standing_alone
from analyzer.simulation.result import nothing_done, usual_metric
from analyzer.simulation.runner import Runner, check_duels
from analyzer.studies.experiment import people_in, sensible_duels
from analyzer.studies.study import Changes, Measure, Played, Request, Study
from analyzer.text import UNKNOWN, Estimate

MOST_DUELS, MOST_SIDES = 500_000, 3
# A side that could gain so much by another way of playing is told of.
UNSETTLED = 0.03
SIMPLE, BEST = "simple", "best"


class Order(NamedTuple):
    """One key of someone's conduct. For a side's key, `vehicle` is empty."""

    side: str
    vehicle: str
    seat: str
    key: str
    value: Any
    source: Literal["learned", "rule of thumb", "written"]


class Showing(NamedTuple):
    """A metric under one way of playing: simple, best, or best for only that `side`. `change` is from simple play."""

    play: Literal["simple", "best"]
    side: str
    measure: Measure
    level: Estimate
    change: Estimate


Found = Finding[Literal["nothing to learn", "nothing gained", "worth", "one side"], Showing]


@dataclass(frozen=True)
class Drilled(Study[Order]):
    findings: list[Found]
    worth: list[Showing]
    set: Changes
    scenario: Scenario
    unsettled: dict[str, float]


@dataclass(frozen=True)
class Tactics(Request[Drilled]):
    """What everyone does in this fight, and how it goes under simple play and under best play.

    A row for each `key` of the conduct of a `side`, `vehicle` or `seat`, with its `value`, its `text` in words and its
    `source`: "learned", "rule of thumb" or "written". `attrs` adds `worth`, the results under each way of playing, and
    `set`, with which `Scenario.set` writes it all out. `unsettled` has each side that was seen to gain clearly by
    playing otherwise, with how much. With `by_side`, each side also plays its tactics alone.
    """

    scenario: Scenario
    by_side: bool = True

    def play(self, runner: Runner) -> Drilled:
        scenario = self.scenario
        learned, played = runner.coach.tactics(scenario), runner.coach.played(scenario)
        ways: dict[tuple[Any, str], Changes] = {(SIMPLE, ""): {}} | ({(BEST, ""): learned} if learned else {})
        by_side = {side: openings.tactics_of(scenario, side, learned) for side in scenario.sides}
        if self.by_side and len(by_side) <= MOST_SIDES and sum(map(bool, by_side.values())) > 1:
            ways |= {(BEST, side): own for side, own in by_side.items() if own}
        duels = check_duels(self.duels or sensible_duels(10 * len(ways) * people_in(scenario), MOST_DUELS))
        simple, *others = (standing_alone(simply_played(scenario, dict(own))) for own in ways.values())
        metrics = _metrics(scenario)
        samples = runner.compare(simple, others, list(metrics), duels)
        if len(samples) < len(ways):
            raise nothing_done(runner)
        worth = [
            Showing(
                *way, Measure(n, label or s.about[n].label, "rate"), s.estimate(n) or UNKNOWN, s.change(n) or UNKNOWN
            )
            for way, s in zip(ways, samples, strict=True)
            for n, label in metrics.items()
        ]
        basis = Played(scenario.title or scenario.origin.name, samples[-1].duels, runner.seed, runner.interrupted, [])
        orders = list(_orders(scenario, played, learned))
        written = openings.rules_of_thumb(scenario) | dict(learned) | openings.conduct_of(played)
        gains = runner.coach.learned(scenario).left_to_gain
        unsettled = {side: gain for side, gain in gains.items() if gain > UNSETTLED}
        return Drilled(
            basis, orders, list(_findings(scenario, worth)), worth, written, standing_alone(played), unsettled
        )


def _metrics(scenario: Scenario) -> dict[str, str]:
    """With a label, where there is a shorter one than the metric's own."""
    sides = sorted(scenario.sides, key=lambda side: side != scenario.our_side)[:MOST_SIDES]
    risks = rules.game(scenario.rules).risks(scenario)
    chief = risks[-1:] if len(risks) == 2 else [risk for risk in risks if risk.party][:1]
    wins = dict.fromkeys([usual_metric(scenario), *(f"win.{side}" for side in sides[1:])], "")
    return wins | {risk.metric: f"{risk.subject} {risk.verb}" for risk in chief} | {"stalemate": ""}


def _orders(scenario: Scenario, played: Scenario, learned: Changes) -> Iterator[Order]:
    """Everyone's actions, and each other key that is not at its fixed default."""
    usual, lists = openings.rules_of_thumb(scenario), dict[str, Any]()
    plans = rules.conduct(scenario.rules).plans
    for key in played.vehicles:
        for seat in played.seats(key):
            lines = plain(seat.lines)
            if not seat.person.given("actions"):
                possible = set(map(name_of, played.choices(key, seat.key)))
                lines = [line for line in plans(played, key, seat.key)[0] if name_of(line) in possible]
            lists[f"vehicles.{key}.crew.{seat.key}.actions"] = lines
    found = []
    for path, value in (lists | usual | dict(learned)).items():
        kind, owner, *rest = path.split(".")
        side, vehicle = (owner, "") if kind == "sides" else (scenario.side_of(owner), owner)
        source: Any = "learned" if path in learned else "rule of thumb"
        source = source if openings.is_left_out(scenario, path) else "written"
        found += [Order(side, vehicle, rest[1] if len(rest) > 1 else "", rest[-1], value, source)] * (value is not None)
    places = ["", *scenario.vehicles]
    yield from sorted(found, key=lambda order: (scenario.sides.index(order.side), places.index(order.vehicle)))


def _findings(scenario: Scenario, worth: list[Showing]) -> Iterator[Found]:
    simple, *others = (row for row in worth if row.measure.metric == usual_metric(scenario))
    if not others:
        yield Finding("nothing gained" if scenario.learners else "nothing to learn", [simple], simple.level)
    for row in others:
        yield Finding("one side" if row.side else "worth", [simple, row], row.change)

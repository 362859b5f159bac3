"""What the studies of crew actions share: whose seats they try, which way is better, and how a crew adapts."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from analyzer.scenario.base import Scenario
from analyzer.scenario.paths import plain
from analyzer.simulation.learning import openings
from analyzer.simulation.learning.bans import Ban, is_plan, name_of
from analyzer.simulation.learning.coach import simply_played, standing_alone
from analyzer.simulation.runner import Runner
from analyzer.studies.experiment import Experiment
from analyzer.studies.field import side_named
from analyzer.studies.stats import vehicle_named

# The metrics of which a side wants more. It wants less of every other, such as deaths or rounds.
WANTED = "win", "safe_win", "clean_win", "escape", "fled", "first_shot", "attacks", "hit_rate", "damage"


class Listed(NamedTuple):
    """What a seat does today, as TOML would hold it."""

    vehicle: str
    seat: str
    source: Literal["learned", "rule of thumb", "written"]
    lines: list[Any]


def of_crews(
    scenario: Scenario, metric: str | None, vehicle: str | None, runner: Runner
) -> tuple[Experiment, list[str]]:
    """One vehicle, or else those of the side that the metric is about."""
    key = vehicle_named(scenario, vehicle) if vehicle else None
    trying = Experiment(scenario, metric, runner, side=scenario.side_of(key) if key else None)
    return trying, [key] if key else [key for key in scenario.vehicles if scenario.side_of(key) == trying.side]


def better_sign(trying: Experiment, side: str) -> int:
    """1 if the side is better off with more of the metric, and -1 if with less."""
    kind = trying.measure.metric.partition(".")[0]
    wanted = kind in WANTED or kind.endswith("_left")
    ours = side_named(trying.scenario, trying.measure.metric) in (side, None)
    return 1 if wanted == ours else -1


def actions_path(key: str, person: str) -> str:
    return f"vehicles.{key}.crew.{person}.actions"


def settled(scenario: Scenario, runner: Runner) -> Scenario:
    """As it is played, with all conduct written out. Nothing is learned for a variant of this."""
    return standing_alone(runner.coach.played(scenario))


def lists(scenario: Scenario, today: Scenario, keys: list[str]) -> Iterator[Listed]:
    """`today` is the scenario, settled. Defaults that could never be taken in this fight are left out."""
    for key in keys:
        for seat in today.seats(key):
            lines = plain(seat.lines)
            if seat.key not in scenario.open_seats(key):
                yield Listed(key, seat.key, "written", lines)
                continue
            possible = set(map(name_of, today.choices(key, seat.key)))
            lines = [line for line in lines if is_plan(line) or name_of(line) in possible]
            yield Listed(key, seat.key, "learned" if key in scenario.learners else "rule of thumb", lines)


def conduct(scenario: Scenario, keys: list[str], runner: Runner) -> list[str]:
    """The whole paths of all that the scenario leaves to these vehicles, which are of one side."""
    paths = openings.conduct_of(scenario) | openings.rules_of_thumb(scenario) | runner.coach.tactics(scenario)
    side, theirs = scenario.side_of(keys[0]), tuple(f"vehicles.{key}." for key in keys)
    return [
        path
        for path in paths
        if path.startswith((*theirs, f"sides.{side}."))
        and openings.is_left_out(scenario, path)
        and openings.chooser(scenario, path) == side
    ]


def adapted(
    scenario: Scenario,
    variant: Scenario,
    side: str,
    runner: Runner,
    effort: float,
    ban: Ban | None = None,
    fixed: Collection[str] = (),
) -> Scenario:
    """A variant of the settled scenario, once a side's learners have practised it. Their foes play on as they did."""
    keys = [key for key in scenario.learners if scenario.side_of(key) == side]
    paths = conduct(scenario, keys, runner) if keys else []
    start = {path: variant.get(path) for path in paths if path not in fixed and not path.endswith(".weapons")}
    opened = variant.set(dict.fromkeys(start))
    if not (keys := opened.learners):
        return variant
    learned = runner.coach.learn(
        [opened],
        keys,
        min(effort, runner.coach.care.effort),
        runner.coach.learned(scenario)._replace(tactics=start),
        ban,
    )
    practised = standing_alone(simply_played(opened, learned.tactics))
    # A short course can end below where it began.
    return max(variant, practised, key=lambda played: runner.coach.scores(played)[scenario.sides.index(side)])

"""Mistakes that no single value shows: names that lead nowhere, and parts that do not fit together."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from analyzer import limits
from analyzer.errors import suggest
from analyzer.scenario.fields import Table, fold, shown
from analyzer.scenario.homebrew import Homebrew
from analyzer.scenario.parts import TARGETING, Vehicle
from analyzer.scenario.paths import dotted
from analyzer.scenario.problems import Problem

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario


def contradictions(scenario: "Scenario") -> list[Problem]:
    if why := _why_no_fight(scenario):
        return [Problem(("vehicles",), why)]
    rules = type(scenario)
    found = [problem.under("homebrew") for problem in _in_homebrew(rules, scenario.homebrew)]
    for key, vehicle in scenario.vehicles.items():
        own = _in_vehicle(rules, vehicle, scenario.options, scenario.homebrew)
        found += (problem.under("vehicles", key) for problem in own)
    if not found:  # only sound vehicles can say whether they would move
        found += _in_positions(scenario)
    return [*found, *scenario.own_problems(), *_in_names(scenario), *_in_studies(scenario)]


def _why_no_fight(scenario: "Scenario") -> str | None:
    vehicles = scenario.vehicles.values()
    if sum(vehicle.count for vehicle in vehicles) > limits.VEHICLES:
        return f"come to more than the limit of {limits.VEHICLES}. Use fewer."
    if sum(v.count * (len(v.crew) + len(v.weapons)) for v in vehicles) > limits.PEOPLE_IN_ALL:
        return f"have more than {limits.PEOPLE_IN_ALL} people and weapons in all. Use fewer."
    if len(scenario.sides) < 2:
        return "must be on at least two sides. Add an enemy, or give one another `side`."
    return None


# These two are cached, since a study makes thousands of copies that share most of their tables.
@lru_cache(maxsize=64)
def _in_homebrew(rules: "type[Scenario]", homebrew: Homebrew) -> list[Problem]:
    return list(homebrew.problems(rules.built_in, rules.bands))


@lru_cache(maxsize=8192)
def _in_vehicle(rules: "type[Scenario]", vehicle: Vehicle, options: Table, homebrew: Homebrew) -> list[Problem]:
    return [*vehicle.crew_problems(), *rules.vehicle_problems(vehicle, options, homebrew)]


def _in_positions(scenario: "Scenario") -> Iterator[Problem]:
    if len(scenario.sides) > 2 and (scenario.moves or scenario.positioned):
        for key, vehicle in scenario.vehicles.items():
            if vehicle.position is None:
                message = "needs a `position`, since three or more sides move or are placed. Add one, such as 0."
                yield Problem(("vehicles", key), message)


def _in_names(scenario: "Scenario") -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for unit in scenario.units:
        if owners.setdefault(fold(unit.name), unit.key) != unit.key:
            yield Problem(("vehicles", unit.key), f"gives a second vehicle the name {unit.name}. Rename it.")
    if scenario.first and not scenario.first_side:
        cure = suggest(scenario.first, scenario.sides)
        yield Problem(("first",), f"is {shown(scenario.first)}, which is not a side. {cure}")
    for key, vehicle in scenario.vehicles.items():
        if vehicle.target in TARGETING:
            continue
        enemies = scenario.enemies_of(key)
        named = {scenario.units[number].key for number in scenario.units_named(vehicle.target)}
        if len(named) != 1 or named.isdisjoint(enemies):
            cure = suggest(vehicle.target, [*enemies, *TARGETING])
            yield Problem(("vehicles", key, "target"), f"is {shown(vehicle.target)}, which is not an enemy. {cure}")


def _in_studies(scenario: "Scenario") -> Iterator[Problem]:
    if len(scenario.variants) > limits.VARIANTS:
        yield Problem(("variants",), f"are more than the limit of {limits.VARIANTS}. Use `sweep` for that many.")
    for metric, bounds in dotted(scenario.targets):
        is_pair = isinstance(bounds, list) and len(bounds) == 2 and all(type(n) in (int, float) for n in bounds)
        if not (is_pair and bounds[0] <= bounds[1]):
            message = f"is {shown(bounds)[:80]}, but must be [low, high], such as [0.45, 0.55]."
            yield Problem(("targets", metric), message)

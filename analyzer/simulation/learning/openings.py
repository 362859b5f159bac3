"""What a scenario leaves out of its crews' conduct, and a copy of it with that written in."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from analyzer import rules
from analyzer.engine.conduct import Changes, Habit
from analyzer.errors import InputError
from analyzer.scenario.base import Scenario
from analyzer.scenario.paths import plain


def is_left_out(scenario: Scenario, path: str) -> bool:
    """For a whole path, to a key of a side, a vehicle or a person."""
    kind, key, *rest = path.split(".")
    if kind == "sides":
        return not scenario.side_table(key).given(rest[0])
    vehicle = scenario.vehicles.get(key)
    if vehicle is None or not scenario.open_seats(key):
        return False
    if len(rest) == 1:
        return not vehicle.given(rest[0])
    person = vehicle.crew.get(rest[1])
    return person is not None and not person.given(rest[2])


def spelled_out(scenario: Scenario, key: str) -> Changes:
    """Its people's weapons and actions as they stand. Writing one person's could change what the others are dealt."""
    found: Changes = {}
    for seat in scenario.seats(key):
        own = {"weapons": seat.weapons if seat.person.role != "crew" else None, "actions": plain(seat.lines)}
        for part, value in own.items():
            if value is not None and getattr(seat.person, part) is None:
                found[f"vehicles.{key}.crew.{seat.key}.{part}"] = value
    return found


def conduct_of(played: Scenario) -> Changes:
    """Everyone's weapons and actions, and the habits that there is a choice of, as they stand."""
    found = {path: value for key in played.vehicles for path, value in spelled_out(played, key).items()}
    for key in played.vehicles:
        for habit in (*_common_habits(played, key), *rules.conduct(played.rules).habits(played, key)):
            if (value := played.get(path := f"vehicles.{key}.{habit.path}")) not in (None, {}):
                found.setdefault(path, value)
    return found


def chooser(scenario: Scenario, path: str) -> str:
    """The side that decides this key."""
    kind, key, *rest = path.split(".")
    if kind == "sides":
        return key
    habits = rules.conduct(scenario.rules).habits(scenario, key)
    is_against = any(habit.against_it and habit.path == ".".join(rest) for habit in habits)
    return scenario.side_of(scenario.enemies_of(key)[0] if is_against else key)


def tactics_of(scenario: Scenario, side: str, tactics: Changes) -> Changes:
    return {path: value for path, value in tactics.items() if chooser(scenario, path) == side}


def written_in(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """With those of the changes that it leaves open, and that it can take."""
    wanted = {path: value for path, value in changes.items() if is_left_out(scenario, path)}
    crewed = dict.fromkeys(path.split(".")[1] for path in wanted if path.split(".")[2] == "crew")
    usual = {path: value for key in crewed for path, value in spelled_out(scenario, key).items()}
    for path in [path for path in wanted if path.endswith(".weapons")]:
        if sorted(wanted[path]) != sorted(usual.get(path, ())):
            del wanted[path]
    try:
        return scenario.set(usual | wanted)
    except InputError:
        played = scenario.set(usual)
        for path, value in wanted.items():
            played = changed(played, {path: value}) or played
        return played


def changed(scenario: Scenario, changes: Changes) -> Scenario | None:
    try:
        return scenario.set(changes)
    except InputError:
        return None


def _objective(scenario: Scenario, key: str) -> str | None:
    """An enemy whose loss decides the fight."""
    side, units = scenario.side_of(key), scenario.units
    wards = {number for other in scenario.sides if other != side for number in scenario.protected(other)}
    marked = [units[number] for number in sorted(scenario.quarry(side) or wards)]
    return (marked[0].key if len(marked) >= marked[0].vehicle.count else marked[0].name) if marked else None


def rules_of_thumb(scenario: Scenario) -> Changes:
    """What simple play does about this foe, beyond each person's usual list."""
    found: Changes = {}
    for key in filter(scenario.open_seats, scenario.vehicles):
        own = rules.conduct(scenario.rules).rules_of_thumb(scenario, key)
        if scenario.has_goals and scenario.vehicles[key].weapons and (objective := _objective(scenario, key)):
            own["target"] = objective
        found |= {f"vehicles.{key}.{path}": value for path, value in own.items()}
    return {path: value for path, value in found.items() if is_left_out(scenario, path)}


class Choice(NamedTuple):
    """One way to settle a habit. Choices of the same `habit` rule each other out."""

    side: str
    habit: str
    changes: Changes
    moves: bool = False
    shapes_lists: bool = False
    is_joint: bool = True  # of all the side's vehicles

    def holds_in(self, played: Scenario) -> bool:
        return all(played.get(path) == value for path, value in self.changes.items())

    def upon(self, settled: Changes) -> Changes:
        """A table, such as `use_when`, keeps its other keys."""
        return {p: settled.get(p, {}) | v if isinstance(v, dict) else v for p, v in self.changes.items()}


def _uses(scenario: Scenario, key: str) -> Iterator[Habit]:
    """When to use each talent that has a price or a limit."""
    for person in scenario.vehicles[key].crew:
        for name, usual in scenario.optional_uses(key, person).items():
            of_a_hit = any(clause.fact in ("lethal", "damage") for clause in scenario.language.read(usual).clauses)
            others = ("lethal", "not lethal") if of_a_hit else ("health below 50%", "round at least 3")
            yield Habit(f"crew.{person}.use_when", [{name: when} for when in (str(usual), "always", "never", *others)])


def _common_habits(scenario: Scenario, key: str) -> Iterator[Habit]:
    vehicle, enemies = scenario.vehicles[key], scenario.enemies_of(key)
    yield from _uses(scenario, key)
    if not vehicle.weapons:
        return
    if sum(scenario.vehicles[enemy].count for enemy in enemies) > 1:
        named = enemies if len(enemies) <= MOST_NAMED else []
        yield Habit("target", ["first", "weakest", "most dangerous", "nearest", "spread", *named[1:]])
    for seat in scenario.seats(key):
        if len(seat.weapons) > 1:
            orders = [[first, *(other for other in seat.weapons if other != first)] for first in seat.weapons[:4]]
            yield Habit(f"crew.{seat.key}.weapons", orders)


MOST_NAMED = 6
# On a larger side, all vehicles settle a habit alike.
MOST_APART = 4


def choices(scenario: Scenario, keys: list[str]) -> list[Choice]:
    """For each of these vehicles, and for all of a side's together, as focused fire needs."""
    conduct, found = rules.conduct(scenario.rules), []
    together: dict[tuple[str, str, str], Choice] = {}
    for key in keys:
        own = scenario.side_of(key)
        company = sum(scenario.side_of(other) == own for other in keys)
        for habit in (*_common_habits(scenario, key), *conduct.habits(scenario, key)):
            path, traits = f"vehicles.{key}.{habit.path}", (habit.moves, habit.shapes_lists)
            side = scenario.side_of(scenario.enemies_of(key)[0]) if habit.against_it else own
            for value in habit.values if is_left_out(scenario, path) else ():
                name = ".".join([own, path.rpartition(".")[2], *(value if isinstance(value, dict) else ())])
                together.setdefault((side, name, repr(value)), Choice(side, name, {}, *traits)).changes[path] = value
                if path.endswith("weapons") or (company <= MOST_APART and (habit.moves or habit.path == "target")):
                    found.append(Choice(side, path, {path: value}, *traits, is_joint=False))
    for side in dict.fromkeys(map(scenario.side_of, keys)):
        for habit in conduct.side_habits(scenario, side) if conduct.side_habits else ():
            found += (
                Choice(side, habit.path, {habit.path: v}) for v in habit.values if is_left_out(scenario, habit.path)
            )
    joint = list(together.values())
    return [*joint, *(choice for choice in found if all(choice.changes != other.changes for other in joint))]

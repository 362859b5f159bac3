"""A d6 scenario."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from analyzer.rules.d6 import defaults, mistakes, summary, words
from analyzer.rules.d6.options import Options
from analyzer.rules.d6.parts import Vehicle
from analyzer.rules.d6.vocabulary import Homebrew, all_actions
from analyzer.scenario.base import Scenario, Unit
from analyzer.scenario.fields import OneOf, about
from analyzer.scenario.parts import Seat
from analyzer.scenario.problems import Problem, Raw

HIGHEST_INITIATIVE = 511
FATE_POLICIES = {
    "escape, then push": ["daring escape", "desperate push"],
    "push only": ["desperate push"],
    "escape, then sacrifice": ["daring escape", "heroic sacrifice", "desperate push"],
    "sacrifice first": ["heroic sacrifice", "daring escape", "desperate push"],
}


class D6(Scenario):
    called = "a d6 scenario"
    bands = words.ZONES
    built_in = *words.ACTIONS, *words.WEAPON_QUALITIES, *words.VEHICLE_QUALITIES
    carries = {"resolve": "Resolve, after the end-of-encounter rules", "points": "Force and Knowledge Points"}
    kinds_of_win = "never Downed", "Downed, but nobody named dies", "at the cost of a life"

    rules: Annotated[str, OneOf("d6"), about("The rule set.")]
    range: Annotated[str, OneOf(*words.ZONES), about("How far apart the sides start.")] = "medium"
    options: Annotated[Options, about("Readings, assumptions and house rules.")] = Options.model_construct()
    homebrew: Annotated[Homebrew, about("Your own actions and qualities.")] = Homebrew.model_construct()
    vehicles: Annotated[dict[str, Vehicle], about("By key.")]

    @classmethod
    def vehicle_problems(cls, vehicle: Vehicle, options: Options, homebrew: Homebrew) -> Iterator[Problem]:
        return mistakes.vehicle_problems(vehicle, options, homebrew)

    def seats(self, key: str) -> list[Seat]:
        return defaults.seats(self.vehicles[key], self.options)

    def choices(self, key: str, person: str) -> list[Any]:
        seat = next(seat for seat in self.seats(key) if seat.key == person)
        actions = all_actions(self.options, self.homebrew)
        idle = ["dash"] * (not self.moves) + ["extinguish"] * ("burning" not in self.features())
        names = [name for name, action in actions.items() if action.open_to(seat.person.role) and name not in idle]
        found: list[Any] = ["attack", "aim", *names] if seat.weapons else names
        if self.vehicles[key].takes_fates:
            found += ({"do": name, "when": "downed"} for name in ("defend", "jury-rig") if name in names)
        return found

    def stat_block(self, key: str) -> list[tuple[str, str]]:
        return summary.stat_block(self, key)

    @cached_property
    def _features(self) -> frozenset[str]:
        return summary.features(self)

    def features(self) -> frozenset[str]:
        return self._features

    def own_warnings(self) -> Iterator[str]:
        for key, vehicle in self.vehicles.items():
            yield from mistakes.vehicle_warnings(key, vehicle, self.options, self.homebrew)

    def option_problems(self) -> Iterator[Problem]:
        if self.options.destiny_good + self.options.destiny_bad > 20:
            yield Problem(("destiny_bad",), "and destiny_good come to more than the die's 20 faces. Lower one.")
        if self.options.fewest_dice > self.options.most_dice:
            yield Problem(("fewest_dice",), "is above most_dice. Lower it.")

    def why_harmless(self, attacker: str, target: str) -> str | None:
        return summary.why_harmless(self, attacker, target)

    def shortest_reach(self, key: str) -> int | None:
        return self.vehicles[key].reach if self.vehicles[key].weapons else None

    def derived(self, place: tuple[str | int, ...]) -> Any:
        vehicle = self.vehicles.get(str(place[1])) if place[0] == "vehicles" and len(place) > 2 else None
        match place[2:] if vehicle else ():
            case ("defense",) if vehicle:
                return vehicle.defense_with(vehicle.crew[vehicle.helm], self.options)
            case ("speed",) if vehicle:
                return vehicle.pace
            case ("weapons", _, "scale") if vehicle:
                return vehicle.scale
            case ("crew", _, name) if name in words.ATTRIBUTES:
                return self.options.attribute_left_out
            case ("crew", str(person), "max_force_points") if vehicle:
                return vehicle.crew[person].force_points
        return super().derived(place)

    def turn_rank(self, unit: Unit) -> int:
        """Lowest first: the side that is `first`, then the highest Initiative, then a PC aboard."""
        late = self.first_side is not None and unit.side != self.first_side
        return (late << 9 | HIGHEST_INITIATIVE - unit.vehicle.initiative(self.options)) << 1 | (not unit.vehicle.has_pc)

    def risk_variants(self) -> dict[str, dict[str, Raw]]:
        ours = {key: v for key, v in self.vehicles.items() if v.takes_fates and self.side_of(key) == self.our_side}
        ours = ours or {key: vehicle for key, vehicle in self.vehicles.items() if vehicle.takes_fates}
        people = [
            f"{key}.crew.{name}" for key, v in ours.items() for name, person in v.crew.items() if person.takes_fates
        ]

        def points(number: int) -> Raw:
            return {f"{path}.{key}": number for path in people for key in ("max_force_points", "force_points")}

        def conduct(yields: str, flees: str) -> Raw:
            return {
                f"{key}.{name}": value for key in ours for name, value in (("yield_when", yields), ("flee_when", flees))
            }

        when = {"downed": "when Downed", "fate": "at the first Fate", "death": "at the first death"}
        alone = len(people) == len(ours)
        return {
            "Fate policy": {
                name: {f"{path}.fates": fates for path in people}
                for name, fates in FATE_POLICIES.items()
                if not (alone and "sacrifice" in name)
            },
            "Force Points": {"none": points(0), "one each": points(1)},
            "Yielding and fleeing": {"fight to the end": conduct("never", "never")}
            | {f"yield {text}": conduct(event, "never") for event, text in when.items()}
            | {f"flee {text}": conduct("never", event) for event, text in when.items()},
        }


SCENARIO = D6

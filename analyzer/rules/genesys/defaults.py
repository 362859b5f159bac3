"""What a good player would do, for people whose `weapons`, `actions` or spending lists are left out."""

from functools import cache, lru_cache
from typing import Any

from analyzer.rules.genesys import dice, words
from analyzer.rules.genesys.options import Options, at_speed
from analyzer.rules.genesys.parts import ADVANTAGE_SPEED, Entry, Person, Vehicle, Weapon
from analyzer.rules.genesys.vocabulary import Homebrew
from analyzer.scenario.fields import find
from analyzer.scenario.parts import Seat

# benchmarks/spending.py plays these against rival lists.
SPEND = (
    "blast",
    "linked",
    "auto-fire",
    "barrage",
    "critical",
    "guided",
    "boost next ally",
    "setback target",
    "boost self",
)
THREAT = "weapon hit", "setback ally", "slow down", "boost target", "strain"


@cache
def entry(do: str, **details: Any) -> Entry:
    return Entry.model_validate({"do": do, **details})


def punch(weapon: Weapon, options: Options) -> float:
    """A rough measure of how damaging a weapon is, to rank it by."""
    hits = 1 + 0.1 * min(weapon.rating("Linked") + weapon.rating("Auto-fire"), 3)
    return (weapon.damage / weapon.divisor(options) + min(weapon.ignores(options), 3)) * hits


def strongest_first(vehicle: Vehicle, options: Options) -> list[str]:
    return sorted(vehicle.weapons, key=lambda key: -punch(vehicle.weapons[key], options))


@lru_cache(maxsize=8192)
def seats(vehicle: Vehicle, options: Options) -> list[Seat]:
    weapons = vehicle.weapons_by_person(strongest_first(vehicle, options))
    armed = any(weapons.values())
    found = []
    for key, person in vehicle.crew.items():
        actions = person.actions
        if actions is None and person.role == "crew":
            actions = _crew(vehicle, person, options, armed)
        elif actions is None:
            actions = _fighter(vehicle, person, [vehicle.weapons[w] for w in weapons[key]], options, armed)
        found.append(Seat(key, person, weapons[key], actions))
    return found


def _crew(vehicle: Vehicle, person: Person, options: Options, armed: bool) -> list[Entry]:
    """Repair what is pressing, then protect the vehicle, then help its gunners."""
    actions = [entry("angle deflectors")] if sum(map(bool, vehicle.zones.values())) > 1 else []
    actions += [entry("damage control", on="strain", when="half strain"), entry("damage control", on="hull")]
    pool = dice.skill_pool(*person.pool("mechanics", options)) + "p" * options.difficulties.boost_shields
    if any(vehicle.zones.values()) and dice.success(pool) > 0.5:
        actions.append(entry("boost shields", renew=False, when="low strain"))
    return [*actions, entry("damage control", on="strain"), *[entry("fire discipline")] * armed]


def _fighter(vehicle: Vehicle, person: Person, weapons: list[Weapon], options: Options, armed: bool) -> list[Entry]:
    pilot = person.role == "pilot"
    maneuvers = ["prepare"] * any(weapon.rating("Prepare") for weapon in weapons)
    if pilot and (at_speed(options.target_upgrades, vehicle.speed) or vehicle.first_speed(options) < vehicle.speed):
        maneuvers.insert(0, "accelerate")
    if weapons:
        maneuvers.append("aim")
    elif pilot and vehicle.speed and not armed:
        maneuvers.append("evade")
    elif sum(map(bool, vehicle.zones.values())) > 1:
        maneuvers.append("angle deflectors")
    runs = [entry("evade", when="fleeing")] if pilot and armed and vehicle.flee_when != "never" else []
    # Only the first maneuver is free, and the action is worth more than a second.
    actions = runs + [entry(do, pay="nothing") if runs or n else entry(do) for n, do in enumerate(maneuvers)]
    if weapons:
        return [*actions, entry("attack")]
    nimble = pilot and not vehicle.large and vehicle.speed >= ADVANTAGE_SPEED
    return actions + [entry("gain the advantage")] * nimble


def free_maneuvers(seat: Seat) -> list[Entry]:
    if seat.person.free_maneuvers is not None:
        return list(seat.person.free_maneuvers)
    return [entry("aim")] * bool(seat.weapons) + [entry("evade")] * (seat.person.role == "pilot")


def spend(vehicle: Vehicle, person: Person | None, homebrew: Homebrew) -> list[str]:
    """By default, a designer's own qualities are bought first: they are what is being tried out."""
    own = [name for name, quality in homebrew.qualities.items() if quality.cost]
    given = vehicle.spend if person is None or person.spend is None else person.spend
    if given is None:
        return [*own, *SPEND]
    return [find(name, [*own, *words.SPEND]) or name for name in given]


def threat(vehicle: Vehicle, person: Person | None) -> list[str]:
    given = vehicle.threat if person is None or person.threat is None else person.threat
    return list(THREAT if given is None else given)

"""The choices that a Genesys crew has, for learning; and the rules of thumb that depend on the foe."""

from collections.abc import Iterator
from typing import Any

from analyzer.engine.conduct import Changes, Conduct, Habit, Sign
from analyzer.rules.genesys import defaults, words
from analyzer.rules.genesys.model import Genesys
from analyzer.scenario.parts import action_in
from analyzer.scenario.paths import plain

HEALTH = "25%", "50%", "75%"
# Maneuvers that guard the vehicle. Taken after the attack, they neither hinder it nor can be lost to its Threat.
GUARDS = "evade", "brace"
SHORT = words.BANDS.index("short")


def _strained(maneuver: str) -> dict[str, Any]:
    return {"do": maneuver, "pay": "strain"}


def _choices(scenario: Genesys, key: str, person: str) -> tuple[list[str], list[Any], list[str]]:
    """Their maneuvers, their actions, and what takes no time."""
    vehicle, entries = scenario.vehicles[key], scenario.all_entries()
    names = [name for name in scenario.choices(key, person) if isinstance(name, str) and name != "prepare"]
    idle = {"brace": vehicle.minions, "damage control": vehicle.minions}
    names = [name for name in names if not idle.get(name)]
    maneuvers, actions, free = (
        [n for n in names if entries[n].takes == takes] for takes in ("maneuver", "action", "free")
    )
    if "damage control" in actions:
        return maneuvers, [*actions, {"do": "damage control", "on": "hull"}], free
    return maneuvers, actions, free


def plans(scenario: Genesys, key: str, person: str) -> list[list[Any]]:
    """Each maneuver with the usual action, the likeliest pairs of maneuvers, and each other action."""
    seat = scenario.seat(key, person)
    maneuvers, actions, free = _choices(scenario, key, person)
    usual = ["attack"] if seat.weapons else [e for e in plain(seat.lines) if action_in(e) not in maneuvers]
    before = [name for name in maneuvers if name not in GUARDS]
    guards, aim = [name for name in GUARDS if name in maneuvers], ["aim"] * ("aim" in maneuvers)
    spare = [{"do": name, "pay": "nothing"} for name in aim]  # for when the maneuver is of no use

    def turn(first: list[Any], after: list[Any], action: list[Any] = usual) -> list[Any]:
        return [*first, *action, *after]

    found = [plain(seat.lines)]
    found += (turn([name, *spare * (name not in ("aim", "stay on target"))], []) for name in before)
    found += (turn([], [name]) for name in guards)
    first_guard = (guards or aim)[:1]
    found += (turn([], first_guard, [action, *usual]) for action in actions if action != "attack")
    found += (turn([name, *aim], []) for name in free)
    if scenario.actions_a_turn(key, person) > 1 and seat.weapons:
        seconds = [name for name in actions if isinstance(name, str)]
        found[1:1] = [plan for name in seconds for plan in ([name, *usual], [name, *aim, _strained("attack")])]
    if seat.person.strain != 0 and not scenario.vehicles[key].minions:
        found += (turn([name], [_strained(guard)]) for name in aim for guard in guards)
        found += (turn([name, _strained("aim")], []) for name in before if aim and name != "angle deflectors")
        found += [turn([], [guards[0], _strained(guards[1])])] if len(guards) > 1 else []
    found += (turn([], [name]) for name in aim if scenario.moves)
    if any(scenario.vehicles[key].weapons[weapon].rating("Auto-fire") for weapon in seat.weapons):
        found.insert(1, turn(aim, [], [{"do": "attack", "auto_fire": False}]))
    return found


def signs(scenario: Genesys, key: str, person: str) -> list[Sign]:
    vehicle, seat = scenario.vehicles[key], scenario.seat(key, person)
    foes = [scenario.vehicles[enemy] for enemy in scenario.enemies_of(key)]
    pilot, armed = seat.person.role == "pilot", bool(seat.weapons)
    duel = pilot and not vehicle.large and vehicle.speed >= 4
    wanted = [
        (True, Sign("health", HEALTH)),
        (armed, Sign("target health", HEALTH)),
        (not vehicle.minions, Sign("system strain", ("1%", "50%", "80%"))),
        (armed, Sign("target evading")),
        (armed and scenario.moves, Sign("in range")),
        (duel, Sign("advantage")),
        (vehicle.may_flee and not vehicle.flee_when.always, Sign("fleeing")),
        (sum(foe.count for foe in foes) > 1, Sign("enemies left", (2,))),
        (armed, Sign("target braced")),
        (True, Sign("round", (2,))),
        *((True, Sign(f"has {name}")) for name in scenario.standing_entries() if name in scenario.book.actions),
        (armed, Sign("aiming")),
        (not armed and any(vehicle.zones.values()), Sign("has boost shields")),
        (armed and any(vehicle.weapons[weapon].rating("Limited Ammo") for weapon in seat.weapons), Sign("ammunition")),
        (duel, Sign("target advantage")),
        (armed, Sign("target system strain", ("50%",))),
    ]
    return [sign for of_use, sign in wanted if of_use]


def _first(names: list[str], *chosen: str) -> list[str]:
    return [*chosen, *(name for name in names if name not in chosen)]


def habits(scenario: Genesys, key: str) -> Iterator[Habit]:
    vehicle, options = scenario.vehicles[key], scenario.options
    for seat in scenario.seats(key) if scenario.has_story_points else ():
        occasions = [["attack"], ["defense"], ["attack", "defense"], ["attack", "check", "defense"], []]
        yield Habit(f"crew.{seat.key}.story_on", occasions)
    if not vehicle.weapons:
        return
    if vehicle.speed and not vehicle.flee_when.always:
        bands = [weapon.bands(options) for weapon in vehicle.weapons.values()]
        yield Habit("keep_range", [*words.BANDS[SHORT : max(far for _, far in bands) + 1], None], moves=True)
    spend, threat = (
        defaults.spend(vehicle, None, scenario.book),
        defaults.threat(vehicle, None, bool(scenario.first)),
    )
    own = [name for name in spend if name not in defaults.SPEND]
    gifts = [name for name in spend if name.startswith(("boost", "setback"))]
    hits = [name for name in spend if name not in gifts]
    yield Habit(
        "spend",
        [
            spend,
            _first(spend, "critical"),
            [name for name in spend if name != "critical"],
            [*hits, "upgrade self", "free maneuver", "setback target", "boost ally", "boost next ally", "boost self"],
            *([[*defaults.SPEND[:5], *own, *defaults.SPEND[5:]], [*defaults.SPEND, *own]] if own else []),
            *([name for name in spend if name != unbought] for unbought in own[:3]),
        ],
    )
    collisions = ["major collision", "minor collision", *threat]
    yield Habit("threat", [threat, _first(threat, "strain"), ["exposed", *threat], collisions], against_it=True)


def side_habits(scenario: Genesys, side: str) -> Iterator[Habit]:
    """Who fills the first slots."""
    keys = [key for key in scenario.vehicles if scenario.side_of(key) == side]
    pcs = [seat for key in keys for seat in scenario.seats(key) if seat.person.pc]
    if not scenario.shares_slots or sum(len(scenario.vehicles[key].crew) for key in keys) < 2:
        return

    def punch(key: str, weapons: Any) -> float:
        return sum(defaults.punch(scenario.vehicles[key].weapons[weapon], scenario.options) for weapon in weapons)

    strength = {key: punch(key, scenario.vehicles[key].weapons) for key in keys}
    orders = [sorted(keys, key=lambda key: sign * strength[key]) for sign in (-1, 1)] if len(keys) > 1 else []
    shooters = sorted((seat for seat in pcs if seat.weapons), key=lambda s: -s.person.gunnery - (s.person.agility or 0))
    pilots = [seat.key for seat in pcs if seat.person.role == "pilot"]
    if pcs and sum(len(scenario.vehicles[key].crew) for key in keys) > 1:
        orders += [seat.key for seat in shooters], list(dict.fromkeys([*pilots, *(seat.key for seat in shooters)]))
    yield Habit(f"sides.{side}.order", [*filter(None, orders), None])


def rules_of_thumb(scenario: Genesys, key: str) -> Changes:
    """Back off from an enemy that is too near to fire at, and do not Brace against Ion alone."""
    vehicle, options, found = scenario.vehicles[key], scenario.options, dict[str, Any]()
    barred = vehicle.weapons and all(weapon.bands(options)[0] for weapon in vehicle.weapons.values())
    if (
        barred
        and scenario.range == "engaged"
        and vehicle.speed
        and len(scenario.sides) == 2
        and not scenario.positioned
    ):
        found["keep_range"] = "short"
    pilot = scenario.seat(key, vehicle.helm)
    if pilot.person.actions is None and pilot.weapons and pilot.does("brace"):
        threats = [weapon for foe in scenario.enemies_of(key) for weapon in scenario.vehicles[foe].weapons.values()]
        if all(weapon.rating("Ion") for weapon in threats):
            found[f"crew.{pilot.key}.actions"] = [entry for entry in plain(pilot.lines) if action_in(entry) != "brace"]
    return found


CONDUCT = Conduct(plans, signs, habits, rules_of_thumb, toil=1.7, side_habits=side_habits)

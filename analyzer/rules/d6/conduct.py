"""The choices that a d6 crew has, for learning; and the rules of thumb that depend on the foe."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from analyzer.engine.conduct import Changes, Conduct, Habit, Sign
from analyzer.rules.d6 import words
from analyzer.rules.d6.dice import at_least
from analyzer.rules.d6.model import D6
from analyzer.scenario.parts import Seat
from analyzer.scenario.paths import plain

HEALTH = "25%", "50%", "75%"
# Below this chance to hit, it is worth closing the range, or giving up Defend for Aim.
POOR_CHANCE = 1 / 3
# By this round it is plain whether the enemy means to close in.
LONG_FIGHT = 6
MEDIUM = words.ZONES.index("medium")


def _single_choices(scenario: D6, key: str, person: str) -> list[Any]:
    seat = scenario.seat(key, person)
    names = [name for name in scenario.choices(key, person) if isinstance(name, str)]
    useless = {
        "aim": not max(seat.person.gunnery, seat.person.sensors)
        and not any(scenario.vehicles[key].weapons[weapon].rating("Scope") for weapon in seat.weapons),
        "defend": not scenario.vehicles[key].rank(seat.person, "helm"),
        "dash": not scenario.can_move(key),
    }
    found: list[Any] = [name for name in names if not useless.get(name)]
    if "divert power" in found and (scenario.moves or scenario.book.hazards or scenario.options.divert_raises_defense):
        found.append({"do": "divert power", "to": scenario.vehicles[key].helm_skill})
    return found


def plans(scenario: D6, key: str, person: str) -> list[list[Any]]:
    """Each action first, or each two where a free one allows that, and then what is always of use."""
    seat, options, singles = scenario.seat(key, person), scenario.options, _single_choices(scenario, key, person)
    staple = [name for name in ("attack", "adjust deflectors", "defend") if name in singles][:1]
    free = [name for name in ("attack", "aim", "defend") if name in singles and seat.person.has_free(name, options)]
    free += [name for name, action in scenario.book.actions.items() if name in singles and action.takes == "free"]
    last = ["defend"] if "defend" in singles and (free or scenario.moves) else []
    pairs = [list(pair) for pair in permutations(singles, 2) if any(name in free for name in pair)]
    pairs = [pair for pair in pairs if pair[0] != "defend" and options.actions_a_turn > 1]
    vehicle, flight = scenario.vehicles[key], any(one.may_flee for one in scenario.vehicles.values())
    may_lag = flight or vehicle.reach < len(words.ZONES) - 1 or scenario.positioned
    usual = [line for line in seat.lines if may_lag or not (line.do == "dash" and line.when)]
    usual = [plain(line) for line in usual if line.do not in scenario.idle_actions]
    found = [[line for line in usual if line != "defend" or last or not seat.weapons]]
    # Kept in every plan, or an enemy could stay out of reach of one who had no cause to Dash in practice.
    closes = scenario.moves and "dash" in singles and may_lag and not vehicle.may_flee
    closing = [{"do": "dash", "when": "out of range"}] * closes
    for start in [*([name] for name in singles), *pairs]:
        always = start[0] in ("defend", "adjust deflectors") and not free
        rest = [name for name in dict.fromkeys([*staple, *last]) if name not in start and not always]
        found.append([*closing * (start[0] != "dash"), *start, *rest])
    return found


def signs(scenario: D6, key: str, person: str) -> list[Sign]:
    vehicle, seats, seat = scenario.vehicles[key], scenario.seats(key), scenario.seat(key, person)
    foes = [scenario.vehicles[enemy] for enemy in scenario.enemies_of(key)]
    foe_crews = [one.role for foe in foes for one in foe.crew.values()]
    has_crew = any(other.person.role == "crew" for other in seats)
    shooter = next((other for other in seats if other.weapons), None)
    armors = sorted({max(foe.armor + change, 1) for foe in foes for change in (-2, 2, 5)})
    defenses = sorted({foe.defense_with(foe.crew[foe.helm], scenario.options) for foe in foes})
    wanted = [
        (seat.weapons, Sign("aiming")),
        (not seat.weapons and shooter, Sign(f"{shooter.person.role if shooter else ''} aiming")),
        (scenario.moves, Sign("range", ("long", "extreme"))),
        (True, Sign("health", ("1%", *HEALTH) if vehicle.takes_fates else HEALTH)),
        (has_crew and seat.weapons, Sign("power diverted", (1, 4))),
        (shooter, Sign("target defending")),
        (len(defenses) > 1, Sign("target defense", defenses[1:][-2:])),
        (vehicle.may_flee and not vehicle.flee_when.always, Sign("fleeing")),
        (True, Sign("target health", HEALTH)),
        (scenario.moves, Sign("round", (LONG_FIGHT,))),
        ("crew" in foe_crews and shooter, Sign("target armor", armors[:: -(-len(armors) // 3)])),
        (True, Sign("target aiming")),
        ("burning" in scenario.features(), Sign("burning")),
        *((True, Sign(f"has {name}")) for name in scenario.standing_entries() if name in scenario.book.entries),
        (scenario.moves, Sign("in range")),
        (scenario.moves and any(foe.may_flee for foe in foes), Sign("target fleeing")),
        (sum(foe.count for foe in foes) > 1, Sign("enemies left", (2,))),
        (has_crew and seat.key != seats[0].key, Sign("has adjust deflectors")),
        (not scenario.moves, Sign("round", (2,))),
    ]
    return [sign for of_use, sign in wanted if of_use]


def habits(scenario: D6, key: str) -> Iterator[Habit]:
    vehicle = scenario.vehicles[key]
    if vehicle.weapons and scenario.can_move(key) and not vehicle.flee_when.always:
        reaches = {words.ZONES.index(gun.range) for v in scenario.vehicles.values() for gun in v.weapons.values()}
        nearest = 0 if 0 in reaches or scenario.book.actions else MEDIUM  # otherwise Close is no better than Medium
        zones = words.ZONES[min(nearest, vehicle.reach) : vehicle.reach + 1]
        yield Habit("keep_range", [*zones, None], moves=True, shapes_lists=True)
    for seat in scenario.seats(key):
        occasion = "attack" if seat.weapons else "crew action"
        for points in ("force", "knowledge") if seat.lines else ():
            if getattr(seat.person, f"{points}_points"):
                dash = [["desperate push", "dash"]] * (seat.person.role == "pilot" and scenario.moves)
                yield Habit(f"crew.{seat.key}.{points}_on", [["desperate push"], ["desperate push", occasion], *dash])


def _chance(scenario: D6, key: str, seat: Seat, zone: int, aimed: bool) -> float:
    """To hit the first enemy with their first weapon."""
    options, vehicle, person = scenario.options, scenario.vehicles[key], seat.person
    foe, weapon = scenario.vehicles[scenario.enemies_of(key)[0]], vehicle.weapons[seat.weapons[0]]
    penalty = 0 if aimed and weapon.rating("Scope") else (0, 0, options.long_penalty, options.extreme_penalty)[zone]
    bonus = aimed * max(person.gunnery, person.sensors) * (options.aim_factor if zone <= MEDIUM else 1)
    needed = foe.defense_with(foe.crew[foe.helm], options) - person.gunnery - vehicle.maneuverability - bonus
    return at_least(max(person.dice(options, *weapon.attack_with) - penalty, options.fewest_dice), needed)


def rules_of_thumb(scenario: D6, key: str) -> Changes:
    """Close in where the range spoils the shot, and Aim where that more than makes up for the time."""
    vehicle, found = scenario.vehicles[key], dict[str, Any]()
    shooters = [seat for seat in scenario.seats(key) if seat.weapons and seat.does("attack")]
    own = next(unit for unit in scenario.units if unit.key == key)
    start = min(scenario.range_between(own, unit) for unit in scenario.units if unit.side != own.side)
    zone = min(scenario.band(vehicle.keep_range) if vehicle.keep_range else start, vehicle.reach)
    may_close = scenario.can_move(key) and len(scenario.sides) == 2 and not vehicle.keep_range
    is_far = shooters and zone > MEDIUM and may_close and not vehicle.flee_when.always
    if is_far and max(_chance(scenario, key, seat, zone, False) for seat in shooters) < POOR_CHANCE:
        found["keep_range"], zone = "medium", MEDIUM
    for seat in (seat for seat in shooters if seat.person.actions is None and not seat.does("aim")):
        plainly, aimed = (_chance(scenario, key, seat, zone, aims) for aims in (False, True))
        has_time = seat.person.has_free("attack", scenario.options) and len(seat.weapons) == 1
        if aimed > 2 * plainly or (has_time and plainly < POOR_CHANCE and aimed > 1.5 * plainly):
            lines = plain(seat.lines)
            found[f"crew.{seat.key}.actions"] = [
                *lines[: lines.index("attack")],
                "aim",
                *lines[lines.index("attack") :],
            ]
    return found


CONDUCT = Conduct(plans, signs, habits, rules_of_thumb, toil=1, moves=("dash",))

"""What a good player would do, for people whose `weapons` or `actions` are left out."""

from functools import cache, lru_cache

from analyzer.rules.d6.dice import at_least
from analyzer.rules.d6.options import Options
from analyzer.rules.d6.parts import Entry, Person, Vehicle, Weapon, scale_step
from analyzer.scenario.amounts import DIE, FLAT
from analyzer.scenario.parts import Seat

# Deflectors only help in a round that brings a hit, which about this many do.
ROUNDS_WITH_A_HIT = 0.6


@cache
def entry(do: str, when: str | None = None) -> Entry:
    return Entry.model_validate({"do": do, "when": when} if when else do)


def mean_damage(weapon: Weapon) -> float:
    return weapon.damage[DIE] * (4.2 if weapon.rating("Explosive") else 3.5) + weapon.damage[FLAT]


def punch(vehicle: Vehicle, key: str, options: Options) -> float:
    """A weapon's mean damage against a character."""
    weapon = vehicle.weapons[key]
    factor: int = options.scale_factor ** scale_step(weapon.scale or vehicle.scale, options)
    return mean_damage(weapon) * factor


def volley(vehicle: Vehicle, seat: Seat, options: Options) -> list[str]:
    """The weapons that this person fires in a turn given wholly to attacks."""
    if not seat.does("attack"):
        return []
    light = [key for key in seat.weapons if not vehicle.weapons[key].rating("Heavy Frame")]
    twice = seat.person.dice(options, "mec") >= options.free_attack_mec and options.actions_a_turn > 1
    return light[:2] if twice and light[:1] == seat.weapons[:1] else seat.weapons[:1]


@lru_cache(maxsize=8192)
def seats(vehicle: Vehicle, options: Options) -> list[Seat]:
    strongest_first = sorted(vehicle.weapons, key=lambda key: -punch(vehicle, key, options))
    weapons = vehicle.weapons_by_person(strongest_first)
    shielded = any(
        Seat(key, p, [], p.actions or []).does("adjust deflectors")
        for key, p in vehicle.crew.items()
        if p.role == "crew"
    )
    spare_crew = [person for person in vehicle.crew.values() if person.role == "crew" and person.actions is None]
    # Only the best Adjust Deflectors counts, so one person sees to it: the one who is least missed at repairs.
    guard = None if shielded else min(spare_crew, key=lambda p: _repair(p, options, options.crew_tn), default=None)
    found = []
    for key, person in vehicle.crew.items():
        actions = person.actions
        if actions is None and person.role == "crew":
            actions = _crew(person, options, person is guard)
        elif actions is None:
            actions = _fighter(vehicle, person, [vehicle.weapons[w] for w in weapons[key]], options)
        found.append(Seat(key, person, weapons[key], actions))
    return found


def _chance(person: Person, options: Options, tn: int, *attributes: str) -> float:
    return at_least(
        min(person.dice(options, *attributes), options.most_dice), tn - max(person.computers, person.vehicles)
    )


def _repair(person: Person, options: Options, tn: int) -> float:
    """The Resolve to expect from one Jury-Rig."""
    return _chance(person, options, tn, "str", "tec") * max(person.computers, person.vehicles)


def _crew(person: Person, options: Options, guards: bool) -> list[Entry]:
    extra = options.deflectors_success - options.deflectors_failure
    gain = _chance(person, options, options.crew_tn, "dex", "per") * extra
    protection = ROUNDS_WITH_A_HIT * (options.deflectors_failure + gain if guards else gain / 2)
    repairs = []
    if _repair(person, options, options.crew_tn) > protection:
        repairs = [entry("jury-rig", None if _repair(person, options, options.downed_tn) else "not downed")]
    elif (
        _repair(person, options, options.downed_tn) and _chance(person, options, options.downed_tn, "str", "tec") > 0.2
    ):
        repairs = [entry("jury-rig", "downed")]  # any Resolve at all keeps the next hit from forcing a Fate
    return [entry("extinguish"), *repairs, entry("adjust deflectors")]


def _fighter(vehicle: Vehicle, person: Person, weapons: list[Weapon], options: Options) -> list[Entry]:
    pilot, mec = person.role == "pilot", person.dice(options, "mec")
    defends = [entry("defend")] if pilot and vehicle.rank(person, "helm") else []
    dashes = [entry("dash")] if pilot else []
    runs = [entry("dash", "fleeing")] if pilot and vehicle.flee_when != "never" else []
    if not weapons:
        return [*dashes, entry("extinguish"), *defends]
    free_attack = mec >= options.free_attack_mec
    two_attacks = free_attack and len(weapons) > 1 and not weapons[0].rating("Heavy Frame")
    free_aim = person.dice(options, "per") >= options.free_aim_per
    free_defend = mec >= options.free_defend_mec and defends
    spare_for_aim = (free_aim and not free_defend) or (free_attack and not defends)
    aims = [entry("aim")] if spare_for_aim and not two_attacks and max(person.gunnery, person.sensors) else []
    return [*runs, *aims, entry("attack"), *dashes, *defends]

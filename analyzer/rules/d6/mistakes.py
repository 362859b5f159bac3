"""Set-ups that contradict themselves: errors where they cannot be played, and warnings where they can."""

from collections.abc import Iterator

from analyzer.errors import listed, suggest
from analyzer.rules.d6 import words
from analyzer.rules.d6.options import Options
from analyzer.rules.d6.parts import Entry, Person, Vehicle
from analyzer.rules.d6.vocabulary import Homebrew, all_actions
from analyzer.scenario.fields import find, shown
from analyzer.scenario.problems import Problem

HIGHEST_ATTRIBUTE = HIGHEST_RANK = 6


def vehicle_problems(vehicle: Vehicle, options: Options, homebrew: Homebrew) -> Iterator[Problem]:
    yield from homebrew.quality_problems(vehicle, words.VEHICLE_QUALITIES, words.WEAPON_QUALITIES)
    left = vehicle.resolve - vehicle.damage_taken
    if left < 0 or (left == 0 and (not vehicle.takes_fates or vehicle.yield_when == "downed")):
        yield Problem(("damage_taken",), "would put it out before the fight starts. Make it less than `resolve`.")
    for key, person in vehicle.crew.items():
        yield from (problem.under("crew", key) for problem in _person_problems(vehicle, key, options))
        for index, entry in enumerate(person.actions or ()):
            for problem in _entry_problems(vehicle, person, entry, options, homebrew):
                yield problem.under("crew", key, "actions", index)


def _person_problems(vehicle: Vehicle, key: str, options: Options) -> Iterator[Problem]:
    person, others = vehicle.crew[key], [other for other in vehicle.crew if other != key]
    if person.protects and not find(person.protects, others):
        yield Problem(
            ("protects",), f"is {shown(person.protects)}, who is nobody else aboard. {suggest(person.protects, others)}"
        )
    if person.max_force_points is not None and person.force_points > person.max_force_points:
        yield Problem(("force_points",), "is above `max_force_points`. Lower it, or raise the maximum.")
    if person.knowledge_points > (most := 1 + person.dice(options, "kno")):
        yield Problem(("knowledge_points",), f"is above 1 + KNO, which is {most}. Lower it, or raise `kno`.")


def _entry_problems(
    vehicle: Vehicle, person: Person, entry: Entry, options: Options, homebrew: Homebrew
) -> Iterator[Problem]:
    actions = all_actions(options, homebrew)
    known = [*words.ACTIONS, *homebrew.actions]
    name = find(entry.do, known)
    if name is None:
        yield Problem((), f"is {shown(entry.do)}, which is not a d6 action. {suggest(entry.do, known)}")
        return
    roles = actions[name].role if name in actions else ["pilot", "gunner"]
    if person.role not in roles and "anyone" not in roles and name not in words.CREW_ACTIONS:
        yield Problem((), f"is {name}, which is only for the role {listed(roles)}. Remove it, or change the `role`.")
    for key in ("to", "amount") if name != "divert power" else ():
        if entry.given(key):
            yield Problem((key,), "is only for divert power. Remove it.")
    if entry.to in ("pilot", "drive") and entry.to != vehicle.helm_skill:
        yield Problem(("to",), f'is {entry.to}, which a {vehicle.scale} does not use. Write "{vehicle.helm_skill}".')


def vehicle_warnings(key: str, vehicle: Vehicle, options: Options, homebrew: Homebrew) -> Iterator[str]:
    if vehicle.armor > options.armor_cap:
        yield f"{key}'s Armor of {vehicle.armor} is above the game's cap of {options.armor_cap}. It is played as written."
    if vehicle.pace == "none" and (vehicle.keep_range or vehicle.flee_when != "never"):
        yield f"{key} cannot move, so its keep_range or flee_when does nothing. Give it a speed."
    for setting in "yield_when", "flee_when":
        if getattr(vehicle, setting) in words.EVENTS[1:] and not vehicle.takes_fates and not options.npcs_fight_on:
            yield f"{key} has no PC or significant NPC, so it is out at 0 Resolve before its {setting} can matter."
    actions = all_actions(options, homebrew)
    for name, person in vehicle.crew.items():
        high = [a.upper() for a in words.ATTRIBUTES if (getattr(person, a) or 0) > HIGHEST_ATTRIBUTE]
        high += [skill.title() for skill in words.SKILLS if getattr(person, skill) > HIGHEST_RANK]
        if high:
            yield f"{key}'s {name} has {listed(high, 'and')} above the game's cap of 6D and +6. It is played as written."
        if idle := [k for k in ("fates", "protects", "escape_used") if person.given(k) and not person.takes_fates]:
            yield f"{key}'s {name} is neither a pc nor significant, so {listed(idle, 'and')} does nothing."
        elif person.protects and "heroic sacrifice" not in person.fates:
            yield f"{key}'s {name} protects {person.protects}, but has no heroic sacrifice among their fates."
        for entry in person.actions or ():
            if (action := find(entry.do, words.CREW_ACTIONS)) and not actions[action].open_to(person.role):
                yield f"{key}'s {name} is a {person.role}, so never takes {action}. See options.crew_actions_by."
            if entry.to == "sensors" and not any(
                a.check and "sensors" in a.check.skills for a in homebrew.actions.values()
            ):
                yield f"{key}'s {name} diverts power to Sensors, but nothing in this fight is a Sensors check."

"""A d6 fight in words: stat blocks, and which parts of the rules it touches."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from analyzer.rules.d6 import words
from analyzer.rules.d6.parts import Person, Vehicle, Weapon, scale_step
from analyzer.rules.d6.vocabulary import all_actions
from analyzer.scenario import describe
from analyzer.scenario.amounts import DIE, FLAT
from analyzer.scenario.describe import DEFAULT, starred
from analyzer.scenario.fields import find, fold
from analyzer.scenario.parts import rated

if TYPE_CHECKING:
    from analyzer.rules.d6.model import D6


def stat_block(scenario: "D6", key: str) -> list[tuple[str, str]]:
    vehicle, options = scenario.vehicles[key], scenario.options
    stats = [
        starred(vehicle, "scale", vehicle.scale),
        f"Resolve {vehicle.resolve}"
        + (f" (starts at {vehicle.resolve - vehicle.damage_taken})" if vehicle.damage_taken else ""),
        f"Armor {starred(vehicle, 'armor', vehicle.armor)}",
        f"Maneuverability {starred(vehicle, 'maneuverability', vehicle.maneuverability)}",
        *([f"speed {starred(vehicle, 'speed', vehicle.pace)}"] if scenario.moves else []),
        *vehicle.qualities,
    ]
    derived = (
        f"Defense {vehicle.defense_with(vehicle.crew[vehicle.helm], options)}{' (given)' * vehicle.given('defense')}"
    )
    lines = [("stats", ", ".join(stats)), ("derived", f"{derived}, Initiative {vehicle.initiative(options)}")]
    conduct = describe.conduct(scenario, key)
    conduct += [f"yields when: {starred(vehicle, 'yield_when', vehicle.yield_when)}"] if vehicle.takes_fates else []
    lines += [("conduct", ", ".join(conduct))] if conduct else []
    lines += ((name, _weapon_text(weapon)) for name, weapon in vehicle.weapons.items())
    hidden = ("dash",) * (not scenario.moves) + ("extinguish",) * ("burning" not in scenario.features())
    return lines + [
        (seat.key, describe.seat_text(seat, _person_stats(seat.person), hidden) + _fates(seat.person))
        for seat in scenario.seats(key)
    ]


def _weapon_text(weapon: Weapon) -> str:
    parts = [
        f"{weapon.damage} {starred(weapon, 'type', weapon.type)}",
        f"to {starred(weapon, 'range', weapon.range)} range",
    ]
    parts += [f"with {starred(weapon, 'attack_with', ' or '.join(a.upper() for a in weapon.attack_with))}"]
    return ", ".join([*parts, *([f"{weapon.scale} scale"] if weapon.scale else []), *weapon.qualities])


def _person_stats(person: Person) -> list[str]:
    return [
        f"{'PC ' if person.pc else 'significant ' if person.significant else ''}{person.role}",
        *(f"{name.upper()} {getattr(person, name)}D" for name in words.ATTRIBUTES if getattr(person, name)),
        *(f"{name.title()} +{getattr(person, name)}" for name in words.SKILLS if getattr(person, name)),
    ]


def _fates(person: Person) -> str:
    text = ""
    if person.takes_fates:
        fates = [f"{fate} (spent)" if fate == "daring escape" and person.escape_used else fate for fate in person.fates]
        text = f". Fates: {starred(person, 'fates', ', '.join(fates) or 'desperate push')}"
        text += f", protecting {person.protects}" if person.protects else ""
    for kind in "force", "knowledge":
        if points := getattr(person, f"{kind}_points"):
            text += f". {kind.title()} Points: {points}, spent on {starred(person, f'{kind}_on', ', '.join(getattr(person, f'{kind}_on')) or 'nothing')}"
    return text + (
        f". Force Points: 0{DEFAULT * (not person.given('force_points'))}"
        if person.takes_fates and not person.force_points
        else ""
    )


def _vehicle_features(scenario: "D6", key: str, vehicle: Vehicle) -> Iterator[tuple[str, object]]:
    options, people, seats = scenario.options, list(vehicle.crew.values()), scenario.seats(key)
    actions = all_actions(options, scenario.homebrew)
    taken = [actions[name] for seat in seats for entry in seat.actions if (name := find(entry.do, actions))]
    owned = [fold(rated(text).name) for part in (vehicle, *vehicle.weapons.values()) for text in part.qualities]
    declared = [quality for name, quality in scenario.homebrew.qualities.items() if fold(name) in owned]
    effects: list[Any] = [
        effect for entry in (*taken, *declared) for listed in entry.effects().values() for effect in listed
    ]
    fates = vehicle.takes_fates and vehicle.yield_when != "downed"
    yield from ((name, fold(name) in owned) for name in ("piercing", "breaking", "auto-fire", "burning", "incinerate"))
    yield from ((name, any(seat.does(name) for seat in seats)) for name in words.CREW_ACTIONS)
    yield from (
        (
            fate,
            fates
            and any(
                p.takes_fates and fate in p.fates and not (fate == "daring escape" and p.escape_used) for p in people
            ),
        )
        for fate in words.FATES
    )
    yield "burning", any(e.burning and not e.burning.negative for e in effects)
    yield "piercing", any(e.armor and e.armor["half"] for e in effects)
    yield "shield", {"energy shield", "kinetic shield"} & {*owned}
    yield (
        "once a turn",
        len(vehicle.weapons) > 1
        and ({"piercing", "double", "auto fire"} & {*owned} or any(q.limit == "once a turn" for q in declared)),
    )
    yield (
        "crew action",
        any(seat.actions and (seat.person.role == "crew" or seat.does(*words.CREW_ACTIONS)) for seat in seats),
    )
    yield "crew action by others", any(seat.person.role != "crew" and seat.does(*words.CREW_ACTIONS) for seat in seats)
    yield "divert to helm", any(entry.to in ("pilot", "drive") for seat in seats for entry in seat.actions)
    yield (
        "armor near cap",
        vehicle.armor
        + options.deflectors_success
        + options.shield_armor
        + options.burn_out_armor * bool(vehicle.qualities)
        > options.armor_cap,
    )
    yield (
        "attribute left out",
        any(not p.mec or not p.per for p in people)
        or any(p.dice(options, *a.check.attributes) == 1 for p in people for a in taken if a.check),
    )
    yield "npc vehicle", not vehicle.takes_fates
    yield "fates", vehicle.takes_fates
    yield "fates and repair", fates and any(e.resolve and not e.resolve.negative for e in effects)
    yield "fates and npcs", fates and not all(person.takes_fates for person in people)
    yield "fates and company", fates and len(people) > 1
    yield "fates and points", fates and any(p.force_points or p.max_force_points or p.knowledge_points for p in people)
    yield "fleeing", vehicle.flee_when != "never"
    steps = {scale_step(weapon.scale or vehicle.scale, options) for weapon in vehicle.weapons.values()}
    scaled = any(steps - {scale_step(scenario.vehicles[foe].scale, options)} for foe in scenario.enemies_of(key))
    yield "scale", scaled
    yield "destiny and scale", scaled and (options.destiny_good or options.destiny_bad)


def features(scenario: "D6") -> frozenset[str]:
    found = {
        name for key, v in scenario.vehicles.items() for name, present in _vehicle_features(scenario, key, v) if present
    }
    free = scenario.moves or scenario.positioned
    ranks = [scenario.turn_rank(unit) for unit in scenario.units]
    whole = {
        "initiative": len(scenario.units) > 2 or not scenario.first,
        "ties": scenario.options.initiative == "rolled" or any(a == b for a, b in combinations(ranks, 2)),
        "movement": scenario.moves,
        "long range": free or scenario.range == "long",
        "extreme range": free or scenario.range == "extreme",
    }
    return frozenset(found | {name for name, present in whole.items() if present})


def why_harmless(scenario: "D6", attacker: str, target: str) -> str | None:
    me, foe, options = scenario.vehicles[attacker], scenario.vehicles[target], scenario.options
    shots = [
        (seat, me.weapons[key]) for seat in scenario.seats(attacker) if seat.does("attack") for key in seat.weapons
    ]
    if scenario.homebrew.actions or scenario.homebrew.qualities:
        return None
    if not shots:
        return "nobody fires its weapons" if me.weapons else "it has no weapons"
    if (
        me.pace == "none"
        and not scenario.positioned
        and all(scenario.band(w.range) < scenario.band(scenario.range) for _, w in shots)
    ):
        return None if foe.weapons or foe.keep_range else f"its weapons do not reach {target}, and it cannot move"
    defense = foe.defense_with(foe.crew[foe.helm], options)
    diverts = options.divert_success * any(seat.does("divert power") for seat in scenario.seats(attacker))
    best = max(
        6
        * (
            seat.person.dice(options, *weapon.attack_with)
            + bool(seat.person.force_points)
            + bool(seat.person.knowledge_points)
        )
        + seat.person.gunnery
        + me.maneuverability
        + diverts
        + options.aim_factor * max(seat.person.gunnery, seat.person.sensors) * seat.does("aim")
        for seat, weapon in shots
    )
    if best < defense:
        return f"its best attack roll, {best}, is below {target}'s Defense of {defense}"
    if (
        any(weapon.qualities for _, weapon in shots)
        or options.minimum_damage
        or options.destiny_good
        or any(s.does("divert power") for s in scenario.seats(target))
    ):
        return None
    hardest = max(
        (6 * w.damage[DIE] + w.damage[FLAT])
        * (
            options.scale_factor ** (scale_step(w.scale or me.scale, options) - scale_step(foe.scale, options))
            if options.scale_order == "before armor"
            else 1
        )
        for _, w in shots
    )
    hardest = int(hardest if options.scale_rounding == "down" else -(-hardest // 1))
    return (
        f"its hardest hit, {hardest}, does not get past {target}'s Armor of {foe.armor}"
        if hardest <= foe.armor
        else None
    )

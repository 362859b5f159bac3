"""A vehicle's weapons: mounts that point into Weapons.xml, and weapons that the vehicle's own file describes."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from analyzer import limits
from analyzer.errors import listed
from analyzer.importers.oggdude.data import bounded, flag, number, text
from analyzer.importers.stat_blocks import weapon_keys
from analyzer.loading.library import squashed
from analyzer.rules.genesys import words
from analyzer.rules.genesys.fleets import STAR_WARS_BANDS
from analyzer.rules.genesys.parts import Weapon
from analyzer.scenario.problems import Raw

QUALITIES = {squashed(name): name for name in words.WEAPON_QUALITIES}
SKILLS = {"GUNN": "gunnery", "RANGHVY": "ranged_heavy", "RANGLT": "ranged_heavy"}
LOCATIONS = {"forward": "fore"} | {zone: zone for zone in words.ZONES}
# Weapons.xml lists this infantry weapon among the vehicle ones, where its 10 damage would match a turbolaser's.
PERSONAL_DESPITE_TYPE = {"CONGRENLAUNCH"}
SHOWN = 90


class Mounted(NamedTuple):
    """`profile` has the damage, and `mount` the arcs and restated qualities."""

    name: str
    profile: Element
    mount: Element
    copies: int


def weapons_of(vehicle: Element, catalogue: Mapping[str, Element], notes: list[str]) -> dict[str, Raw]:
    tables, room = [], limits.WEAPONS
    for mounted in _mounts(vehicle, catalogue, notes):
        remarks: list[str] = []
        table = _weapon(mounted, remarks)
        if table and mounted.copies > room:
            remarks.append(
                f"has {mounted.copies - room:,} mounts left out, past the limit of {limits.WEAPONS:,} weapons"
            )
        notes += [f"{mounted.name} {'; it '.join(remarks)}."] if remarks else []
        if table:
            tables.append((table, min(mounted.copies, room)))
            room -= tables[-1][1]
    keys = weapon_keys([(table["name"], copies) for table, copies in tables])
    return {key: table for (table, _), own in zip(tables, keys, strict=True) for key in own}


def _mounts(vehicle: Element, catalogue: Mapping[str, Element], notes: list[str]) -> Iterator[Mounted]:
    for mount in vehicle.iterfind("vehicleweapons/vehicleweapon"):
        key = text(mount, "Key")
        if (profile := catalogue.get(key.upper())) is None:
            notes.append(f"The weapon {key or 'with no Key'} is skipped: Weapons.xml lacks it.")
        else:
            yield Mounted(_short(text(profile, "Name") or key), profile, mount, max(number(mount, "Count"), 1))
    for own in vehicle.iterfind("weaponmodifiers/weaponmodifier"):
        name, properties = _short(text(own, "UnarmedName") or "Built-in weapon"), own.find("vehicleweaponproperties")
        yield Mounted(
            name, own, Element("") if properties is None else properties, max(number(own, "VehicleWeaponCount"), 1)
        )


def _weapon(mounted: Mounted, remarks: list[str]) -> Raw | None:
    """Each remark is the rest of a sentence that starts with the weapon's name."""
    profile = mounted.profile
    skill, damage = text(profile, "SkillKey").upper() or "GUNN", number(profile, "Damage")
    qualities, unknown = _qualities(profile, mounted.mount, remarks)
    if skill not in SKILLS or not (damage or "Tractor" in qualities):
        why = "it has no damage" if skill in SKILLS else f"its skill, {skill}, is not one that fires a vehicle's weapon"
        remarks[:] = [f"is skipped, since {why}"]
        return None
    table: Raw = {"name": mounted.name, "damage": bounded(damage, Weapon, "damage", remarks)}
    if not damage:
        remarks.append("has no damage of its own, which is taken as 0")
    elif critical := number(profile, "Crit"):
        table["critical"] = bounded(critical, Weapon, "critical", remarks)
    table |= _reach(profile, skill, remarks)
    if (arcs := _arcs(mounted.mount, remarks)) != ["fore"]:
        table["arcs"] = arcs
    if SKILLS[skill] != "gunnery":
        table["skill"] = SKILLS[skill]
    if skill == "RANGLT":
        remarks.append("is fired with Ranged (Heavy) in place of Ranged (Light)")
    if qualities:
        table["qualities"] = [f"{name} {rating}" if rating else name for name, rating in qualities.items()]
    if unknown := [*unknown, *special_rules(profile)]:
        remarks.append(f"is played without {listed(unknown)}, which is not modelled")
    return table


def _qualities(profile: Element, mount: Element, remarks: list[str]) -> tuple[dict[str, int], list[str]]:
    """A mount's rating replaces the weapon's; they do not add up. The second list has those that are not modelled."""
    ratings: dict[str, int] = {}
    unknown = []
    for quality in (*profile.iterfind("qualities/quality"), *mount.iterfind("qualities/quality")):
        key = text(quality, "Key")
        if name := QUALITIES.get(squashed(key)):
            ratings[name] = number(quality, "Count") or ratings.get(name, 0)
        else:
            unknown += [key.title()] if key else _described(quality)
    for name, rating in ratings.items():
        most = words.WEAPON_QUALITIES[name]
        ratings[name] = min(max(rating, 1), most)
        if most and ratings[name] != rating:
            remarks.append(f"has {name} {rating or 'with no rating'}, which is taken as {ratings[name]}")
    return ratings, list(dict.fromkeys(unknown))


def _reach(profile: Element, skill: str, remarks: list[str]) -> Raw:
    """Its scale and range."""
    band = text(profile, "RangeValue").lower().removeprefix("wr") or text(profile, "Range").lower()
    stated, kind = text(profile, "Scale").lower().removeprefix("ws"), text(profile, "Type").lower()
    if stated in ("personal", "planetary"):
        personal = stated == "personal"
    elif kind and text(profile, "Key").upper() not in PERSONAL_DESPITE_TYPE:
        personal = "vehicle" not in kind and band != "close"
    else:
        personal = bool(kind) or (skill != "GUNN" and band != "close")
        remarks += [f"states no scale, so it is taken as {'personal' if personal else 'vehicle'} scale"]
    if personal:
        remarks.append("is a personal-scale weapon, so it reaches only the nearest band")
        return {"range": "short", "scale": "personal"}
    if band not in STAR_WARS_BANDS:
        remarks.append(f"has {f'the range {band}' if band else 'no range'}, which is taken as the nearest band")
    return {"range": STAR_WARS_BANDS.get(band, "short")}


def _arcs(mount: Element, remarks: list[str]) -> list[str]:
    arcs = [zone for zone in words.ZONES if flag(mount, f"FiringArcs/{zone}")]
    if not arcs:
        swivels = flag(mount, "Turret") or flag(mount, "FiringArcs/Dorsal") or flag(mount, "FiringArcs/Ventral")
        arcs = ["all" if swivels else LOCATIONS.get(text(mount, "Location").lower(), "all")]
        remarks.append(f"has no arc to fore, aft or either side, so it is given {arcs[0].replace('all', 'all four')}")
    return ["all"] if len(arcs) == len(words.ZONES) else arcs


def _short(full: str, most: int = limits.NAME_LENGTH) -> str:
    return full if len(full) <= most else f"{full[: most - 3]}..."


def _described(mod: Element) -> list[str]:
    """Without the program's own markup."""
    described = re.sub(r"\[(?:[bip]|br|h\d)\]", "", text(mod, "MiscDesc") or text(mod, "Key"), flags=re.IGNORECASE)
    return [f'"{_short(described, SHOWN)}"'] if described else []


def special_rules(owner: Element) -> list[str]:
    """The start of each rule that a weapon or a vehicle has only in words."""
    return [described for mod in owner.iterfind("basemods/mod") for described in _described(mod)]

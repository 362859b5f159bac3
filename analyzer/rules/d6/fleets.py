"""d6 ships in fleets: how designers write them in a spreadsheet, and what belongs to one fight only."""

from analyzer.rules.d6 import words
from analyzer.rules.d6.parts import Vehicle
from analyzer.scenario.problems import Raw

OF_ONE_FIGHT = "yield_when", "damage_taken"
# Each key, with the other headers that stand for it.
OF_SHIPS = {
    "resolve": "res, hp, health, hit points, hull",
    "maneuverability": "man, maneuver, manoeuvre, manoeuvrability, maneuvrability, mnv, mvr",
    "scale": "size",
}
OF_WEAPONS = {"type": "damage type, dmg type", "attack_with": "attribute"}
SHIP_QUALITIES, WEAPON_QUALITIES = words.VEHICLE_QUALITIES, words.WEAPON_QUALITIES
SPLIT: dict[str, dict[int, tuple[str, ...]]] = {}
# Short forms of a key's values.
WORDS = {
    "scale": {"small": "small starship", "large": "large starship", "starfighter": "small starship"},
    "speed": {pace: f"{pace} starship" for pace in ("slow", "average", "fast")},
}


def translate(weapons: list[Raw]) -> list[str]:
    """A d6 sheet has no words of another game to change."""
    return []


def habits(ship: Vehicle) -> tuple[Raw, list[str]]:
    """A d6 ship needs none: it has no arcs, and its weapons reach Extreme unless they say otherwise."""
    return {}, []

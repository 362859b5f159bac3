"""The game's tables, as data that `[options]` can override: difficulties, costs and critical hits."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from analyzer.rules.genesys import words
from analyzer.scenario.fields import OneOf, Several, Table, about, find, whole

Difficulty = Annotated[int, whole(0, 10)]
Cost = Annotated[int, whole(1, 20)]
Strain = Annotated[int, whole(0, 100)]
# One number for each speed from 0 to 6, and one for 7 or more.
BySpeed = Annotated[list[Annotated[int, whole(0, 200)]], Field(min_length=1, max_length=21)]


class RangeDifficulty(Table):
    called = "the difficulties by range"
    engaged: Difficulty = 3
    short: Difficulty = 1
    medium: Difficulty = 2
    long: Difficulty = 3
    extreme: Difficulty = 4
    strategic: Difficulty = 5


class SilhouetteDifficulty(Table):
    """By how the attacker compares with its target."""

    called = "the difficulties by silhouette"
    two_smaller: Difficulty = 1
    alike: Difficulty = 2
    two_larger: Difficulty = 3
    three_larger: Difficulty = 4
    four_larger: Difficulty = 5


class Difficulties(Table):
    called = "the difficulties of checks"
    guided: Difficulty = 2
    advantage_faster: Difficulty = 1
    advantage_equal: Difficulty = 2
    advantage_one_slower: Difficulty = 3
    advantage_slower: Difficulty = 4
    advantage_undo: Difficulty = 1
    damage_control_light: Difficulty = 1
    damage_control_half: Difficulty = 2
    damage_control_over: Difficulty = 3
    boost_shields: Difficulty = 3
    fire_discipline: Difficulty = 3
    co_pilot: Difficulty = 2
    spoof_missiles: Difficulty = 3
    blanket_barrage: Difficulty = 2
    auto_fire: Difficulty = 1
    size_difference: Difficulty = 1


class Costs(Table):
    """In Advantage or Threat or, for what only they buy, in Triumph or Despair."""

    called = "the costs"
    linked: Cost = 2
    auto_fire: Cost = 2
    guided: Cost = 3
    blast: Cost = 2
    blast_on_a_miss: Cost = 3
    barrage: Cost = 1
    blanket_upgrade: Cost = 2
    blanket_hit: Cost = 2
    boost_next_ally: Cost = 1
    free_maneuver: Cost = 2
    setback_target: Cost = 2
    boost_self: Cost = 2
    boost_ally: Cost = 2
    disable_component: Cost = 3
    ignore_terrain: Cost = 3
    pilot_maneuver: Cost = 3
    break_aim: Cost = 3
    upgrade_target_difficulty: Cost = 1
    upgrade_self: Cost = 1
    upgrade_ally: Cost = 1
    destroy_component: Cost = 2
    strain: Cost = 1
    slow_down: Cost = 1
    lose_maneuver: Cost = 1
    foe_maneuver: Cost = 2
    boost_target: Cost = 2
    setback_self: Cost = 2
    setback_ally: Cost = 2
    drop_to_last: Cost = 3
    exposed: Cost = 3
    weapon_hit: Cost = 1
    upgrade_own_difficulty: Cost = 1
    upgrade_ally_difficulty: Cost = 1
    minor_collision: Cost = 1
    major_collision: Cost = 1

    def of(self, name: str) -> int:
        cost: int = getattr(self, name.replace(" ", "_").replace("-", "_"))
        return cost


class CriticalRow(Table):
    called = "a row of a critical table"
    synonyms = {"from": "roll", "effect": "effects"}

    roll: Annotated[int, whole(1, 100_000), about("The lowest roll that gives it. It runs up to the next row's.")]
    effects: Annotated[Several[Annotated[str, OneOf(*words.CRITICAL_EFFECTS)]], about("What it does.")] = []
    strain: Annotated[Strain, about("System strain.")] = 0
    strain_without_defense: Annotated[Strain, about("More system strain, if every zone has Defense 0.")] = 0
    crew_strain: Annotated[Strain, about("Strain for everyone aboard.")] = 0


def _row(roll: int, *effects: str, **strain: int) -> dict[str, Any]:
    return {"roll": roll, "effects": list(effects), **strain}


STAR_WARS = {
    "mechanical stress": _row(1, strain=1),
    "jostled": _row(10, "setback for a round", crew_strain=1),
    "losing power to shields": _row(19, "struck zone down 1", strain_without_defense=1),
    "knocked off course": _row(28, "no maneuvers next turn"),
    "tailspin": _row(37, "tailspin"),
    "component hit": _row(46, "component hit"),
    "shields failing": _row(55, "all zones down 1", strain_without_defense=2),
    "navigation lost": _row(64),
    "power fluctuations": _row(73, "no strain by choice"),
    "shields down": _row(82, "struck zone 0", "all zones down 1", strain_without_defense=4),
    "engine damaged": _row(91, "top speed down 1"),
    "shield overload": _row(100, "all zones 0", "armor down 1 without defense", strain=2),
    "engines down": _row(109, "top speed 0", "no maneuvers"),
    "major system failure": _row(118, "component lost"),
    "hull breach": _row(127),
    "destabilized": _row(134, "thresholds halved"),
    "fire": _row(139, strain=2),
    "breaking up": _row(145, "destroyed next round"),
    "vaporized": _row(154, "destroyed"),
}
GENESYS = {
    "rattled": _row(1, strain=3, crew_strain=3),
    "shrapnel": _row(19),
    "hull damaged": _row(37, "armor 0"),
    "navigation damaged": _row(55, "poor handling"),
    "propulsion damaged": _row(64, "losing speed"),
    "defenses damaged": _row(73, "all zones 0"),
    "weapons damaged": _row(82, "weapon lost"),
    "brakes damaged": _row(109, "cannot decelerate"),
    "all systems down": _row(
        127, "armor 0", "poor handling", "losing speed", "all zones 0", "weapon lost", "cannot decelerate"
    ),
    "fire": _row(139),
    "breaking up": _row(145, "destroyed next round"),
    "vaporized": _row(154, "destroyed"),
}


def over(published: dict[str, dict[str, Any]]) -> BeforeValidator:
    """Rows that a scenario gives change the published rows of those names, or join them."""

    def merged(given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        rows = dict(published)
        for written, row in given.items():
            name = find(written, published) or written
            rows[name] = published.get(name, {}) | row if isinstance(row, dict) else row
        return rows

    return BeforeValidator(merged)


def rows_of(published: dict[str, dict[str, Any]]) -> dict[str, CriticalRow]:
    return {name: CriticalRow.model_construct(**row) for name, row in published.items()}

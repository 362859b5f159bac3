"""Divert Power."""

import pytest

from tests.d6.rig import FAIL, PASS, crew, deals, expect, fight, gun, meets, pilot, ship, sniper, told

DIVERT = "divert power"


def powered(*hands, armor=9, rounds=1, **options):
    """Red, with 3D against Defense 16, and a blue that hits back for 20."""
    people = {f"hand{n}": hand for n, hand in enumerate(hands)}
    red = ship(armor=armor, defense=10, gun=gun(), ace=pilot("attack", mec=3), **people)
    return fight(rounds, red=red, blue=sniper(20, defense=16), **options)


@pytest.mark.parametrize("stats", [{"mec": 3, "computers": 3}, {"tec": 3, "vehicles": 3, "dex": 6, "per": 6, "str": 6}])
def test_it_moves_6_from_armor_to_gunnery_or_3_on_a_failure(stats):
    passes = meets(3, 12)
    hits = passes * meets(3, 10) + (1 - passes) * meets(3, 13)
    expect(powered(crew(DIVERT, **stats)), {"damage.red": hits, "damage.blue": 14 + 3 * passes})


def test_the_amounts_are_house_rules():
    assert told(powered(crew(DIVERT), divert_success=8, **PASS), "divert", "amount") == [8]
    assert told(powered(crew(DIVERT), divert_failure=1, **FAIL), "divert", "amount") == [1]


def test_an_entry_may_move_less():
    expect(powered(crew({"do": DIVERT, "amount": 2}), **PASS), {"damage.red": meets(3, 14), "damage.blue": 13})


@pytest.mark.parametrize(("needs_armor", "moved"), [(True, 2), (False, 6)])
def test_it_moves_at_most_the_vehicles_armor(needs_armor, moved):
    scenario = powered(crew(DIVERT), armor=2, divert_needs_armor=needs_armor, **PASS)
    expect(scenario, {"damage.red": meets(3, 16 - moved), "damage.blue": 20})


@pytest.mark.parametrize(("once", "amounts"), [(True, [6, 6]), (False, [6, 3, 6, 3])])
def test_power_is_diverted_once_a_turn(once, amounts):
    assert told(powered(crew(DIVERT), crew(DIVERT), rounds=2, divert_once=once, **PASS), "divert", "amount") == amounts


def test_it_lasts_until_the_vehicles_next_turn():
    scenario = powered(crew({"do": DIVERT, "until_round": 1}), rounds=2, **PASS)
    assert told(scenario, "damage", "target", "armor").count(("red", 3)) == 1
    expect(scenario, {"damage.red": meets(3, 10) + meets(3, 16), "damage.blue": 17 + 11})


@pytest.mark.parametrize(("reading", "defense"), [(False, 10), (True, 16)])
def test_power_to_the_helm_does_not_raise_defense(reading, defense):
    scenario = powered(crew({"do": DIVERT, "to": "pilot"}), divert_raises_defense=reading, **PASS)
    assert told(scenario, "outcome", "defense")[1] == defense
    deals(scenario, meets(3, 16))


@pytest.mark.parametrize(("to", "needed"), [("pilot", 9), ("gunnery", 15), ("sensors", 15)])
def test_only_power_to_the_helm_helps_a_dash(to, needed):
    red = ship(armor=6, flee_when="start", helm=pilot("dash", mec=3), hand=crew({"do": DIVERT, "to": to}))
    expect(fight(red=red, blue=ship(), range="long", crew_tn=0), {"fled.red": meets(3, needed)})

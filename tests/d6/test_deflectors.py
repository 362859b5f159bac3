"""Adjust Deflectors."""

import pytest

from tests.d6.rig import (
    FAIL,
    PASS,
    crew,
    deals,
    expect,
    fight,
    gun,
    gunner,
    meets,
    pilot,
    ship,
    sniper,
    told,
    twin_sniper,
    wreck,
)

ADJUST = "adjust deflectors"


def against(red, blue, rounds=1, **options):
    return fight(rounds, red=red, blue=blue, first="blue", **options)


@pytest.mark.parametrize("stats", [{"dex": 3, "computers": 2}, {"per": 3, "vehicles": 2, "mec": 6, "tec": 6, "str": 6}])
def test_a_tn_15_check_gives_6_armor_or_3_on_a_failure(stats):
    deals(against(sniper(10), ship(armor=1, hand=crew(ADJUST, **stats))), 6 - 3 * meets(3, 13))


@pytest.mark.parametrize(("options", "tn"), [({}, 20), ({"downed_tn": 17}, 17)])
def test_the_tn_is_20_while_downed(options, tn):
    """The hit is too big to ignore only if the check fails."""
    blue = wreck(helm=pilot(pc=True, pilot=1), hand=crew(ADJUST, dex=4, vehicles=2))
    expect(against(sniper(10), blue, **options), {"fate.blue": 1 - meets(4, tn - 2)})


def test_the_amounts_and_the_tn_are_house_rules():
    scenario = against(sniper(10), ship(hand=crew(ADJUST)), crew_tn=5, deflectors_success=9, deflectors_failure=1)
    deals(scenario, 9 - 8 * meets(1, 5))


def test_it_counts_against_the_first_attack_that_hits():
    scenario = against(twin_sniper(gun(2), gun(10)), ship(hand=crew(ADJUST)), **PASS)
    assert told(scenario, "damage", "armor") == [6, 0]


def test_a_miss_does_not_use_it_up():
    red = ship(a=gun(10), b=gun(10), blind=gunner("attack"), ace=gunner("attack", gunnery=50))
    assert told(against(red, ship(defense=30, hand=crew(ADJUST)), **FAIL), "damage", "armor") == [3]


def test_only_the_best_counts_and_one_hit_uses_up_them_all():
    blue = ship(one=crew(ADJUST, dex=3, vehicles=3), two=crew(ADJUST, dex=3, vehicles=3))
    either = 1 - (1 - meets(3, 12)) ** 2
    deals(against(twin_sniper(gun(10), gun(10)), blue), 17 - 3 * either)


def test_it_ends_at_the_vehicles_next_turn():
    red = ship(gun=gun(10), ace=pilot({"do": "attack", "from_round": 2}, gunnery=50))
    deals(against(red, ship(hand=crew({"do": ADJUST, "until_round": 1})), 2, **PASS), 10)

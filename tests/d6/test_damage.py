"""Damage, scale and Armor."""

import pytest
from icepool import d6

from tests.d6.rig import PASS, crew, deals, expect, fight, gun, past, pilot, ship, sniper, wreck

STEPS = {"character": 0, "speeder": 1, "tank": 2, "small starship": 2, "structure": 3, "large starship": 3}


def test_damage_is_the_weapons_dice_less_armor_with_nothing_from_the_attack_roll():
    deals(fight(red=sniper("3D+2"), blue=ship(armor=11)), past(3 @ d6 + 2, 11))


@pytest.mark.parametrize("total", range(3, 13))
def test_the_whole_distribution_of_a_damage_roll(total):
    expect(fight(red=sniper("2D"), blue=ship(resolve=total)), {"out.blue": (2 @ d6).probability(">=", total)})


def test_negative_pips_never_heal():
    deals(fight(red=sniper("1D-3"), blue=ship()), past(d6, 3))


@pytest.mark.parametrize("attacker", STEPS)
@pytest.mark.parametrize("target", STEPS)
def test_damage_doubles_for_each_step_above_and_halves_for_each_below(attacker, target):
    scaled = int(43 * 2.0 ** (STEPS[attacker] - STEPS[target]))
    deals(fight(red=sniper(43, scale=attacker), blue=ship(scale=target, armor=2)), scaled - 2)


def test_a_weapon_may_name_its_own_scale():
    red = ship(scale="large starship", gun=gun(10, scale="speeder"), ace=pilot("attack", gunnery=50))
    deals(fight(red=red, blue=ship()), 5)


@pytest.mark.parametrize(
    ("attacker", "options", "damage"),
    [
        ("character", {}, 21 // 4 - 3),
        ("character", {"scale_rounding": "up"}, 6 - 3),
        ("character", {"scale_order": "after armor"}, 18 // 4),
        ("character", {"scale_order": "after armor", "scale_rounding": "up"}, 5),
        ("structure", {}, 42 - 3),
        ("structure", {"scale_order": "after armor"}, 36),
        ("structure", {"scale_factor": 3}, 63 - 3),
        ("speeder", {"scale_factor": 3}, 7 - 3),
        ("structure", {"scale_steps": {"structure": 4}}, 84 - 3),
    ],
)
def test_the_readings_and_house_rules_of_scale(attacker, options, damage):
    deals(fight(red=sniper(21, scale=attacker), blue=ship(armor=3), **options), damage)


@pytest.mark.parametrize(("options", "damage"), [({}, 0), ({"minimum_damage": 1}, 1)])
def test_the_floor_is_0(options, damage):
    expect(fight(red=sniper(3), blue=ship(armor=9), **options), {"damage.red": damage, "stopped.red": 1 - damage})


@pytest.mark.parametrize("counts", [False, True])
def test_a_hit_for_0_is_not_taking_damage(counts):
    blue = wreck(armor=3, helm=pilot(pc=True))
    expect(fight(red=sniper(3), blue=blue, zero_damage_counts=counts), {"fate.blue": counts})


@pytest.mark.parametrize(
    ("options", "armor"),
    [({}, 22), ({"armor_cap_on_bonuses": True}, 18), ({"armor_cap_on_bonuses": True, "armor_cap": 20}, 20)],
)
def test_the_cap_of_18_does_not_hold_for_bonuses(options, armor):
    blue = ship(armor=16, hand=crew("adjust deflectors"))
    deals(fight(red=sniper(30), blue=blue, first="blue", **options, **PASS), 30 - armor)

"""The Destiny Die."""

from fractions import Fraction

import pytest

from tests.d6.rig import deals, expect, fight, gun, pilot, ship, sniper, told

QUARTER = Fraction(5, 20)


def arsenal(*qualities, mec=1):
    return ship(**{key: gun(10, *qualities) for key in "abcd"}, ace=pilot("attack", mec=mec, gunnery=50))


def test_it_does_nothing_by_default():
    expect(fight(red=arsenal(), blue=ship()), {"attacks.red": 1, "damage.red": 10})


@pytest.mark.parametrize(("options", "change"), [({"destiny_good": 5}, 5), ({"destiny_bad": 5}, -5)])
def test_on_damage_it_is_5_either_way_unless_it_has_had_its_effect_on_the_attack(options, change):
    deals(fight(red=sniper(10), blue=ship(), **options), 10 + change * (1 - QUARTER) * QUARTER)


def test_the_5_is_a_house_rule():
    deals(fight(red=sniper(10), blue=ship(), destiny_good=5, destiny_damage=16), 13)


@pytest.mark.parametrize(("before", "change"), [(True, 10), (False, 5)])
def test_the_5_comes_before_scale(before, change):
    scenario = fight(red=sniper(10), blue=ship(scale="speeder"), destiny_good=5, destiny_before_scale=before)
    deals(scenario, 20 + change * (1 - QUARTER) * QUARTER)


def test_it_does_not_go_with_an_explosive_roll():
    deals(fight(red=sniper(10, "Explosive"), blue=ship(), destiny_good=5), 10)


def test_on_an_attack_it_gives_one_more_attack():
    expect(fight(red=arsenal(), blue=ship(), destiny_good=5), {"attacks.red": 1 + QUARTER})


def test_the_extra_attack_goes_past_the_limit_of_two_once_a_turn():
    expect(fight(2, red=arsenal(mec=4), blue=ship(), destiny_good=20), {"attacks.red": 6, "damage.red": 60})


def test_the_extra_attack_needs_a_weapon_that_has_not_fired():
    expect(fight(red=sniper(), blue=ship(), destiny_good=20), {"attacks.red": 1})


def test_a_bad_face_lets_the_enemy_attack_at_once_with_a_weapon_that_has_not_fired():
    scenario = fight(red=arsenal(mec=4), blue=sniper(), destiny_bad=20)
    assert told(scenario, "attack", "vehicle") == ["red", "blue", "red"]

"""Dice: pools, modifiers, and what is left out."""

import pytest

from tests.d6.rig import crew, deals, expect, fight, gun, meets, pilot, ship, told


def shot(defense, weapon=None, setting=None, **stats):
    red = ship(gun=weapon or gun(), ace=pilot("attack", **stats))
    return fight(red=red, blue=ship(defense=defense), **setting or {})


@pytest.mark.parametrize("dice", range(1, 8))
def test_a_check_is_attribute_dice_plus_rank_and_succeeds_on_meeting_the_tn(dice):
    deals(shot(3 * dice + 3, mec=dice, gunnery=2), meets(dice, 3 * dice + 1))


def test_there_is_no_wild_die():
    deals(shot(19, mec=3), 0)
    deals(shot(3, mec=3), 1)


@pytest.mark.parametrize(("options", "dice"), [({}, 3), ({"modifier_cap": 3}, 2)])
def test_dice_modifiers_net_to_at_most_2d(options, dice):
    deals(shot(9, setting={"range": "extreme", "extreme_penalty": 4, **options}, mec=5), meets(dice, 9))


def test_modifiers_are_netted_before_they_are_capped():
    setting = {"range": "extreme", "extreme_penalty": 3}
    deals(shot(9, setting=setting, mec=5, knowledge_points=1, knowledge_on="attack"), meets(3, 9))


@pytest.mark.parametrize(("options", "dice"), [({}, 1), ({"fewest_dice": 2}, 2)])
def test_a_pool_has_at_least_1d(options, dice):
    deals(shot(4, setting={"range": "extreme", **options}, mec=2), meets(dice, 4))


@pytest.mark.parametrize(("options", "dice"), [({}, 7), ({"most_dice": 8}, 8)])
def test_a_pool_has_at_most_7d(options, dice):
    deals(shot(27, setting=options, mec=7, knowledge_points=1, knowledge_on="attack"), meets(dice, 27))


def test_the_best_attribute_that_a_weapon_allows_is_used():
    deals(shot(12, gun(attack_with=["dex", "mec"]), dex=4, mec=2, tec=6), meets(4, 12))


def test_a_weapon_attacks_with_mec_unless_it_says_otherwise():
    deals(shot(8, dex=4, mec=2), meets(2, 8))


def test_the_best_attribute_and_the_best_skill_are_chosen_apart():
    fixer = crew("jury-rig", str=4, tec=2, computers=1, vehicles=3)
    scenario = fight(red=ship(damage_taken=900, fixer=fixer), blue=ship(), jury_rig_dice=0)
    expect(scenario, {"resolve_left.red": 100 + 3 * meets(4, 12)})


@pytest.mark.parametrize(("options", "dice"), [({}, 1), ({"attribute_left_out": 2}, 2)])
def test_an_attribute_left_out_is_1d_and_a_skill_is_0(options, dice):
    deals(shot(5, setting=options), meets(dice, 5))


def test_maneuverability_and_armor_left_out_are_0():
    scenario = fight(red=ship(gun=gun(4), ace=pilot("attack", gunnery=50)), blue=ship())
    assert told(scenario, "outcome", "defense") == [6 + 1]
    assert told(scenario, "damage", "armor", "damage") == [(0, 4)]

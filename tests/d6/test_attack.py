"""Attack and Aim."""

import pytest

from tests.d6.rig import deals, expect, fight, gun, gunner, meets, pilot, ship, told, twin_sniper


def test_an_attack_adds_gunnery_and_maneuverability():
    red = ship(maneuverability=2, gun=gun(), ace=gunner("attack", mec=3, gunnery=1, pilot=6, sensors=6))
    deals(fight(red=red, blue=ship(defense=14)), meets(3, 11))


def test_weapons_fire_first_listed_first():
    red = ship(a=gun(), b=gun(), c=gun(), ace=pilot("attack", mec=4, weapons=["c", "a", "b"]))
    assert told(fight(2, red=red, blue=ship()), "attack", "weapon") == ["c", "a", "c", "a"]


@pytest.mark.parametrize("actions", [["attack"], ["attack", "attack"]])
def test_a_weapon_fires_once_a_round(actions):
    expect(fight(3, red=ship(gun=gun(), ace=pilot(*actions, mec=4)), blue=ship()), {"attacks.red": 3})


def test_two_people_who_share_a_weapon_fire_it_once_between_them():
    red = ship(a=gun(), b=gun(), one=gunner("attack", weapons=["a"]), two=gunner("attack", weapons=["a", "b"]))
    assert told(fight(2, red=red, blue=ship()), "attack", "person", "weapon") == [("one", "a"), ("two", "b")] * 2


def test_the_two_attacks_of_a_turn_are_rolled_apart():
    red = ship(a=gun(), b=gun(), ace=pilot("attack", mec=4))
    expect(fight(red=red, blue=ship(resolve=2, defense=14)), {"out.blue": meets(4, 14) ** 2})


def test_the_second_attack_goes_to_the_next_enemy_once_the_first_is_out():
    scenario = fight(red=twin_sniper(gun(), gun()), blue=ship(resolve=1, count=3))
    assert told(scenario, "attack", "target") == ["blue-1", "blue-2"]


@pytest.mark.parametrize(
    ("setting", "dice", "bonus"),
    [
        ({"range": "close"}, 3, 6),
        ({"range": "medium"}, 3, 6),
        ({"range": "long"}, 2, 3),
        ({"range": "extreme"}, 1, 3),
        ({"aim_factor": 1}, 3, 3),
    ],
)
@pytest.mark.parametrize(("gunnery", "sensors"), [(3, 1), (1, 3)])
def test_aim_adds_the_higher_of_gunnery_and_sensors_doubled_at_medium_or_closer(setting, dice, bonus, gunnery, sensors):
    red = ship(gun=gun(), ace=pilot("aim", "attack", mec=3, per=4, gunnery=gunnery, sensors=sensors))
    deals(fight(red=red, blue=ship(defense=gunnery + 4 * dice + bonus), **setting), meets(dice, 4 * dice))


def test_aim_waits_for_a_later_turn_and_cannot_be_taken_twice():
    scenario = fight(4, red=ship(gun=gun(), ace=pilot("aim", "attack", gunnery=2)), blue=ship())
    assert told(scenario, "aim", "round") == [1, 3]
    assert told(scenario, "attack", "round", "aim") == [(2, 4), (4, 4)]


def test_aim_helps_only_the_next_attack_of_the_one_who_aimed():
    ace = pilot(
        {"do": "aim", "until_round": 1}, {"do": "attack", "from_round": 2}, mec=4, gunnery=2, weapons=["a", "b"]
    )
    red = ship(a=gun(), b=gun(), c=gun(), ace=ace, other=gunner("attack", gunnery=2))
    assert told(fight(2, red=red, blue=ship()), "attack", "weapon", "aim") == [("c", 0), ("a", 4), ("b", 0), ("c", 0)]

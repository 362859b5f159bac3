"""Weapon qualities that change one attack."""

import pytest
from icepool import d6, highest

from tests.d6.rig import (
    PASS,
    crew,
    deals,
    expect,
    fight,
    gun,
    gunner,
    meets,
    past,
    pilot,
    ship,
    sniper,
    told,
    twin_sniper,
)

EXPLODING = d6.explode(depth=15)


def shooter(*weapons, actions=("attack",), **stats):
    return ship(**{f"gun{n}": weapon for n, weapon in enumerate(weapons)}, ace=pilot(*actions, **stats))


@pytest.mark.parametrize("total", [7, 13, 20, 28])
def test_explosive_adds_a_die_for_each_6_without_end(total):
    chance = (2 @ EXPLODING + 1).probability(">=", total)
    expect(fight(red=sniper("2D+1", "Explosive"), blue=ship(resolve=total)), {"out.blue": chance})


def test_heavy_frame_allows_only_one_attack_in_the_turn():
    assert told(fight(red=twin_sniper(gun(1, "Heavy Frame"), gun()), blue=ship()), "attack", "weapon") == ["first"]
    assert told(fight(red=twin_sniper(gun(), gun(1, "Heavy Frame")), blue=ship()), "attack", "weapon") == ["first"]


def test_heavy_frame_leaves_other_actions_and_other_people_alone():
    ace = pilot("attack", "defend", mec=4, weapons=["a", "b"])
    scenario = fight(
        2, red=ship(a=gun(1, "Heavy Frame"), b=gun(), c=gun(), ace=ace, other=gunner("attack")), blue=ship()
    )
    assert told(scenario, "attack", "weapon") == ["a", "c"] * 2
    assert told(scenario, "action", "action") == ["defend"] * 2


@pytest.mark.parametrize(("actions", "dice"), [(["aim", "attack"], 3), (["attack"], 1)])
def test_scope_takes_away_the_range_penalty_after_aim(actions, dice):
    red = shooter(gun(1, "Scope"), actions=actions, mec=3, per=4)
    deals(fight(red=red, blue=ship(defense=6), range="extreme"), meets(dice, 6))


@pytest.mark.parametrize(
    ("rating", "mec", "options", "moved"),
    [(1, 3, {}, 1), (2, 3, {}, 2), (3, 3, {}, 2), (3, 5, {}, 3), (2, 1, {}, 0), (3, 3, {"auto_fire_leaves": 2}, 1)],
)
def test_auto_fire_moves_all_the_dice_it_may_from_attack_to_damage(rating, mec, options, moved):
    scenario = fight(red=shooter(gun("1D", f"Auto-Fire {rating}"), mec=mec), blue=ship(defense=5), **options)
    deals(scenario, meets(mec - moved, 5) * 3.5 * (1 + moved))


def test_auto_fire_is_not_explosive_burning_or_incinerating():
    red = shooter(gun("1D+10", "Auto-Fire 1", "Explosive", "Burning", "Incinerate"), mec=2, gunnery=50)
    expect(fight(red=red, blue=ship()), {"resolve_left.blue": 1000 - 17})
    expect(fight(red=red, blue=ship(resolve=10, helm=pilot(pc=True))), {"fate.blue": 0})


@pytest.mark.parametrize(("reading", "moved"), [("each person", [1, 0]), ("each weapon", [1, 1])])
def test_auto_fire_is_once_a_turn(reading, moved):
    scenario = fight(2, red=twin_sniper(gun(1, "Auto-Fire 1"), gun(1, "Auto-Fire 1")), blue=ship(), once_a_turn=reading)
    assert told(scenario, "attack", "auto_fire") == moved * 2


def test_double_keeps_the_better_of_two_rolls_once_a_turn():
    red = shooter(gun(1, "Double"), gun(1, "Double"), mec=4)
    better = highest(4 @ d6, 4 @ d6).probability(">=", 16)
    deals(fight(2, red=red, blue=ship(defense=16)), 2 * (better + meets(4, 16)))


def test_piercing_halves_armor_rounded_down_once_a_turn():
    scenario = fight(2, red=twin_sniper(gun(10, "Piercing"), gun(10, "Piercing")), blue=ship(armor=7))
    assert told(scenario, "damage", "armor") == [3, 7] * 2


@pytest.mark.parametrize(("reading", "armor"), [("rating", (13 - 6) // 2 + 9), ("everything", (13 - 6 + 9) // 2)])
def test_piercing_comes_after_diverted_power_and_before_deflectors_and_shields(reading, armor):
    blue = ship(armor=13, qualities=["Energy Shield"], one=crew("divert power"), two=crew("adjust deflectors"))
    deals(fight(red=sniper(30, "Piercing"), blue=blue, first="blue", piercing_halves=reading, **PASS), 30 - armor)


@pytest.mark.parametrize(("options", "margin"), [({}, 7), ({"breaking_margin": 3}, 3)])
def test_breaking_needs_to_beat_defense_by_7(options, margin):
    red = shooter(gun(9, "Breaking"), mec=3, gunnery=4)
    deals(fight(2, red=red, blue=ship(defense=7, armor=9), **options), 5 * meets(3, 3 + margin))


@pytest.mark.parametrize(
    ("options", "armor"),
    [({}, [12, 7, 7, 7]), ({"breaking_stacks": True}, [12, 7, 2, 0]), ({"breaking_armor": 2}, [12, 10, 10, 10])],
)
def test_breaking_takes_5_off_armor_from_the_next_hit_on_once_a_fight(options, armor):
    assert told(fight(4, red=sniper(1, "Breaking"), blue=ship(armor=12), **options), "damage", "armor") == armor


def test_breaking_comes_before_piercing():
    assert told(fight(2, red=sniper(1, "Breaking", "Piercing"), blue=ship(armor=12)), "damage", "armor") == [6, 3]


@pytest.mark.parametrize(
    ("damage", "rank", "options", "fate"),
    [(3, 0, {}, 0), (4, 0, {}, 1), (4, 1, {}, 0), (6, 1, {}, 1), (4, 1, {"incinerate_ignorable": False}, 1)],
)
def test_incinerate_forces_a_fate_with_the_hit_that_reaches_0(damage, rank, options, fate):
    blue = ship(resolve=10, damage_taken=6, helm=pilot(pc=True, pilot=rank))
    expect(fight(red=sniper(damage, "Incinerate"), blue=blue, **options), {"fate.blue": fate})


def test_armor_is_taken_off_each_exploding_roll():
    deals(fight(red=sniper("3D", "Explosive"), blue=ship(armor=12)), past(3 @ EXPLODING, 12))
